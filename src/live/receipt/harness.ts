import { isCode } from "../../lib/checks/code-files.js";
import { harnessChanges } from "../../lib/checks/harness/changes.js";
import { Reach, type Root } from "../../lib/checks/harness/reach.js";
import type { HarnessChange } from "../../lib/checks/harness/tree.js";
import { type Baselines, baselineFor } from "./approval.js";
import { mustSucceed } from "./baseline.js";
import { numbered, type Receipt } from "./receipt.js";
import type { GitTree } from "./trees.js";

function rootsOf(receipt: Receipt, baselines: Baselines): Root[] {
  const rows = numbered(receipt).flatMap((row): Root[] => {
    if (row.kind === "live")
      return row.screenshot ? [{ run: row.screenshot.run, isCheck: false, isBare: true }] : [];
    const isCheck = !!baselineFor(row, baselines.rows)?.tests;
    const demandsOutput = row.kind !== "check" || row.output !== null || row.contains.length > 0;
    return [{ run: row.run, isCheck, isBare: mustSucceed(row) && !demandsOutput }];
  });
  const checks = (receipt.checks ?? []).map(({ run }) => ({ run, isCheck: true, isBare: true }));
  return [...checks, ...rows];
}

/** How the work changed the way in which the receipt's commands check it. `before` holds the locks. */
export function changedHarness(
  receipt: Receipt,
  baselines: Baselines,
  before: GitTree,
  after: GitTree,
): HarnessChange[] {
  const roots = rootsOf(receipt, baselines);
  const checksAnything =
    roots.some(({ isCheck }) => isCheck) || new Reach(before, roots).checksAnything();
  if (!checksAnything) return [];
  // What the setup runs can replace any runner.
  const setup = receipt.setup ? [{ run: receipt.setup.run, isCheck: true, isBare: true }] : [];
  const changed = [...new Set([...before.paths, ...after.paths])]
    .filter((path) => before.entries.get(path)?.blob !== after.entries.get(path)?.blob)
    .sort();
  for (const tree of [before, after]) tree.preload(changed.filter(isCode));
  return harnessChanges(new Reach(before, [...roots, ...setup]), before, after, changed);
}
