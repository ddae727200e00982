import type { Guess } from "../../analyse/labeller/guess.js";
import { defectCategories, type Taxonomy } from "../../analyse/taxonomy/taxonomy.js";
import { withFields } from "../corpus/words-on-disk.js";
import type { CorpusMessage } from "../labels/label.js";
import { isBareFollowUp, repeats } from "./cues.js";

const KIND = "still-broken";

/** Why this answer to the fix for `report` says that the fix failed, if it does. */
function denial(report: CorpusMessage, answer: CorpusMessage): string | null {
  const { finished, edits } = report.after;
  if (report.session !== answer.session || !finished || edits === 0) return null;
  if (repeats(report, answer)) return "repeats a report after its fix";
  // After a question, "nope" or an image may be no more than the answer.
  const asked = /[?？]/.test(report.after.closing.slice(-200));
  return !asked && isBareFollowUp(answer) ? "bare reply to a fix" : null;
}

/**
 * Straight after a fix, "nope", an image or the same report again means that it is still broken. Such
 * words say nothing by themselves, so this corrects the built-in guess, and every count then agrees.
 * Takes messages session by session, in order.
 */
export function withFollowUps(
  messages: readonly CorpusMessage[],
  taxonomy: Taxonomy,
): readonly CorpusMessage[] {
  if (!taxonomy.kinds.some(({ id }) => id === KIND)) return messages;
  const defects = defectCategories(taxonomy);
  let report: CorpusMessage | null = null;

  return messages.map((message) => {
    if (message.resendOf !== null) return message;
    const reason = report && denial(report, message);
    let corrected = message;
    if (report && reason) {
      const { category, phase } = report.guess;
      const judgement = { moment: true, category, phase, kinds: [KIND], reasons: [reason] };
      // The labeller's confidence was in another judgement.
      const { confidence: _, ...kept } = message.guess;
      const guess: Guess = { ...kept, ...judgement };
      corrected = withFields(message, {
        project: message.project,
        aliases: message.aliases,
        guess,
      });
    }
    report = defects.has(corrected.guess.category ?? "") ? corrected : null;
    return corrected;
  });
}
