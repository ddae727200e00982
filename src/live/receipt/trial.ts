import type { Commit, Entry } from "../../lib/git/repository.js";
import {
  type Approval,
  type Baselines,
  baselineFor,
  type Screenshot,
  type Tick,
} from "./approval.js";
import { baselineOf, mustSucceed } from "./baseline.js";
import { cheapestFirst, checkRows } from "./checks.js";
import { type Numbered, type RunnableRow, runnableRows } from "./receipt.js";
import {
  type Attempt,
  type Copies,
  type PreparedCommit,
  type RowJobResult,
  withCopies,
} from "./runner/copies.js";
import {
  judgedOutcome,
  type RowOutcome,
  type SetupOutcome,
  setupOutcomes,
} from "./runner/outcomes.js";
import { notTaken, screenshotRows, takeScreenshot } from "./runner/screenshot.js";
import type { Subject } from "./subject.js";

/** What is to be tried. */
export interface TrialPlan {
  readonly subject: Subject;
  readonly approval: Approval;
  readonly base: Commit;
  readonly commit: Commit;
  /** Every file of the base. */
  readonly baseEntries: readonly Entry[];
  readonly ticks: readonly Tick[];
  readonly onProgress: (step: string) => void;
}

/** A check or a row, and how it ended. `outcome` is absent if a check before it did not pass. */
export interface Tried {
  readonly row: Numbered<RunnableRow>;
  readonly outcome?: RowOutcome;
}

/** All that the commands of a receipt did on one commit. */
export interface Trial {
  /** In the order in which they ran. */
  readonly checks: readonly Tried[];
  readonly rows: readonly Tried[];
  readonly screenshots: readonly Screenshot[];
  readonly baselines: Baselines;
  readonly setups: readonly SetupOutcome[];
  /** Locked files that a command changed in its copy. */
  readonly rewritten: readonly string[];
}

/** An approval of the first release holds no measures of the base, so they are taken now. */
async function tryBase(
  { subject, approval, base, baseEntries }: TrialPlan,
  run: Copies["run"],
): Promise<{ job: RowJobResult; baselines: Baselines }> {
  const { onBase, locked } = approval;
  const rows = runnableRows(subject.receipt).filter(
    (row) => row.kind === "unchanged" || (!onBase && mustSucceed(row)),
  );
  const job = await run({ commit: base, rows, overlay: onBase ? locked : [] });
  if (onBase) return { job, baselines: onBase };
  const paths = baseEntries.map(({ path }) => path);
  const measured = rows.flatMap((row, at) => {
    const attempt = job.attempts[at];
    return attempt ? [baselineOf(row, attempt, paths)] : [];
  });
  return { job, baselines: { checks: [], rows: measured } };
}

async function tryCommit(
  { subject, ticks }: TrialPlan,
  prepared: PreparedCommit,
  onBase: readonly Attempt[],
  baselines: Baselines,
): Promise<Pick<Trial, "checks" | "rows" | "screenshots">> {
  const { receipt } = subject;
  const checks: Tried[] = [];
  const rows: Tried[] = [];
  const screenshots: Screenshot[] = [];
  const isStopped = (): boolean => checks.some(({ outcome }) => outcome?.status !== "matched");

  for (const row of cheapestFirst(checkRows(receipt), baselines.checks)) {
    const name = `check ${row.number}`;
    const attempt = isStopped() ? null : await prepared.attempt(row, { name });
    checks.push(attempt ? { row, outcome: judgedOutcome(row, attempt) } : { row });
  }
  const [runnable, live] = [runnableRows(receipt), screenshotRows(receipt)];
  for (const row of runnable) {
    const isLast = row === runnable.at(-1) && live.length === 0;
    const attempt = isStopped() ? null : await prepared.attempt(row, { isLast });
    const before = onBase.find((each) => each.row === row.number);
    const measure = baselineFor(row, baselines.rows)?.measure;
    rows.push(attempt ? { row, outcome: judgedOutcome(row, attempt, before, measure) } : { row });
  }
  for (const row of live) {
    // A tick is about the very picture that the person saw.
    const seen = ticks.find((tick) => tick.row === row.number)?.screenshot;
    const skipped = isStopped() ? notTaken(row, "It was not made, as a check did not pass.") : null;
    screenshots.push(seen ?? skipped ?? (await takeScreenshot(subject, row, prepared)));
  }
  return { checks, rows, screenshots };
}

/** Runs the checks, cheapest first, and unless one of them fails, the rows and the screenshots. */
export function tryReceipt(plan: TrialPlan): Promise<Trial> {
  const { subject, approval, commit, onProgress } = plan;
  const { repository, receipt } = subject;
  const context = { repository, setup: receipt.setup, locked: approval.locked, onProgress };
  return withCopies(context, async (run, prepare) => {
    const { job, baselines } = await tryBase(plan, run);
    return prepare(commit, [], async (prepared) => ({
      ...(await tryCommit(plan, prepared, job.attempts, baselines)),
      baselines,
      setups: setupOutcomes([job, prepared]),
      rewritten: [...prepared.rewritten],
    }));
  });
}
