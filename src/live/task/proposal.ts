import { branchIn } from "../../lib/git/branches.js";
import { changesBetween, textsOf } from "../../lib/git/changes.js";
import { forkPoint } from "../../lib/git/diff.js";
import { commitOf } from "../../lib/git/repository.js";
import { caseRunner } from "../panel/sandbox.js";
import type { Approval } from "../receipt/approval.js";
import type { Proposal } from "../receipt/approve.js";
import { headOf } from "../receipt/subject.js";
import { requireFree } from "./hold.js";
import { tasksOfFile } from "./task.js";
import { capOf, commandsOf } from "./terms.js";

/** What an approval covers besides the rows, should the person start a build. */
export interface Terms {
  /** What the task's branch brings with it before the work. `text` is `null` for a removed file. */
  readonly drafted: readonly { readonly path: string; readonly text: string | null }[];
  readonly commands: readonly string[];
  readonly maxCost: number;
  /** Why the panel's commands would have no sandbox, or `null` if they have one. */
  readonly notSandboxed: string | null;
  /** The part of this that the approval has to store. */
  readonly build: NonNullable<Approval["build"]>;
}

/** These files lie before the base, where the gate never looks, so the person sees them whole. */
function draftedFiles({ subject: { repository, receipt }, base }: Proposal): Terms["drafted"] {
  if (receipt.branch === undefined) return [];
  const fork = forkPoint(repository, commitOf(repository, "HEAD"), base);
  const changes = changesBetween(repository, fork.hash, base.hash);
  const texts = textsOf(
    repository,
    changes.flatMap(({ after }) => after ?? []),
  );
  return changes.map(({ before, after }) => ({
    path: (after ?? before)?.path ?? "",
    text: after && (texts.get(after.blob) ?? "(a link or a submodule)"),
  }));
}

export function termsFor(proposal: Proposal): Terms {
  const { subject } = proposal;
  const { repository, receipt } = subject;
  // A new approval in the middle of a round would look like tampering.
  for (const task of tasksOfFile(subject)) {
    const approved = task.approvals.at(-1)?.receipt;
    const isSame =
      approved?.task === receipt.task || (receipt.branch && approved?.branch === receipt.branch);
    if (isSame) requireFree(task);
  }
  const { notSandboxed } = caseRunner(repository);
  const start = headOf(subject).hash;
  return {
    drafted: draftedFiles(proposal),
    commands: commandsOf(receipt),
    maxCost: capOf(receipt),
    notSandboxed,
    build: { start, into: branchIn(repository.root), unsandboxed: notSandboxed !== null },
  };
}
