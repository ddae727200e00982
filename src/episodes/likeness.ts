import type { LabelledMessage } from "../labels/label.js";
import type { Place } from "./conversations.js";
import { groupBy } from "./group-by.js";
import { createStemmer, type Stemmer, wordsOf } from "./words.js";

// Any two defects can share these, so they never show that two reports are about the same one.
const DEFECT_WORDS = `add again bin branch break broke broken bug build change check ci code commit crash
  debug dev e2e err error exception exit expect fail failure false file fix flakey flaky found github
  happen home image info integration investigate issue job line lint linter local log main merge
  message missing node_modules npm null pass pr problem push report result run show src start test true
  undefined unit update user warn warning weird work wrong`;
const READ_LENGTH = 500;
const NAME = /[A-Z]{5,}|[a-z]{2}[A-Z][a-z]{2}|[A-Za-z]{2}_[A-Za-z]{2}/;
const RARE_IN = 3;
const RARE_SHARE = 0.02;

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
}

function textOf({ ownWords, pastedError, text }: LabelledMessage): string {
  const own = ownWords.slice(0, READ_LENGTH);
  return text === ownWords ? own : `${own}\n${pastedError ?? ""}\n${text.slice(0, READ_LENGTH)}`;
}

/** TF-IDF over the reports of one project. */
function weigh(reports: readonly Place[], stemOf: Stemmer): Report[] {
  const counts = new Map<string, number>();
  const read = reports.map((report) => {
    const text = textOf(report.message);
    const stems = new Set<string>();
    for (const word of wordsOf(text)) stems.add(stemOf(word) ?? "");
    stems.delete("");
    for (const stem of stems) counts.set(stem, (counts.get(stem) ?? 0) + 1);
    const names = NAME.test(text) ? text.match(/\w+/g)?.filter((word) => NAME.test(word)) : [];
    return {
      report,
      stems: [...stems],
      names: new Set(names?.map((name) => stemOf(name.toLowerCase()))),
    };
  });

  const countOf = (stem: string): number => counts.get(stem) ?? 1;
  const idf = (stem: string): number => Math.log(1 + reports.length / countOf(stem));
  const rareUpTo = Math.max(RARE_IN, RARE_SHARE * reports.length);
  return read.map(({ report, stems, names }) => {
    const length = Math.sqrt(stems.reduce((sum, stem) => sum + idf(stem) ** 2, 0));
    const weights = new Map(stems.map((stem) => [stem, idf(stem) / length]));
    const rare = stems.filter((stem) => countOf(stem) <= rareUpTo);
    return { ...report, terms: { weights, rare, names: rare.filter((stem) => names.has(stem)) } };
  });
}

/** The reports of each project, with their terms, in the order given. */
export function reportsByProject(places: readonly Place[]): Report[][] {
  const stemOf = createStemmer(DEFECT_WORDS);
  const projects = groupBy(places, ({ message }) => message.project);
  return [...projects.values()].map((reports) => weigh(reports, stemOf));
}

export function likeness(a: Terms, b: Terms): Likeness {
  let cosine = 0;
  for (const [stem, weight] of a.weights) cosine += weight * (b.weights.get(stem) ?? 0);
  if (cosine === 0) return { cosine, rare: 0, names: 0 };
  return {
    cosine,
    rare: a.rare.filter((stem) => b.weights.has(stem)).length,
    names: a.names.filter((stem) => b.names.includes(stem)).length,
  };
}
