import type { TestCounts } from "../../lib/checks/test-counts.js";
import type { Commit } from "../../lib/git/repository.js";
import { trailerPairs } from "../../lib/git/trailer.js";
import type { Screenshot } from "./approval.js";
import type { CheckResult } from "./checks.js";
import type { ReceiptFlag } from "./flags.js";
import type { Revision } from "./revisions.js";
import type { RowOutcome, SetupOutcome, ShownRow } from "./runner/outcomes.js";
import type { Alert } from "./sarif/alert.js";

export type Status = RowOutcome["status"] | "checked-off" | "not-checked" | "not-run";

/**
 * Only `passed` gives exit code 0. `failed`: a check failed, a row mismatched, or something is
 * flagged. `self-checked`: no row is runnable. `incomplete`: a check or a row could not run, or a
 * live row is not checked off.
 */
export type ReceiptVerdict = "passed" | "failed" | "incomplete" | "self-checked";

export interface RowResult extends ShownRow, Omit<RowOutcome, "status"> {
  readonly status: Status;
  /** It matched before the work, so it cannot show that the work was done. */
  readonly passedOnBase: boolean;
  readonly testsOnBase: TestCounts | null;
  readonly checkedOffAt: string | null;
}

/** A row with `max`. A number is `null` where the command gave none that can be trusted. */
export interface Budget {
  readonly row: number;
  readonly status: Status;
  readonly max: number;
  readonly value: number | null;
  readonly onBase: number | null;
  readonly change: number | null;
  readonly unit: string;
}

export interface Counts {
  readonly matched: number;
  readonly mismatched: number;
  readonly couldNotRun: number;
  readonly checkedOff: number;
  readonly notChecked: number;
  readonly flagged: number;
  /** These are there only if the receipt has checks. `notRun` counts rows, like those above. */
  readonly notRun?: number;
  readonly checksPassed?: number;
  readonly checksFailed?: number;
  readonly checksCouldNotRun?: number;
}

/** A finished receipt, as `--format json` prints it. */
export interface Result {
  /** Sentences, the most important first. */
  readonly notChecked: readonly string[];
  readonly verdict: ReceiptVerdict;
  readonly counts: Counts;
  readonly task: string;
  readonly file: string;
  readonly commit: Commit;
  readonly base: Commit;
  readonly approvedAt: string;
  readonly startedAt: string;
  readonly seconds: number;
  /** In the order in which they ran. */
  readonly checks: readonly CheckResult[];
  readonly rows: readonly RowResult[];
  readonly budgets: readonly Budget[];
  readonly screenshots: readonly Screenshot[];
  readonly flags: readonly ReceiptFlag[];
  /** Changes that are worth a look, but are honest too often to fail the receipt. */
  readonly notes: readonly ReceiptFlag[];
  /** What each later approval of this task changed, earliest first. */
  readonly revisions: readonly (Revision & { readonly approvedAt: string })[];
  /** `null` where no SARIF file was given. */
  readonly alerts: readonly Alert[] | null;
  /** With any of these sentences, an empty list of alerts is no clean result. */
  readonly scanFailures: readonly string[];
  readonly setups: readonly SetupOutcome[];
  readonly scope: readonly string[];
  readonly locked: readonly string[];
  readonly changed: readonly string[];
  readonly uncommitted: readonly string[];
  readonly trailer: string;
}

export function countsOf(
  rows: readonly RowResult[],
  flags: readonly ReceiptFlag[],
  checks: readonly CheckResult[],
): Counts {
  const count = (wanted: Status): number => rows.filter(({ status }) => status === wanted).length;
  const checked = (wanted: CheckResult["status"]): number =>
    checks.filter(({ status }) => status === wanted).length;
  return {
    matched: count("matched"),
    mismatched: count("mismatched"),
    couldNotRun: count("could-not-run"),
    checkedOff: count("checked-off"),
    notChecked: count("not-checked"),
    flagged: flags.length,
    ...(checks.length > 0 && {
      notRun: count("not-run"),
      checksPassed: checked("passed"),
      checksFailed: checked("failed"),
      checksCouldNotRun: checked("could-not-run"),
    }),
  };
}

export function verdictOf(counts: Counts): ReceiptVerdict {
  if (counts.mismatched + counts.flagged > 0 || counts.checksFailed) return "failed";
  if (counts.checksCouldNotRun) return "incomplete";
  if (counts.matched + counts.couldNotRun === 0) return "self-checked";
  return counts.couldNotRun + counts.notChecked > 0 ? "incomplete" : "passed";
}

/** It names the commit that ran, as adding a trailer to that commit gives it another hash. */
export function trailerOf(counts: Counts, commit: string): string {
  return `Steerlog-Receipt: ${verdictOf(counts)} ${trailerPairs({ ...counts, commit })}`;
}
