import { writeFileSync } from "node:fs";
import type { Tree } from "../../lib/checks/harness/tree.js";
import type { Passing, Unheeded } from "./planted.js";
import { fileInCopy, type PreparedCommit } from "./runner/copies.js";
import { judgedOutcome } from "./runner/outcomes.js";

/**
 * A test can stop failing because it was rewritten, in more ways than a scan can know. So where the
 * work changed a file that failed on the base, the command runs again with that file as it was.
 */
export async function bentFiles(
  passing: readonly Passing[],
  prepared: PreparedCommit,
  { before, after }: { readonly before: Tree; readonly after: Tree },
): Promise<Unheeded[]> {
  const bent = new Map<string, Unheeded>();
  for (const { name, row, onBase } of passing) {
    const changed = onBase.failing.filter(
      (path) => after.paths.has(path) && after.text(path) !== before.text(path),
    );
    if (changed.every((path) => bent.has(path))) continue;
    const attempt = await prepared.attempt(row, {
      name: `${name} with the base's tests`,
      before: (copy) => {
        for (const path of changed) {
          const file = fileInCopy(copy, path);
          if (file !== null) writeFileSync(file, before.text(path));
        }
      },
    });
    if (judgedOutcome(row, attempt).status === "matched") continue;
    for (const path of changed) bent.set(path, { path, name });
  }
  return [...bent.values()];
}
