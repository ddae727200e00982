import { UsageError, UserError } from "../lib/errors.js";
import { commitOf, type Entry } from "../lib/git/repository.js";
import { editsSince, readApproval } from "../live/receipt/approval.js";
import { filesToLock } from "../live/receipt/locks.js";
import { replay } from "../live/receipt/replay.js";
import { openSubject, type Subject } from "../live/receipt/subject.js";
import { preview } from "../show/receipt/preview.js";
import { replayPage } from "../show/receipt/replay-page.js";
import { finish, render } from "./page-output.js";
import { onProgress, type ReceiptOptions } from "./receipt-options.js";
import { withPerson } from "./receipt-prompts.js";

/** Asks the person first, unless the receipt is approved as it stands. Returns its locked files. */
async function confirmReplay(subject: Subject): Promise<readonly Entry[]> {
  const approval = readApproval(subject);
  if (approval && editsSince(approval, subject.receipt).length === 0) return approval.locked;
  const locked = filesToLock(subject);
  const shown = preview(subject.path, subject.receipt, locked);
  const what = `${subject.path} is not approved as it now reads, so a replay`;
  if (await withPerson(what, (ask) => ask(shown, "Run these commands as you, for this replay?")))
    return locked;
  throw new UserError("Nothing was run.");
}

export async function runReplay(
  options: ReceiptOptions & { readonly done: string; readonly fix: string },
): Promise<void> {
  const subject = openSubject(options.file);
  const { repository } = subject;
  const [done, fix] = [commitOf(repository, options.done), commitOf(repository, options.fix)];
  if (done.hash === fix.hash) throw new UsageError("--done and --fix name the same commit.");
  const base = options.base === undefined ? null : commitOf(repository, options.base);
  const locked = await confirmReplay(subject);
  const result = await replay(subject, { done, fix, base, locked, onProgress });
  finish(render(replayPage(result), result, options), result.verdict === "caught");
}
