import { testFilesIn } from "../../lib/checks/named-tests.js";
import { testCountsIn } from "../../lib/checks/test-counts.js";
import type { Baseline } from "./approval.js";
import type { Numbered, RunnableRow } from "./receipt.js";
import { measureOf } from "./runner/budget.js";
import type { Attempt, PreparedCommit } from "./runner/copies.js";
import { judge } from "./runner/judge.js";
import { printedBy } from "./runner/printed.js";

/** True for a command that is to succeed, so that the tests which it runs are meant to pass. */
export function mustSucceed(row: RunnableRow): boolean {
  return row.kind === "check" && row.exit === 0;
}

/** Runs a check or a row on the base, whose files are `paths`, for later runs to be compared with. */
export async function tryOnBase(
  row: Numbered<RunnableRow>,
  name: string,
  base: PreparedCommit,
  paths: readonly string[],
): Promise<{ attempt: Attempt; baseline: Baseline }> {
  // One new test that cannot load yet would keep pytest from running, and counting, any other.
  const options = `${process.env.PYTEST_ADDOPTS ?? ""} --continue-on-collection-errors`;
  const env = mustSucceed(row) ? { PYTEST_ADDOPTS: options } : {};
  const attempt = await base.attempt(row, { name, env });
  return { attempt, baseline: baselineOf(row, attempt, paths) };
}

function baselineOf(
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
