import type { Taxonomy } from "../../analyse/taxonomy/taxonomy.js";
import { withFields } from "../corpus/agent-words.js";
import type { JournalEntry } from "./journal.js";
import type { CorpusMessage, Label, LabelledMessage } from "./label.js";
import { type Act, byAnyId, currentLabels, replay, sameReviewer } from "./replay.js";

/** A reviewer's label of the message itself comes before their label of an earlier copy. */
function ranked(own: readonly Label[], inherited: readonly Label[]): Label[] {
  const labels = [...own, ...inherited.filter((a) => !own.some((b) => sameReviewer(a, b)))];
  return labels.sort((a, b) => Number(b.role === "person") - Number(a.role === "person"));
}

/**
 * Gives each message its most trusted judgement: a person's, then a model's, then the built-in
 * one, and among equals the latest. Pass the resent copies too: only the last copy is counted, so
 * it takes over their labels. A category that the taxonomy no longer has stays as it was given.
 */
export function applyLabels(
  messages: readonly CorpusMessage[],
  journal: readonly JournalEntry[],
  taxonomy: Taxonomy,
): LabelledMessage[] {
  const known = byAnyId(messages);
  const acts = replay(known, journal);
  const ofCopies = new Map<string, Act[]>();
  for (const { id, resendOf } of messages) {
    const last = resendOf === null ? undefined : known.get(resendOf)?.id;
    if (last) ofCopies.set(last, [...(ofCopies.get(last) ?? []), ...(acts.get(id) ?? [])]);
  }
  const kindless = new Set(taxonomy.categories.filter(({ defect }) => !defect).map(({ id }) => id));

  return messages.map((message) => {
    const own = currentLabels(acts.get(message.id));
    const labels = ranked(own, currentLabels(ofCopies.get(message.id)));
    const { moment, category, phase, kinds } = labels[0] ?? message.guess;
    return withFields(message, {
      project: message.project,
      aliases: message.aliases,
      moment,
      category,
      phase,
      kinds: category !== null && kindless.has(category) ? [] : kinds,
      labelledBy: labels[0]?.role ?? "built-in",
      labels,
    });
  });
}
