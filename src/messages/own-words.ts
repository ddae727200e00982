export interface OwnWords {
  readonly ownWords: string;
  readonly pastedLines: number;
  readonly pastedError: string | null;
}

const MAX_OWN_WORDS = 4000;
const OUTPUT_START =
  /^(?:\s{4,}|\t|\s*(?:[$>❯➜│┃|+#@{}<⎿⏺●✓✔✗✘×]|at \S+[ :]|\d{2,4}[-:/]\d\d[-:/]\d|\[[^\]]{1,60}\]|\/\/|(?:\w*Error|error|warning|fatal|panic|npm (?:ERR|error|warn)|FAIL|Traceback)\b[:! ]))/;
const ERROR =
  /\b(?:\w{0,40}(?:Error|Exception)|error|ERROR|fatal|panic|FAIL(?:ED)?|[Ff]ailed|Traceback)\b/;

function isOutput(line: string): boolean {
  if (OUTPUT_START.test(line) && !line.startsWith("[Image")) return true;
  const words = line.trim().split(/\s+/);
  const plain = words.filter((word) =>
    /^["'(*`]{0,3}[\p{L}'’-]+[\p{P}`]{0,4}$|\p{Script=Han}/u.test(word),
  );
  return words.length > 2 && plain.length < words.length * 0.4;
}

/** Tells the person's prose from code and pasted output, line by line. `paste` is known to be pasted. */
export function splitOwnWords(text: string, paste: string): OwnWords {
  const own: string[] = [];
  const pasted = paste === "" ? [] : paste.split("\n");
  let fenced = false;
  for (const line of text.split(/\r?\n/)) {
    if (line.trim() === "") continue;
    const fence = line.split("```").length === 2;
    if (fence && !fenced) own.push(line.slice(0, line.indexOf("```")));
    else (fenced || isOutput(line) ? pasted : own).push(line);
    if (fence) fenced = !fenced;
  }
  const prose = own.join("\n").replace(/\[Image #\d+\]/g, "");
  return {
    ownWords: prose.trim().slice(0, MAX_OWN_WORDS).toWellFormed(),
    pastedLines: pasted.length,
    pastedError:
      pasted
        .find((line) => ERROR.test(line))
        ?.trim()
        .slice(0, 200)
        .toWellFormed() ?? null,
  };
}
