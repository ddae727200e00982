import { UserError } from "../../lib/errors.js";
import { type Change, changesBetween } from "../../lib/git/changes.js";
import { type CommitMessage, forkPoint, messagesBetween, parentOf } from "../../lib/git/diff.js";
import { type Commit, type Repository, short } from "../../lib/git/repository.js";
import { maskedCommit } from "../receipt/runner/printed.js";

/** An earlier verdict in a message would lead a reviewer, and is no claim of the author's. */
const OWN_TRAILER = /^(?:Steerlog-\w+|Verify-Claims): .*\n?/gm;
/** Who took part is neither a task nor a claim that a file could settle. */
const CREDIT =
  /^(?:[\w-]+-by: .*<.*>|Change-Id: \w+|\S* ?Generated with \[?Claude Code\b\S*)[ \t]*$\n?/gim;

/** The work that the panel or the verifier looks at. */
export interface ChangeUnderReview {
  readonly repository: Repository;
  readonly commit: Commit;
  /** `null` for a first commit. */
  readonly base: Commit | null;
  readonly changes: readonly Change[];
  readonly messages: readonly CommitMessage[];
}

/** The work in `commit` since it left `since`, which is by default its parent. */
export function changeUnderReview(
  repository: Repository,
  commit: Commit,
  since: Commit | null,
): ChangeUnderReview {
  const base = since ? forkPoint(repository, since, commit) : parentOf(repository, commit);
  if (since && base?.hash === commit.hash)
    throw new UserError(
      `There is nothing to check: ${short(since)} holds all of ${short(commit)}.`,
    );
  const from = base?.hash ?? null;
  const messages = messagesBetween(repository, from, commit.hash).map(({ hash, text }) => ({
    hash,
    text: text.replace(OWN_TRAILER, "").replace(CREDIT, "").trim(),
  }));
  const changes = changesBetween(repository, from, commit.hash);
  return { repository, commit, base, changes, messages };
}

/** The commits as others may see them. */
export function shownCommits({
  commit,
  base,
}: ChangeUnderReview): Pick<ChangeUnderReview, "commit" | "base"> {
  return { commit: maskedCommit(commit), base: base && maskedCommit(base) };
}
