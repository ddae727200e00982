import { testFilesIn } from "../../lib/checks/named-tests.js";
import { testCountsIn } from "../../lib/checks/test-counts.js";
import type { Baseline } from "./approval.js";
import type { Numbered, RunnableRow } from "./receipt.js";
import { measureOf } from "./runner/budget.js";
import type { Attempt } from "./runner/copies.js";
import { judge } from "./runner/judge.js";
import { printedBy } from "./runner/printed.js";

/** True for a command that is to succeed, so that the tests which it runs are meant to pass. */
export function mustSucceed(row: RunnableRow): boolean {
  return row.kind === "check" && row.exit === 0;
}

/** What a later run is compared with. `paths` are the files of the commit on which it ran. */
export function baselineOf(
  row: Numbered<RunnableRow>,
  attempt: Attempt,
  paths: readonly string[],
): Baseline {
  const { status } = judge(row, attempt);
  const output = attempt.setupFailed ? "" : printedBy(attempt);
  const hasEnded = status !== "could-not-run";
  const failed = mustSucceed(row) && status === "mismatched";
  return {
    number: row.number,
    passed: status === "matched",
    seconds: hasEnded ? attempt.seconds : null,
    tests: testCountsIn(output),
    measure: hasEnded ? measureOf(row, attempt) : null,
    failing: failed ? testFilesIn(row.run, output, paths) : [],
  };
}
