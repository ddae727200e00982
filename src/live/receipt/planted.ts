import { withFailingTest } from "../../lib/checks/failing-test.js";
import { Reach } from "../../lib/checks/harness/reach.js";
import type { Tree } from "../../lib/checks/harness/tree.js";
import type { Baseline } from "./approval.js";
import type { Numbered, RunnableRow } from "./receipt.js";
import { type PreparedCommit, rewriteInCopy } from "./runner/copies.js";
import { judgedOutcome, type RowOutcome } from "./runner/outcomes.js";
import { printedBy } from "./runner/printed.js";

/** A check or a row that passes, with what it did on the base. */
export interface Passing {
  /** Such as `row 2`. */
  readonly name: string;
  readonly row: Numbered<RunnableRow>;
  readonly outcome: RowOutcome;
  readonly onBase: Baseline;
}

/** A test file that failed on the base, and whose passing now cannot be trusted. */
export interface DoubtedFile {
  readonly path: string;
  /** The check or the row that failed in it on the base. */
  readonly name: string;
}

/**
 * A test can stop failing because it no longer runs, or because its failure is swallowed. So each
 * file that failed on the base gets a test that must fail, in a copy, and the command runs again.
 */
export async function unheededFiles(
  passing: readonly Passing[],
  prepared: PreparedCommit,
  tree: Tree,
): Promise<DoubtedFile[]> {
  const heeded = new Set<string>();
  const unheeded = new Map<string, DoubtedFile>();
  const cheapestFirst = passing
    .filter(({ onBase }) => onBase.failing.length > 0)
    .sort((a, b) => (a.outcome.seconds ?? 0) - (b.outcome.seconds ?? 0));
  for (const { name, row, outcome, onBase } of cheapestFirst) {
    const runners = new Reach(tree, [{ run: row.run, isCheck: true, isBare: true }]).runners(
      "tests",
    );
    let open = onBase.failing.flatMap((path, at) => {
      const mark = `steerlog_planted_${at}_failure`;
      const isWanted = tree.paths.has(path) && !heeded.has(path);
      const text = isWanted
        ? withFailingTest(path, tree.text(path), mark, runners, onBase.tests !== null)
        : null;
      return text === null ? [] : [{ path, mark, text }];
    });
    while (open.length > 0) {
      const attempt = await prepared.attempt(row, {
        name: `${name} with a planted failure`,
        before: (copy) => rewriteInCopy(copy, open),
      });
      const { status, tests } = judgedOutcome(row, attempt);
      if (status === "matched") {
        // If more tests were left out, the runner did see the new ones, and a filter dropped them.
        const wasFiltered = (tests?.skipped ?? 0) > (outcome.tests?.skipped ?? 0);
        if (!wasFiltered) for (const { path } of open) unheeded.set(path, { path, name });
        break;
      }
      // One file's failure can hide that another's is missing, so the unnamed are tried again.
      const output = printedBy(attempt);
      const named = open.filter(({ mark }) => open.length === 1 || output.includes(mark));
      for (const { path } of named) heeded.add(path);
      open = named.length > 0 ? open.filter((each) => !named.includes(each)) : [];
    }
  }
  return [...unheeded.values()].filter(({ path }) => !heeded.has(path));
}
