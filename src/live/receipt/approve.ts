import {
  type Commit,
  commitOf,
  type Entry,
  findCommit,
  isAncestor,
  requireOutside,
} from "../../lib/git/repository.js";
import { storeHome } from "../../workspace/store/home.js";
import { type Approval, editsSince, readApproval, saveApproval } from "./approval.js";
import { filesToLock } from "./locks.js";
import { runnableRows } from "./receipt.js";
import { withCopies } from "./runner/copies.js";
import {
  outcomeOf,
  type RowOutcome,
  type SetupOutcome,
  type ShownRow,
  setupOutcomes,
  shownRow,
} from "./runner/outcomes.js";
import { headOf, type Subject } from "./subject.js";

/** What the person is asked to agree to. */
export interface Proposal {
  readonly subject: Subject;
  readonly base: Commit;
  readonly locked: readonly Entry[];
  /** How it differs from the approval that it would replace. */
  readonly earlier: {
    readonly base: string;
    readonly edits: readonly string[];
    readonly relocked: readonly string[];
  } | null;
}

export interface BaseCheck {
  readonly rows: readonly (ShownRow & RowOutcome)[];
  readonly setups: readonly SetupOutcome[];
}

/** Approving a task again keeps its base: a later one would take the work so far out of the diff. */
function keptBase(subject: Subject, earlier: Approval | null): Commit | null {
  const { repository, receipt } = subject;
  const base = earlier?.receipt.task === receipt.task && findCommit(repository, earlier.base);
  return base && isAncestor(repository, base, headOf(subject)) ? base : null;
}

/** Gathers what the person must see before they approve. It runs no command of the receipt. */
export function propose(subject: Subject, revision: string | undefined): Proposal {
  const { repository, receipt } = subject;
  requireOutside(repository, storeHome(), "STEERLOG_HOME");
  const earlier = readApproval(subject);
  const base =
    revision === undefined
      ? (keptBase(subject, earlier) ?? headOf(subject))
      : commitOf(repository, revision);
  const locked = filesToLock(subject);
  if (!earlier) return { subject, base, locked, earlier };

  const blobs = new Map(locked.map(({ path, blob }) => [path, blob]));
  const relocked = earlier.locked
    .filter(({ path, blob }) => blobs.get(path) !== blob)
    .map(({ path }) => path);
  const edits = editsSince(earlier, receipt);
  return { subject, base, locked, earlier: { base: earlier.base, edits, relocked } };
}

/** Tries the rows on the base commit, then records the approval. The person has said yes. */
export async function approve(
  { subject, base, locked }: Proposal,
  build: Approval["build"],
  onProgress: (step: string) => void,
): Promise<BaseCheck> {
  const { repository, receipt } = subject;
  const runnable = runnableRows(receipt);
  // A second run shows output that is never the same twice, such as a time.
  const twice = runnable.filter((row) => row.kind === "unchanged");
  const job = await withCopies({ repository, setup: receipt.setup, locked, onProgress }, (run) =>
    run({ commit: base, rows: [...runnable, ...twice] }),
  );
  const again = { ...job, attempts: job.attempts.slice(runnable.length) };
  const rows = runnable.map((row) => ({ ...shownRow(row), ...outcomeOf(row, job, again) }));

  saveApproval(subject, {
    approvedAt: new Date().toISOString(),
    receipt,
    base: base.hash,
    locked: [...locked],
    passedOnBase: rows
      .filter(({ kind, status }) => kind !== "unchanged" && status === "matched")
      .map(({ number }) => number),
    build,
  });
  return { rows, setups: setupOutcomes([job]) };
}
