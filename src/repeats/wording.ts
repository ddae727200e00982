import { oneLine } from "../text/terminal.js";
import type { Cluster } from "./clusters.js";
import type { Saying } from "./keys.js";
import type { Example } from "./repeat.js";
import type { Term } from "./terms.js";

const TITLE = 100;
const EXAMPLE = 160;
const EXAMPLES = 3;
const ORDER_BONUS = 0.15;
const LEANING_COST = 0.1;
// Words that lean on the conversation make a poor title, and a worse rule.
const LEANING = /\b(?:it|this|that|these|those|them|there|again|above|\d+)\b(?!\.\d)/i;

/** How a request is best put. */
export interface Wording {
  readonly title: string;
  readonly subject: string;
  /** Its sayings, the most typical first. */
  readonly ranked: readonly Saying[];
}

export function asSentence({ clause }: Saying): string {
  const line = oneLine(clause.text, TITLE).replace(
    /(?:[\s,]{1,3}(?:please|pls))?[\s.,;:!]{0,5}$/i,
    "",
  );
  const text = clause.mood === "order" ? line.replace(/(?: please)?\?$/, "") : line;
  return text.replace(/^\p{Ll}(?=[\p{L}'’]*(?: |$))/u, (letter) => letter.toUpperCase());
}

export function wordingOf({ key, sayings }: Cluster): Wording {
  const counts = new Map<Term, number>();
  for (const { clause } of sayings)
    for (const term of clause.terms) counts.set(term, (counts.get(term) ?? 0) + 1);
  const isFact = key.terms.some(({ name }) => name === "host");

  // The cosine with the mean of the other sayings, up to a constant.
  const typicality = ({ clause }: Saying): number => {
    const shared = clause.terms.reduce((sum, term) => sum + (counts.get(term) ?? 1) - 1, 0);
    const fits = clause.mood === (isFact ? "statement" : "order");
    const hasKey = key.terms.every((term) => clause.terms.includes(term));
    return (
      shared / (sayings.length - 1) / Math.sqrt(clause.terms.length) +
      Number(hasKey) +
      (fits ? ORDER_BONUS : 0) -
      (LEANING.test(clause.text) ? LEANING_COST : 0)
    );
  };
  const ranked = sayings
    .map((saying) => ({ saying, score: typicality(saying) }))
    .sort((a, b) => b.score - a.score)
    .map(({ saying }) => saying);
  const order = ranked.find(({ clause }) => clause.mood === "order" && !isFact);
  const best = order ?? ranked[0];
  return {
    title: best ? asSentence(best) : "",
    subject: key.terms.map(({ word }) => word).join(" "),
    ranked,
  };
}

/** Typical sayings from different sessions, in different words where there are such, the earliest first. */
export function examplesOf(ranked: readonly Saying[]): Example[] {
  const chosen = new Map<string, Example>();
  for (const { clause, message, conversation } of ranked) {
    const text = oneLine(clause.sentence, EXAMPLE);
    if (chosen.has(conversation) || [...chosen.values()].some((example) => example.text === text))
      continue;
    chosen.set(conversation, { message: message.id, at: message.at, text });
    if (chosen.size === EXAMPLES) break;
  }
  return [...chosen.values()].sort((a, b) => a.at - b.at);
}
