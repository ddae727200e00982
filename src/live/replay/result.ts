import type { Failure } from "../../lib/models/backend.js";
import { NOTHING_SPENT, type Spending } from "../../lib/models/spending.js";
import type { PanelVerdict } from "../panel/result.js";
import type { RowOutcome, SetupOutcome, ShownRow } from "../receipt/runner/outcomes.js";

/** What is measured: a written receipt, a drafted one, or the panel. */
export type Method = "receipt" | "draft" | "panel";

export type RowFate =
  | "caught"
  | "fails-on-both"
  | "fails-on-fix-only"
  | "passes-on-both"
  // These two are for a row that ran on one commit only.
  | "fails"
  | "passes"
  | "could-not-run"
  // Only a person can try it.
  | "live"
  // A skeptic's vote that no command can show.
  | "unproven"
  // A skeptic's vote that is too little to send the change back.
  | "lone-vote"
  // A case that did not pass, and that the panel does not hold against the change.
  | "no-vote";

/** A row, a check or a skeptic's case, and what it did. */
export interface ReplayedRow extends ShownRow {
  readonly caught: boolean;
  readonly fate: RowFate;
  /** On the commit that was called done, or on the control. `null` for a live row. */
  readonly done: RowOutcome | null;
  /** `null` where it was not run on a fix. */
  readonly fix: RowOutcome | null;
}

/** What one method did on one commit. */
export interface Observation {
  /** For the panel, its cases. */
  readonly rows: readonly ReplayedRow[];
  readonly checks: readonly ReplayedRow[];
  readonly setups: readonly SetupOutcome[];
  /** Why it is not whole, in sentences. Rows that could not run are not listed here. */
  readonly gaps: readonly string[];
  /** The drafted tests, masked. */
  readonly tests: readonly { readonly path: string; readonly content: string }[];
  /** What the panel itself said. */
  readonly panelVerdict: PanelVerdict | null;
  /** `null` where no model's command was run. */
  readonly sandboxed: boolean | null;
  readonly failures: readonly Failure[];
  readonly spent: Spending;
}

/** What a verdict rests on. */
export type Seen = Pick<Observation, "rows" | "checks" | "gaps">;

export const NOTHING_OBSERVED: Observation = {
  ...{ rows: [], checks: [], setups: [], gaps: [], tests: [] },
  ...{ panelVerdict: null, sandboxed: null, failures: [], spent: NOTHING_SPENT },
};

export const INTERRUPTED = "The replay was interrupted.";

export type BugVerdict = "caught" | "not-caught" | "inconclusive";
export type ControlVerdict = "false-alarm" | "no-alarm" | "inconclusive";

function fateOf(done: RowOutcome | null, fix: RowOutcome | null): RowFate {
  if (!done) return "live";
  if (done.status === "could-not-run" || fix?.status === "could-not-run") return "could-not-run";
  const passes = done.status === "matched";
  if (!fix) return passes ? "passes" : "fails";
  if (fix.status === "matched") return passes ? "passes-on-both" : "caught";
  return passes ? "fails-on-fix-only" : "fails-on-both";
}

export function replayedRow(
  row: ShownRow,
  done: RowOutcome | null,
  fix: RowOutcome | null,
  fate: RowFate = fateOf(done, fix),
): ReplayedRow {
  const { number, kind, given, expect, command, demand } = row;
  const caught = fate === "caught";
  return { number, kind, given, expect, command, demand, caught, fate, done, fix };
}

/** Whether it counts against the commit that was called done, or against the control. */
export function isObjection({ fate, done }: ReplayedRow): boolean {
  if (fate === "no-vote" || fate === "lone-vote") return false;
  return fate === "unproven" || done?.status === "mismatched";
}

export function everyRow({ rows, checks }: Pick<Observation, "rows" | "checks">): ReplayedRow[] {
  return [...checks, ...rows];
}

function isWhole(seen: Seen): boolean {
  return seen.gaps.length === 0 && everyRow(seen).every(({ fate }) => fate !== "could-not-run");
}

/** A catch stands whatever else went wrong. A miss needs everything to have run. */
export function bugVerdict(seen: Seen): BugVerdict {
  if (everyRow(seen).some(({ caught }) => caught)) return "caught";
  return isWhole(seen) ? "not-caught" : "inconclusive";
}

export function controlVerdict(seen: Seen): ControlVerdict {
  if (everyRow(seen).some(isObjection)) return "false-alarm";
  return isWhole(seen) ? "no-alarm" : "inconclusive";
}

/** A receipt with no command shows nothing, either way. */
export function gapIfNothingRan(seen: Pick<Observation, "rows" | "checks">): string[] {
  return everyRow(seen).some(({ done }) => done !== null) ? [] : ["No row has a command."];
}
