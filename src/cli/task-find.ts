import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { UsageError, UserError } from "../lib/errors.js";
import { findRepository, requireOutside } from "../lib/git/repository.js";
import { readText } from "../lib/text/read-text.js";
import { editsSince, requireApproval } from "../live/receipt/approval.js";
import { openSubject } from "../live/receipt/subject.js";
import { meaningOf } from "../live/task/rows.js";
import { type ApprovedTask, readTasks, type Task, taskUnder } from "../live/task/task.js";
import { storeHome } from "../workspace/store/home.js";

export function taskWithId(id: string, gitFolder?: string): Task {
  const task = readTasks(gitFolder).tasks.find((each) => each.id === id.trim().toLowerCase());
  if (task) return task;
  const where = gitFolder ? " in this repository" : "";
  throw new UserError(`There is no task "${id}"${where}. \`steerlog receipt status\` lists them.`);
}

/** A task's file may be gone or hold the next task by now. An edit to this task must not be ignored. */
function approvedById(id: string): ApprovedTask {
  const repository = findRepository(".");
  const task = taskWithId(id, repository.gitFolder);
  const approval = task.approvals.at(-1);
  const next = "Read it and approve it with `steerlog receipt approve`.";
  if (!approval) throw new UserError(`${task.file} is not approved on this machine. ${next}`);
  const path = resolve(repository.root, task.file);
  const now = meaningOf(existsSync(path) ? readText(path) : null);
  const edits = now?.task === approval.receipt.task ? editsSince(approval, now) : [];
  if (edits.length === 0) return { ...task, repository, approval };
  throw new UserError(
    `${task.file} was edited after it was approved: ${edits.join(", ")}. ${next}`,
  );
}

/** The task with this id, or else that of the receipt file. */
export function approvedTask(id: string | undefined, file: string | undefined): ApprovedTask {
  if (id !== undefined && file !== undefined)
    throw new UsageError("Give a task's id or --file, and not both.");
  requireOutside(findRepository("."), storeHome(), "STEERLOG_HOME");
  if (id !== undefined) return approvedById(id);
  const subject = openSubject(file);
  return taskUnder(subject, requireApproval(subject));
}
