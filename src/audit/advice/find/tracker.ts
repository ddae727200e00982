import { groupBy } from "../../../lib/group-by.js";
import { type Meaning, meaningOf, similarity } from "../../../lib/meaning/meaning.js";
import { type Memo, NO_MEMO } from "../../memo.js";
import type { Subject } from "../item.js";
import { sayingsByChore } from "./chores.js";
import {
  type FindInput,
  filesOf,
  type History,
  projectsIn,
  type Said,
  type Saying,
} from "./history.js";
import { blend, meaningOfSaying, sayAlike, tally } from "./likeness.js";
import { forEachPhrase } from "./repeats.js";
import { plainWords } from "./terms.js";

/** What a message has that could show its subject: phrases, chores, a category and edited files. */
type SignsOf = (said: Said) => readonly string[];
type Scorer = (said: Said) => number;

const MEANING = { weight: 0.5, floor: 0.3 };
const TOP_SIGNS = 3;
/** Meaning is slow to work out, so it takes some sign first, unless the language hides the signs. */
const FAINT = 0.03;
/** The threshold lies no further below the last score that passes than this share of it. */
const MARGIN = 0.25;
const LEAST_SCORE = 0.1;
const MAX_ANCHORS = 40;

/** Reads only the phrases that the subject's own terms can make, as no others can count. */
function createSigns(own: readonly Said[], history: History): SignsOf {
  const wanted = new Set(own.flatMap(({ sayings }) => sayings.flatMap(({ terms }) => terms)));
  const choreOf = new Map(
    [...sayingsByChore(history)].flatMap(([name, { asking }]) =>
      asking.map((saying) => [saying, name]),
    ),
  );
  const read = (said: Said): string[] => {
    const { category, pastedError, pastedLines, moment } = said.message;
    const signs = new Set(pastedError === null ? [] : history.termsOf(pastedError));
    for (const saying of said.sayings) {
      const terms = saying.terms.filter((term) => wanted.has(term));
      forEachPhrase(terms, (phrase) => signs.add(saying.forbids ? `!${phrase}` : phrase));
      if (choreOf.has(saying)) signs.add(`chore:${choreOf.get(saying)}`);
    }
    if (moment) signs.add(`category:${category}:${pastedLines > 0}`);
    if (moment) for (const file of filesOf(said, history)) signs.add(`file:${file}`);
    return [...signs];
  };
  const inOwn = new Set(own.flatMap(read));
  const all = new Map(
    history.said.map((said) => [said, read(said).filter((sign) => inOwn.has(sign))]),
  );
  return (said) => all.get(said) ?? [];
}

function closest(said: Said, meaning: Meaning): Saying | undefined {
  const closeness = (saying: Saying): number => similarity(meaningOfSaying(saying), meaning);
  return said.sayings.toSorted((a, b) => closeness(b) - closeness(a))[0];
}

/** The clause of each message that speaks of the subject: the closest to what they all mean. */
function anchorsOf(own: readonly Said[], title: string): Saying[] {
  const sample = own.slice(0, MAX_ANCHORS);
  const each = sample.map(({ sayings }) => blend(sayings.map(meaningOfSaying)));
  const centre = blend([blend(each), meaningOf(plainWords(title))]);
  return sample.flatMap((said) => closest(said, centre) ?? []);
}

/**
 * Scores a message by what the subject's messages in other sessions have, and the rest of `known`
 * lacks. Were a session to vouch for itself, the days before a change would always look worse.
 */
function byOtherSessions(
  own: readonly Said[],
  known: readonly Said[],
  anchors: readonly Saying[],
  signsOf: SignsOf,
): Scorer {
  const count = (said: readonly Said[] = []): Map<string, number> => tally(said.flatMap(signsOf));
  const ownBy = groupBy(own, ({ conversation }) => conversation);
  const knownBy = groupBy(known, ({ conversation }) => conversation);
  const [inOwn, inKnown] = [count(own), count(known)];
  const meaningWithout = (conversation: string): Meaning =>
    blend(anchors.filter(({ said }) => said.conversation !== conversation).map(meaningOfSaying));
  const whole = meaningWithout("");

  const scorerFor = (conversation: string): Scorer => {
    const [ownHere, knownHere] = [count(ownBy.get(conversation)), count(knownBy.get(conversation))];
    const size = own.length - (ownBy.get(conversation)?.length ?? 0);
    const meaning = ownBy.has(conversation) ? meaningWithout(conversation) : whole;
    const weightOf = (sign: string): number => {
      const hits = (inOwn.get(sign) ?? 0) - (ownHere.get(sign) ?? 0);
      const all = (inKnown.get(sign) ?? 0) - (knownHere.get(sign) ?? 0);
      return (hits / (all + 1)) * Math.sqrt(hits / size);
    };
    return (said) => {
      const weights = signsOf(said)
        .map(weightOf)
        .sort((a, b) => b - a);
      const bySigns = weights
        .slice(0, TOP_SIGNS)
        .reduce((sum, weight, at) => sum + weight / 2 ** at, 0);
      if (bySigns < FAINT && !said.foreign) return bySigns;
      const closeness = said.sayings.map((saying) => similarity(meaningOfSaying(saying), meaning));
      return bySigns + MEANING.weight * (Math.max(MEANING.floor, ...closeness) - MEANING.floor);
    };
  };
  const scorers = new Map<string, Scorer>();
  return (said) => {
    const scorer = scorers.get(said.conversation) ?? scorerFor(said.conversation);
    scorers.set(said.conversation, scorer);
    return scorer(said);
  };
}

/** The score that best parts the subject's messages from the others (by F1), midway in its gap. */
function thresholdOf(scored: readonly { score: number; isOwn: boolean }[], size: number): number {
  const ranked = scored
    .filter(({ score }) => score > LEAST_SCORE)
    .sort((a, b) => b.score - a.score);
  let best = { f1: 0, threshold: Number.POSITIVE_INFINITY };
  let hits = 0;
  ranked.forEach(({ score, isOwn }, at) => {
    hits += Number(isOwn);
    const next = ranked[at + 1]?.score ?? LEAST_SCORE;
    const f1 = (2 * hits) / (at + 1 + size);
    if (next < score && f1 > best.f1)
      best = { f1, threshold: Math.max((score + next) / 2, (1 - MARGIN) * score) };
  });
  return best.threshold;
}

/** With no other session to go by, the test is whether a message says the same again. */
function restates({ sayings }: Said, anchors: readonly Saying[], history: History): boolean {
  return sayings.some((saying) => anchors.some((anchor) => sayAlike(anchor, saying, history)));
}

function track({ kind, title, messages }: Omit<Subject, "project">, history: History): Said[] {
  const ids = new Set(messages);
  const isOwn = ({ message }: Said): boolean =>
    ids.has(message.id) || message.aliases.some((id) => ids.has(id));
  // The test is made from the time that the subject covers, as later messages are not sorted yet.
  const known = history.said.slice(0, history.said.findLastIndex(isOwn) + 1);
  const own = known.filter(isOwn);
  const anchors = anchorsOf(own, title);
  if (new Set(own.map(({ conversation }) => conversation)).size < 2)
    return history.said.filter((said) => restates(said, anchors, history));

  const scoreOf = byOtherSessions(own, known, anchors, createSigns(own, history));
  const scored = history.said.map((said) => ({
    said,
    isOwn: isOwn(said),
    // A task in the same area is no sign of the theme.
    score: kind === "theme" && !said.message.moment ? 0 : scoreOf(said),
  }));
  const threshold = thresholdOf(scored.slice(0, known.length), own.length);
  return scored.filter(({ score }) => score >= threshold).map(({ said }) => said);
}

/**
 * Gives the ids of the messages in which a subject came up, the earliest first. Being one of the
 * subject's own messages counts for nothing, so that times before and after a change compare.
 */
export function createTracker(
  input: FindInput,
  memo: Memo = NO_MEMO,
): (subject: Subject) => string[] {
  return ({ project, kind, title, messages }) => {
    const own = projectsIn(input).find((each) => each.project === project);
    if (!own) return [];
    const subject = { kind, title, messages };
    return memo({
      name: `tracked ${kind} ${messages[0]}`,
      messages: own.messages,
      also: subject,
      make: () => track(subject, own.history()).map(({ message }) => message.id),
    });
  };
}
