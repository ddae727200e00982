import { UserError } from "../../lib/errors.js";
import { short } from "../../lib/git/repository.js";
import { shellWord } from "../../lib/text/shell-word.js";
import { eventsOf, type TaskEvent, voidedIn } from "../../workspace/store/tasks.js";
import { DEFAULT_FILE } from "../receipt/subject.js";
import { branchOf, currentEvents, doneEvent, type Task } from "./task.js";

/**
 * Only `passed` and `done` may be shown in green. `rows-passed`: the reviews have not accepted it yet.
 * `stale`: its last run was of another commit or approval. `self-checked`: nothing outside the agent
 * saw it. `checked-off`: a person ticked it, and no script checked it.
 */
export type TaskState =
  | "drafted"
  | "approved"
  | "building"
  | "interrupted"
  | "stale"
  | "failed"
  | "needs-you"
  | "self-checked"
  | "checked-off"
  | "rows-passed"
  | "passed"
  | "done";

export interface Standing {
  readonly state: TaskState;
  /** Why it is in this state, in plain words. */
  readonly why: string;
  /** What the person can do next, or `null` if nothing is left. */
  readonly next: string | null;
}

/** What is true of a task outside its history. */
export interface Surroundings {
  /** The task's own commit. */
  readonly commit: string | null;
  /** A process is working on it. */
  readonly isHeld: boolean;
}

/** With an unverified claim nothing is known to be wrong, and the evidence lists it. */
const ACCEPTING = ["accepted", "skipped", "unverified"];

export function isAccepted(review: { readonly verdict: string } | undefined): boolean {
  return review !== undefined && ACCEPTING.includes(review.verdict);
}

export function lastReview(
  task: Task,
  by: TaskEvent<"review">["by"],
  commit: string | null,
): TaskEvent<"review"> | undefined {
  return eventsOf(currentEvents(task), "review").findLast(
    (each) => each.by === by && each.commit === commit,
  );
}

export function lastRun(task: Task, commit: string | null): TaskEvent<"run"> | undefined {
  return eventsOf(currentEvents(task), "run").findLast((each) => each.commit === commit);
}

export function isVoided({ approvals, events }: Task): boolean {
  return voidedIn(events).has(approvals.at(-1)?.approvedAt ?? "");
}

/** The round that was begun and never ended, as after a crash. */
export function openRound({ events }: Task): TaskEvent<"round"> | undefined {
  const last = events.findLast(({ type }) => type === "round" || type === "round-ended");
  return last?.type === "round" ? last : undefined;
}

/** True if a round was cut short, and nothing has been run since. */
export function wasInterrupted(task: Task): boolean {
  const last = task.events.findLast(({ type }) => type === "round-ended" || type === "run");
  return openRound(task) !== undefined || (last?.type === "round-ended" && last.interrupted);
}

/**
 * The stop that still holds. Building again lifts any, and a new approval or a passing run lifts all
 * but a change outside the task, which no row can answer.
 */
export function standingStop(task: Task): TaskEvent<"stopped"> | undefined {
  const { events, approvals } = task;
  const stop = eventsOf(events, "stopped").at(-1);
  const later = stop ? events.slice(events.indexOf(stop) + 1) : [];
  if (!stop || later.some(({ type }) => type === "build")) return undefined;
  if (stop.reason === "outside-change") return stop;
  const isAnswered = ["rounds", "no-change", "builder", "live-row"].includes(stop.reason)
    ? eventsOf(later, "run").some(({ verdict }) => verdict === "passed")
    : later.some(({ type }) => type === "review");
  return isAnswered || stop.approval !== approvals.at(-1)?.approvedAt ? undefined : stop;
}

export function commandsFor(
  task: Task,
): Record<"approve" | "run" | "tick" | "build" | "done", string> {
  const file = task.file === DEFAULT_FILE ? "" : ` --file ${shellWord(task.file)}`;
  return {
    approve: `steerlog receipt approve${file}`,
    run: `steerlog receipt run${file}`,
    tick: `steerlog receipt run --tick${file}`,
    build: `steerlog receipt build ${task.id}`,
    done: `steerlog receipt done ${task.id}`,
  };
}

function afterStop(task: Task, { reason, why }: TaskEvent<"stopped">): Standing {
  const { approve, build, tick } = commandsFor(task);
  const mend = `Mend the receipt or the branch, or allow more rounds, with: ${build}`;
  const next: Record<typeof reason, string> = {
    rounds: mend,
    "no-change": mend,
    "cost-cap": `Raise max-cost in ${task.file}, then: ${approve} && ${build}`,
    "outside-change": `If that was not you, undo it. Then go on with: ${build}`,
    "store-change": `Look at what changed, then: ${approve}`,
    "live-row": `Try it, then: ${tick}`,
    review: `Once that is settled: ${build}`,
    builder: `Once that is mended: ${build}`,
  };
  return { state: "needs-you", why, next: next[reason] };
}

function withNoRowToRun(
  { checkedOff, notChecked }: TaskEvent<"run">["counts"],
  task: Task,
): Standing {
  const toBeDone = "It cannot be Done without a row that a script runs.";
  if (checkedOff > 0 && notChecked === 0)
    return {
      state: "checked-off",
      why: `You ticked it, and no script checked it. ${toBeDone}`,
      next: null,
    };
  const why = `Nothing outside the agent has seen this work. ${toBeDone}`;
  return { state: "self-checked", why, next: `Try it, then: ${commandsFor(task).tick}` };
}

function afterRun(task: Task, { commit, verdict, counts }: TaskEvent<"run">): Standing {
  const { run, tick, build, done } = commandsFor(task);
  const branch = branchOf(task);
  const on = short({ hash: commit });
  const failed = (why: string): Standing => ({
    state: "failed",
    why,
    next: branch ? build : `Commit a fix, then: ${run}`,
  });
  if (verdict === "self-checked") return withNoRowToRun(counts, task);
  if (verdict === "failed") return failed(`The receipt failed on ${on}.`);
  if (counts.couldNotRun > 0) return failed(`Not all of the receipt could run on ${on}.`);

  const reviews = [lastReview(task, "panel", commit), lastReview(task, "verify", commit)];
  const events = currentEvents(task);
  const last = events.findLast(
    (each) => (each.type === "review" || each.type === "sent-back") && each.commit === commit,
  );
  if (last?.type === "sent-back" && !reviews.every(isAccepted))
    return failed(`The reviews sent ${on} back.`);
  if (verdict === "incomplete")
    return { state: "needs-you", why: "A live row is not ticked.", next: `Try it, then: ${tick}` };

  const merge = branch ? `git merge ${shellWord(branch)} && ${done}` : `Merge it, then: ${done}`;
  if (!reviews.every(isAccepted)) {
    const why = `The rows passed on ${on}, and the reviews are still to come.`;
    return { state: "rows-passed", why, next: branch ? build : merge };
  }
  const ci = eventsOf(events, "ci").findLast((each) => each.commit === commit);
  if (ci && ci.status !== "passed") {
    const what = ci.status === "failed" ? "has not passed" : "could not be asked";
    return { state: "needs-you", why: `CI ${what} on ${on}.`, next: `Once it has passed: ${done}` };
  }
  return { state: "passed", why: `The rows and the reviews passed on ${on}.`, next: merge };
}

/** A task's state is never stored. It follows from its history. */
export function standingOf(task: Task, { commit, isHeld }: Surroundings): Standing {
  const { approve, run, build } = commandsFor(task);
  const done = doneEvent(task);
  if (done) {
    const ci = done.ci === "passed" ? "CI passed" : "CI is missing";
    const why = `${short({ hash: done.commit })} is merged into ${done.merge.into}. ${ci}.`;
    return { state: "done", why, next: null };
  }
  if (task.approvals.length === 0)
    return { state: "drafted", why: "It waits for your approval.", next: approve };
  if (isHeld) return { state: "building", why: "steerlog is working on it.", next: null };
  const stop = isVoided(task)
    ? eventsOf(task.events, "stopped").findLast(({ voids }) => voids)
    : standingStop(task);
  if (stop) return afterStop(task, stop);
  if (wasInterrupted(task))
    return { state: "interrupted", why: "A round was cut short.", next: build };

  const last = lastRun(task, commit);
  if (last) return afterRun(task, last);
  const hasBranch = branchOf(task) !== null;
  if (task.events.some(({ type }) => type === "run" || type === "round")) {
    const why = "Its commit has not been run under the present approval.";
    return { state: "stale", why, next: hasBranch ? build : run };
  }
  const next = hasBranch ? build : `${build}, or commit the work yourself and then: ${run}`;
  return { state: "approved", why: "No work has been checked yet.", next };
}

/** Refuses an approval that a builder may have tampered with. */
export function requireTrusted(task: Task): void {
  if (!isVoided(task)) return;
  const { why, next } = standingOf(task, { commit: null, isHeld: false });
  throw new UserError(`${why} ${next}`);
}
