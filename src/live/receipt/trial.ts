import type { Tree } from "../../lib/checks/harness/tree.js";
import type { Commit } from "../../lib/git/repository.js";
import {
  type Approval,
  type Baseline,
  type Baselines,
  baselineFor,
  type Screenshot,
  type Tick,
} from "./approval.js";
import { mustSucceed, tryOnBase } from "./baseline.js";
import { cheapestFirst, checkRows } from "./checks.js";
import { type DoubtedFile, type Passing, unheededFiles } from "./planted.js";
import { type Numbered, type RunnableRow, runnableRows } from "./receipt.js";
import { bentFiles } from "./restored.js";
import { type Attempt, type Copies, type PreparedCommit, withCopies } from "./runner/copies.js";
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
  /** The files of the base, with the locked ones laid over them, and those of the commit. */
  readonly before: Tree;
  readonly after: Tree;
  readonly ticks: readonly Tick[];
  readonly onProgress: (step: string) => void;
}

/** A check or a row, and how it ended. `outcome` is absent if a check before it did not pass. */
export interface Tried {
  /** Such as `row 2`. */
  readonly name: string;
  readonly row: Numbered<RunnableRow>;
  readonly outcome: RowOutcome | undefined;
  readonly onBase: Baseline | undefined;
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
  readonly unheeded: readonly DoubtedFile[];
  /** Test files that pass only because the work changed them. */
  readonly bent: readonly DoubtedFile[];
}

interface BaseTrial {
  readonly attempts: readonly Attempt[];
  readonly baselines: Baselines;
  readonly setups: readonly SetupOutcome[];
}

/** An approval of the first release holds no measures of the base, so they are taken now. */
function tryBase(
  { subject, approval, base, before }: TrialPlan,
  prepare: Copies["prepare"],
): Promise<BaseTrial> {
  const { onBase, locked } = approval;
  const rows = runnableRows(subject.receipt).filter(
    (row) => row.kind === "unchanged" || (!onBase && mustSucceed(row)),
  );
  return prepare(base, onBase ? locked : [], async (prepared) => {
    const tried = [];
    for (const row of rows)
      tried.push(await tryOnBase(row, `row ${row.number}`, prepared, [...before.paths]));
    return {
      attempts: tried.map(({ attempt }) => attempt),
      baselines: onBase ?? { checks: [], rows: tried.map(({ baseline }) => baseline) },
      setups: setupOutcomes([prepared]),
    };
  });
}

async function tryCommit(
  { subject, ticks, before, after }: TrialPlan,
  prepared: PreparedCommit,
  { attempts, baselines, setups }: BaseTrial,
): Promise<Trial> {
  const { receipt } = subject;
  const checks: Tried[] = [];
  const rows: Tried[] = [];
  const screenshots: Screenshot[] = [];
  const isStopped = (): boolean => checks.some(({ outcome }) => outcome?.status !== "matched");

  for (const row of cheapestFirst(checkRows(receipt), baselines.checks)) {
    const check = { name: `check ${row.number}`, row, onBase: baselineFor(row, baselines.checks) };
    const attempt = isStopped() ? undefined : await prepared.attempt(row, check);
    checks.push({ ...check, outcome: attempt && judgedOutcome(row, attempt) });
  }
  const [runnable, live] = [runnableRows(receipt), screenshotRows(receipt)];
  const mayPlant = [...baselines.checks, ...baselines.rows].some(
    ({ failing }) => failing.length > 0,
  );
  for (const row of runnable) {
    const isLast = row === runnable.at(-1) && live.length === 0 && !mayPlant;
    const attempt = isStopped() ? undefined : await prepared.attempt(row, { isLast });
    const [earlier, onBase] = [
      attempts.find((each) => each.row === row.number),
      baselineFor(row, baselines.rows),
    ];
    const outcome = attempt && judgedOutcome(row, attempt, earlier, onBase?.measure);
    rows.push({ name: `row ${row.number}`, row, onBase, outcome });
  }
  for (const row of live) {
    // A tick is about the very picture that the person saw.
    const seen = ticks.find((tick) => tick.row === row.number)?.screenshot;
    const skipped = isStopped() ? notTaken(row, "It was not made, as a check did not pass.") : null;
    screenshots.push(seen ?? skipped ?? (await takeScreenshot(subject, row, prepared)));
  }
  // Planting a failure rewrites locked files too.
  const rewritten = [...prepared.rewritten];
  const passed = passing([...checks, ...rows]);
  const unheeded = await unheededFiles(passed, prepared, after);
  const bent = await bentFiles(passed, prepared, { before, after });
  return {
    checks,
    rows,
    screenshots,
    baselines,
    setups: [...setups, ...setupOutcomes([prepared])],
    rewritten,
    unheeded,
    bent,
  };
}

/** Those that had to succeed, and did. */
export function passing(tried: readonly Tried[]): Passing[] {
  return tried.flatMap(({ name, row, outcome, onBase }) =>
    mustSucceed(row) && outcome?.status === "matched" && onBase
      ? [{ name, row, outcome, onBase }]
      : [],
  );
}

/** Runs the checks, cheapest first, and unless one of them fails, the rows and the screenshots. */
export function tryReceipt(plan: TrialPlan): Promise<Trial> {
  const { subject, approval, commit, onProgress } = plan;
  const { repository, receipt } = subject;
  const context = { repository, setup: receipt.setup, locked: approval.locked, onProgress };
  return withCopies(context, async (_, prepare) => {
    const onBase = await tryBase(plan, prepare);
    return prepare(commit, [], (prepared) => tryCommit(plan, prepared, onBase));
  });
}
