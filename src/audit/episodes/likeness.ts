import { groupBy } from "../../lib/group-by.js";
import { once } from "../../lib/once.js";
import type { LabelledMessage } from "../labels/label.js";
import type { Place } from "./conversations.js";
import { createStemmer, type Stemmer, wordsOf } from "./words.js";

// Any two defects can share these, so they never show that two reports are about the same one.
const DEFECT_WORDS = `add again bin branch break broke broken bug build change check ci code commit crash
  debug dev e2e err error exception exit expect fail failure false file fix flakey flaky found github
  happen home image info integration investigate issue job line lint linter local log main merge
  message missing node_modules npm null pass pr problem push report result run show src start test true
  undefined unit update user warn warning weird work wrong`;
const READ_LENGTH = 500;
const NAME = /[A-Z]{5,}|[a-z]{2}[A-Z][a-z]{2}|[A-Za-z]{2}_[A-Za-z]{2}/;
const RARE_WORD: Rarity = { count: 4, share: 0.03 };
const RARE_NAME: Rarity = { count: 8, share: 0.05 };

/** A term is rare in up to this many of a project's conversations with a report, or this share of them. */
interface Rarity {
  readonly count: number;
  readonly share: number;
}

interface Use {
  reports: number;
  readonly conversations: Set<Place["conversation"]>;
}

/** The terms of a report, each weighted by how few of its project's reports have it. */
export interface Terms {
  /** A unit vector. */
  readonly weights: ReadonlyMap<string, number>;
  readonly rare: readonly string[];
  /** Rare terms written as a name: `parseCart`, `MAX_ITEMS`, `EACCES`. */
  readonly names: readonly string[];
}

export interface Report extends Place {
  readonly terms: Terms;
}

export interface Likeness {
  /** The cosine of the two reports' terms, from 0 to 1. */
  readonly cosine: number;
  /** How many rare terms, and how many rare names, both have. */
  readonly rare: number;
  readonly names: number;
  /** The second report has most of the first one's rare terms. */
  readonly covered: boolean;
}

function textOf({ ownWords, pastedError, text }: LabelledMessage): string {
  const own = ownWords.slice(0, READ_LENGTH);
  return text === ownWords ? own : `${own}\n${pastedError ?? ""}\n${text.slice(0, READ_LENGTH)}`;
}

function stemsOf(words: readonly string[], stemOf: Stemmer): string[] {
  return [...new Set(words.map(stemOf))].filter((stem) => stem !== null);
}

function namesOf(text: string): string[] {
  const words = text.match(/\w+/g) ?? [];
  return words.filter((word) => NAME.test(word)).map((name) => name.toLowerCase());
}

/** TF-IDF over the reports of one project. */
function weigh(places: readonly Place[], stemOf: Stemmer): Report[] {
  const uses = new Map<string, Use>();
  const read = places.map((place) => {
    const stems = stemsOf(wordsOf(textOf(place.message)), stemOf);
    for (const stem of stems) {
      const use = uses.get(stem) ?? { reports: 0, conversations: new Set() };
      use.reports++;
      use.conversations.add(place.conversation);
      uses.set(stem, use);
    }
    return { place, stems };
  });

  const conversations = new Set(places.map(({ conversation }) => conversation)).size;
  const idf = (stem: string): number =>
    Math.log(1 + places.length / (uses.get(stem)?.reports ?? 1));
  // By conversation, so that a defect's own terms stay rare however often it is reported.
  const isRare = (stem: string, { count, share }: Rarity): boolean =>
    (uses.get(stem)?.conversations.size ?? 1) <= Math.max(count, share * conversations);
  return read.map(({ place, stems }) => {
    const idfs = stems.map(idf);
    const length = Math.hypot(...idfs);
    const weights = new Map(stems.map((stem, index) => [stem, (idfs[index] ?? 0) / length]));
    const names = stemsOf(namesOf(textOf(place.message)), stemOf).filter((stem) =>
      isRare(stem, RARE_NAME),
    );
    const rare = stems.filter((stem) => isRare(stem, RARE_WORD) || names.includes(stem));
    return { terms: { weights, rare, names }, ...place };
  });
}

/** Projects share most of their words, so they share what it remembers. */
export const reportStemmer = once((): Stemmer => createStemmer(DEFECT_WORDS));

/** The reports of each project, with their terms, in the order given. */
export function reportsByProject(places: readonly Place[], stemOf: Stemmer): Report[][] {
  const projects = groupBy(places, ({ message }) => message.project);
  return [...projects.values()].map((reports) => weigh(reports, stemOf));
}

export function likeness(a: Terms, b: Terms): Likeness {
  let cosine = 0;
  for (const [stem, weight] of a.weights) cosine += weight * (b.weights.get(stem) ?? 0);
  const rare = a.rare.filter((stem) => b.weights.has(stem)).length;
  const names = a.names.filter((stem) => b.names.includes(stem)).length;
  return { cosine, rare, names, covered: rare > a.rare.length / 2 };
}
