import { copyFileSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { git, missingObjectsError } from "./git.js";
import type { Commit, Entry, Repository } from "./repository.js";

/**
 * Makes `folder` a repository of its own at `commit`, with the files of `overlay` laid over it.
 * It borrows the user's objects, and has no remote, hook or worktree link that leads back.
 */
export function checkOut(
  { root, gitFolder }: Repository,
  commit: Commit,
  overlay: readonly Entry[],
  folder: string,
): void {
  const inCopy = (args: readonly string[], input?: string): string =>
    git(folder, args, { input, isolated: true });

  const listing = ["rev-list", "--objects", "--missing=print", "--no-walk", commit.hash, "--"];
  if (/^\?/m.test(git(root, listing))) throw missingObjectsError();
  mkdirSync(folder, { recursive: true });
  const format = commit.hash.length === 64 ? ["--object-format=sha256"] : [];
  inCopy(["init", "--quiet", "--template=", ...format]);
  writeFileSync(join(folder, ".git/objects/info/alternates"), `${join(gitFolder, "objects")}\n`);
  const shallow = join(gitFolder, "shallow");
  if (existsSync(shallow)) copyFileSync(shallow, join(folder, ".git/shallow"));
  // Builds often take their version from the tags.
  const tags = git(root, ["for-each-ref", "--format=create %(refname) %(objectname)", "refs/tags"]);
  if (tags !== "") inCopy(["update-ref", "--stdin"], `${tags}\n`);
  inCopy(["checkout", "--quiet", "--detach", commit.hash]);

  if (overlay.length > 0) {
    const lines = overlay.map(({ mode, blob, path }) => `${mode} ${blob}\t${path}\0`);
    inCopy(["update-index", "--add", "--replace", "-z", "--index-info"], lines.join(""));
  }
  // `checkout` can end with 0 where it could not write a file.
  inCopy(["checkout-index", "--all", "--force"]);
}
