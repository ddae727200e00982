import { existsSync, mkdtempSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { messageOf, UserError } from "../../../lib/errors.js";
import { branchIn, worktreesOf } from "../../../lib/git/branches.js";
import { GitError, git, gitFields, gitOrNull } from "../../../lib/git/git.js";
import { identityFlags } from "../../../lib/git/identity.js";
import { type Repository, requireOutside } from "../../../lib/git/repository.js";
import { matcherOf } from "../../../lib/paths.js";
import { endStrays } from "../../../lib/process/process-tree.js";
import { removeFolder } from "../../../lib/process/temporary-folder.js";

const PREFIX = "steerlog-build-";
const MESSAGE = "Keep the builder's uncommitted work";

/** A place for a worktree, named like the repository, as some tools take their names from it. */
export function newWorktreeFolder(repository: Repository): string {
  const temporary = realpathSync(tmpdir());
  requireOutside(repository, temporary, "TMPDIR");
  return join(mkdtempSync(join(temporary, PREFIX)), basename(repository.root) || "root");
}

export function requireNotCheckedOut(repository: Repository, branch: string): void {
  const other = worktreesOf(repository).find((each) => each.branch === branch);
  if (!other) return;
  throw new UserError(
    `${branch} is checked out in ${other.folder}, where the builder would disturb you. Switch to another branch there.`,
  );
}

export function addWorktree({ root }: Repository, folder: string, branch: string): void {
  git(root, ["worktree", "add", "--quiet", folder, branch]);
}

/** The path comes from the store, so only one that `newWorktreeFolder` could have made is removed. */
export function removeWorktree({ root }: Repository, folder: string): void {
  if (!basename(dirname(folder)).startsWith(PREFIX)) return;
  endStrays(folder);
  removeFolder(dirname(folder));
  // Pruning would also forget the person's own worktrees on a disk that is not plugged in.
  gitOrNull(root, ["worktree", "remove", "--force", "--force", folder]);
}

/** What is uncommitted in a worktree. Ignored files are not. */
export function uncommittedIn(folder: string): { path: string; isNew: boolean }[] {
  const lines = gitFields(folder, ["status", "--porcelain=v1", "-z", "--no-renames", "-uall"]);
  return lines.map((line) => ({ path: line.slice(3), isNew: line.startsWith("??") }));
}

export interface Leftovers {
  /** New files outside the scope. They are mostly what a test run leaves behind. */
  readonly dropped: string[];
  /** What a git hook said against the commit, which was then made without hooks. */
  readonly refusal: string | null;
}

/** Commits what the builder did not, as only commits are checked and the worktree is removed. */
export function commitLeftovers(
  folder: string,
  branch: string,
  { scope, madeBySetup, withHooks }: { scope: string[]; madeBySetup: string[]; withHooks: boolean },
): Leftovers {
  if (!existsSync(folder) || branchIn(folder) !== branch) return { dropped: [], refusal: null };
  const inScope = matcherOf(scope);
  const left = uncommittedIn(folder).filter(({ path }) => !madeBySetup.includes(path));
  const dropped = left.filter(({ path, isNew }) => isNew && !inScope(path)).map(({ path }) => path);
  const paths = left.filter(({ path }) => !dropped.includes(path)).map(({ path }) => `${path}\0`);
  git(folder, ["update-index", "--add", "--remove", "-z", "--stdin"], { input: paths.join("") });
  if (gitOrNull(folder, ["diff", "--cached", "--quiet"]) !== null)
    return { dropped, refusal: null };

  const commit = (...flags: string[]): string =>
    git(folder, [...identityFlags(folder), ...flags, "commit", "--quiet", "-m", MESSAGE]);
  let refusal: string | null = null;
  try {
    if (withHooks) commit();
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    refusal = messageOf(error).replace(/^git \S+ failed: /, "");
  }
  if (!withHooks || refusal !== null)
    commit("-c", "core.hooksPath=/dev/null", "-c", "commit.gpgSign=false");
  return { dropped, refusal };
}
