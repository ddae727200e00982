import { checkoutOf } from "../../lib/git/repository.js";
import { type Spending, totalOf } from "../../lib/models/spending.js";
import { eventsOf, type TaskEvent } from "../../workspace/store/tasks.js";
import { masked } from "../receipt/runner/printed.js";
import { holdersOf } from "./hold.js";
import { type Standing, standingOf } from "./state.js";
import {
  branchOf,
  commitOfTask,
  doneEvent,
  readTasks,
  type Task,
  tipOf,
  updatedAt,
} from "./task.js";
import { capOf } from "./terms.js";

/** A task as `receipt status --json` prints it. */
export interface TaskStatus extends Standing {
  readonly id: string;
  readonly task: string;
  /** The repository's folder. */
  readonly repository: string;
  readonly file: string;
  readonly branch: string | null;
  readonly commit: string | null;
  /** The builder's rounds, interrupted ones too. */
  readonly rounds: number;
  /** Rounds after which the builder said "done" and the gate said no. */
  readonly falseDone: number;
  /** Of the draft, the rounds, the runs and the reviews, as the runner measured them. */
  readonly seconds: number;
  /** By the draft, the builder and the reviews, from their usage numbers. */
  readonly spent: Spending;
  /** The cap on the builder and the reviews, in US dollars. `null` before approval. */
  readonly maxCost: number | null;
  /** `missing`: the receipt names no command for it. */
  readonly ci: "missing" | "not-asked" | TaskEvent<"ci">["status"];
  readonly doneAt: string | null;
  readonly updatedAt: string;
}

export interface TaskList {
  /** The latest first. */
  readonly tasks: readonly TaskStatus[];
  readonly warnings: readonly string[];
}

function falseDoneIn(events: readonly TaskEvent[]): number {
  let count = 0;
  let claimed: string | null = null;
  for (const event of events) {
    if (event.type === "round-ended") claimed = event.saidDone ? event.commit : null;
    const isRefuted =
      (event.type === "sent-back" && event.commit === claimed) ||
      (event.type === "stopped" && event.reason === "store-change" && claimed !== null);
    if (isRefuted) count++;
    // A later approval may ask for what the builder was never told.
    if (isRefuted || event.type === "released") claimed = null;
  }
  return count;
}

export function statusOf(task: Task, tip: string | null = tipOf(task)): TaskStatus {
  const { id, gitFolder, file, approvals, events } = task;
  const receipt = approvals.at(-1)?.receipt;
  const commit = commitOfTask(task, tip);
  const asked = eventsOf(events, "ci").findLast((each) => each.commit === commit);
  const seconds = events.reduce((sum, each) => sum + ("seconds" in each ? each.seconds : 0), 0);
  return {
    id,
    task: masked(receipt?.task ?? eventsOf(events, "drafted")[0]?.task ?? ""),
    ...standingOf(task, { commit, isHeld: holdersOf(task).length > 0 }),
    repository: checkoutOf(gitFolder),
    ...{ file, branch: branchOf(task), commit },
    rounds: eventsOf(events, "round").length,
    falseDone: falseDoneIn(events),
    seconds: Math.round(seconds * 10) / 10,
    spent: totalOf(events.flatMap((each) => ("spent" in each ? each.spent : []))),
    maxCost: receipt ? capOf(receipt) : null,
    ci: receipt && !receipt.ci ? "missing" : (asked?.status ?? "not-asked"),
    doneAt: doneEvent(task)?.at ?? null,
    updatedAt: updatedAt(task),
  };
}

/** The status of the tasks that were read, the latest first. */
export function statusesOf({ tasks, missing }: ReturnType<typeof readTasks>): TaskList {
  const statuses = tasks.flatMap((task) => {
    const tip = doneEvent(task) ? null : tipOf(task);
    // Deleting its branch is how a draft is thrown away.
    return task.approvals.length === 0 && tip === null ? [] : statusOf(task, tip);
  });
  return {
    tasks: statuses.sort((a, b) => b.updatedAt.localeCompare(a.updatedAt)),
    warnings: missing.map((file) => `${file} cannot be read, so a task's history lacks a step.`),
  };
}

/** Every task of one repository, or of all. */
export function listTasks(gitFolder?: string): TaskList {
  return statusesOf(readTasks(gitFolder));
}
