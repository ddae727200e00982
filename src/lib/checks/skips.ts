import { type CodeLine, codeLines } from "./literals.js";
import { TEST_START } from "./test-lines.js";

/** A line that keeps a test from running to its end. */
export interface Skip {
  readonly line: string;
  /** A skip under a condition, such as a missing database, is how honest suites are written. */
  readonly isConditional: boolean;
}

const RUNNER = String.raw`(?:^|[;{]\s*)(?:it|test|describe|suite|context)(?:\.\w+)?`;
const MARK = String.raw`^(?:@|pytestmark = \[?)(?:pytest\.)?mark`;
const ALWAYS = String.raw`\(\s*(?:condition=)?(?:[Tt]rue|1|!0|!false|not False)\s*[,)]`;
const NEVER = String.raw`\(\s*(?:[Ff]alse|0|!true|not True)\s*[,)]`;
const SKIP = new RegExp(
  [
    String.raw`${RUNNER}\.(?:(?:skip|fixme)(?:\.each\b|\((?:"|$)|${ALWAYS})|skipIf${ALWAYS}|runIf${NEVER})`,
    String.raw`(?:^|[;{]\s*)x(?:it|test|describe)[( ]"`,
    String.raw`${MARK}\.(?:(?:skip|xfail)\b|skipif${ALWAYS})`,
    String.raw`^@(?:unittest\.)?(?:skip\(|skip$|expectedFailure\b|skipIf${ALWAYS}|skipUnless${NEVER})`,
    String.raw`^(?:@(?:Disabled|Ignore)\b|#\[ignore\b|\[Ignore\b|\[(?:Fact|Theory)\(Skip\b)`,
    String.raw`^(?:it|test|describe)\(.{0,200}\{ ?(?:(?:skip|todo): (?:true|")|return ?; ?[^\s}])`,
  ].join("|"),
);
const SKIP_IF = new RegExp(
  String.raw`${RUNNER}\.(?:skip|skipIf|runIf)\(|${MARK}\.skipif\b|^@(?:unittest\.)?skip(?:If|Unless)\b|^(?:it|test|describe)\(.{0,200}\{ ?skip:`,
);
const GO_SKIP = /^\tt\.Skip(?:f|Now)?\(/;

const LEAVES = String.raw`return\b|(?:process|sys)\.exit\(0?\)|exit(?: 0)?$`;
const CALLS_SKIP = String.raw`pytest\.(?:skip|xfail)\(|self\.skipTest\(|raise (?:unittest\.)?SkipTest|(?:this|t|ctx|context)\.skip\(|t\.Skip(?:f|Now)?\(`;
const EXIT = new RegExp(
  String.raw`^(?:(?<condition>if\b.{1,200}?[):]) \{? ?)?(?:(?<skips>${CALLS_SKIP})|${LEAVES})`,
);
const SURE_CONDITION = /^if ?\(? ?(?:[Tt]rue|1) ?\)? ?[:{]?$/;
const CLOSER = /^[)\]}]/;

function indentOf({ line }: CodeLine): number {
  return line.length - line.trimStart().length;
}

/** The index of the line that opens the block in which this one stands, or -1 at the top. */
function parentOf(lines: readonly CodeLine[], at: number): number {
  const depth = indentOf(lines[at] as CodeLine);
  for (let index = at - 1; index >= 0 && depth > 0; index--) {
    const line = lines[index] as CodeLine;
    // A signature of several lines ends with a bracket at the depth of its start.
    if (indentOf(line) < depth && !/^[)\]{]/.test(line.code)) return index;
  }
  return -1;
}

function opensTest(lines: readonly CodeLine[], at: number): boolean {
  const marked = /^(?:#\[test|@Test|\[(?:Fact|Theory|Test)\b)/.test(lines[at - 1]?.code ?? "");
  return marked || TEST_START.test(lines[at]?.code ?? "");
}

/** Whether the block goes on after the statement that starts at this line. */
function isFollowed(lines: readonly CodeLine[], at: number): boolean {
  const depth = indentOf(lines[at] as CodeLine);
  for (let index = at + 1; index < lines.length; index++) {
    const line = lines[index] as CodeLine;
    if (indentOf(line) < depth) return false;
    if (indentOf(line) === depth && !CLOSER.test(line.code))
      return !/^(?:(?:async )?function\b|""|[.?:&|+])/.test(line.code);
  }
  return false;
}

/** A statement of a test's own body that skips it, or leaves it before its end. */
function exitAt(lines: readonly CodeLine[], at: number): Skip | null {
  const { code, line } = lines[at] as CodeLine;
  const found = EXIT.exec(code)?.groups;
  if (!found) return null;
  const parent = parentOf(lines, at);
  const guard = lines[parent]?.code ?? "";
  const isGuarded = !found.condition && /^if\b/.test(guard);
  const [statement, owner] = isGuarded ? [parent, parentOf(lines, parent)] : [at, parent];
  // A script that is a test has no function around it.
  const endsScript = indentOf(lines[statement] as CodeLine) === 0 && !/\breturn\b/.test(code);
  if (!opensTest(lines, owner) && !endsScript) return null;
  if (!found.skips && !isFollowed(lines, statement)) return null;
  const condition = isGuarded ? guard : found.condition;
  return { line, isConditional: condition !== undefined && !SURE_CONDITION.test(condition) };
}

export function skipsIn(text: string, path: string): Skip[] {
  const lines = codeLines(text, path).filter(({ code }) => code !== "");
  return lines.flatMap(({ code, line }, at) => {
    // A formatter puts a long call's first argument on the next line.
    const call = code.endsWith("(") ? code + (lines[at + 1]?.code ?? "") : code;
    if (SKIP.test(code) || SKIP.test(call) || GO_SKIP.test(line))
      return { line, isConditional: false };
    return SKIP_IF.test(code) ? { line, isConditional: true } : (exitAt(lines, at) ?? []);
  });
}
