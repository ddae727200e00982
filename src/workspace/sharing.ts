import type { Analysis } from "../analyse/analysis.js";

type Writable<Value> = { -readonly [Key in keyof Value]: Value[Key] };

const NONE: readonly never[] = Object.freeze([]);

/**
 * Parsing gives each message its own copy of every empty list and stock phrase, and those are a
 * sixth of a large corpus. The function that this returns swaps them for shared ones, in place.
 */
export function createSharer(): (parsed: Analysis) => void {
  const phrases = new Map<string, string>();
  function shared(phrase: string): string {
    if (!phrases.has(phrase)) phrases.set(phrase, phrase);
    return phrases.get(phrase) ?? phrase;
  }
  const orNone = <Item>(list: readonly Item[]): readonly Item[] => (list.length > 0 ? list : NONE);

  return ({ id, messages, evidence }) => {
    for (const message of messages as Writable<(typeof messages)[number]>[]) {
      const guess: Writable<typeof message.guess> = message.guess;
      const work: Writable<typeof message.after> = message.after;
      if (message.session === id) message.session = id;
      message.matches = orNone(message.matches);
      guess.kinds = orNone(guess.kinds);
      guess.reasons = orNone(guess.reasons.map(shared));
      work.paths = orNone(work.paths);
    }
    for (const claim of evidence.claims as Writable<(typeof evidence.claims)[number]>[]) {
      if (claim.session === id) claim.session = id;
      claim.reason = shared(claim.reason);
    }
  };
}
