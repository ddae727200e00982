import { commitOf } from "../lib/git/repository.js";
import { requireApproval } from "../live/receipt/approval.js";
import { runReceipt } from "../live/receipt/run.js";
import { readAlerts } from "../live/receipt/sarif.js";
import { headOf, openSubject } from "../live/receipt/subject.js";
import { resultPage } from "../show/receipt/result-page.js";
import { finish, render } from "./page-output.js";
import { onProgress, type ReceiptOptions } from "./receipt-options.js";
import { tickLiveRows } from "./receipt-ticks.js";

export async function runRun(
  revision: string | undefined,
  options: ReceiptOptions & { readonly sarif?: readonly string[]; readonly tick?: boolean },
): Promise<void> {
  const subject = openSubject(options.file);
  const approval = requireApproval(subject);
  const commit = revision === undefined ? headOf(subject) : commitOf(subject.repository, revision);
  const alerts = options.sarif?.flatMap(readAlerts) ?? null;
  if (options.tick) await tickLiveRows(subject, approval, commit);
  const result = await runReceipt(subject, approval, { commit, alerts, onProgress });
  // Git takes a first paragraph for the title, so a trailer needs an empty line before it.
  const output =
    options.format === "trailer"
      ? `\n${result.trailer}\n`
      : render(resultPage(result), result, options);
  finish(output, result.verdict === "passed");
}
