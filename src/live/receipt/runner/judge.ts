import { foundNoTests, neverFinished } from "../../../lib/checks/exit-state.js";
import { readChecks } from "../../../lib/checks/outcome.js";
import { ranNoTest } from "../../../lib/checks/signs.js";
import { linesOf, summariesIn } from "../../../lib/checks/summaries.js";
import { inert } from "../../../lib/text/terminal.js";
import { type BudgetRow, isBudget, type RunnableRow } from "../receipt.js";
import { type Measure, measureIn } from "./budget.js";
import type { Attempt } from "./copies.js";
import { firstDifference, printedBy, shownLine } from "./printed.js";

export interface RowJudgement {
  readonly status: "matched" | "mismatched" | "could-not-run";
  /** Why it did not match, in plain words. */
  readonly why: string | null;
}

const MATCHED: RowJudgement = { status: "matched", why: null };
const OWN_INSTALL = "Let `setup` install the project inside the copy, and run that";
const CLOSED_PIPE = 141;
/** Illegal instruction, abort, bus error, arithmetic error and segmentation fault. */
const CRASHES = new Set([132, 134, 135, 136, 139]);
const NO_PROGRAM = /^\S{0,200}sh: (?:line )?\d+: [^\n]{1,200}: (?:command )?not found$/m;
/** An interpreter or a test runner that was given a file which is not there. */
const NO_SCRIPT =
  /^ {2}requireStack: \[\]$|: can't open file '|^Could not find '|^ERROR: file or directory not found|^sh: \d+: cannot open |^ruby: No such file|^\S*python[\d.]*: No module named /m;
/** A crash quotes its source line, above carets or below a file's name, and it may hold the reason. */
const QUOTED_SOURCE = /^ {2}File ".*", line \d+.*\n {4}.*$|^[^\n]*\n[ \t]*~*\^[~^]*$/gm;
const SCRIPT_RUNNER = /\b(?:npm|pnpm|yarn|bun|make|just)\b/;
const SHOWN_COMMAND = /\b(?:echo|printf) |\bconsole\.\w+\(/;

/** What the program said. npm and make also show each command, with words that it may never print. */
function saidBy(row: RunnableRow, attempt: Attempt, wanted: string): string {
  const output = printedBy(attempt);
  if (!SCRIPT_RUNNER.test(row.run) || SHOWN_COMMAND.test(wanted)) return output;
  return output
    .split("\n")
    .filter((line) => !SHOWN_COMMAND.test(line))
    .join("\n");
}

function mismatch(why: string): RowJudgement {
  return { status: "mismatched", why };
}

function couldNotRun(why: string): RowJudgement {
  return { status: "could-not-run", why };
}

/** Why an attempt says nothing about the code, as the rest of a sentence. */
function obstacle({ run }: RunnableRow, attempt: Attempt): string | null {
  const { exitCode, stopped, setupFailed } = attempt;
  if (setupFailed) return `the setup ${stopped ?? `failed with exit code ${exitCode}`}`;
  if (attempt.leak) return `${attempt.leak}, so uncommitted code could decide it. ${OWN_INSTALL}`;
  if (stopped !== null) return `the command ${stopped}`;
  if (exitCode === 126 || exitCode === 127) return "a program was not found or could not start";
  if (exitCode === CLOSED_PIPE)
    return "a program was cut off by the next in its pipe; use `sed -n 1,5p` in place of `head`";
  if (neverFinished({ command: run, output: "", exitCode }))
    return `the command was stopped (exit code ${exitCode})`;

  const output = printedBy(attempt);
  const lines = linesOf(output);
  // If tests reported a result, words such as "not found" come from the tests themselves.
  if (summariesIn(lines).tests.some(({ line }) => line !== "0 fail")) return null;
  if (NO_PROGRAM.test(output)) return "a program was not found";
  const finished = { command: run, output, exitCode };
  const runsTests = readChecks(finished).some(({ kind }) => kind === "tests");
  const missing = neverFinished(finished) || foundNoTests(finished) || NO_SCRIPT.test(output);
  if (missing && (exitCode !== 0 || runsTests))
    return "the script or the tests that it names were not found";
  // A product may print "no tasks" or "no projects" of its own.
  const aboutTests = runsTests
    ? lines
    : lines.filter((line) => /test|pass|skipped|examples/i.test(line));
  return exitCode === 0 && ranNoTest(aboutTests) ? "no test was run" : null;
}

/** The line that shows a failed check although the exit code is 0, unless the row asks for it. */
function hiddenFailure(row: RunnableRow, output: string): string | null {
  const asked = row.kind === "check" ? [row.output ?? "", ...row.contains] : [];
  const lines = [
    ...readChecks({ command: row.run, output, exitCode: 0 }).filter(
      ({ outcome }) => outcome === "failed",
    ),
    ...summariesIn(linesOf(output)).tests.filter(({ passed }) => !passed),
  ].map(({ line }) => tidy(line ?? ""));
  return lines.find((line) => !asked.some((text) => tidy(text).includes(line))) ?? null;
}

function tidy(text: string): string {
  return text.replace(/\s+/g, " ");
}

function trimLines(text: string): string {
  return text
    .split("\n")
    .map((line) => line.trimEnd())
    .join("\n")
    .trim();
}

function judgeFailure(reason: string, attempt: Attempt, said: string): RowJudgement {
  if (attempt.exitCode === 0) return mismatch("It succeeded, where it had to fail.");
  if (CRASHES.has(attempt.exitCode)) return mismatch("It failed for another reason: it crashed.");
  if (tidy(said.replace(QUOTED_SOURCE, "")).includes(tidy(reason))) return MATCHED;
  return mismatch(`It failed for another reason: it did not say "${shownLine(reason)}".`);
}

function judgeUnchanged(attempt: Attempt, base: Attempt): RowJudgement {
  if (attempt.stdout.equals(base.stdout) && attempt.stderr.equals(base.stderr)) return MATCHED;
  return mismatch(`Its output changed. ${firstDifference(base, attempt)}`);
}

function judgeBudget({ max }: BudgetRow, attempt: Attempt, onBase: Measure | null): RowJudgement {
  const measure = measureIn(attempt);
  if (typeof measure === "string")
    return couldNotRun(`A budget needs one plain number, and the command printed ${measure}.`);
  // Tools such as `du -h` go from 900K to 1.2M.
  if (onBase && onBase.unit !== measure.unit) {
    const [was, is] = [onBase, measure].map(({ value, unit }) => `${value} ${unit}`.trim());
    return couldNotRun(`Its unit changed: it printed ${was} on the base, and now ${is}.`);
  }
  return measure.value <= max
    ? MATCHED
    : mismatch(`${measure.value} is over the budget of ${max}.`);
}

/** Two runs that are broken in the same way print the same, which proves nothing. */
function baseObstacle(row: RunnableRow, base: Attempt): string | null {
  const wrongCode = `the command ended with exit code ${base.exitCode}, not ${row.exit}`;
  return obstacle(row, base) ?? (base.exitCode === row.exit ? null : wrongCode);
}

/** `base` is the same row's attempt on the base commit, which an unchanged row needs. */
export function judge(
  row: RunnableRow,
  attempt: Attempt,
  base?: Attempt,
  measureOnBase: Measure | null = null,
): RowJudgement {
  const blocked = obstacle(row, attempt);
  if (blocked) return couldNotRun(`${blocked.charAt(0).toUpperCase()}${blocked.slice(1)}.`);
  const baseBlocked = base && row.kind === "unchanged" && baseObstacle(row, base);
  if (baseBlocked) return couldNotRun(`On the base commit, ${baseBlocked}.`);

  if (row.exit !== null && attempt.exitCode !== row.exit)
    return mismatch(`It ended with exit code ${attempt.exitCode}, not ${row.exit}.`);
  if (row.kind === "failure")
    return judgeFailure(row.reason, attempt, saidBy(row, attempt, row.reason));

  const output = printedBy(attempt);
  const failure = row.exit === 0 ? hiddenFailure(row, output) : null;
  if (failure !== null)
    return mismatch(`Its exit code is 0, but it reports a failure: "${shownLine(failure)}".`);
  if (row.kind === "unchanged")
    return base ? judgeUnchanged(attempt, base) : couldNotRun("There is no base commit.");

  if (row.output !== null && trimLines(inert(String(attempt.stdout))) !== trimLines(row.output)) {
    const stream = attempt.stderr.length > 0 ? " on standard output" : "";
    return mismatch(`It did not print exactly "${shownLine(row.output)}"${stream}.`);
  }
  const missing = row.contains.find((text) => !saidBy(row, attempt, text).includes(text));
  if (missing !== undefined) return mismatch(`It did not print "${shownLine(missing)}".`);
  return isBudget(row) ? judgeBudget(row, attempt, measureOnBase) : MATCHED;
}
