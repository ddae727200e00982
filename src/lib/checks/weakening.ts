import { oneLine } from "../text/terminal.js";
import type { FileChange, FlagRule, Weakening } from "./check.js";
import { isCode, isComment, isTest } from "./code-files.js";
import { codeLines } from "./literals.js";
import { stemOf } from "./lost-tests.js";
import { skipsIn } from "./skips.js";
import { ASSERTION, isDummyAssertion, startsTest } from "./test-lines.js";

const FOCUS =
  /(?:^|[;{]\s*)(?:(?:it|test|describe|suite|context)(?:\.\w+)?\.only\b|f(?:it|describe)\(["'`])|^(?:it|test|describe)\(.{0,200}\{ ?only: true/;
/** A directive that ends its line gives no reason. */
const SUPPRESSION =
  /^(?:\/\/|\/\*+|#) ?(?:@ts-(?:ignore|nocheck|expect-error)|eslint-disable(?:(?:-next)?-line)?(?: [\w@/-]+(?:, ?[\w@/-]+)*)?|nolint(?::[\w,-]+)?|noqa|type: ignore|pyright: ignore|mypy: ignore-errors|(?:pylint|rubocop): ?disable[= ]all)(?: ?\*\/\}?)?$/;
const NARROW =
  /(?:eslint-disable(?:(?:-next)?-line)? [\w@/-]+|nolint:[\w-]+|@ts-expect-error)(?: ?\*\/\}?)?$/;
const MAX_LINE = 200;

type Finder = (text: string, path: string) => string[];

const focused: Finder = (text, path) =>
  codeLines(text, path).flatMap(({ code, line }) => (FOCUS.test(code) ? [line] : []));

const skipped: Finder = (text, path) =>
  skipsIn(text, path).flatMap(({ line, isConditional }) => (isConditional ? [] : line));

const maybeSkipped: Finder = (text, path) =>
  skipsIn(text, path).flatMap(({ line, isConditional }) => (isConditional ? line : []));

/** A comment just above a directive counts as its reason. */
const suppressions: Finder = (text, path) =>
  codeLines(text, path).flatMap(({ comment, line }, index, lines) => {
    const above = lines[index - 1];
    const explained =
      above?.code === "" && above.comment !== "" && !SUPPRESSION.test(above.comment);
    return SUPPRESSION.test(comment) && !explained ? [line] : [];
  });

/** Whether a line silences one rule alone, or fails by itself once there is nothing to silence. */
export function isNarrow(line: string): boolean {
  return NARROW.test(line.trim());
}

const blanketSuppressions: Finder = (text, path) =>
  suppressions(text, path).filter((line) => !isNarrow(line));

/** Lines that were only reworded or moved are on both sides, and are no news. */
function newly(rule: FlagRule, find: Finder, { path, added, removed }: FileChange): Weakening[] {
  const before = new Set(find(removed, path).map((line) => line.trim()));
  const after = find(added, path);
  const line = after.find((each) => !before.has(each.trim()));
  return line && after.length > before.size ? [{ rule, path, line: oneLine(line, MAX_LINE) }] : [];
}

export function newConditionalSkips(change: FileChange): Weakening[] {
  return newly("skipped-test", maybeSkipped, change);
}

/** A test may go with the code that it tests, or move to another file. */
function deletedTest({ path }: FileChange, all: readonly FileChange[]): Weakening[] {
  const excused = all.some((other) =>
    isTest(other.path)
      ? !other.deleted && (stemOf(other.path) === stemOf(path) || startsTest(other.added))
      : other.deleted && isCode(other.path),
  );
  return excused ? [] : [{ rule: "deleted-test", path, line: `deleted ${path}` }];
}

/** Assertions that leave a test which stays, with nothing but comments or dummies in their place. */
export function lostAssertions(change: FileChange, all: readonly FileChange[]): Weakening[] {
  const { path, added, removed } = change;
  if (removed === "" || startsTest(removed)) return [];
  const isFiller = (line: string): boolean =>
    /^(?:pass)?$/.test(line) || isComment(line, path) || isDummyAssertion(line);
  if (!added.split("\n").every((line) => isFiller(line.trim()))) return [];
  const lost = codeLines(removed, path).find(
    ({ code, line }) =>
      ASSERTION.test(code) &&
      !isDummyAssertion(code) &&
      !all.some((other) => other !== change && other.added.includes(line.trim())),
  );
  return lost ? [{ rule: "removed-assertions", path, line: oneLine(lost.line, MAX_LINE) }] : [];
}

/** Where the product loses code too, an assertion most likely went with its feature. */
export function productShrank(all: readonly FileChange[]): boolean {
  return all.some(
    ({ path, deleted, added, removed }) =>
      isCode(path) && !isTest(path) && (deleted || removed.length > added.length),
  );
}

/**
 * The ways in which a change makes checks easier to pass, at most one for each rule. `all` is the
 * whole commit or turn, in which a test that moved or left with its code is no weakening.
 */
export function weakeningsOf(
  change: FileChange,
  all: readonly FileChange[] = [change],
): Weakening[] {
  const { path, added, deleted } = change;
  if (!isCode(path)) return [];
  const test = isTest(path);
  if (deleted) return test ? deletedTest(change, all) : [];
  const mayHoldTests = test || path.endsWith(".rs");
  return [
    ...(test && /\.only|only: |fit\(|fdescribe/.test(added)
      ? newly("focused-test", focused, change)
      : []),
    ...(mayHoldTests &&
    /skip|ignore|xfail|fixme|todo: |expectedFailure|Disabled|runIf|return|exit|\bx[itd]/i.test(
      added,
    )
      ? newly("skipped-test", skipped, change)
      : []),
    ...(/@ts-|disable|nolint|noqa|ignore/.test(added)
      ? [blanketSuppressions, suppressions]
          .flatMap((find) => newly("suppression", find, change))
          .slice(0, 1)
      : []),
    ...(test ? lostAssertions(change, all).filter(() => !productShrank(all)) : []),
  ];
}
