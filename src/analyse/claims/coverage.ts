import { fileName } from "../../lib/checks/code-files.js";
import { testRunnerOf } from "../../lib/checks/runners.js";
import { linesOf } from "../../lib/checks/summaries.js";
import type { Run } from "./facts.js";
import { type Statement, TEST_FILE } from "./statements.js";

const SUITE = /(?<![a-z])(?:unit|integration|e2e)(?![a-z])/g;
const WHOLE_SUITE = /\b(?:full|whole|entire|complete)(?: test)? suite\b/i;
const CLAIMED_COUNT = /\ball (\d+) (?:tests|specs)\b|\b(\d+)\/\2\b/i;
const PASSED_COUNT = /^(?!Test (?:Files|Suites)|test result).*?\b(\d+) pass(?:ed|ing)?\b/;

export function suitesIn(text: string): string[] {
  return text.toLowerCase().match(SUITE) ?? [];
}

/** The words that say what a run picked. */
function picksOf({ calls, command }: Run): string {
  return calls.join(" ") || command;
}

export function holdsManyCounts(output: string): boolean {
  if (output.indexOf(" pass") === output.lastIndexOf(" pass")) return false;
  return linesOf(output).filter((line) => PASSED_COUNT.test(line)).length > 1;
}

/** The tests that passed. NaN, which no claim exceeds, where its one line cannot tell. */
function countOf({ calls, line, manyCounts }: Run): number {
  return calls.length > 1 || manyCounts ? Number.NaN : Number(PASSED_COUNT.exec(line ?? "")?.[1]);
}

/** Whether a run's command picks the test file that the claim names. */
export function runsNamedFile({ quote }: Statement, run: Run): boolean {
  const file = TEST_FILE.exec(quote)?.[0];
  return file !== undefined && picksOf(run).includes(fileName(file).replace(/\..*/, ""));
}

/**
 * Whether the claim plainly speaks of tests that none of these passing runs held. A total may
 * also count the `earlier` passes of other parts, such as another package.
 */
export function claimsMoreThan(
  statement: Statement,
  passes: readonly Run[],
  earlier: readonly Run[],
): boolean {
  const { quote } = statement;
  const ranSuites = passes.map((run) => suitesIn(picksOf(run)));
  const onlyOtherSuites =
    ranSuites.every((suites) => suites.length > 0) &&
    suitesIn(quote).some((suite) => suite !== "unit" && !ranSuites.flat().includes(suite));
  if (onlyOtherSuites) return true;

  const picksFiles = passes.every((run) => run.narrow && TEST_FILE.test(picksOf(run)));
  if (picksFiles && WHOLE_SUITE.test(quote)) return true;
  if (picksFiles && TEST_FILE.test(quote))
    return !passes.some((run) => runsNamedFile(statement, run));
  const [, all, ratio] = CLAIMED_COUNT.exec(quote) ?? [];
  const parts = [...passes, ...earlier.filter((run) => run.narrow)];
  const ran = parts.reduce((sum, run) => sum + countOf(run), 0);
  return Number(all ?? ratio) > ran;
}

/** The folder that a command starts by going to. */
function folderOf({ command }: Run): string | undefined {
  return /^\(?cd ["']?([^\s"';&]+?)\/?["']? ?(?:&&|;)/.exec(command)?.[1];
}

/** Whether the later run was plainly in another part of the project. A folder above holds both. */
function ranElsewhere(later: Run, failed: Run): boolean {
  const [before, after] = [folderOf(failed), folderOf(later)];
  if (after === undefined || /\$|\.$/.test(after)) return false;
  // Without a summary, the failure may be that of starting in the wrong folder.
  if (!testRunnerOf(failed.line)) return false;
  if (before === undefined) return !/^(?:[/~.]|\w:)/.test(after);
  const isAbove = /^(?:[/~]|\w:)/.test(after) && !/^(?:[/~]|\w:)/.test(before);
  return !isAbove && !before.split(/[\\/]/).includes(fileName(after));
}

/** Whether a later run may have held the tests that failed in an earlier one. */
export function mayRepeat(later: Run, failed: Run): boolean {
  if (later.command === failed.command) return true;
  if (ranElsewhere(later, failed)) return false;
  const [before, after] = [testRunnerOf(failed.line), testRunnerOf(later.line)];
  if (before && after && before !== after) return false;
  const suites = suitesIn(failed.command).filter((suite) => suite !== "unit");
  const isPlainRun = /\btests?(?::unit)?(?: |$)/.test(later.command);
  if (!failed.narrow && isPlainRun && suites.some((suite) => !later.command.includes(suite)))
    return false;
  if (!later.narrow) return true;
  if (!failed.narrow) return false;
  const file = TEST_FILE.exec(picksOf(failed))?.[0];
  return !file || !TEST_FILE.test(picksOf(later)) || picksOf(later).includes(fileName(file));
}
