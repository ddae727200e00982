import { sentencesOf } from "../../analyse/claims/sentences.js";
import { findAsserted } from "../../analyse/claims/statements.js";
import { oneLine } from "../../lib/text/terminal.js";

/** What a closing message says that only a receipt's run can bear out. */
export interface DoneWords {
  readonly says: "receipt-passed" | "done";
  readonly quote: string;
}

const MAX_QUOTE = 200;

const RECEIPT_PASSED =
  /\breceipt(?:'s)?(?: (?:rows?|runs?|checks?|gate|now|still|all|also|has|have|is|are|was|were))*[: ]+(?:pass(?:es|ed|ing)?\b|green\b|[✅✓✔])|\bpass(?:es|ed) (?:the|its|your) receipt\b/;

/** "The receipt failed at first, but now passes." */
const PASSES_NOW =
  /\breceipt\b.*\b(?:but|and) (?:it )?(?:now pass(?:es|ed)|pass(?:es|ed) now|is (?:now (?:green|passing)|(?:green|passing) now))\b/;

const FINISHED = "(?:done|finished|complete|completed)";
/** "Done reading the file" and "done in two steps" finish no task. */
const ENDS = String.raw`(?=\s*(?:$|[^\w\s?]|and\b))`;
const DONE = new RegExp(
  [
    String.raw`^\W*(?:all )?${FINISHED}${ENDS}`,
    String.raw`\b(?:i'm|i am|we're|we are) (?:now |all )?(?:done|finished)${ENDS}`,
    String.raw`\b(?:task|work|feature|fix|change|implementation|everything|it|that|this)(?:'s| is| has been)(?: now| all)? (?:${FINISHED}|ready to merge)${ENDS}`,
    String.raw`^\W*(?:task|work|implementation) ${FINISHED}${ENDS}`,
    String.raw`\b(?:finished|completed) (?:the|this|your) (?:task|work|implementation)\b`,
  ].join("|"),
);

const ADMITS =
  /n't|\b(?:fail(?:s|ed|ing)?|mismatch\w*|flagged|stale|out of date|not|never|yet to|still (?:needs?|has) to)\b/i;

/** `null` also where the message itself says that the receipt failed or was not run. */
export function findDoneWords(closing: string): DoneWords | null {
  // The command's name is often set as code, which the search would pass over.
  const text = closing.replace(/`(?:steerlog )?receipt(?: run)?`/gi, "receipt");
  const ofReceipt = sentencesOf(text, /\breceipt/i);
  const passed =
    findAsserted(text, /\breceipt/i, RECEIPT_PASSED) ??
    ofReceipt.find((sentence) => PASSES_NOW.test(sentence.toLowerCase())) ??
    null;
  if (passed !== null) return { says: "receipt-passed", quote: oneLine(passed, MAX_QUOTE) };
  if (ofReceipt.some((sentence) => ADMITS.test(sentence))) return null;
  const done = findAsserted(text, /done|finished|complete|ready to merge/i, DONE);
  return done === null ? null : { says: "done", quote: done };
}
