import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { UserError } from "../errors.js";
import { isInside } from "../paths.js";
import { GitError, git, gitFields, gitOrNull } from "./git.js";

export interface Repository {
  /** The real path of the working tree. */
  readonly root: string;
  /** The `.git` folder that all of its worktrees share. */
  readonly gitFolder: string;
}

export interface Commit {
  readonly hash: string;
  readonly subject: string;
}

/** A file as a commit holds it. */
export interface Entry {
  readonly path: string;
  readonly mode: string;
  readonly blob: string;
}

export const SUBMODULE = "160000";

/** True for a regular file, and false for a link or a submodule. */
export function isFile({ mode }: Pick<Entry, "mode">): boolean {
  return mode.startsWith("100");
}

export function short({ hash }: Pick<Commit, "hash">): string {
  return hash.slice(0, 10);
}

export function findRepository(cwd: string): Repository {
  try {
    const root = realpathSync(git(cwd, ["rev-parse", "--show-toplevel"]));
    const gitFolder = realpathSync(resolve(root, git(root, ["rev-parse", "--git-common-dir"])));
    return { root, gitFolder };
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    throw new UserError(
      `This command needs a git repository with a working tree. ${error.message}`,
    );
  }
}

/** The main working tree of the repository with this `.git` folder, or else the folder itself. */
export function checkoutOf(gitFolder: string): string {
  return basename(gitFolder) === ".git" ? dirname(gitFolder) : gitFolder;
}

/** The real paths of all the repository's working trees. */
export function workingTrees({ root }: Repository): string[] {
  const listed = git(root, ["worktree", "list", "--porcelain"]).matchAll(/^worktree (.+)$/gm);
  const trees = [...listed].flatMap(([, path = ""]) =>
    existsSync(path) ? [realpathSync(path)] : [],
  );
  return [...new Set([root, ...trees])];
}

export function findCommit({ root }: Repository, revision: string): Commit | null {
  const verify = ["rev-parse", "--verify", "--quiet", "--end-of-options"];
  // The first step refuses a range, which a plain name cannot be. The second finds the commit behind a tag.
  const object = /^\w[\w/-]*$/.test(revision) ? revision : gitOrNull(root, [...verify, revision]);
  const shown = object && gitOrNull(root, ["rev-list", "--no-walk", "--format=%B", object, "--"]);
  const [, hash, subject = ""] = /^commit ([\da-f]+)\n?(.*)/.exec(shown ?? "") ?? [];
  return hash ? { hash, subject } : null;
}

export function commitOf(repository: Repository, revision: string): Commit {
  const commit = findCommit(repository, revision);
  if (commit) return commit;
  throw new UserError(
    revision === "HEAD"
      ? "This repository has no commit yet, and only commits are checked."
      : `There is no commit "${revision}" in this repository.`,
  );
}

/** A commit counts as its own ancestor. */
export function isAncestor({ root }: Repository, older: Commit, newer: Commit): boolean {
  return gitOrNull(root, ["merge-base", "--is-ancestor", older.hash, newer.hash]) !== null;
}

export function entriesOf({ root }: Repository, { hash }: Commit): Entry[] {
  return gitFields(root, ["ls-tree", "-r", "-z", "--full-tree", hash]).map((line) => {
    const tab = line.indexOf("\t");
    const [mode = "", , blob = ""] = line.slice(0, tab).split(" ");
    return { path: line.slice(tab + 1), mode, blob };
  });
}

/** Changed, staged and new files, but not ignored ones. */
export function uncommittedPaths({ root }: Repository): string[] {
  const form = ["--porcelain=v1", "-z", "--no-renames"];
  const lines = gitFields(root, ["status", ...form, "-uall", "--ignore-submodules=none"]);
  return [...new Set(lines.map((line) => line.slice(3)))].sort();
}

/** Refuses a folder of ours that would show up among the user's files. */
export function requireOutside({ root }: Repository, folder: string, variable: string): void {
  if (!isInside(folder, root) || gitOrNull(root, ["check-ignore", `${folder}/x`]) !== null) return;
  throw new UserError(
    `${folder} is inside the repository. Set ${variable} to a folder outside it.`,
  );
}
