import { MASK, matchAt } from "./common.js";
import { kindOfName, NAME_HINT, type NameKind } from "./names.js";
import { isSecret, type Place } from "./values.js";

const QUOTE = String.raw`\\{0,3}["'\x60]`;
const SPACE = String.raw`[ \t]{0,60}`;
/** What can close a name: `"name"]`, `**name**`, `name[]`. */
const CLOSE = String.raw`(?:${QUOTE})?(?:\]|\[\d{0,4}\]|\*\*)?`;
const TYPE = String.raw`(?:\??: ?&?(?:'static )?[\w.<>[\]|?]{1,40}(?: \| \w{1,12})?| (?:string|As String|CONSTANT \w{1,12})| \{ get;[ a-z;]{0,20}\})`;
/** What can stand before a string literal: `b"x"`, `SecretStr("x")`. */
const WRAPPER = String.raw`(?:[bruL@]|(?:Secret\w{0,8}|Some|String::from|\[\]byte|new String|Buffer\.from)\()(?=["'])`;

interface Link {
  readonly pattern: RegExp;
  /** Without one, the place is worked out from the line. */
  readonly place?: Place;
  /** What has to stand before the name. */
  readonly after?: RegExp;
}

function link(source: string, place?: Place, after?: RegExp): Link {
  return { pattern: new RegExp(source, "y"), place, after };
}

/** The ways from the end of a name to the start of its value. The first that fits is taken. */
const LINKS: readonly Link[] = [
  // A list of settings: `name: X` and then `value: y`, in YAML, JSON, XML, Terraform or flags.
  link(
    String.raw`(?:${QUOTE})?(?:,|</(?:name|key)>| \{)?\s{0,80}(?:type ?= ?string\s{1,40})?(?:(?:${QUOTE})?(?:\w{0,9}[Vv]alue|default)(?:${QUOTE})?${SPACE}[:=]${SPACE}|<(?:value|string)>|--value[ =])`,
    "setting",
  ),
  link(
    String.raw`(?:${QUOTE})?>(?:<!\[CDATA\[)?(?=[^<\n]{1,400}(?:</|\]\]))`,
    "setting",
    /<[\w:]*$|=["']$/,
  ),
  link(String.raw` [\w:]{1,20}="[^"\n]{0,200}">(?=[^<\n]{1,400}</)`, "setting", /<[\w:]*$/),
  link(String.raw`(?::?[-=]|:(?![?+\d]))(?=[^\s}]{1,200}\})`, "setting", /\$\{$/),
  link(String.raw`${CLOSE}\)?${SPACE}(?:\|\||\?\?|\?:| or)${SPACE}(?=["'])`, "code"),
  link(`${CLOSE}${SPACE}[=!]==?${SPACE}(?=["'])`, "prose"),
  link(String.raw`${TYPE}${SPACE}:?=${SPACE}(?:${WRAPPER})?(?=["'\x60])`, "code"),
  link(String.raw`: [|>][+-]?\r?\n${SPACE}(?=\S{1,400}(?:\r?\n|$))`, "line"),
  link(
    String.raw`${CLOSE}${SPACE}(?:=>|[:?|]{1,2}=|<-|=(?![=~])|:(?!:)|：)(?:\*\*(?= ))?${SPACE}(?:\(?\r?\n${SPACE}(?=["'][^\n:]{1,400}["'][,;)]?\r?(?:\n|$)))?(?:${WRAPPER})?`,
  ),
  // Arguments: `define("X", "y")` and `setPassword("y")`.
  link(
    String.raw`${QUOTE},\s{0,40}(?:default ?[=:] ?)?(?=${QUOTE})`,
    "code",
    /(?:define|env|[sS]et\w*|put|[aA]dd\w*|append|get\w*|fetch|header|config|fill)\(\s*\\?["'][#:]?$/i,
  ),
  link(String.raw`[({](?=["'][^\n]{1,400}["'][)}])`, "prose"),
  link(String.raw`["']\)\.(?:fill|type|send_?[kK]eys)\(`, "code"),
  link(" {1,8}(?![-|>&])", "setting", /(?:(?:^|\s)--?|\b(?:ENV|setx?|setenv|set -g?x) )$/),
  link(String.raw`["'\x60*]{0,2} {1,40}\| {1,40}(?=\S{1,400} {0,40}\|)`, "prose"),
  link(" ", "line", /\b(?:login|user) \S+\s+$/),
  link(
    String.raw`["'\x60*]{0,2}(?: for \S{1,40})?(?: (?:is|was|to|is now):?)?[ \t]{1,40}`,
    "prose",
  ),
];

// Most names are followed by no value, or by a plain word, and this turns them away quickly.
const MAY_LINK = /[^ /;]| (?![a-z]{1,3} [a-z]{1,12}[ .,])/y;
const NAME_START = /(?<=([\w.-]{0,80}))/y;
const NAME_END = /[\w.-]{0,80}/y;
const QUOTED = /("""|'''|\\{0,3}["'`])(?![\s,;)+])([^\n]{1,20000}?)(?<!\\)\1/y;
// A value is judged by its start, so that a long word full of names is not read again for each.
const BARE = /(?:\\?["'`](?![\s,;)+]))?([^\s"'`]{1,200})/y;
const REST_OF_WORD = /[^\s"'`]*/y;
/** Where a bare value gives way to the next setting, command or tag, or to an escaped line break. */
const BARE_END = /[&;,][\w.-]+(?: \w+)?(?:=(?!=|$)|:$)|;[A-Z][a-z]+$|&&|\|\||<\/|\]\]>|\\[nr]|\\$/;
const LINE_START = /(?:^|\n|\\n)[ \t]*(?:\d+[→:\t])?[ \t>#*+-]*(?:export )?["']?$/;
const LINE_END = /[ \t]{0,60}(?:[\r\n]|\\n|$)|[ \t]{1,60}#/y;
const CLOSERS: Readonly<Record<string, string>> = { ")": "(", "]": "[", "}": "{", ">": "<" };

interface Span {
  readonly start: number;
  readonly end: number;
}

/** A bare value, less the punctuation of the code or the sentence around it. */
function trimmed(word: string): string {
  let value = word.slice(0, BARE_END.exec(word)?.index);
  for (let round = 0; round < 6 && !value.endsWith("..."); round++) {
    const last = value.at(-1) ?? "";
    const opener = CLOSERS[last];
    if (opener === undefined ? !/[,;.:]/.test(last) : value.includes(opener)) break;
    value = value.slice(0, -1);
  }
  return value;
}

function valueAt(text: string, start: number): (Span & { value: string; quoted: boolean }) | null {
  const inQuotes = matchAt(QUOTED, text, start);
  if (inQuotes)
    return { start, end: start + inQuotes[0].length, value: inQuotes[2] ?? "", quoted: true };
  const [whole = "", word = ""] = matchAt(BARE, text, start) ?? [];
  const value = trimmed(word);
  const from = start + whole.length - word.length;
  return value === "" ? null : { start: from, end: from + value.length, value, quoted: false };
}

/** The place of a value that follows `=` or `:`. */
function placeOf(
  name: string,
  before: string,
  sign: string,
  endsLine: boolean,
  quoted: boolean,
): Place {
  const isAlone = endsLine && LINE_START.test(before);
  if (sign === "=") {
    const isSetting = !/[a-z]/.test(name) || /(?:[;?&:=]|-[-D]?|\w=[^\s,]+[ ,])$/.test(before);
    if (isSetting || (isAlone && name.includes("."))) return "setting";
  }
  if (isAlone) return "line";
  // A colon with no space after it mostly joins the parts of a name or an address.
  return sign === ":" && !quoted ? "prose" : "code";
}

/** Test runners and people say "pass" of other things, and `PWD` is the working folder. */
function kindInPlace(name: string, kind: NameKind, before: string, sign: string): NameKind | null {
  if (before.endsWith("/") && !sign.includes("=")) return null;
  // Cloud tools name a stored secret in this way.
  if (name === "secret" && /(?:--|(?:get|describe|delete|create|edit) )$/.test(before))
    return "maybe";
  if (/^pwd?$/i.test(name) && !/=|:\s|["']/.test(sign)) return "maybe";
  if (!/pass$/i.test(name) || kind !== "password") return kind;
  if (
    /(?:first|second|last|next|single|multi|render|all|test|check|should|will|must)s?[_.-]?pass$/i.test(
      name,
    )
  )
    return null;
  if (/\w[_.]pass$|^(?!pass)[a-z]+$|[a-z]Pass$/i.test(name) && !/-pass$/i.test(name)) return kind;
  if (/\b(?:user(?:name)?|login|email)\b/i.test(before) && /[:=]/.test(sign) && name !== "PASS")
    return kind;
  if (name !== "pass") return sign === "=" ? kind : null;
  if (before.endsWith("--")) return kind;
  return /[:=]/.test(sign) && !/\w $/.test(before) ? kind : "maybe";
}

/** The secret that is given to the name at this span, if there is one. */
function secretOf(text: string, { start, end }: Span): Span | null {
  if (!matchAt(MAY_LINK, text, end)) return null;
  const name = text.slice(start, end);
  // "API key" is one name in two words.
  const before = text.slice(Math.max(0, start - 80), start);
  const fullName = /^key$/i.test(name) ? (/\w{2,12} $/.exec(before)?.[0] ?? "") + name : name;
  const ownKind = kindOfName(fullName);
  if (ownKind === null) return null;
  for (const { pattern, place, after } of LINKS) {
    const sign = matchAt(pattern, text, end)?.[0];
    if (sign === undefined || (after && !after.test(before))) continue;
    const kind = kindInPlace(fullName, ownKind, before, sign);
    const found = kind && valueAt(text, end + sign.length);
    if (!found) return null;
    const endsLine = matchAt(LINE_END, text, found.end) !== null;
    // A connection string may start with its password.
    const opensList = sign === "=" && /^[A-Z]/.test(name) && text[found.end] === ";";
    // SQL has `PASSWORD 'x'`, and settings files have `requirepass x`.
    const isStatement =
      place === "prose" &&
      sign === " " &&
      (/^PASSWORD$|[a-z]Password$/.test(name)
        ? found.quoted
        : /^(?:requirepass|masterauth)$/.test(name));
    const where =
      isStatement || opensList
        ? "setting"
        : (place ?? placeOf(name, before, sign, endsLine, found.quoted));
    if (!isSecret({ ...found, name: fullName, kind, place: where })) return null;
    const goesOn = !found.quoted && found.value.length > 190;
    const rest = goesOn ? (matchAt(REST_OF_WORD, text, found.end)?.[0] ?? "") : "";
    return { start: found.start, end: found.end + rest.length };
  }
  return null;
}

/** Masks the values that are given to names such as `DB_PASSWORD`, in code, settings and prose. */
export function maskNamedValues(text: string): string {
  let masked = "";
  let done = 0;
  let from = 0;
  for (let hit = matchAt(NAME_HINT, text, 0); hit; hit = matchAt(NAME_HINT, text, from)) {
    const word = matchAt(NAME_START, text, hit.index)?.[1] ?? "";
    const followsEscape = text[hit.index - word.length - 1] === "\\";
    const head = word.replace(followsEscape ? /^[nrt]/ : /^[.-]+/, "");
    const tail = (matchAt(NAME_END, text, hit.index)?.[0] ?? "").replace(/[.-]+$/, "");
    from = hit.index + tail.length;
    if (text.startsWith(MASK, hit.index - 1)) continue;
    const secret = secretOf(text, { start: hit.index - head.length, end: from });
    if (!secret) continue;
    masked += text.slice(done, secret.start) + MASK;
    done = secret.end;
    from = secret.end;
  }
  return masked + text.slice(done);
}
