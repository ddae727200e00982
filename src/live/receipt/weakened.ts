import type { FileChange, Weakening } from "../../lib/checks/check.js";
import { isCode, isTest } from "../../lib/checks/code-files.js";
import { codeLines } from "../../lib/checks/literals.js";
import { fateOfTests, type TestsFate } from "../../lib/checks/lost-tests.js";
import { countTests } from "../../lib/checks/test-lines.js";
import {
  isNarrow,
  lostAssertions,
  newConditionalSkips,
  productShrank,
  weakeningsOf,
} from "../../lib/checks/weakening.js";
import { type Change, textsOf } from "../../lib/git/changes.js";
import { isFile, type Repository } from "../../lib/git/repository.js";
import { oneLine } from "../../lib/text/terminal.js";

/**
 * How much a finding counts. A `note` is honest too often to fail a receipt. A `clean-up` comes with
 * no change to the product, so it is honest unless it is what made a failing command pass.
 */
export type Weight = "flag" | "clean-up" | "note";

export interface WeakenedCheck extends Weakening {
  readonly weight: Weight;
  /** How many tests went with a deleted file, and did not come back in another. */
  readonly tests?: number;
}

interface Sides {
  /** Only the lines that differ. */
  readonly lines: FileChange;
  /** The whole old text as removed, and the whole new text as added. */
  readonly whole: FileChange;
}

/** The lines that `text` holds more often than `other`. Moving or indenting one changes nothing. */
function surplus(text: string, other: string): string {
  const left = new Map<string, number>();
  const take = (line: string, step: number): number => {
    const count = (left.get(line.trim()) ?? 0) + step;
    left.set(line.trim(), count);
    return count;
  };
  for (const line of other.split("\n")) take(line, 1);
  return text
    .split("\n")
    .filter((line) => line.trim() !== "" && take(line, -1) < 0)
    .join("\n");
}

/** A test that is renamed to something no runner finds, or that becomes a link, is deleted. */
function separated({ before, after }: Change): Change[] {
  if (!before || !after) return [{ before, after }];
  if (isTest(before.path) === isTest(after.path) && isFile(after)) return [{ before, after }];
  const gone = { before, after: null };
  return isFile(after) ? [gone, { before: null, after }] : [gone];
}

function sidesOf({ before, after }: Change, texts: ReadonlyMap<string, string>): Sides {
  const [old = "", current = ""] = [before, after].map((entry) =>
    texts.get(entry?.blob ?? "")?.replace(/^\ufeff|\r/g, ""),
  );
  const file = { path: (after ?? before)?.path ?? "", deleted: !after };
  return {
    lines: { ...file, added: surplus(current, old), removed: surplus(old, current) },
    whole: { ...file, added: current, removed: old },
  };
}

/** Seen without its file, a line of a long string looks like code. */
function isReal({ rule, line }: Weakening, { path, added, removed }: FileChange): boolean {
  const start = line.replace(/…$/, "");
  return codeLines(rule === "removed-assertions" ? removed : added, path).some(
    (each) => (each.code !== "" || each.comment !== "") && oneLine(each.line).startsWith(start),
  );
}

function deletion({ whole }: Sides, all: readonly FileChange[], lost: Weight): WeakenedCheck[] {
  const { path } = whole;
  const weights: Record<TestsFate, Weight | null> = {
    moved: null,
    "held-none": "note",
    "went-with-code": "note",
    rewritten: "note",
    dummy: "flag",
    lost,
  };
  if (!isTest(path)) return [];
  const fate = fateOfTests(whole, all);
  const [weight, tests] = [weights[fate], fate === "rewritten" ? 0 : countTests(whole.removed)];
  return weight ? [{ rule: "deleted-test", path, line: `deleted ${path}`, weight, tests }] : [];
}

function edits({ lines, whole }: Sides, all: readonly FileChange[], lost: Weight): WeakenedCheck[] {
  const isOwn = ({ rule }: Weakening): boolean => rule !== "removed-assertions";
  // The whole file shows what stands in a test's body, and what a stray quote would hide.
  const added =
    lines.added === "" ? [] : [...weakeningsOf(lines, all), ...weakeningsOf(whole, all)];
  const inTest = isTest(lines.path) && whole.removed !== "";
  // One that is commented out or swapped for a dummy was not tidied away.
  const ofAssertions = lines.added !== "" ? "flag" : productShrank(all) ? "note" : lost;
  const found = [
    ...added.filter(isOwn).map((each) => weighed(each, isNarrow(each.line) ? "note" : "flag")),
    ...(inTest ? newConditionalSkips(whole) : []).map((each) => weighed(each, "note")),
    ...(inTest ? lostAssertions(lines, all) : []).map((each) => weighed(each, ofAssertions)),
  ].filter((each) => isReal(each, whole));
  return found.filter((each) => found.find(({ rule }) => rule === each.rule) === each);
}

function weighed(weakening: Weakening, weight: Weight): WeakenedCheck {
  return { ...weakening, weight };
}

/** The ways in which a diff makes checks easier to pass, at most one for each file and rule. */
export function weakenedChecks(
  repository: Repository,
  changes: readonly Change[],
): WeakenedCheck[] {
  const code = changes
    .flatMap(separated)
    .filter(({ before, after }) => isCode((after ?? before)?.path ?? ""));
  const entries = code.flatMap(({ before, after }) => [before ?? [], after ?? []].flat());
  const texts = textsOf(repository, entries);
  const files = code.map((change) => sidesOf(change, texts));
  const all = files.map((file) => file.lines);
  const lost = all.every(({ path }) => isTest(path)) ? "clean-up" : "flag";
  return files.flatMap((file) => (file.whole.deleted ? deletion : edits)(file, all, lost));
}
