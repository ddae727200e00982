import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { isCode } from "../../lib/checks/code-files.js";
import { branchIn } from "../../lib/git/branches.js";
import { changesBetween, pathsOf } from "../../lib/git/changes.js";
import { gitOrNull } from "../../lib/git/git.js";
import {
  findCommit,
  findRepository,
  isAncestor,
  type Repository,
  short,
  uncommittedPaths,
} from "../../lib/git/repository.js";
import { matcherOf } from "../../lib/paths.js";
import { oneLine } from "../../lib/text/terminal.js";
import { eventsOf, type TaskEvent } from "../../workspace/store/tasks.js";
import { masked } from "../receipt/runner/printed.js";
import { commandsFor } from "../task/state.js";
import {
  type ApprovedTask,
  branchOf,
  currentEvents,
  doneEvent,
  readTasks,
  tipOf,
  updatedAt,
} from "../task/task.js";
import type { DoneWords } from "./done-words.js";

/** After this long with no approval and no run, a bare "done" is taken to be about other work. */
const IDLE_MS = 7 * 24 * 3_600_000;
const FILES_SHOWN = 5;

/** True if the task's work is what this working tree holds. */
function isWorkedOnHere(task: ApprovedTask): boolean {
  const { repository, approval, file } = task;
  const branch = branchOf(task);
  if (branch !== null) return branch === branchIn(repository.root);
  const [base, head] = [findCommit(repository, approval.base), findCommit(repository, "HEAD")];
  const isBuiltOn = base !== null && head !== null && isAncestor(repository, base, head);
  return isBuiltOn && existsSync(resolve(repository.root, file));
}

/** The latest task that is worked on here. "The receipt passed" can also be said of one elsewhere. */
function taskMeant(repository: Repository, { says }: DoneWords): ApprovedTask | undefined {
  const tasks = readTasks(repository.gitFolder)
    .tasks.flatMap((task) =>
      task.approvals.slice(-1).map((approval) => ({ ...task, repository, approval })),
    )
    .sort((a, b) => updatedAt(b).localeCompare(updatedAt(a)));
  // One file serves task after task, so only its latest task can be the one that lies here.
  const latest = tasks.filter(
    (task) => branchOf(task) !== null || task === tasks.find(({ file }) => file === task.file),
  );
  const here = latest.find(isWorkedOnHere);
  if (says === "receipt-passed") return here ?? tasks[0];
  return here && Date.now() - Date.parse(updatedAt(here)) < IDLE_MS ? here : undefined;
}

/** The files that differ from a commit, in the task's own commit or as uncommitted code. */
function changedSince(task: ApprovedTask, commit: string): string[] {
  const { repository, file } = task;
  const isHere = isWorkedOnHere(task);
  const now = isHere ? "HEAD" : tipOf(task);
  const committed = now === null ? [] : pathsOf(changesBetween(repository, commit, now));
  const uncommitted = isHere ? uncommittedPaths(repository).filter(isCode) : [];
  return [...new Set([...committed, ...uncommitted])].filter((path) => path !== file);
}

/** A live row is the person's to tick, so the agent may be done without it. */
function shortfallOf(run: TaskEvent<"run">, { says }: DoneWords): string | null {
  if (run.verdict === "failed") return "the receipt's latest run failed";
  if (run.counts.couldNotRun > 0) return "a part of the receipt could not run";
  if (run.verdict === "passed" || says === "done") return null;
  return run.verdict === "self-checked"
    ? "no row of the receipt has a command, so nothing checked the work"
    : "a live row of the receipt is not ticked";
}

/** Why the history of the repository's receipt speaks against these words, or `null` if it does not. */
export function receiptObjection(folder: string, words: DoneWords): string | null {
  if (gitOrNull(folder, ["rev-parse", "--is-inside-work-tree"]) !== "true") return null;
  const task = taskMeant(findRepository(folder), words);
  if (!task || doneEvent(task)) return null;
  const { receipt, base } = task.approval;
  const run = eventsOf(currentEvents(task), "run").at(-1);
  const shortfall = run
    ? shortfallOf(run, words)
    : "the receipt has no run on record since it was approved";
  const changed = run ? changedSince(task, run.commit) : [];
  if (shortfall === null && changed.length === 0) return null;
  // Work outside the scope is other work, unless the agent speaks of the receipt itself.
  const isAboutTask = (): boolean =>
    (run ? changed : changedSince(task, base)).some(matcherOf(receipt.scope));
  if (words.says === "done" && !(run && shortfall) && !isAboutTask()) return null;

  return [
    `You wrote "${masked(words.quote)}", but ${shortfall ?? "the receipt's latest run is stale"}.`,
    `  task: ${oneLine(masked(receipt.task))}`,
    ...(run ? [`  run: ${short({ hash: run.commit })} at ${run.at}`] : []),
    ...(changed.length > 0
      ? [`  changed since: ${oneLine(changed.slice(0, FILES_SHOWN).join(", "))}`]
      : []),
    `  to check: commit the work, then ${oneLine(commandsFor(task).run)}`,
  ].join("\n");
}
