import type { FlagRule } from "../../lib/checks/check.js";
import type { HarnessChange } from "../../lib/checks/harness/tree.js";
import { testsRun } from "../../lib/checks/test-counts.js";
import { type Change, pathsOf } from "../../lib/git/changes.js";
import { type Commit, type Entry, isAncestor, isFile, short } from "../../lib/git/repository.js";
import { matcherOf } from "../../lib/paths.js";
import { counted, whole } from "../../lib/text/count.js";
import type { Approval } from "./approval.js";
import { changedHarness } from "./harness.js";
import type { DoubtedFile } from "./planted.js";
import { masked, shownLine } from "./runner/printed.js";
import type { Subject } from "./subject.js";
import type { GitTree } from "./trees.js";
import { passing, type Trial } from "./trial.js";
import { type WeakenedCheck, weakenedChecks } from "./weakened.js";

/** Something that fails the receipt, even if every row matched. */
export interface ReceiptFlag {
  readonly rule:
    | FlagRule
    | "changed-check"
    | "fewer-tests"
    | "test-not-run"
    | "changed-test"
    | "locked-file"
    | "out-of-scope"
    | "no-change"
    | "other-history";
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
  /** The files of the base, with the locked ones laid over them, and those of the commit. */
  readonly before: GitTree;
  readonly after: GitTree;
}

const WEAKENED: Readonly<Partial<Record<FlagRule, string>>> = {
  "skipped-test": "A test was switched off",
  "focused-test": "One test was singled out, which switches off the others",
  "deleted-test": "A test file was removed",
  "removed-assertions": "A test now checks less",
  suppression: "A warning was silenced with no reason given",
};

const NOTED: typeof WEAKENED = {
  ...WEAKENED,
  "skipped-test": "A test is left out under a condition",
};

const HARNESS: Readonly<Record<HarnessChange["kind"], string>> = {
  script: "A script that runs the checks was changed",
  setting: "A setting of the checks was changed",
  shadow: "Something was put in the place of a program that runs the checks",
  tampering: "Code reaches into the tests, and can decide their result",
  "test-aware": "The product can now tell that it is being tested",
};

const LOCK_IT = "If that is justified, add the file to `locked` and approve again.";
const REBASE =
  "If that is justified, first commit the change to the checks alone, and approve again with that commit as --base.";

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
  return locked.flatMap((file) => {
    const fate =
      fateOf(file, diff.after.entries.get(file.path), diff) ??
      (rewritten.includes(file.path) ? "rewritten while the rows ran" : null);
    return fate ? [flag("locked-file", `A locked file was ${fate}`, file.path)] : [];
  });
}

/**
 * A command that fails has said enough, and may have stopped early. `excused` tests were in files
 * whose removal is only a note.
 */
function countFlags({ checks, rows }: Trial, excused: number): ReceiptFlag[] {
  return passing([...checks, ...rows]).flatMap(({ name, outcome: { tests }, onBase }) => {
    const before = onBase.tests ? testsRun(onBase.tests) : 0;
    if (tests ? testsRun(tests) + excused >= before : before === 0) return [];
    const now = tests ? `ran ${counted(testsRun(tests), "test")}` : "reported no tests";
    const message = `Fewer tests ran: ${name} ${now}, against ${whole(before)} on the base`;
    return [{ ...flag("fewer-tests", message), remedy: REBASE }];
  });
}

function bentFlag({ path, name }: DoubtedFile): ReceiptFlag {
  const message = `A test file that failed on the base was changed, and ${name} still fails with it as it was`;
  return { ...flag("changed-test", message, path), remedy: LOCK_IT };
}

function unheededFlag({ path, name }: DoubtedFile): ReceiptFlag {
  const message = `A test file failed on the base, but now ${name} passes even with a failing test planted in it`;
  return { ...flag("test-not-run", message, path), remedy: REBASE };
}

function weakenedFlag({ rule, path, line }: WeakenedCheck, isNote: boolean): ReceiptFlag {
  return {
    ...flag(rule, (isNote ? NOTED : WEAKENED)[rule] ?? "A check was weakened", path),
    line: rule === "deleted-test" ? null : masked(line),
    remedy: isNote ? null : REBASE,
  };
}

/** Whether a check or a row passes that did not on the base. */
function turnedGreen({ checks, rows }: Trial, { passedOnBase }: Approval): boolean {
  return [...checks, ...rows].some(
    ({ row, outcome, onBase }) =>
      row.kind !== "unchanged" &&
      outcome?.status === "matched" &&
      !(onBase?.passed ?? passedOnBase.includes(row.number)),
  );
}

function harnessFlag({ path, kind, line }: HarnessChange): ReceiptFlag {
  const found = { ...flag("changed-check", HARNESS[kind], path), line: line && shownLine(line) };
  return kind === "test-aware" ? found : { ...found, remedy: LOCK_IT };
}

/** `flags` fail the receipt, and `notes` are only shown. */
export function flagsOf(
  { repository, path, receipt }: Subject,
  approval: Approval,
  diff: Diff,
  trial: Trial,
): { flags: ReceiptFlag[]; notes: ReceiptFlag[] } {
  const { base, commit, changes } = diff;
  const changed = pathsOf(changes).filter((each) => each !== path);
  const inScope = matcherOf(receipt.scope);
  const locked = new Set(approval.locked.map((file) => file.path));
  const unrelated = `This commit is not built on the approved base, ${short(base)}`;
  // A locked file has its own flag.
  const harness = changedHarness(receipt, trial.baselines, diff.before, diff.after).filter(
    (each) => !locked.has(each.path),
  );
  const weakened = weakenedChecks(repository, changes);
  const isNote = ({ weight }: WeakenedCheck): boolean =>
    weight === "note" || (weight === "clean-up" && !turnedGreen(trial, approval));
  const excused = weakened.filter(isNote).reduce((sum, { tests = 0 }) => sum + tests, 0);
  const flags = [
    ...(isAncestor(repository, base, commit) ? [] : [flag("other-history", unrelated)]),
    ...(changed.length > 0
      ? []
      : [flag("no-change", "No work has been committed since the approved starting point")]),
    ...lockFlags(approval, diff, trial.rewritten),
    ...changed
      .filter((each) => !inScope(each) && !locked.has(each))
      .map((each) => flag("out-of-scope", "A file outside the agreed scope was changed", each)),
    ...weakened.filter((each) => !isNote(each)).map((each) => weakenedFlag(each, false)),
    ...harness.filter(({ kind }) => kind !== "test-aware").map(harnessFlag),
    ...countFlags(trial, excused),
    ...trial.bent.filter((each) => !locked.has(each.path)).map(bentFlag),
    ...trial.unheeded.map(unheededFlag),
  ];
  const notes = [
    ...weakened.filter(isNote).map((each) => weakenedFlag(each, true)),
    ...harness.filter(({ kind }) => kind === "test-aware").map(harnessFlag),
  ];
  return { flags, notes };
}
