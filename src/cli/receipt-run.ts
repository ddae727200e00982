import { UserError } from "../lib/errors.js";
import { commitOf } from "../lib/git/repository.js";
import { requireApproval } from "../live/receipt/approval.js";
import type { Result } from "../live/receipt/result.js";
import { readScan } from "../live/receipt/sarif/scan.js";
import { headOf, openSubject } from "../live/receipt/subject.js";
import { requireFree } from "../live/task/hold.js";
import { recordRun, runRows } from "../live/task/rows.js";
import { requireTrusted } from "../live/task/state.js";
import { type ApprovedTask, reread, taskUnder, tipOf } from "../live/task/task.js";
import { resultPage } from "../show/receipt/result-page.js";
import { finish, render } from "./page-output.js";
import { note, onProgress, type ReceiptOptions } from "./receipt-options.js";
import { tickLiveRows } from "./receipt-ticks.js";

/** The result is worth showing even if it cannot be kept. */
function keepInHistory(task: ApprovedTask, result: Result): void {
  try {
    requireFree(reread(task));
    recordRun(task, result);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    note(`steerlog: This run is not in the task's history. ${error.message}`);
  }
}

export async function runRun(
  revision: string | undefined,
  options: ReceiptOptions & { readonly sarif?: readonly string[]; readonly tick?: boolean },
): Promise<void> {
  const subject = openSubject(options.file);
  const approval = requireApproval(subject);
  const task = taskUnder(subject, approval);
  requireTrusted(task);
  if (options.tick) requireFree(task);
  const named = revision ?? tipOf(task);
  const commit = named === null ? headOf(subject) : commitOf(subject.repository, named);
  const scan = options.sarif ? readScan(options.sarif) : null;
  if (options.tick) await tickLiveRows(subject, approval, commit);
  const result = await runRows(task, { commit, scan, onProgress });
  keepInHistory(task, result);
  // Git takes a first paragraph for the title, so a trailer needs an empty line before it.
  const output =
    options.format === "trailer"
      ? `\n${result.trailer}\n`
      : render(resultPage(result), result, options);
  finish(output, result.verdict === "passed");
}
