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
function patchOf({ root }: Repository, from: string, to: string, ...paths: string[]): string {
  const form = ["-r", "-p", "-U0", "--binary", "--no-renames", "--no-ext-diff", "--no-textconv"];
  return git(root, ["diff-tree", ...form, from, to, "--", ...paths]).replace(
    /^(?:index|@@) .*\n/gm,
    "",
  );
}

function isChangedLine(line: string): boolean {
  return /^[+-]/.test(line) && !/^(?:\+\+\+|---) /.test(line);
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

/** After a revert, or a merge that keeps "ours", a commit is an ancestor and its work is not there. */
function isUndone(repository: Repository, base: Commit, commit: Commit, target: Commit): boolean {
  const changedLines = (to: Commit, path: string): string[] =>
    patchOf(repository, base.hash, to.hash, `:(literal)${path}`).split("\n").filter(isChangedLine);
  return pathsOf(changesBetween(repository, base.hash, commit.hash)).every((path) => {
    const [own, there] = [changedLines(commit, path), new Set(changedLines(target, path))];
    return !own.some((line) => there.has(line));
  });
}

/** How the work from `base` to `commit` reached `target`, or `null` if it has not, or was undone. */
export function mergeOf(
  repository: Repository,
  base: Commit,
  commit: Commit,
  target: Commit,
): Merge | null {
  const changed = (from: Commit, to: Commit): string[] =>
    pathsOf(changesBetween(repository, from.hash, to.hash));
  const [own, since] = [changed(base, commit), new Set(changed(commit, target))];
  const differing = own.filter((path) => since.has(path));
  if (differing.length === own.length && isUndone(repository, base, commit, target)) return null;
  if (isAncestor(repository, commit, target)) return { how: "ancestor", differing };
  const fork = gitOrNull(repository.root, ["merge-base", commit.hash, target.hash]);
  const isEqual = fork !== null && hasEqualPatch(repository, fork, commit.hash, target.hash);
  return isEqual ? { how: "equal-patch", differing } : null;
}
