import { changesBetween, pathsOf } from "./changes.js";
import { git, gitOrNull } from "./git.js";
import { type Commit, isAncestor, type Repository } from "./repository.js";

/** How some work reached a branch. */
export interface Merge {
  /** `equal-patch`: it was squashed or rebased. */
  readonly how: "ancestor" | "equal-patch";
  /** The work's files that read differently there, as after later commits. */
  readonly differing: string[];
}

/** The changed lines alone. Git's own patch id ignores indentation, and not the lines around. */
function patchOf({ root }: Repository, from: string, to: string): string {
  const form = ["-r", "-p", "-U0", "--binary", "--no-renames", "--no-ext-diff", "--no-textconv"];
  return git(root, ["diff-tree", ...form, from, to, "--"]).replace(/^(?:index|@@) .*\n/gm, "");
}

/** Whether one commit of `target`, or a row of them, makes exactly the same change. */
function hasEqualPatch(
  repository: Repository,
  fork: string,
  work: string,
  target: string,
): boolean {
  const { root } = repository;
  const [first] = pathsOf(changesBetween(repository, fork, work));
  if (first === undefined) return false;
  const wanted = patchOf(repository, fork, work);
  const list = (...args: string[]): string[] =>
    git(root, ["rev-list", ...args]).match(/\w+/g) ?? [];
  const length = list("--no-merges", `${fork}..${work}`).length;
  const later = list(`${fork}..${target}`, "--full-history", "--", `:(literal)${first}`);
  const isEqual = (end: string, back: number): boolean => {
    const start = gitOrNull(root, ["rev-parse", "--verify", "--quiet", `${end}~${back}`]);
    return start !== null && patchOf(repository, start, end) === wanted;
  };
  if (later.some((commit) => isEqual(commit, 1))) return true;
  // A rebase ends with a commit that changes what the work's own last commit does.
  const [last = first] = pathsOf(changesBetween(repository, `${work}^`, work));
  const ends = list(`${fork}..${target}`, "--full-history", "--", `:(literal)${last}`);
  return length > 1 && ends.some((commit) => isEqual(commit, length));
}

/** How the work from `base` to `commit` reached `target`, or `null` if it has not, or was undone. */
export function mergeOf(
  repository: Repository,
  base: Commit,
  commit: Commit,
  target: Commit,
): Merge | null {
  const changed = (from: Commit): Set<string> =>
    new Set(pathsOf(changesBetween(repository, from.hash, target.hash)));
  const own = pathsOf(changesBetween(repository, base.hash, commit.hash));
  const [sinceBase, sinceCommit] = [changed(base), changed(commit)];
  // After a revert, or a merge that keeps "ours", the commit is an ancestor and its work is not there.
  if (!own.some((path) => sinceBase.has(path))) return null;
  const differing = own.filter((path) => sinceCommit.has(path));
  if (isAncestor(repository, commit, target)) return { how: "ancestor", differing };
  const fork = gitOrNull(repository.root, ["merge-base", commit.hash, target.hash]);
  const isEqual = fork !== null && hasEqualPatch(repository, fork, commit.hash, target.hash);
  return isEqual ? { how: "equal-patch", differing } : null;
}
