import { UserError } from "../lib/errors.js";
import { approve, propose } from "../live/receipt/approve.js";
import { openSubject } from "../live/receipt/subject.js";
import { termsFor } from "../live/task/proposal.js";
import { basePage } from "../show/receipt/base-page.js";
import { previewProposal } from "../show/receipt/preview.js";
import { previewTerms } from "../show/task/terms.js";
import { finish, render } from "./page-output.js";
import { onProgress, type ReceiptOptions } from "./receipt-options.js";
import { withPerson } from "./receipt-prompts.js";

export async function runApprove(options: ReceiptOptions): Promise<void> {
  const proposal = propose(openSubject(options.file), options.base);
  const terms = termsFor(proposal);
  const shown = `${previewProposal(proposal)}\n\n${previewTerms(terms)}`;
  const question = "Approve this receipt, and run its commands as you, first on the base commit?";
  if (!(await withPerson("Approval", (ask) => ask(shown, question))))
    throw new UserError("Not approved. Nothing was run.");
  const check = await approve(proposal, terms.build, onProgress);
  finish(render(basePage(proposal, check), check, options), check.refusals.length === 0);
}
