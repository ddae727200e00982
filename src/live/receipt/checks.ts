import type { TestCounts } from "../../lib/checks/test-counts.js";
import { type Baseline, baselineFor } from "./approval.js";
import { asRow, type Numbered, type Receipt, type RunnableRow } from "./receipt.js";
import { NEVER_STARTED, type RowOutcome } from "./runner/outcomes.js";
import { masked } from "./runner/printed.js";

const STATUSES = {
  matched: "passed",
  mismatched: "failed",
  "could-not-run": "could-not-run",
} as const;

/** How one of the project's own checks ended. */
export interface CheckResult extends Omit<RowOutcome, "status"> {
  /** Its place in the file, from 1. */
  readonly number: number;
  readonly command: string;
  /** `not-run`: an earlier check did not pass. */
  readonly status: "passed" | "failed" | "could-not-run" | "not-run";
  readonly testsOnBase: TestCounts | null;
  readonly failedOnBase: boolean;
}

/** A check is run and judged as a row that must end with 0. */
export function checkRows({ checks = [] }: Receipt): Numbered<RunnableRow>[] {
  return checks.map((check, index) => asRow(check, index + 1));
}

/** Those that were never timed come last, in the order in which they are written. */
export function cheapestFirst(
  checks: readonly Numbered<RunnableRow>[],
  baselines: readonly Baseline[],
): Numbered<RunnableRow>[] {
  const cost = (check: Numbered): number =>
    baselineFor(check, baselines)?.seconds ?? Number.MAX_VALUE;
  return checks.toSorted((a, b) => cost(a) - cost(b));
}

/** `outcome` is absent for a check that was not run. */
export function checkResult(
  { number, run }: Numbered<RunnableRow>,
  outcome: RowOutcome | undefined,
  onBase: Baseline | undefined,
): CheckResult {
  return {
    number,
    command: masked(run),
    ...(outcome ?? { why: null, ...NEVER_STARTED }),
    status: outcome ? STATUSES[outcome.status] : "not-run",
    testsOnBase: onBase?.tests ?? null,
    failedOnBase: onBase?.passed === false,
  };
}
