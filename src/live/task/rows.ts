import { isDeepStrictEqual } from "node:util";
import { UserError } from "../../lib/errors.js";
import { textAt } from "../../lib/git/diff.js";
import { type Commit, short } from "../../lib/git/repository.js";
import { keep } from "../../workspace/store/tasks.js";
import { parseReceipt } from "../receipt/file/read.js";
import type { ReceiptFlag } from "../receipt/flags.js";
import type { Receipt } from "../receipt/receipt.js";
import { type Result, trailerOf, verdictOf } from "../receipt/result.js";
import { type RunOptions, runReceipt } from "../receipt/run.js";
import { type ApprovedTask, branchOf, record, subjectOf } from "./task.js";

/** What a receipt's text means, or `null` if it is no receipt. */
export function meaningOf(text: string | null): Receipt | null {
  try {
    return text === null ? null : parseReceipt(text, "");
  } catch (error) {
    if (error instanceof UserError) return null;
    throw error;
  }
}

/** The approved copy decides whatever the file says, but a merge would hand the edit to the person. */
function withReceiptFlag(task: ApprovedTask, commit: Commit, result: Result): Result {
  const { repository, file, approvals } = task;
  if (branchOf(task) === null || !result.changed.includes(file)) return result;
  const committed = meaningOf(textAt(repository, commit, file));
  if (approvals.some(({ receipt }) => isDeepStrictEqual(receipt, committed))) return result;
  const message = "The receipt was changed to something that nobody approved";
  const flag: ReceiptFlag = { rule: "locked-file", path: file, message, line: null, remedy: null };
  const counts = { ...result.counts, flagged: result.counts.flagged + 1 };
  const trailer = trailerOf(counts, short(commit));
  return { ...result, flags: [flag, ...result.flags], counts, verdict: verdictOf(counts), trailer };
}

export function recordRun(task: ApprovedTask, result: Result): void {
  const { commit, verdict, counts, seconds } = result;
  const { checkedOff, notChecked } = counts;
  const couldNotRun = counts.couldNotRun + (counts.checksCouldNotRun ?? 0);
  record(task, {
    ...{ type: "run", commit: commit.hash, verdict, seconds },
    counts: { couldNotRun, checkedOff, notChecked },
    result: keep(result),
  });
}

/** Runs the approved checks and rows on a commit of the task. */
export async function runRows(task: ApprovedTask, options: RunOptions): Promise<Result> {
  const result = await runReceipt(subjectOf(task), task.approval, options);
  return withReceiptFlag(task, options.commit, result);
}
