import { textAt } from "../../lib/git/diff.js";
import { eventsOf, keep, readKept } from "../../workspace/store/tasks.js";
import type { PanelRequest } from "../panel/brief.js";
import type { PanelReviewer } from "../panel/hearing.js";
import { runPanel } from "../panel/panel.js";
import { repeatCases } from "../panel/repeat.js";
import type { PanelResult } from "../panel/result.js";
import type { ChangeUnderReview } from "../reviewing/change.js";
import { isQuotedFrom } from "../reviewing/quotation.js";
import { changedDocs, messagesOf } from "../verify/documents.js";
import type { ClaimResult } from "../verify/examine.js";
import { type VerifyResult, verifyClaims } from "../verify/verify.js";
import { askFor, type Crew } from "./crew.js";
import { failuresOfCases, failuresOfClaims, type GateFailure } from "./failures.js";
import { isAccepted, lastReview } from "./state.js";
import { type ApprovedTask, record, reread } from "./task.js";

const RETRIES = 1;

/** The approval covers the panel's commands, but outside a sandbox only if it said so. */
function reviewerFor(task: ApprovedTask, crew: Crew): PanelReviewer {
  const unsandboxed = task.approval.build?.unsandboxed ?? false;
  return {
    ask: askFor(task, crew, RETRIES),
    onProgress: crew.onProgress,
    maySend: () => crew.agreeToSend().then(() => true),
    mayRun: async ({ cases, notSandboxed }) =>
      notSandboxed === null || unsandboxed ? cases.map(({ id }) => id) : [],
  };
}

function panelRequest(task: ApprovedTask, change: ChangeUnderReview, crew: Crew): PanelRequest {
  const { task: asked, rows, setup } = task.approval.receipt;
  return { change, task: asked, approved: rows, setup, pastDefects: crew.pastDefects };
}

/** Wrong claims that stand as they were, with their sources. A second reading might miss them. */
function standingMismatches(task: ApprovedTask, change: ChangeUnderReview): ClaimResult[] {
  const refuted = eventsOf(task.events, "review")
    .filter(({ by, verdict }) => by === "verify" && verdict === "sent-back")
    .flatMap(({ result }) => readKept<VerifyResult>(result) ?? []);
  if (refuted.length === 0) return [];
  const documents = [...changedDocs(change, undefined), ...messagesOf(change)];
  const stands = ({ quotation, sources }: ClaimResult, reviewed: string): boolean =>
    documents.some(({ text }) => isQuotedFrom(quotation, text)) &&
    sources.every(
      (source) =>
        source.commit !== reviewed ||
        isQuotedFrom(source.quotation, textAt(change.repository, change.commit, source.path)),
    );
  const claims = refuted.flatMap(({ claims, commit }) =>
    claims.filter((claim) => claim.verdict === "mismatch" && stands(claim, commit.hash)),
  );
  return [...new Map(claims.map((claim) => [claim.quotation, claim])).values()];
}

/** What earlier reviews showed and a script still finds. No model is asked. */
export async function standingFindings(
  given: ApprovedTask,
  change: ChangeUnderReview,
  crew: Crew,
): Promise<GateFailure[]> {
  const task = reread(given);
  if (!task.events.some(({ type }) => type === "review")) return [];
  const cases = await repeatCases(panelRequest(task, change, crew), reviewerFor(task, crew));
  return [...failuresOfCases(cases), ...failuresOfClaims(standingMismatches(task, change))];
}

/** Has a commit reviewed, unless that review has accepted it already under this approval. */
async function reviewOnce<Result extends PanelResult | VerifyResult>(
  task: ApprovedTask,
  by: "panel" | "verify",
  { commit }: ChangeUnderReview,
  review: () => Promise<Result | null>,
): Promise<Result> {
  const earlier = lastReview(reread(task), by, commit.hash);
  const known = earlier && isAccepted(earlier) && readKept<Result>(earlier.result);
  if (known) return known;
  const result = await review();
  if (result === null) throw new Error("A review that was agreed to did not start.");
  const { verdict, seconds } = result;
  record(task, { type: "review", by, commit: commit.hash, verdict, seconds, result: keep(result) });
  return result;
}

export function askPanel(
  task: ApprovedTask,
  change: ChangeUnderReview,
  crew: Crew,
): Promise<PanelResult> {
  return reviewOnce(task, "panel", change, () =>
    runPanel(panelRequest(task, change, crew), reviewerFor(task, crew)),
  );
}

export function askVerifier(
  task: ApprovedTask,
  change: ChangeUnderReview,
  crew: Crew,
): Promise<VerifyResult> {
  return reviewOnce(task, "verify", change, () =>
    verifyClaims({ change }, reviewerFor(task, crew)),
  );
}
