import type { Tree } from "../../lib/checks/harness/tree.js";
import type { DoubtedFile, Passing } from "./planted.js";
import { type PreparedCommit, rewriteInCopy } from "./runner/copies.js";
import { judgedOutcome } from "./runner/outcomes.js";

/**
 * A test can stop failing because it was rewritten, in more ways than a scan can know. So where the
 * work changed a file that failed on the base, the command runs again with that file as it was.
 */
export async function bentFiles(
  passing: readonly Passing[],
  prepared: PreparedCommit,
  { before, after }: { readonly before: Tree; readonly after: Tree },
): Promise<DoubtedFile[]> {
  const bent = new Map<string, DoubtedFile>();
  for (const { name, row, onBase } of passing) {
    const changed = onBase.failing.filter(
      (path) => after.paths.has(path) && after.text(path) !== before.text(path),
    );
    if (changed.every((path) => bent.has(path))) continue;
    const asTheyWere = changed.map((path) => ({ path, text: before.text(path) }));
    const attempt = await prepared.attempt(row, {
      name: `${name} with the base's tests`,
      before: (copy) => rewriteInCopy(copy, asTheyWere),
    });
    if (judgedOutcome(row, attempt).status === "matched") continue;
    for (const path of changed) bent.set(path, { path, name });
  }
  return [...bent.values()];
}
