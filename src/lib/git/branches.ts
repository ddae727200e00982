import { git, gitOrNull } from "./git.js";
import type { Repository } from "./repository.js";

export interface Worktree {
  readonly folder: string;
  /** `null` where no branch is checked out. */
  readonly branch: string | null;
}

/** Every ref, with the object that it names. */
export function refsOf({ root }: Repository): Map<string, string> {
  const lines = git(root, ["for-each-ref", "--format=%(refname) %(objectname)"]).split("\n");
  const pairs = lines.filter((line) => line !== "").map((line) => line.split(" "));
  return new Map(pairs.map(([name = "", object = ""]) => [name, object]));
}

/** The branch that is checked out in a folder, or `null`. */
export function branchIn(folder: string): string | null {
  return gitOrNull(folder, ["symbolic-ref", "--quiet", "HEAD"])?.replace("refs/heads/", "") ?? null;
}

export function worktreesOf({ root }: Repository): Worktree[] {
  return git(root, ["worktree", "list", "--porcelain"])
    .split("\n\n")
    .map((block) => ({
      folder: /^worktree (.*)/.exec(block)?.[1] ?? "",
      branch: /^branch refs\/heads\/(.*)/m.exec(block)?.[1] ?? null,
    }));
}

/** Makes a branch with this name, or with a number after it if the name is taken. */
export function createBranch(repository: Repository, name: string, commit: string): string {
  const create = (branch: string): string[] => ["update-ref", `refs/heads/${branch}`, commit, ""];
  for (let number = 1; ; number++) {
    const branch = number === 1 ? name : `${name}-${number}`;
    if (gitOrNull(repository.root, create(branch)) !== null) return branch;
    if (refsOf(repository).has(`refs/heads/${branch}`)) continue;
    // It failed for another reason, which git now gives.
    git(repository.root, create(branch));
    return branch;
  }
}
