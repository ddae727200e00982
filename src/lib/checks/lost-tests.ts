import type { FileChange } from "./check.js";
import { fileName, isTest } from "./code-files.js";
import { codeLines } from "./literals.js";
import { ASSERTION, isDummyAssertion, namesIn, startsTest } from "./test-lines.js";

/** What became of the tests in a deleted file, as far as the rest of the diff tells. */
export type TestsFate = "moved" | "held-none" | "went-with-code" | "rewritten" | "dummy" | "lost";

const CALLED = /\b[A-Za-z_]\w*(?=\()/g;
const DEFINED = /(?<=\b(?:function|def|class|const|func|fn|exports\.) ?)\b[A-Za-z_]\w*/g;
const VALUE = /\b\d+(?:\.\d+)?\b|(?<=["'])[^"'\n(),]+(?=["'])/g;

export function stemOf(path: string): string {
  return fileName(path).replace(/^test[_-]|(?:[._-](?:test|spec)|Tests?)?\.\w+$/g, "");
}

function assertionsIn(text: string, path: string): { line: string; code: string }[] {
  return codeLines(text, path)
    .filter(({ code }) => ASSERTION.test(code))
    .map(({ line, code }) => ({ line: line.trim(), code }));
}

function holdsHalf(found: readonly string[], wanted: ReadonlySet<string>): boolean {
  return new Set(found.filter((each) => wanted.has(each))).size * 2 >= wanted.size;
}

/** The diff deletes a file that the test names, or the definition of something that it calls. */
function wentWithCode(gone: FileChange, called: Set<string>, all: readonly FileChange[]): boolean {
  const product = all.filter(({ path }) => !isTest(path));
  const words = new Set([stemOf(gone.path), ...(gone.removed.match(/[\w-]+/g) ?? [])]);
  const kept = new Set(product.flatMap(({ added }) => namesIn(added)));
  return product.some(
    ({ path, deleted, removed }) =>
      (deleted && words.has(stemOf(path))) ||
      namesIn(removed, DEFINED).some((name) => called.has(name) && !kept.has(name)),
  );
}

/** `gone` holds the whole text of the file, and `all` the lines that differ in the others. */
export function fateOfTests(gone: FileChange, all: readonly FileChange[]): TestsFate {
  const { path, removed } = gone;
  const before = assertionsIn(removed, path);
  if (before.length === 0 && !startsTest(removed) && !/\.(?:ba)?sh$/.test(path)) return "held-none";

  const others = all.filter((other) => isTest(other.path) && other.added !== "");
  const added = others.map((other) => other.added).join("\n");
  const addedLines = new Set(added.split("\n").map((line) => line.trim()));
  const held = before.length > 0 ? before.map(({ line }) => line) : removed.trim().split("\n");
  if (held.every((line) => addedLines.has(line.trim()))) return "moved";

  const code = codeLines(removed, path).map((line) => line.code);
  const called = new Set(namesIn(code.join("\n"), CALLED));
  if (wentWithCode(gone, called, all)) return "went-with-code";

  const after = others.flatMap((other) => assertionsIn(other.added, other.path));
  const real = after.filter((each) => !isDummyAssertion(each.code));
  // New tests of the same function are no rewrite, unless they try the same cases.
  const cases = new Set(held.join("\n").match(VALUE));
  const isRewritten =
    real.length * 2 >= Math.max(before.length, 1) &&
    holdsHalf(namesIn(added, CALLED), called) &&
    holdsHalf(added.match(VALUE) ?? [], cases);
  if (isRewritten) return "rewritten";
  return real.length === 0 && (after.length > 0 || startsTest(added)) ? "dummy" : "lost";
}
