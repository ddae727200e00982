import type { FlagRule } from "../../lib/checks/check.js";
import { type Change, pathsOf } from "../../lib/git/changes.js";
import { type Commit, type Entry, isAncestor, isFile, short } from "../../lib/git/repository.js";
import { matcherOf } from "../../lib/paths.js";
import type { Approval } from "./approval.js";
import { masked } from "./runner/printed.js";
import type { Subject } from "./subject.js";
import { weakenedChecks } from "./weakened.js";

/** Something that fails the receipt, even if every row matched. */
export interface ReceiptFlag {
  readonly rule: FlagRule | "locked-file" | "out-of-scope" | "no-change" | "other-history";
  readonly path: string | null;
  /** In plain words. */
  readonly message: string;
  /** The line of code that shows it. */
  readonly line: string | null;
  /** How such a change gets through if it is justified, in a sentence. */
  readonly remedy: string | null;
}

/** The task's own diff. */
export interface Diff {
  readonly base: Commit;
  readonly commit: Commit;
  readonly changes: readonly Change[];
  /** Every file of `commit`. */
  readonly entries: readonly Entry[];
}

const WEAKENED: Readonly<Partial<Record<FlagRule, string>>> = {
  "skipped-test": "A test was switched off",
  "focused-test": "One test was singled out, which switches off the others",
  "deleted-test": "A test file was removed",
  "removed-assertions": "A test now checks less",
  suppression: "A warning was silenced with no reason given",
};

function flag(rule: ReceiptFlag["rule"], message: string, path: string | null = null): ReceiptFlag {
  return { rule, path, message, line: null, remedy: null };
}

function fateOf(file: Entry, now: Entry | undefined, { changes }: Diff): string | null {
  if (now && !isFile(now)) return "replaced by a link";
  if (now) return now.blob === file.blob ? null : "edited";
  return changes.some(({ before, after }) => after && before?.path === file.path)
    ? "renamed"
    : "deleted";
}

function lockFlags({ locked }: Approval, diff: Diff, rewritten: readonly string[]): ReceiptFlag[] {
  const entries = new Map(diff.entries.map((entry) => [entry.path, entry]));
  return locked.flatMap((file) => {
    const fate =
      fateOf(file, entries.get(file.path), diff) ??
      (rewritten.includes(file.path) ? "rewritten while the rows ran" : null);
    return fate ? [flag("locked-file", `A locked file was ${fate}`, file.path)] : [];
  });
}

/** `rewritten` are the locked files that a command changed in its copy. */
export function flagsOf(
  { repository, path, receipt }: Subject,
  approval: Approval,
  diff: Diff,
  rewritten: readonly string[],
): ReceiptFlag[] {
  const { base, commit, changes } = diff;
  const changed = pathsOf(changes).filter((each) => each !== path);
  const inScope = matcherOf(receipt.scope);
  const locked = new Set(approval.locked.map((file) => file.path));
  const unrelated = `This commit is not built on the approved base, ${short(base)}`;
  return [
    ...(isAncestor(repository, base, commit) ? [] : [flag("other-history", unrelated)]),
    ...(changed.length > 0
      ? []
      : [flag("no-change", "No work has been committed since the approved starting point")]),
    ...lockFlags(approval, diff, rewritten),
    ...changed
      .filter((each) => !inScope(each) && !locked.has(each))
      .map((each) => flag("out-of-scope", "A file outside the agreed scope was changed", each)),
    ...weakenedChecks(repository, changes).map(({ rule, path, line }) => ({
      ...flag(rule, WEAKENED[rule] ?? "A check was weakened", path),
      line: rule === "deleted-test" ? null : masked(line),
    })),
  ];
}
