import { ended, type Result } from "./results.js";

// The `exec` tool runs JavaScript that calls other tools. The script is only looked at, never run.

/** A call in a script, with those of its arguments that are written out as plain values. */
export interface ScriptCall {
  readonly name: string;
  readonly input: Readonly<Record<string, string>>;
}

const STRING =
  /"[^"\\\n]*(?:\\.[^"\\\n]*)*"|'[^'\\\n]*(?:\\.[^'\\\n]*)*'|`[^`\\]*(?:\\.[^`\\]*)*`/s;
const TOKEN = new RegExp(`${STRING.source}|//[^\\n]*|/\\*.*?\\*/|[\\w$]+|\\S`, "gs");
const ESCAPE = /\\(?:u\{([\da-f]{1,5})\}|u([\da-f]{4})|x([\da-f]{2})|(.))/gis;
const ESCAPED: Readonly<Record<string, string>> = { n: "\n", t: "\t", r: "\r", "\n": "" };
const RESULT_OBJECT = /^\{"(?:chunk_id|wall_time_seconds|exit_code|session_id|output)":/;

function unescaped(source: string): string {
  return source.replace(ESCAPE, (_, long, short, byte, char = "") => {
    const code = long ?? short ?? byte;
    return code ? String.fromCodePoint(Number.parseInt(code, 16)) : (ESCAPED[char] ?? char);
  });
}

/** The value of a number or of a string with nothing worked into it. */
function literalOf(token: string = ""): string | undefined {
  if (/^\d+$/.test(token)) return token;
  if (token.length < 2 || !/^["'`]/.test(token)) return undefined;
  return token.startsWith("`") && /(?<!\\)\$\{/.test(token)
    ? undefined
    : unescaped(token.slice(1, -1));
}

/** The fields of the object that opens at `start`. One that is computed has the value "". */
function objectAt(tokens: readonly string[], start: number): Record<string, string> {
  const found = new Map<string, string>();
  let depth = 0;
  for (let index = start; index < tokens.length; index++) {
    const token = tokens[index] ?? "";
    if (/^[{[(]$/.test(token)) depth++;
    else if (/^[}\])]$/.test(token)) depth--;
    if (depth <= 0) break;
    if (depth > 1 || token !== ":") continue;
    const key = tokens[index - 1] ?? "";
    const isWhole = /^[,}]$/.test(tokens[index + 2] ?? "");
    found.set(literalOf(key) ?? key, (isWhole && literalOf(tokens[index + 1])) || "");
  }
  return Object.fromEntries(found);
}

/** The tools that a script calls, in the order of its text. */
export function callsInScript(script: string): ScriptCall[] {
  const tokens = (script.match(TOKEN) ?? []).filter((token) => !/^\/[/*]/.test(token));
  return tokens.flatMap((token, index): ScriptCall[] => {
    if (token !== "tools" || tokens[index - 1] === ".") return [];
    const [link, name = "", bracket, first] = tokens.slice(index + 1, index + 5);
    // A tool that is picked by a computed name could be any.
    if (link === "[") return [{ name: "exec", input: {} }];
    if (link !== ".") return [];
    return [{ name, input: bracket === "(" && first === "{" ? objectAt(tokens, index + 4) : {} }];
  });
}

/** A result that was printed whole. It is not parsed, as the client may have cut its middle. */
function readObject(printed: string): Result | null {
  if (!RESULT_OBJECT.test(printed)) return null;
  const escaped = /"output":"(.*?)(?:"(?:,"\w+":[^"]*)*\}\s*)?$/s.exec(printed)?.[1];
  if (escaped === undefined) return null;
  const output = unescaped(escaped);
  const code = /[{,]"exit_code":(-?\d+)/.exec(printed)?.[1];
  if (code !== undefined) return ended(Number(code), output);
  const process = /[{,]"session_id":(\d+)/.exec(printed)?.[1];
  return { state: process === undefined ? "unknown" : "background", output, process };
}

/** The number that a script printed by itself for a field of a result, after a label of its own. */
function labelled(script: string, field: string, printed: readonly string[]): string | undefined {
  const use = new RegExp(`text\\([\`"']([^\`"'$]+)(?:\\$\\{|["'] *\\+ *)\\w+\\.${field}\\b`);
  const label = use.exec(script)?.[1];
  if (label === undefined) return undefined;
  const start = unescaped(label).trim();
  return printed
    .map((each) => each.trim())
    .findLast((each) => each.startsWith(start) && /^ ?-?\d+$/.test(each.slice(start.length)))
    ?.slice(start.length)
    .trim();
}

/**
 * The result of each of a script's `count` commands. The log holds only what the script chose to
 * print, which is often no exit code. That the script completed says nothing of its commands.
 */
export function resultsOfScript(
  script: string,
  printed: readonly string[],
  count: number,
): Result[] {
  const objects = printed.flatMap((each) => readObject(each) ?? []);
  if (objects.length === count) return objects;
  const outputs = printed.map((each) => readObject(each)?.output ?? each);
  const output = outputs.join("\n");
  if (count > 1) {
    const isOneEach = outputs.length === count;
    return Array.from({ length: count }, (_, index) => ({
      state: "unknown",
      output: isOneEach ? (outputs[index] ?? "") : output,
    }));
  }
  const code = labelled(script, "exit_code", printed);
  if (code !== undefined) return [ended(Number(code), output)];
  const process = labelled(script, "session_id", printed);
  return [{ state: process === undefined ? "unknown" : "background", output, process }];
}
