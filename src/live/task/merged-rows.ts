import { UserError } from "../../lib/errors.js";
import { commitOf } from "../../lib/git/repository.js";
import { rowNames } from "../receipt/not-checked.js";
import { runnableRows } from "../receipt/receipt.js";
import { withCopies } from "../receipt/runner/copies.js";
import { judgedOutcome } from "../receipt/runner/outcomes.js";
import type { ApprovedTask } from "./task.js";

/**
 * Where a merge or a later commit changed the task's files, its work may be gone. So the rows that
 * show the work must match there too. The others could fail by someone else's change.
 */
export async function requireWorkIn(
  { repository, approval }: ApprovedTask,
  into: string,
  onProgress: (step: string) => void,
): Promise<void> {
  const { receipt, locked, passedOnBase } = approval;
  const rows = runnableRows(receipt).filter(
    ({ kind, number }) => kind !== "unchanged" && !passedOnBase.includes(number),
  );
  const { attempts } = await withCopies(
    { repository, setup: receipt.setup, locked, onProgress },
    (run) => run({ commit: commitOf(repository, into), rows }),
  );
  const failed = rows.flatMap((row, at) => {
    const outcome = attempts[at] && judgedOutcome(row, attempts[at]);
    return outcome?.status === "matched" ? [] : { number: row.number, why: outcome?.why };
  });
  if (failed.length > 0)
    throw new UserError(
      `Not done: ${into} has changed the task's files. ${rowNames(failed)} no longer matched there. ${failed[0]?.why} If later work replaced it on purpose, name a branch at the merge with --into.`,
    );
}
