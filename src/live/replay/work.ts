import { UserError } from "../../lib/errors.js";
import { git } from "../../lib/git/git.js";
import { type Commit, isAncestor, type Repository, short } from "../../lib/git/repository.js";
import { type ChangeUnderReview, changeUnderReview } from "../reviewing/change.js";
import type { Commits } from "./written.js";

/** What was asked for, and where those words come from. */
export interface TaskWords {
  readonly text: string;
  readonly from: "person" | "receipt" | "messages";
}

/** A past change, for models to judge as if it were new. */
export interface PastWork {
  readonly change: ChangeUnderReview;
  /** `null` for a control. No model is told of it. */
  readonly fix: Commit | null;
  readonly task: TaskWords;
  /** When its base was made, in epoch milliseconds. A draft knows only what is older. */
  readonly begunAt: number;
  /** When it was called done. The panel knows only what is older. */
  readonly doneAt: number;
}

/** A rebase or an amendment moves one of a commit's two dates on, so the earlier one is taken. */
function earliestTime({ root }: Repository, hashes: readonly string[]): number {
  const args = ["rev-list", "--no-walk", "--format=%at%n%ct", "--stdin"];
  const seconds = git(root, args, { input: `${hashes.join("\n")}\n` }).match(/^\d+$/gm) ?? ["0"];
  return 1000 * seconds.reduce((least, each) => Math.min(least, Number(each)), Infinity);
}

/** Refuses commits from which the models would learn the fix, or nothing. */
export function pastWork(
  repository: Repository,
  { done, fix, base }: Commits,
  words: string | undefined,
): PastWork {
  if (fix && isAncestor(repository, fix, done))
    throw new UserError(
      `${short(done)} already holds the fix ${short(fix)}, so the models would see it. Nothing was sent.`,
    );
  const change = changeUnderReview(repository, done, base);
  if (change.changes.length === 0)
    throw new UserError(`There is nothing to replay: ${short(done)} changes no file.`);
  // A fix that was picked from another branch can be older than the commit that it mends.
  const ends = [done.hash, ...(fix ? [fix.hash] : [])];
  const { messages } = change;
  // Work begins before its first commit, and what was said about it meanwhile is hindsight too.
  const starts = [...messages, ...(change.base ? [change.base] : [])].map(({ hash }) => hash);
  return {
    change,
    fix,
    task:
      words === undefined
        ? { text: messages.map(({ text }) => text).join("\n\n"), from: "messages" }
        : { text: words, from: "person" },
    begunAt: earliestTime(repository, [...ends, ...starts]),
    doneAt: earliestTime(repository, ends),
  };
}
