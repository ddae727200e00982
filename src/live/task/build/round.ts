import { existsSync } from "node:fs";
import { branchIn } from "../../../lib/git/branches.js";
import { type Commit, commitOf, findCommit } from "../../../lib/git/repository.js";
import type { Failure } from "../../../lib/models/backend.js";
import { onExit } from "../../../lib/process/signals.js";
import { oneLine } from "../../../lib/text/terminal.js";
import { keep } from "../../../workspace/store/tasks.js";
import { readTicks } from "../../receipt/approval.js";
import { some } from "../../receipt/not-checked.js";
import { masked } from "../../receipt/runner/printed.js";
import type { Crew } from "../crew.js";
import type { GateFailure } from "../failures.js";
import type { Stop } from "../gate.js";
import { type ApprovedTask, record, reread, subjectOf } from "../task.js";
import { askBuilder, type BuilderAnswer, type BuilderSession } from "./builder.js";
import { changesSince, type Watched, watch } from "./watch.js";
import { commitLeftovers } from "./worktree.js";

/** Where the builder works. */
export interface Site {
  readonly branch: string;
  readonly worktree: string;
  /** Files that were uncommitted before the builder came, and so are not its work. */
  readonly madeBySetup: string[];
}

export interface RoundEnd {
  readonly commit: Commit;
  /** It has been recorded. */
  readonly stop: Stop | null;
}

interface Ending {
  /** `null` if the record of it is gone. */
  readonly watched: Watched | null;
  readonly answer: BuilderAnswer | null;
  readonly interrupted: boolean;
  readonly seconds: number;
}

function tipAt({ repository, approval }: ApprovedTask, branch: string): Commit {
  return findCommit(repository, `refs/heads/${branch}`) ?? commitOf(repository, approval.base);
}

/** Nobody can have tried a commit that the builder has only just made. */
function hasNewTicks(task: ApprovedTask, { branch }: Site, watched: Watched): boolean {
  const tip = tipAt(task, branch);
  const isNew = tip.hash !== watched.refs[`refs/heads/${branch}`];
  return isNew && readTicks(subjectOf(task), task.approval, tip).length > 0;
}

function stopForChanges(task: ApprovedTask, site: Site, watched: Watched | null): Stop | null {
  const { outside = [], inStore = ["the record of the round"] } = watched
    ? changesSince(watched, task, site)
    : {};
  const stored = [...inStore, ...(watched && hasNewTicks(task, site, watched) ? ["a tick"] : [])];
  if (stored.length > 0) {
    const voids = [...task.approvals, ...reread(task).approvals].map((each) => each.approvedAt);
    const why = `The store changed while the builder worked, so the approval is void: ${some([...stored, ...outside])}.`;
    return { reason: "store-change", why: masked(why), voids: [...new Set(voids)] };
  }
  const hasLeft = existsSync(site.worktree) && branchIn(site.worktree) !== site.branch;
  const all = [...outside, ...(hasLeft ? ["the branch of the builder's worktree"] : [])];
  const why = `Something outside the task changed while the builder worked: ${some(all)}.`;
  return all.length > 0 ? { reason: "outside-change", why: masked(why) } : null;
}

/** Ends a round in the same way whether the builder finished, or Ctrl-C or a crash cut it short. */
export function endRound(task: ApprovedTask, site: Site, ending: Ending): RoundEnd {
  const { watched, answer, interrupted, seconds } = ending;
  const changed = stopForChanges(task, site, watched);
  const { dropped, refusal } = commitLeftovers(site.worktree, site.branch, {
    scope: task.approval.receipt.scope,
    madeBySetup: site.madeBySetup,
    // The builder may have written the hooks, and half-done work would not get past honest ones.
    withHooks: changed === null && !interrupted,
  });
  const why = `git refused the work that the builder left uncommitted, so it was committed with no hooks and no signature: ${oneLine(masked(refusal ?? ""), 300)}`;
  const stop = changed ?? (refusal === null ? null : ({ reason: "builder", why } as const));
  const commit = tipAt(task, site.branch);
  record(task, {
    ...{ type: "round-ended", commit: commit.hash, interrupted, seconds, dropped },
    saidDone: answer?.done ?? false,
    gaps: answer?.gaps.map(masked) ?? [],
  });
  if (stop) record(task, { type: "stopped", ...stop });
  return { commit, stop };
}

/** Lets the builder work once, and keeps its work on the branch however that ends. */
export async function playRound(
  task: ApprovedTask,
  crew: Crew,
  site: Site & { readonly session: BuilderSession },
  failures: readonly GateFailure[],
): Promise<RoundEnd & { readonly failure: Failure | null; readonly isMetered: boolean }> {
  const watched = watch(task, site.worktree);
  record(task, { type: "round", watched: keep(watched), madeBySetup: site.madeBySetup });
  const start = performance.now();
  const end = (answer: BuilderAnswer | null, interrupted: boolean): RoundEnd => {
    const seconds = Math.round(performance.now() - start) / 1000;
    return endRound(task, site, { watched, answer, interrupted, seconds });
  };
  const cancel = onExit(() => end(null, true));
  const { answer, failure, spent } = await askBuilder(task, crew, site, failures)
    .catch((error: unknown) => {
      end(null, true);
      throw error;
    })
    .finally(cancel);
  const isMetered = !spent.unmetered;
  // A builder that never got to work, or was cut off, has not had its round.
  const interrupted = failure !== null && (!isMetered || !spent.costUsd);
  return { ...end(answer, interrupted), failure, isMetered };
}
