import { linesOf, summariesIn } from "../../lib/checks/summaries.js";
import {
  type Commit,
  commitOf,
  type Entry,
  entriesOf,
  findCommit,
  isAncestor,
  requireOutside,
} from "../../lib/git/repository.js";
import { storeHome } from "../../workspace/store/home.js";
import { type Approval, type Baselines, readApproval, saveApproval } from "./approval.js";
import { tryOnBase } from "./baseline.js";
import { type CheckResult, checkResult, checkRows } from "./checks.js";
import { filesToLock } from "./locks.js";
import { runnableRows } from "./receipt.js";
import { isSameTask, type Revision, revisionOf } from "./revisions.js";
import { withCopies } from "./runner/copies.js";
import {
  judgedOutcome,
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
  readonly earlier: (Revision & { readonly isSameTask: boolean }) | null;
}

export interface BaseCheck {
  /** Why nothing was recorded, in sentences. Empty if the receipt is approved. */
  readonly refusals: readonly string[];
  readonly checks: readonly CheckResult[];
  readonly rows: readonly (ShownRow & RowOutcome)[];
  readonly setups: readonly SetupOutcome[];
}

/** A test runner's line with a time in it, which two runs may print alike by chance. */
const TIMED = /\d\.\d+ ?s\b|\d ?ms\b/;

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

  const terms = { receipt, base: base.hash, locked };
  const changed = revisionOf(repository, earlier, terms, entriesOf(repository, headOf(subject)));
  return {
    subject,
    base,
    locked,
    earlier: { ...changed, isSameTask: isSameTask(earlier, terms) },
  };
}

/** Why an unchanged row, which was run twice, can never be relied on to match. */
function whyNeverSame({ status, why, output }: RowOutcome): string | null {
  if (status === "could-not-run") return `it cannot run on the base. ${why}`;
  const advice = "Leave out what varies, such as times, or make it a check row.";
  if (status === "mismatched") return `two runs on the base did not agree. ${why} ${advice}`;
  const isTimed = summariesIn(linesOf(output ?? "")).tests.some(({ line }) => TIMED.test(line));
  return isTimed ? `it prints how long its tests took. ${advice}` : null;
}

function refusalsOf({ rows, setups }: Pick<BaseCheck, "rows" | "setups">): string[] {
  if (setups.some(({ failed }) => failed))
    return ["The setup failed on the base, so nothing could be tried there."];
  return rows.flatMap((row) => {
    const why = row.kind === "unchanged" ? whyNeverSame(row) : null;
    return why === null ? [] : [`Row ${row.number} can never match: ${why}`];
  });
}

/**
 * Tries the checks and the rows on the base commit, with the locked files laid over it. The person
 * has said yes, so the approval is then recorded, unless there are `refusals`.
 */
export async function approve(
  { subject, base, locked }: Proposal,
  build: Approval["build"],
  onProgress: (step: string) => void,
): Promise<BaseCheck> {
  const { repository, receipt } = subject;
  const paths = [...new Set([...entriesOf(repository, base), ...locked].map(({ path }) => path))];
  const onBase: Baselines = { checks: [], rows: [] };
  const checks: CheckResult[] = [];
  const rows: (ShownRow & RowOutcome)[] = [];
  const context = { repository, setup: receipt.setup, locked, onProgress };
  const setups = await withCopies(context, (_, prepare) =>
    prepare(base, locked, async (prepared) => {
      for (const row of checkRows(receipt)) {
        const { attempt, baseline } = await tryOnBase(row, `check ${row.number}`, prepared, paths);
        onBase.checks.push(baseline);
        checks.push(checkResult(row, judgedOutcome(row, attempt), baseline));
      }
      for (const row of runnableRows(receipt)) {
        const { attempt, baseline } = await tryOnBase(row, `row ${row.number}`, prepared, paths);
        // A second run shows output that is never the same twice, such as a time.
        const again = row.kind === "unchanged" ? await prepared.attempt(row) : undefined;
        onBase.rows.push(baseline);
        rows.push({ ...shownRow(row), ...judgedOutcome(row, attempt, again) });
      }
      return setupOutcomes([prepared]);
    }),
  );

  const refusals = refusalsOf({ rows, setups });
  if (refusals.length === 0)
    saveApproval(subject, {
      approvedAt: new Date().toISOString(),
      receipt,
      base: base.hash,
      locked: [...locked],
      passedOnBase: rows
        .filter(({ kind, status }) => kind !== "unchanged" && status === "matched")
        .map(({ number }) => number),
      onBase,
      build,
    });
  return { refusals, checks, rows, setups };
}
