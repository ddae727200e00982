import { UserError } from "../../../lib/errors.js";
import { createBranch } from "../../../lib/git/branches.js";
import { commitOf, findCommit } from "../../../lib/git/repository.js";
import { endStrays } from "../../../lib/process/process-tree.js";
import { runProcess } from "../../../lib/process/run.js";
import { onExit } from "../../../lib/process/signals.js";
import { eventsOf, readKept } from "../../../workspace/store/tasks.js";
import { SHELL_FLAGS } from "../../receipt/runner/copies.js";
import { environmentOutside } from "../../receipt/runner/environment.js";
import { masked } from "../../receipt/runner/printed.js";
import { branchNameFor } from "../branch.js";
import type { Stop } from "../gate.js";
import { openRound } from "../state.js";
import { type ApprovedTask, branchOf, record } from "../task.js";
import { endRound, type Site } from "./round.js";
import type { Watched } from "./watch.js";
import {
  addWorktree,
  newWorktreeFolder,
  removeWorktree,
  requireNotCheckedOut,
  uncommittedIn,
} from "./worktree.js";

/** Ends the round that a crash left open, and removes its worktree. It gives that round's stop. */
export function clearAfterCrash(task: ApprovedTask): Stop | null {
  const last = eventsOf(task.events, "build").at(-1);
  if (!last) return null;
  const round = openRound(task);
  // A builder outlives a steerlog that was killed.
  if (round) endStrays(last.worktree);
  const ending = { answer: null, interrupted: true, seconds: 0 };
  const ended =
    round &&
    endRound(task, { ...last, ...round }, { ...ending, watched: readKept<Watched>(round.watched) });
  removeWorktree(task.repository, last.worktree);
  return ended?.stop ?? null;
}

/** The commit that holds the locked files. An older approval does not name it. */
export function startOf({ repository, approval }: ApprovedTask): string {
  return approval.build?.start ?? commitOf(repository, "HEAD").hash;
}

function requireBranch(task: ApprovedTask): string {
  const { repository, approval } = task;
  const branch = branchOf(task);
  if (branch && findCommit(repository, `refs/heads/${branch}`)) return branch;
  if (approval.receipt.branch)
    throw new UserError(
      `The task's branch, ${branch}, is gone. Restore it, or draft the task again.`,
    );
  return createBranch(repository, branchNameFor(masked(approval.receipt.task)), startOf(task));
}

/** A setup that fails here fails in the gate too, which then tells the builder. */
async function setUp({ repository, approval }: ApprovedTask, worktree: string): Promise<void> {
  const { setup } = approval.receipt;
  if (!setup) return;
  const env = environmentOutside(repository.root);
  const options = { cwd: worktree, env, timeoutSeconds: setup.timeoutSeconds, privateFolder: true };
  await runProcess("bash", [...SHELL_FLAGS, setup.run], options);
}

/**
 * Gives `use` the task's branch, and a function that checks it out and sets it up at its first call.
 * The worktree is removed however the build ends, and the branch stays.
 */
export async function withSite<T>(
  task: ApprovedTask,
  onProgress: (step: string) => void,
  use: (branch: string, open: () => Promise<Site>) => Promise<T>,
): Promise<T> {
  const { repository } = task;
  const branch = requireBranch(task);
  requireNotCheckedOut(repository, branch);
  const worktree = newWorktreeFolder(repository);
  const remove = (): void => removeWorktree(repository, worktree);
  const cancel = onExit(remove);
  let site: Site | undefined;
  async function open(): Promise<Site> {
    if (site) return site;
    onProgress(`Preparing a worktree on ${branch}`);
    addWorktree(repository, worktree, branch);
    await setUp(task, worktree);
    site = { branch, worktree, madeBySetup: uncommittedIn(worktree).map(({ path }) => path) };
    return site;
  }
  try {
    record(task, { type: "build", branch, worktree });
    return await use(branch, open);
  } finally {
    remove();
    cancel();
  }
}
