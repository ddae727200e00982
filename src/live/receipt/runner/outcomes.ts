import { type TestCounts, testCountsIn } from "../../../lib/checks/test-counts.js";
import { demandOf, type Numbered, type Row, type RunnableRow } from "../receipt.js";
import { type Measure, measureOf } from "./budget.js";
import { type Attempt, hasFailed, type RowJobResult } from "./copies.js";
import { judge, type RowJudgement } from "./judge.js";
import { masked, printedBy, shownOutput } from "./printed.js";

/** A row as others may see it. */
export interface ShownRow {
  readonly number: number;
  readonly kind: Row["kind"];
  readonly given: string;
  readonly expect: string;
  /** `null` for a live row, as is `demand`. */
  readonly command: string | null;
  readonly demand: string | null;
}

/** How a row ended on one commit. Where its command never started, the rest is `null`. */
export interface RowOutcome extends RowJudgement {
  readonly exitCode: number | null;
  /** Measured by the runner. */
  readonly seconds: number | null;
  /** Masked, and cut where it is long. */
  readonly output: string | null;
  /** What its test runners reported, if any did. */
  readonly tests: TestCounts | null;
  /** The number that a budget printed. */
  readonly measure: Measure | null;
}

export const NEVER_STARTED = {
  exitCode: null,
  seconds: null,
  output: null,
  tests: null,
  measure: null,
};

export function shownRow(row: Numbered): ShownRow {
  return {
    number: row.number,
    kind: row.kind,
    given: masked(row.given),
    expect: masked(row.expect),
    command: row.kind === "live" ? null : masked(row.run),
    demand: row.kind === "live" ? null : masked(demandOf(row)),
  };
}

/** The last two are what the row did on the base, for an unchanged row and for a budget. */
export function judgedOutcome(
  row: RunnableRow,
  attempt: Attempt,
  onBase?: Attempt,
  measureOnBase?: Measure | null,
): RowOutcome {
  const judgement = judge(row, attempt, onBase, measureOnBase);
  if (attempt.setupFailed) return { ...judgement, ...NEVER_STARTED };
  const { exitCode, seconds, stopped } = attempt;
  return {
    ...judgement,
    exitCode: stopped ? null : exitCode,
    seconds,
    output: shownOutput(attempt),
    tests: testCountsIn(printedBy(attempt)),
    measure: judgement.status === "could-not-run" ? null : measureOf(row, attempt),
  };
}

export function outcomeOf(
  row: Numbered<RunnableRow>,
  job: RowJobResult,
  base?: RowJobResult,
): RowOutcome {
  const [attempt, onBase] = [job, base].map((each) =>
    each?.attempts.find((one) => one.row === row.number),
  );
  if (!attempt) throw new Error(`Row ${row.number} was not run.`);
  return judgedOutcome(row, attempt, onBase);
}

/** How the setup ended on one commit. */
export interface SetupOutcome {
  readonly commit: string;
  readonly failed: boolean;
  readonly seconds: number;
  readonly output: string;
}

export function setupOutcomes(
  jobs: readonly (Pick<RowJobResult, "commit" | "setup"> | undefined)[],
): SetupOutcome[] {
  return jobs.flatMap((job) => {
    if (!job?.setup) return [];
    const { commit, setup } = job;
    const failed = hasFailed(setup);
    return [{ commit: commit.hash, failed, seconds: setup.seconds, output: shownOutput(setup) }];
  });
}
