import { type Commit, type Entry, findCommit } from "../../lib/git/repository.js";
import { checkRows } from "../receipt/checks.js";
import {
  isBudget,
  type Numbered,
  numbered,
  type RunnableRow,
  runnableRows,
} from "../receipt/receipt.js";
import { measureOf } from "../receipt/runner/budget.js";
import { type Attempt, type PreparedCommit, withCopies } from "../receipt/runner/copies.js";
import {
  judgedOutcome,
  type RowOutcome,
  type SetupOutcome,
  setupOutcomes,
  shownRow,
} from "../receipt/runner/outcomes.js";
import { masked } from "../receipt/runner/printed.js";
import type { Subject } from "../receipt/subject.js";
import {
  type BugVerdict,
  bugVerdict,
  gapIfNothingRan,
  NOTHING_OBSERVED,
  type Observation,
  type ReplayedRow,
  replayedRow,
} from "./result.js";

/** The commits of one past bug, or one commit that is believed to be good. */
export interface Commits {
  /** The commit that was called done, and had the bug, or else the control. */
  readonly done: Commit;
  /** `null` for a control. */
  readonly fix: Commit | null;
  /** The commit before the work. By default, the parent of `done`. */
  readonly base: Commit | null;
}

/** A receipt that the person has seen. */
export interface Written {
  readonly subject: Subject;
  /** They are laid over every commit, as a test for the bug is often newer than the bug. */
  readonly locked: readonly Entry[];
  readonly onProgress: (step: string) => void;
}

/** One written receipt on one bug, as `--format json` prints it. */
export interface Replay {
  /** `inconclusive`: no row caught it, but one could not run, or there was none to run. */
  readonly verdict: BugVerdict;
  readonly task: string;
  readonly done: string;
  readonly fix: string;
  /** `null` where no row needed one, or `done` has no parent. */
  readonly base: string | null;
  readonly rows: readonly ReplayedRow[];
  readonly checks: readonly ReplayedRow[];
  readonly setups: readonly SetupOutcome[];
}

type Command = Numbered<RunnableRow>;
type Job = Pick<PreparedCommit, "commit" | "setup"> & { attempts: Map<Command, Attempt> };

function outcomeIn(job: Job | undefined, row: Command, base: Job | undefined): RowOutcome | null {
  const [attempt, before] = [job, base].map((each) => each?.attempts.get(row));
  const measure = before && !before.setupFailed ? measureOf(row, before) : null;
  return attempt ? judgedOutcome(row, attempt, before, measure) : null;
}

/** Runs every check and row on each commit. Unlike a real run, it goes on after a failed check. */
export async function observeWritten(
  { subject: { repository, receipt }, locked, onProgress }: Written,
  { done, fix, base: given }: Commits,
): Promise<Observation & { readonly base: Commit | null }> {
  const [checks, runnable] = [checkRows(receipt), runnableRows(receipt)];
  const all = [...checks, ...runnable];
  // A budget's unit has to be the one that it had on the base.
  const compared = runnable.filter((row) => row.kind === "unchanged" || isBudget(row));
  const base = compared.length === 0 ? null : (given ?? findCommit(repository, `${done.hash}^`));

  const context = { repository, setup: receipt.setup, locked, onProgress };
  const [onBase, onDone, onFix] = await withCopies(context, async (_, prepare) => {
    const run = (commit: Commit, rows: readonly Command[]): Promise<Job> =>
      prepare(commit, locked, async (prepared) => {
        const attempts = new Map<Command, Attempt>();
        for (const row of rows) {
          const name = `${checks.includes(row) ? "check" : "row"} ${row.number}`;
          attempts.set(row, await prepared.attempt(row, { name, isLast: row === rows.at(-1) }));
        }
        return { commit, setup: prepared.setup, attempts };
      });
    return [
      base ? await run(base, compared) : undefined,
      await run(done, all),
      fix ? await run(fix, all) : undefined,
    ];
  });
  const replayed = (row: Command): ReplayedRow =>
    replayedRow(shownRow(row), outcomeIn(onDone, row, onBase), outcomeIn(onFix, row, onBase));
  const seen = {
    checks: checks.map(replayed),
    rows: numbered(receipt).map((row) => {
      const command = runnable.find(({ number }) => number === row.number);
      return command ? replayed(command) : replayedRow(shownRow(row), null, null);
    }),
  };
  const setups = setupOutcomes([onBase, onDone, onFix]);
  return { ...NOTHING_OBSERVED, ...seen, gaps: gapIfNothingRan(seen), setups, base };
}

/** Would this receipt have caught a past bug? */
export async function replay(
  written: Written,
  bug: Commits & { readonly fix: Commit },
): Promise<Replay> {
  const seen = await observeWritten(written, bug);
  const { rows, checks, setups, base } = seen;
  return {
    verdict: bugVerdict(seen),
    task: masked(written.subject.receipt.task),
    ...{ done: bug.done.hash, fix: bug.fix.hash, base: base?.hash ?? null },
    ...{ rows, checks, setups },
  };
}
