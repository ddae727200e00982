import { UserError } from "../../lib/errors.js";
import { changesBetween, pathsOf } from "../../lib/git/changes.js";
import { type Commit, entriesOf, findCommit, SUBMODULE, short } from "../../lib/git/repository.js";
import { type Approval, baselineFor, readApprovals, readTicks, type Tick } from "./approval.js";
import { checkResult } from "./checks.js";
import { flagsOf } from "./flags.js";
import { notChecked } from "./not-checked.js";
import { isBudget, type Numbered, numbered } from "./receipt.js";
import {
  type Budget,
  countsOf,
  type Result,
  type RowResult,
  trailerOf,
  verdictOf,
} from "./result.js";
import { type Revision, revisionsUpTo } from "./revisions.js";
import { NEVER_STARTED, shownRow } from "./runner/outcomes.js";
import { masked, maskedCommit } from "./runner/printed.js";
import { alertsOn, type Scan } from "./sarif/scan.js";
import { type Subject, uncommittedWork } from "./subject.js";
import { treeOf } from "./trees.js";
import { type Trial, tryReceipt } from "./trial.js";

export interface RunOptions {
  readonly commit: Commit;
  readonly scan: Scan | null;
  readonly onProgress: (step: string) => void;
}

function rowResult(
  row: Numbered,
  approval: Approval,
  trial: Trial,
  ticks: readonly Tick[],
): RowResult {
  const { number } = row;
  const checkedOffAt = ticks.find((tick) => tick.row === number)?.at ?? null;
  const live = checkedOffAt === null ? "not-checked" : "checked-off";
  return {
    ...shownRow(row),
    status: row.kind === "live" ? live : "not-run",
    why: trial.screenshots.find((each) => each.row === number)?.why ?? null,
    ...NEVER_STARTED,
    ...trial.rows.find((each) => each.row.number === number)?.outcome,
    passedOnBase: approval.passedOnBase.includes(number),
    testsOnBase: baselineFor(row, trial.baselines.rows)?.tests ?? null,
    checkedOffAt,
  };
}

function budgetsOf({ rows }: Trial): Budget[] {
  return rows.flatMap(({ row, outcome, onBase }): Budget[] => {
    if (!isBudget(row)) return [];
    const [now, before] = [outcome?.measure, onBase?.measure];
    return [
      {
        row: row.number,
        status: outcome?.status ?? "not-run",
        max: row.max,
        value: now?.value ?? null,
        onBase: before?.value ?? null,
        // Rounding takes off the noise of binary fractions.
        change: now && before ? Number((now.value - before.value).toFixed(9)) : null,
        unit: (now ?? before)?.unit ?? "",
      },
    ];
  });
}

function shownRevision<Each extends Revision>(revision: Each): Each {
  const locks = revision.locks.map((lock) => ({ ...lock, diff: masked(lock.diff) }));
  return { ...revision, diff: masked(revision.diff), locks };
}

/** Runs an approved receipt on fresh copies of a commit. */
export async function runReceipt(
  subject: Subject,
  approval: Approval,
  { commit, scan, onProgress }: RunOptions,
): Promise<Result> {
  const { repository, receipt } = subject;
  const base = findCommit(repository, approval.base);
  if (!base)
    throw new UserError(
      `The approved base, ${short({ hash: approval.base })}, is gone. Approve again with --base REV.`,
    );
  const startedAt = new Date().toISOString();
  const start = performance.now();
  const uncommitted = uncommittedWork(subject);
  const entries = entriesOf(repository, commit);
  const changes = changesBetween(repository, base.hash, commit.hash);
  const ticks = readTicks(subject, approval, commit);
  const before = treeOf(repository, [...entriesOf(repository, base), ...approval.locked]);
  const diff = { base, commit, changes, before, after: treeOf(repository, entries) };
  const revisions = revisionsUpTo(repository, readApprovals(subject), approval, entries);

  const trial = await tryReceipt({ subject, approval, ...diff, ticks, onProgress });
  const checks = trial.checks.map(({ row, outcome, onBase }) => checkResult(row, outcome, onBase));
  const rows = numbered(receipt).map((row) => rowResult(row, approval, trial, ticks));
  const { flags, notes } = flagsOf(subject, approval, diff, trial);
  const counts = countsOf(rows, flags, checks);
  const changed = pathsOf(changes);
  const files = entries.map(({ path }) => path);
  const alerts = alertsOn(scan?.alerts ?? [], changed, files);
  return {
    notChecked: notChecked({
      checks,
      rows,
      declared: (receipt.notChecked ?? []).map(masked),
      revisions,
      uncommitted,
      submodules: entries.filter(({ mode }) => mode === SUBMODULE).map(({ path }) => path),
      lockedFiles: approval.locked.length,
      scan: scan && {
        failures: scan.failures,
        elsewhere: scan.alerts.length - alerts.length,
        suppressed: alertsOn(scan.suppressed, changed, files).length,
      },
    }),
    verdict: verdictOf(counts),
    counts,
    task: masked(receipt.task),
    file: subject.path,
    commit: maskedCommit(commit),
    base: maskedCommit(base),
    approvedAt: approval.approvedAt,
    startedAt,
    seconds: Math.round(performance.now() - start) / 1000,
    checks,
    rows,
    budgets: budgetsOf(trial),
    screenshots: trial.screenshots,
    flags,
    notes,
    revisions: revisions.map(shownRevision),
    alerts: scan && alerts,
    scanFailures: scan?.failures ?? [],
    setups: trial.setups,
    scope: receipt.scope,
    locked: approval.locked.map(({ path }) => path),
    changed,
    uncommitted,
    trailer: trailerOf(counts, short(commit)),
  };
}
