import { eventsOf, readKept, type TaskEvent } from "../../workspace/store/tasks.js";
import type { PanelResult } from "../panel/result.js";
import { some } from "../receipt/not-checked.js";
import type { Result } from "../receipt/result.js";
import type { VerifyResult } from "../verify/verify.js";
import { lastReview, lastRun } from "./state.js";
import { statusOf, type TaskStatus } from "./status.js";
import { currentEvents, doneEvent, type Task } from "./task.js";

export interface RoundSummary {
  readonly commit: string;
  readonly seconds: number;
  readonly interrupted: boolean;
  /** The builder's word. */
  readonly saidDone: boolean;
  /** Why the gate sent it back. */
  readonly failures: readonly string[];
}

/** All that is known of a task's own commit, as `--format json` prints it. */
export interface Evidence extends TaskStatus {
  /** Sentences, the most important first. */
  readonly notChecked: readonly string[];
  /** What the builder says it left undone. Nothing has checked this. */
  readonly buildersGaps: readonly string[];
  /** Why the gate last sent this commit back. */
  readonly failures: readonly string[];
  /** Each is `null` where it has not been made on this commit. */
  readonly run: Result | null;
  readonly panel: PanelResult | null;
  readonly verify: VerifyResult | null;
  readonly merge: TaskEvent<"done">["merge"] | null;
  readonly ciOutput: string | null;
  readonly history: readonly RoundSummary[];
}

function roundsOf({ events }: Task): RoundSummary[] {
  return eventsOf(events, "round-ended").map((round) => {
    const { commit, seconds, interrupted, saidDone } = round;
    const next = events
      .slice(events.indexOf(round) + 1)
      .find(({ type }) => ["sent-back", "round", "released"].includes(type));
    const failures = next?.type === "sent-back" ? next.failures : [];
    return { commit, seconds, interrupted, saidDone, failures };
  });
}

function gapsOf(evidence: Omit<Evidence, "notChecked">, dropped: readonly string[]): string[] {
  const { run, panel, verify, merge, ci } = evidence;
  // The person's own uncommitted files are no gap in work that lies on another branch.
  const isOwn = (gap: string): boolean => !gap.startsWith("Uncommitted changes");
  const from = (name: string, review: PanelResult | VerifyResult | null): string[] =>
    review
      ? review.notChecked.filter(isOwn).map((gap) => `By the ${name}: ${gap}`)
      : [`The ${name} has not seen this commit.`];
  return [
    ...(run ? [] : ["Everything: no result is kept for this commit and approval."]),
    ...(ci === "missing" ? ["CI is missing: the receipt names no command that asks it."] : []),
    ...(merge && merge.differing.length > 0
      ? [
          `The merged result: ${merge.into} differs from the task's commit in ${some(merge.differing)}.`,
        ]
      : []),
    ...(dropped.length > 0
      ? [
          `New files that the builder left uncommitted outside the scope, which were dropped: ${some(dropped)}.`,
        ]
      : []),
    ...(run?.notChecked ?? []).filter((gap) => evidence.branch === null || isOwn(gap)),
    ...(run ? [...from("panel", panel), ...from("verifier", verify)] : []),
  ];
}

export function evidenceOf(task: Task): Evidence {
  const status = statusOf(task);
  const { commit } = status;
  const kept = <T>(event: { readonly result: string } | undefined): T | null =>
    event ? readKept<T>(event.result) : null;
  const events = currentEvents(task).filter((each) => "commit" in each && each.commit === commit);
  const last = events.findLast(({ type }) => type === "sent-back" || type === "run");
  const rounds = eventsOf(task.events, "round-ended");
  const known = {
    ...status,
    buildersGaps: rounds.findLast(({ interrupted }) => !interrupted)?.gaps ?? [],
    failures: last?.type === "sent-back" ? last.failures : [],
    run: kept<Result>(lastRun(task, commit)),
    panel: kept<PanelResult>(lastReview(task, "panel", commit)),
    verify: kept<VerifyResult>(lastReview(task, "verify", commit)),
    merge: doneEvent(task)?.merge ?? null,
    ciOutput: eventsOf(events, "ci").at(-1)?.output ?? null,
    history: roundsOf(task),
  };
  return { notChecked: gapsOf(known, rounds.at(-1)?.dropped ?? []), ...known };
}
