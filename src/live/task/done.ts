import { UserError } from "../../lib/errors.js";
import { refsOf } from "../../lib/git/branches.js";
import { gitOrNull, withoutGitVariables } from "../../lib/git/git.js";
import { type Merge, mergeOf } from "../../lib/git/merged.js";
import { type Commit, commitOf, findCommit, short } from "../../lib/git/repository.js";
import { runProcess } from "../../lib/process/run.js";
import { shellWord } from "../../lib/text/shell-word.js";
import { eventsOf } from "../../workspace/store/tasks.js";
import { SHELL_FLAGS } from "../receipt/runner/copies.js";
import { masked, shownOutput } from "../receipt/runner/printed.js";
import type { Crew } from "./crew.js";
import { runGate } from "./gate.js";
import { withHold } from "./hold.js";
import { requireWorkIn } from "./merged-rows.js";
import { isVoided, standingOf, standingStop, wasInterrupted } from "./state.js";
import { type ApprovedTask, branchOf, commitOfTask, doneEvent, record } from "./task.js";

const NOT_STARTED = [126, 127];

/** The project's main line: what its remote calls so, or else one of the usual names. */
function defaultBranch({ repository }: ApprovedTask): string | undefined {
  const remote = gitOrNull(repository.root, ["symbolic-ref", "-q", "refs/remotes/origin/HEAD"]);
  const refs = refsOf(repository);
  const usual = ["main", "master", "trunk"].find((name) => refs.has(`refs/heads/${name}`));
  return remote?.replace("refs/remotes/origin/", "") ?? usual;
}

/** Where the merge may be. Work by hand is done on the approved branch, which so proves nothing. */
function targetsOf(task: ApprovedTask): string[] {
  const { repository, approval } = task;
  const own = branchOf(task);
  const branches = [own === null ? null : approval.build?.into, defaultBranch(task)];
  const upstreamOf = (branch: string): string =>
    gitOrNull(repository.root, ["rev-parse", "--abbrev-ref", `${branch}@{upstream}`]) ??
    `origin/${branch}`;
  const named = branches.flatMap((branch) => (branch && branch !== own ? [branch] : []));
  const all = new Set(named.flatMap((branch) => [branch, upstreamOf(branch)]));
  return [...all].filter((name) => findCommit(repository, name) !== null);
}

function requireMerge(
  task: ApprovedTask,
  commit: Commit,
  named?: string,
): Merge & { into: string } {
  const { repository, approval } = task;
  const branch = branchOf(task);
  if (named !== undefined) {
    commitOf(repository, named);
    const ref = gitOrNull(repository.root, ["rev-parse", "--symbolic-full-name", named]) ?? "";
    const name = /^refs\/(?:heads|remotes\/[^/]+)\/(.+)/.exec(ref)?.[1];
    if (name === undefined || name === branch)
      throw new UserError("--into must name a branch, and not the task's own.");
  }
  const targets = named === undefined ? targetsOf(task) : [named];
  if (targets.length === 0)
    throw new UserError("Not done: name the branch that the work is merged into, with --into.");
  const base = commitOf(repository, approval.base);
  for (const into of targets) {
    const merge = mergeOf(repository, base, commit, commitOf(repository, into));
    if (merge) return { into, ...merge };
  }
  const how = `git merge ${shellWord(branch ?? short(commit))}`;
  throw new UserError(
    `Not done: the work of ${short(commit)} is not in ${targets.join(" or ")}, or was undone there. Merge it (${how}), fetch the merge, or name its branch with --into. A squash counts if it changes exactly the same lines.`,
  );
}

/** True if CI has passed, or if the receipt names none. It needs the person's remotes and sign-in. */
async function askCi(task: ApprovedTask, { hash }: Commit, crew: Crew): Promise<boolean> {
  const { ci } = task.approval.receipt;
  if (!ci) return true;
  crew.onProgress("Asking CI");
  const execution = await runProcess("bash", [...SHELL_FLAGS, ci.run, "bash", hash], {
    cwd: task.repository.root,
    env: { ...withoutGitVariables(), STEERLOG_COMMIT: hash },
    timeoutSeconds: ci.timeoutSeconds,
  });
  const { exitCode, stopped, seconds } = execution;
  const ended = exitCode === 0 ? "passed" : "failed";
  const status = stopped !== null || NOT_STARTED.includes(exitCode) ? "could-not-run" : ended;
  const end = stopped === null ? `[exit code ${exitCode}]` : `[it ${stopped}]`;
  const output = [`$ ${masked(ci.run)}`, shownOutput(execution) || "[no output]", end].join("\n");
  record(task, { type: "ci", commit: hash, status, output, seconds });
  return status === "passed";
}

/** The commit to call done. What a run cannot make good is refused before anything runs. */
function requireCommit(task: ApprovedTask): Commit {
  const hash = commitOfTask(task);
  const isBlocked =
    isVoided(task) || standingStop(task)?.reason === "outside-change" || wasInterrupted(task);
  if (hash !== null && !isBlocked && eventsOf(task.events, "run").length > 0)
    return commitOf(task.repository, hash);
  const { why, next } = standingOf(task, { commit: hash, isHeld: false });
  throw new UserError(`Not done. ${why} Next: ${next}`);
}

/** The only way to Done: the merge, then the rows again, the reviews and CI, on the task's own commit. */
export function markDone(given: ApprovedTask, crew: Crew, into?: string): Promise<void> {
  if (doneEvent(given)) return Promise.resolve();
  return withHold(given, async (task) => {
    const commit = requireCommit(task);
    const merge = requireMerge(task, commit, into);
    const { run, failures, stop } = await runGate(task, commit, crew);
    if (stop) record(task, { type: "stopped", ...stop });
    if (stop || failures.length > 0 || run.verdict !== "passed") return;
    if (merge.differing.length > 0) await requireWorkIn(task, merge.into, crew.onProgress);
    if (!(await askCi(task, commit, crew))) return;
    record(task, {
      ...{ type: "done", commit: commit.hash, task: run.task, changed: [...run.changed], merge },
      ci: task.approval.receipt.ci ? "passed" : "missing",
    });
  });
}
