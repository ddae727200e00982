import { type Commit, commitOf, isAncestor } from "../../lib/git/repository.js";
import { dollars } from "../../lib/models/spending.js";
import type { StopReason } from "../../workspace/store/tasks.js";
import type { PanelResult } from "../panel/result.js";
import { rowNames } from "../receipt/not-checked.js";
import type { Result } from "../receipt/result.js";
import { type ChangeUnderReview, changeUnderReview } from "../reviewing/change.js";
import type { VerifyResult } from "../verify/verify.js";
import { type Crew, spentUnderCap } from "./crew.js";
import { failuresOfCases, failuresOfClaims, failuresOfRun, type GateFailure } from "./failures.js";
import { askPanel, askVerifier, standingFindings } from "./reviews.js";
import { recordRun, runRows } from "./rows.js";
import { isAccepted } from "./state.js";
import { type ApprovedTask, record, reread } from "./task.js";
import { capOf } from "./terms.js";

/** Why the person is needed. */
export interface Stop {
  readonly reason: StopReason;
  readonly why: string;
  readonly voids?: string[];
}

/** What the gate says of one commit. With failures the work goes back, and with a stop it waits. */
export interface Judgement {
  readonly run: Result;
  readonly failures: readonly GateFailure[];
  readonly stop: Stop | null;
}

export function stopAtCap(task: ApprovedTask): Stop {
  const { costUsd } = spentUnderCap(reread(task));
  const cap = dollars(capOf(task.approval.receipt));
  const why =
    costUsd === null
      ? `A reply gave no cost, so the cap of ${cap} cannot be enforced.`
      : `The cap of ${cap} leaves too little to go on: ${dollars(costUsd)} is spent.`;
  return { reason: "cost-cap", why };
}

function stopAtReview(task: ApprovedTask, name: string, review: PanelResult | VerifyResult): Stop {
  if (review.failures.some(({ cause }) => cause === "over-budget" || cause === "no-cost"))
    return stopAtCap(task);
  const disputed = "cases" in review ? review.cases.filter((c) => c.outcome === "disputed") : [];
  const dismiss = disputed.map(({ id }) => `\`steerlog panel --dismiss ${id}\``).join(" and ");
  const why =
    review.verdict === "needs-you"
      ? `The panel found a difference that may be intended. If it is, say so with ${dismiss}. If not, the next build sends it back.`
      : `The ${name} could not decide. ${review.notChecked[0]}`;
  return { reason: "review", why };
}

function stopAtLiveRows({ rows }: Result): Stop | null {
  const open = rows.filter(({ status }) => status === "not-checked");
  const why = `${rowNames(open)} can only be tried by you. All else has passed.`;
  return open.length > 0 ? { reason: "live-row", why } : null;
}

/** The work to review, or `null` if the commit adds none to the base. The run then fails anyway. */
function changeOf({ repository, approval }: ApprovedTask, run: Result): ChangeUnderReview | null {
  const [base, commit] = [
    commitOf(repository, approval.base),
    commitOf(repository, run.commit.hash),
  ];
  const addsWork = run.changed.length > 0 && isAncestor(repository, base, commit);
  return addsWork ? changeUnderReview(repository, commit, base) : null;
}

async function judge(task: ApprovedTask, commit: Commit, crew: Crew): Promise<Judgement> {
  const run = await runRows(task, { commit, scan: null, onProgress: crew.onProgress });
  recordRun(task, run);
  const change = changeOf(task, run);
  const standing = change ? await standingFindings(task, change, crew) : [];
  const byScript = [...failuresOfRun(run), ...standing];
  if (byScript.length > 0 || !change || run.verdict === "self-checked")
    return { run, failures: byScript, stop: null };

  const panel = await askPanel(task, change, crew);
  const isBack = panel.verdict === "sent-back";
  if (!isBack && !isAccepted(panel))
    return { run, failures: [], stop: stopAtReview(task, "panel", panel) };
  // Rounds are few, so the builder hears from both at once.
  const verifier = await askVerifier(task, change, crew);
  const failures = [
    ...(isBack ? failuresOfCases(panel.cases) : []),
    ...failuresOfClaims(verifier.claims),
  ];
  if (failures.length > 0) return { run, failures, stop: null };
  const stop = isAccepted(verifier)
    ? stopAtLiveRows(run)
    : stopAtReview(task, "verifier", verifier);
  return { run, failures, stop };
}

export function recordSentBack(task: ApprovedTask, { run, failures }: Judgement): void {
  const lines = failures.map(({ what }) => what);
  if (lines.length > 0)
    record(task, { type: "sent-back", commit: run.commit.hash, failures: lines });
}

/** Checks, rows and earlier findings come first, as they cost nothing. Then the panel and the verifier. */
export async function runGate(task: ApprovedTask, commit: Commit, crew: Crew): Promise<Judgement> {
  const judgement = await judge(task, commit, crew);
  recordSentBack(task, judgement);
  return judgement;
}
