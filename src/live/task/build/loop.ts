import { randomUUID } from "node:crypto";
import { UserError } from "../../../lib/errors.js";
import { changesBetween } from "../../../lib/git/changes.js";
import { messagesBetween } from "../../../lib/git/diff.js";
import { type Commit, commitOf } from "../../../lib/git/repository.js";
import type { Failure } from "../../../lib/models/backend.js";
import { eventsOf } from "../../../workspace/store/tasks.js";
import { type Crew, spentUnderCap } from "../crew.js";
import { type Judgement, recordSentBack, runGate, type Stop, stopAtCap } from "../gate.js";
import { requireFree, withHold } from "../hold.js";
import { isVoided, requireTrusted, wasInterrupted } from "../state.js";
import { type ApprovedTask, doneEvent, record, reread } from "../task.js";
import { capOf, MAX_ROUNDS } from "../terms.js";
import type { BuilderSession } from "./builder.js";
import { playRound, type Site } from "./round.js";
import { clearAfterCrash, startOf, withSite } from "./site.js";

const HINTS: Partial<Record<NonNullable<Failure["cause"]>, string>> = {
  "no-program": ". Install Claude Code, or give --claude-path",
  timeout: " (see --timeout)",
};

/** Starting again after a stop is the person's consent to more rounds. After Ctrl-C it is not. */
function roundsSinceStop({ events }: ApprovedTask): number {
  const since = events.slice(events.findLastIndex(({ type }) => type === "stopped") + 1);
  return eventsOf(since, "round-ended").filter(({ interrupted }) => !interrupted).length;
}

function isSpent(task: ApprovedTask): boolean {
  const { costUsd } = spentUnderCap(task);
  return costUsd === null || costUsd >= capOf(task.approval.receipt);
}

/** An empty commit changes nothing, but a reworded message can answer the verifier. */
function isSameWork(
  { repository, approval }: ApprovedTask,
  before: Commit,
  after: Commit,
): boolean {
  const now = messagesBetween(repository, approval.base, after.hash).map(({ text }) => text);
  return (
    changesBetween(repository, before.hash, after.hash).length === 0 &&
    messagesBetween(repository, approval.base, before.hash).every(({ text }) => now.includes(text))
  );
}

/** A builder that ran out of turns or gave no answer may still have done the work. */
function stopAtFailure(
  task: ApprovedTask,
  failure: Failure | null,
  isMetered: boolean,
): Stop | null {
  if (failure?.cause === "over-budget" || failure?.cause === "no-cost") return stopAtCap(task);
  if (!failure || (isMetered && !wasInterrupted(reread(task)))) return null;
  const hint = (failure.cause && HINTS[failure.cause]) ?? "";
  const why = `The builder could not work: ${failure.reason.replace(/\.$/, "")}${hint}.`;
  return { reason: "builder", why };
}

/** Work that is on the branch already may pass as it is, and then no builder has to be paid. */
function hasWorkToJudge(task: ApprovedTask, commit: Commit): boolean {
  const isWorkedOn =
    commit.hash !== startOf(task) ||
    task.events.some(({ type }) => type === "round-ended" || type === "run");
  const changes = changesBetween(task.repository, task.approval.base, commit.hash);
  return isWorkedOn && changes.length > 0 && !wasInterrupted(task);
}

/** Builder and gate take turns. It gives the stop that is still to be recorded, if any. */
async function takeTurns(
  task: ApprovedTask,
  crew: Crew,
  branch: string,
  open: () => Promise<Site>,
): Promise<Stop | null> {
  let commit = commitOf(task.repository, `refs/heads/${branch}`);
  let judged: Judgement | null = null;
  if (hasWorkToJudge(task, commit)) judged = await runGate(task, commit, crew);
  let session: BuilderSession = { id: randomUUID(), hasStarted: false };

  while (judged === null || judged.failures.length > 0) {
    const now = reread(task);
    const round = roundsSinceStop(now) + 1;
    if (round > MAX_ROUNDS)
      return { reason: "rounds", why: `It still fails after ${MAX_ROUNDS} rounds.` };
    if (isSpent(now)) return stopAtCap(task);
    await crew.agreeToSend();
    const site = await open();
    crew.onProgress(`Round ${round} of ${MAX_ROUNDS}: the builder is at work`);
    const played = await playRound(task, crew, { ...site, session }, judged?.failures ?? []);
    if (played.stop) return null;
    const stop = stopAtFailure(task, played.failure, played.isMetered);
    if (wasInterrupted(reread(task))) return stop;
    session = { ...session, hasStarted: true };

    const isSame = isSameWork(task, commit, played.commit);
    if (isSame && judged && played.commit.hash === commit.hash) recordSentBack(task, judged);
    else judged = await runGate(task, played.commit, crew);
    commit = played.commit;
    if (judged.failures.length === 0) break;
    for (const { what } of judged.failures) crew.onProgress(`Sent back: ${what}`);
    if (stop) return stop;
    if (isSame)
      return { reason: "no-change", why: `Round ${round} changed nothing, and it still fails.` };
  }
  return judged.stop;
}

/** Refuses, before the person is asked anything, a task that cannot be built now. */
export function requireBuildable(task: ApprovedTask): void {
  if (doneEvent(task)) throw new UserError(`Task ${task.id} is done. There is nothing to build.`);
  requireFree(task);
  requireTrusted(task);
}

/** Has an agent work on the task until the gate passes it, or the person is needed. */
export function build(given: ApprovedTask, crew: Crew): Promise<void> {
  return withHold(given, async (held) => {
    if (clearAfterCrash(held) || isVoided(held)) return;
    const task = reread(held);
    const stop = await withSite(task, crew.onProgress, (branch, open) =>
      // The first build has only just recorded its branch.
      takeTurns(reread(task), crew, branch, open),
    );
    if (stop) record(task, { type: "stopped", ...stop });
  });
}
