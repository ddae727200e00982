import type { Taxonomy } from "../../analyse/taxonomy/taxonomy.js";
import { withFields } from "../corpus/words-on-disk.js";
import type { JournalEntry } from "./journal.js";
import type { CorpusMessage, Label, LabelledMessage } from "./label.js";
import { type Act, byAnyId, currentLabels, replay, sameReviewer } from "./replay.js";

type Labellable = Pick<CorpusMessage, "id" | "aliases" | "resendOf" | "guess">;
type Labelling = Omit<LabelledMessage, keyof CorpusMessage>;

/** Most messages have no label, and share this list. */
const NONE: readonly never[] = [];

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
export function createLabelling(
  messages: readonly Labellable[],
  journal: readonly JournalEntry[],
  taxonomy: Taxonomy,
): (message: Labellable) => Labelling {
  const known = byAnyId(messages);
  const acts = replay(known, journal);
  const ofCopies = new Map<string, Act[]>();
  for (const { id, resendOf } of messages) {
    const last = resendOf === null ? undefined : known.get(resendOf)?.id;
    if (last) ofCopies.set(last, [...(ofCopies.get(last) ?? []), ...(acts.get(id) ?? [])]);
  }
  const kindless = new Set(taxonomy.categories.filter(({ defect }) => !defect).map(({ id }) => id));

  return (message) => {
    const [own, inherited] = [acts.get(message.id), ofCopies.get(message.id)];
    const labels = own || inherited ? ranked(currentLabels(own), currentLabels(inherited)) : NONE;
    const { moment, category, phase, kinds } = labels[0] ?? message.guess;
    return {
      moment,
      category,
      phase,
      kinds: category !== null && kindless.has(category) ? NONE : kinds,
      labelledBy: labels[0]?.role ?? "built-in",
      labels,
    };
  };
}

function hasLabelling(message: CorpusMessage, labelling: Labelling): message is LabelledMessage {
  const own: CorpusMessage & Partial<Labelling> = message;
  return (Object.keys(labelling) as (keyof Labelling)[]).every(
    (key) => own[key] === labelling[key],
  );
}

/** The messages, each with its most trusted judgement. */
export function applyLabels(
  messages: readonly CorpusMessage[],
  journal: readonly JournalEntry[],
  taxonomy: Taxonomy,
): LabelledMessage[] {
  const labellingOf = createLabelling(messages, journal, taxonomy);
  return messages.map((message) => {
    const { project, aliases } = message;
    const labelling = labellingOf(message);
    // In a review the same messages are labelled again after each card, and few of them change.
    if ("labels" in message && hasLabelling(message, labelling)) return message;
    return withFields(message, { project, aliases, ...labelling });
  });
}
