import { type TestCounts, testsRun } from "../../lib/checks/test-counts.js";
import { short } from "../../lib/git/repository.js";
import { counted, whole } from "../../lib/text/count.js";
import type { CheckResult } from "../../live/receipt/checks.js";
import type { RowOutcome, SetupOutcome, ShownRow } from "../../live/receipt/runner/outcomes.js";
import { type PagePart, part, type Tone } from "./page.js";

export function inSeconds(seconds: number): string {
  return `${seconds.toFixed(seconds < 1 ? 2 : 1)} s`;
}

/** Times are in UTC, as a receipt may be read in another time zone. */
export function utc(time: string): string {
  return `${time.slice(0, 10)} ${time.slice(11, 16)} UTC`;
}

export function rowHeading(row: ShownRow, label: string, tone: Tone): PagePart {
  const text = `Given ${row.given.replace(/\.$/, "")}, expect ${row.expect}`;
  return { type: "row", label: `${row.number}. ${label}`, tone, text };
}

export function checkHeading(
  { number, command }: CheckResult,
  label: string,
  tone: Tone,
): PagePart {
  return { type: "row", label: `Check ${number}. ${label}`, tone, text: command };
}

/** The tests that a command reported, and how many it ran on the base. */
export function testCounts(tests: TestCounts | null, onBase: TestCounts | null = null): PagePart[] {
  const before = onBase ? ` On the base, ${counted(testsRun(onBase), "test")} ran.` : "";
  if (!tests) return onBase ? [part("text", `It reported no tests.${before}`)] : [];
  const { passed, failed, skipped } = tests;
  const counts = `${whole(passed)} passed, ${whole(failed)} failed, ${whole(skipped)} skipped`;
  return [part("text", `Tests: ${counts}.${before}`)];
}

/** The command, its output and its exit code, or nothing if it never ran. */
export function transcript(
  { command }: Pick<ShownRow, "command">,
  outcome: Pick<RowOutcome, "output" | "exitCode" | "seconds">,
): PagePart[] {
  const { output, exitCode, seconds } = outcome;
  if (seconds === null) return [];
  const end = `[${exitCode === null ? "stopped" : `exit code ${exitCode}`} after ${inSeconds(seconds)}]`;
  return [part("code", [`$ ${command}`, output || "[no output]", end].join("\n"))];
}

export function failedSetups(setups: readonly SetupOutcome[]): PagePart[] {
  return setups
    .filter(({ failed }) => failed)
    .flatMap(({ commit, seconds, output }) => [
      part(
        "heading",
        `The setup failed on ${short({ hash: commit })}, after ${inSeconds(seconds)}`,
      ),
      part("code", output || "[no output]"),
    ]);
}
