import { realpathSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { UserError } from "../../lib/errors.js";
import {
  type Commit,
  commitOf,
  findCommit,
  findRepository,
  type Repository,
  uncommittedPaths,
} from "../../lib/git/repository.js";
import { isInside } from "../../lib/paths.js";
import { readReceipt } from "./file/read.js";
import type { Receipt } from "./receipt.js";

export const DEFAULT_FILE = "receipt.yaml";

/** A receipt file, read once, and the repository that it is about. */
export interface Subject {
  readonly repository: Repository;
  /** Relative to the repository's root if the file is inside it, so that all worktrees agree. */
  readonly path: string;
  readonly receipt: Receipt;
}

/** The default file, as a path from the current folder. */
export function defaultFile({ root }: Repository): string {
  return relative(".", join(root, DEFAULT_FILE));
}

export function openSubject(given: string | undefined): Subject {
  const repository = findRepository(".");
  const file = given ?? defaultFile(repository);
  const receipt = readReceipt(file);
  const real = join(realpathSync(dirname(resolve(file))), basename(file));
  const path = isInside(real, repository.root) ? relative(repository.root, real) : real;
  return { repository, path, receipt };
}

/** The receipt itself is read from the working tree, so it need not be committed. */
export function uncommittedWork({ repository, path }: Subject): string[] {
  return uncommittedPaths(repository).filter((each) => each !== path);
}

/** Where the task stands now: on the receipt's own branch if it names one, and else on HEAD. */
export function headOf({ repository, path, receipt: { branch } }: Subject): Commit {
  if (branch === undefined) return commitOf(repository, "HEAD");
  const head = findCommit(repository, `refs/heads/${branch}`);
  if (head) return head;
  throw new UserError(`${path} names the branch ${branch}, which this repository does not have.`);
}
