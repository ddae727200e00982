import { UserError } from "../../lib/errors.js";
import { findCommit, type Repository } from "../../lib/git/repository.js";
import { groupBy } from "../../lib/group-by.js";
import { hash } from "../../lib/text/hash.js";
import {
  appendTaskEvent,
  eventsOf,
  type Happening,
  readTaskHistory,
  type TaskEvent,
  voidedIn,
} from "../../workspace/store/tasks.js";
import {
  type Approval,
  type Approved,
  readAllApprovals,
  readApprovals,
} from "../receipt/approval.js";
import type { Subject } from "../receipt/subject.js";

/** A receipt with its history. A draft is a task with no approval yet. */
export interface Task {
  readonly id: string;
  readonly gitFolder: string;
  /** The receipt's path. */
  readonly file: string;
  /** The earliest first, as are the events. */
  readonly approvals: readonly Approval[];
  readonly events: readonly TaskEvent[];
}

/** A task to act on, with the approval that is in force. */
export interface ApprovedTask extends Task {
  readonly repository: Repository;
  readonly approval: Approval;
}

function eventsUnder(approvals: readonly Approval[], events: readonly TaskEvent[]): TaskEvent[] {
  return events.filter((event) => approvals.some((each) => each.approvedAt === event.approval));
}

/** The event that set Done, unless its approval was voided. */
export function doneEvent({ events }: Pick<Task, "events">): TaskEvent<"done"> | undefined {
  const voided = voidedIn(events);
  return eventsOf(events, "done").find(({ approval }) => !voided.has(approval));
}

/** One file serves task after task. An approval goes on with a task that is not done yet. */
function byTask(approvals: readonly Approval[], events: readonly TaskEvent[]): Approval[][] {
  const groups: Approval[][] = [];
  for (const approval of approvals) {
    const { task, branch } = approval.receipt;
    const isSame = ({ receipt }: Approval): boolean =>
      receipt.branch === branch && (branch !== undefined || receipt.task === task);
    const open = groups.find(
      (group) => group.some(isSame) && !doneEvent({ events: eventsUnder(group, events) }),
    );
    if (open) open.push(approval);
    else groups.push([approval]);
  }
  return groups;
}

function beginningOf({ approvals, events }: Pick<Task, "approvals" | "events">): string {
  return eventsOf(events, "drafted")[0]?.at ?? approvals[0]?.approvedAt ?? "";
}

function taskOf(gitFolder: string, file: string, approvals: Approval[], events: TaskEvent[]): Task {
  const id = hash(gitFolder, file, beginningOf({ approvals, events })).slice(0, 8);
  return { id, gitFolder, file, approvals, events };
}

/** The tasks that these approvals and events make up, the earliest first. */
export function tasksOf(files: readonly Approved[], events: readonly TaskEvent[]): Task[] {
  const byFile = groupBy(events, ({ gitFolder, file }) => `${gitFolder}\0${file}`);
  const drafts = new Set(eventsOf(events, "drafted"));
  const approved = files.flatMap(({ gitFolder, path, approvals }) => {
    const all = byFile.get(`${gitFolder}\0${path}`) ?? [];
    return byTask(approvals, all).map((group) => {
      const draft = [...drafts].findLast(
        (each) =>
          each.gitFolder === gitFolder &&
          each.branch === group[0]?.receipt.branch &&
          each.at <= group[0].approvedAt,
      );
      if (draft) drafts.delete(draft);
      const own = [...(draft ? [draft] : []), ...eventsUnder(group, all)];
      return taskOf(gitFolder, path, group, own);
    });
  });
  const waiting = [...drafts].map((draft) => taskOf(draft.gitFolder, draft.file, [], [draft]));
  return [...approved, ...waiting].sort((a, b) => beginningOf(a).localeCompare(beginningOf(b)));
}

/** The tasks of one repository, or of all, and the files of their history that cannot be read. */
export function readTasks(gitFolder?: string): { tasks: Task[]; missing: readonly string[] } {
  const { events, missing } = readTaskHistory(gitFolder);
  const files = readAllApprovals().filter((each) => !gitFolder || each.gitFolder === gitFolder);
  return { tasks: tasksOf(files, events), missing };
}

/** The approved tasks of one receipt file. */
export function tasksOfFile({ repository, path }: Pick<Subject, "repository" | "path">): Task[] {
  const { gitFolder } = repository;
  const file = { gitFolder, path, approvals: readApprovals({ repository, path }) };
  const tasks = tasksOf([file], readTaskHistory(gitFolder).events);
  return tasks.filter(({ approvals }) => approvals.length > 0);
}

/** The task to which an approval of this receipt belongs. */
export function taskUnder({ repository, path }: Subject, approval: Approval): ApprovedTask {
  const task = tasksOfFile({ repository, path }).find(({ approvals }) =>
    approvals.some(({ approvedAt }) => approvedAt === approval.approvedAt),
  );
  if (task) return { ...task, repository, approval };
  throw new UserError(`The approval of ${path} is gone from the store. Approve it again.`);
}

/** The receipt as it was approved, whatever has become of its file. */
export function subjectOf({ repository, file, approval }: ApprovedTask): Subject {
  return { repository, path: file, receipt: approval.receipt };
}

/** The same task, with all that has been recorded since it was read. */
export function reread(task: ApprovedTask): ApprovedTask {
  const now = tasksOfFile(subjectOf(task)).find(({ id }) => id === task.id);
  return { ...task, approvals: now?.approvals ?? [], events: now?.events ?? [] };
}

export function record({ gitFolder, file, approval }: ApprovedTask, happening: Happening): void {
  appendTaskEvent({ gitFolder, file, approval: approval.approvedAt }, happening);
}

/** The events under the latest approval. An earlier pass says nothing about other rows. */
export function currentEvents({ approvals, events }: Task): TaskEvent[] {
  return eventsUnder(approvals.slice(-1), events);
}

/** When it was last approved, or anything happened to it. */
export function updatedAt({ approvals, events }: Task): string {
  const times = [...approvals.map((each) => each.approvedAt), ...events.map(({ at }) => at)];
  return times.sort().at(-1) ?? "";
}

/** The branch that holds the task's work, or `null` where steerlog has made none. */
export function branchOf({ approvals, events }: Task): string | null {
  const made = [...eventsOf(events, "drafted"), ...eventsOf(events, "build")].at(-1);
  return approvals.at(-1)?.receipt.branch ?? made?.branch ?? null;
}

/** Where the task's branch stands, or `null` if it has none any more. */
export function tipOf(task: Task): string | null {
  const { gitFolder } = task;
  const branch = branchOf(task);
  const tip = branch && findCommit({ root: gitFolder, gitFolder }, `refs/heads/${branch}`);
  return tip ? tip.hash : null;
}

/** The task's own commit. People delete a branch once it is merged, and some work without one. */
export function commitOfTask(task: Task, tip: string | null = tipOf(task)): string | null {
  return doneEvent(task)?.commit ?? tip ?? eventsOf(task.events, "run").at(-1)?.commit ?? null;
}
