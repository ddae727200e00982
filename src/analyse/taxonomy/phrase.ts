import { type Token, tokenise } from "./tokens.js";

/** What a token has to be: this very word, or any with this stem. */
interface Key {
  readonly exact: boolean;
  readonly name: string;
}

/** One way to fill a place in a phrase. A contraction takes more than one key. */
type Choice = readonly Key[];

interface Slot {
  readonly choices: readonly Choice[];
  /** How many other words may come before it. */
  readonly gap: number;
}

interface Phrase {
  readonly slots: readonly Slot[];
  readonly opens: boolean;
  readonly closes: boolean;
}

/** A run of tokens: `to` is the last of them. */
export interface Hit<T> {
  readonly owner: T;
  readonly from: number;
  readonly to: number;
}

const MAX_GAP = 5;
const EXACT = "=";
/** Words that can come before the true start of a clause. */
const FILLERS = new Set(
  "ok okay hm hmm hmmm um umm uh oh ah eh ehh so and also but well yeah yes no now then please just".split(
    " ",
  ),
);

function toChoice(text: string): Choice {
  const exact = text.startsWith(EXACT);
  return tokenise(text).map((token) => ({ exact, name: exact ? token.word : token.stem }));
}

/** Reads a phrase as the taxonomy writes it. `null` means that it can match nothing. */
function parsePhrase(source: string): Phrase | null {
  const text = source.trim();
  const parts = text
    .replace(/^\^|\$$/g, "")
    .replace(/\.{3}|…/g, " ... ")
    .split("|")
    .map((part) => part.trim())
    .join("|")
    .split(/\s+/)
    .filter((part) => part !== "");
  const slots = parts
    .map((part, index) => ({
      choices: part
        .split("|")
        .map(toChoice)
        .filter((choice) => choice.length > 0),
      gap: parts[index - 1] === "..." ? MAX_GAP : 0,
    }))
    .filter((slot) => slot.choices.length > 0);
  return slots.length > 0
    ? { slots, opens: text.startsWith("^"), closes: text.endsWith("$") }
    : null;
}

function fits(choice: Choice, tokens: readonly Token[], at: number, sentence: number): boolean {
  for (let index = 0; index < choice.length; index++) {
    const token = tokens[at + index];
    const key = choice[index];
    if (token?.sentence !== sentence || key === undefined) return false;
    if (key.name !== (key.exact ? token.word : token.stem)) return false;
  }
  return true;
}

function opensClause(tokens: readonly Token[], at: number): boolean {
  for (let index = at - 1; index >= at - MAX_GAP; index--) {
    const token = tokens[index];
    if (!token || token.clause !== tokens[at]?.clause) return true;
    if (!FILLERS.has(token.word)) return false;
  }
  return false;
}

function closesClause(tokens: readonly Token[], last: number): boolean {
  const next = tokens[last + 1];
  return !next || next.clause !== tokens[last]?.clause || ["?", "please"].includes(next.word);
}

/** The last token of the shortest match at `from`. All ways advance together, so nothing backtracks. */
function matchAt(phrase: Phrase, tokens: readonly Token[], from: number): number | undefined {
  if (phrase.opens && !opensClause(tokens, from)) return undefined;
  const sentence = tokens[from]?.sentence ?? 0;
  let reached = [from];
  for (const { choices, gap } of phrase.slots) {
    const next: number[] = [];
    for (const start of reached)
      for (let at = start; at <= start + (start === from ? 0 : gap); at++)
        for (const choice of choices)
          if (fits(choice, tokens, at, sentence) && !next.includes(at + choice.length))
            next.push(at + choice.length);
    if (next.length === 0) return undefined;
    reached = next;
  }
  const ends = phrase.closes ? reached.filter((end) => closesClause(tokens, end - 1)) : reached;
  return ends.length > 0 ? Math.min(...ends) - 1 : undefined;
}

/** A phrase, as it is listed under one of its first words. */
interface Candidate<T> {
  readonly phrase: Phrase;
  readonly owner: T;
  /** The words and stems of which one must come next, where the phrase allows no others. */
  readonly followers: ReadonlySet<string> | null;
}

function followersOf({ slots: [first, second] }: Phrase): Set<string> | null {
  if (!second || second.gap > 0 || first?.choices.some((choice) => choice.length > 1)) return null;
  return new Set(second.choices.map(([key]) => key?.name ?? ""));
}

/** Finds many phrases in one pass, by looking each token up among their first words. */
export function createFinder<T>(
  entries: readonly (readonly [phrase: string, owner: T])[],
): (tokens: readonly Token[]) => Hit<T>[] {
  const byStem = new Map<string, Candidate<T>[]>();
  const byWord = new Map<string, Candidate<T>[]>();
  for (const [source, owner] of entries) {
    const phrase = parsePhrase(source);
    if (!phrase) continue;
    const candidate = { phrase, owner, followers: followersOf(phrase) };
    for (const [key] of phrase.slots[0]?.choices ?? []) {
      if (!key) continue;
      const index = key.exact ? byWord : byStem;
      const listed = index.get(key.name) ?? [];
      if (listed.at(-1) !== candidate) listed.push(candidate);
      index.set(key.name, listed);
    }
  }
  return (tokens: readonly Token[]): Hit<T>[] => {
    const hits: Hit<T>[] = [];
    const tryAt = (from: number, candidates: readonly Candidate<T>[] | undefined): void => {
      if (!candidates) return;
      const { stem = "", word = "" } = tokens[from + 1] ?? {};
      for (const { phrase, owner, followers } of candidates) {
        if (followers && !followers.has(stem) && !followers.has(word)) continue;
        const to = matchAt(phrase, tokens, from);
        if (to !== undefined) hits.push({ owner, from, to });
      }
    };
    tokens.forEach(({ stem, word }, from) => {
      tryAt(from, byStem.get(stem));
      tryAt(from, byWord.get(word));
    });
    return hits;
  };
}
