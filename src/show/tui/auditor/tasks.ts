import { isExpected, messageOf } from "../../../lib/errors.js";
import { evidenceOf } from "../../../live/task/evidence.js";
import { statusesOf, type TaskStatus } from "../../../live/task/status.js";
import { readTasks } from "../../../live/task/task.js";
import type { PagePart } from "../../receipt/page.js";
import { evidencePage } from "../../task/evidence-page.js";
import { STATES } from "../../task/states.js";
import { effortOf } from "../../task/status-page.js";
import { subsetsWith, TASK_SUBSETS } from "../parts/subsets.js";
import { type Table, writeTable } from "../table.js";

export interface TaskRow extends TaskStatus {
  /** Rounds, time and cost in a line. */
  readonly effort: string;
  /** Its evidence, less what the fields above say. */
  readonly evidence: readonly PagePart[];
}

/** The tasks of every repository, the latest first. */
export interface Tasks {
  readonly rows: Table<TaskRow>;
  readonly warnings: readonly string[];
  /** When they were read. A build may have gone on since. */
  readonly at: number;
}

function tasksFrom(rows: readonly TaskRow[], warnings: readonly string[]): Tasks {
  return {
    rows: writeTable(rows, (item) => ({
      item,
      tags: subsetsWith(TASK_SUBSETS, item),
      words: [item.id, item.task, item.repository, item.branch, STATES[item.state].label],
    })),
    warnings,
    at: Date.now(),
  };
}

export function noTasks(why: string): Tasks {
  return tasksFrom([], [why]);
}

function read(): Tasks {
  const stored = readTasks();
  const { tasks, warnings } = statusesOf(stored);
  const byId = new Map(stored.tasks.map((task) => [task.id, task]));
  const rows = tasks.map((status): TaskRow => {
    const task = byId.get(status.id);
    const page = task ? evidencePage(evidenceOf(task)) : [];
    const verdict = page.findLastIndex(({ type }) => type === "verdict");
    return { ...status, effort: effortOf(status), evidence: page.slice(1, verdict) };
  });
  return tasksFrom(rows, warnings);
}

/** Tasks that cannot be read are no reason to stop the audit. */
export function storedTasks(): Tasks {
  try {
    return read();
  } catch (error) {
    if (!isExpected(error)) throw error;
    return noTasks(`The tasks cannot be read. ${messageOf(error)}`);
  }
}
