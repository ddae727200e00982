import type { Described } from "./features.js";
import { type Classifiers, createScorer } from "./model.js";

/** The share of messages that are moments, as assumed before any is seen. */
const USUAL_SHARE = 0.4;
/** How many messages to each side count as neighbours. */
const NEAR = 1;
const SAME_SUBJECT = 3;
const FAR = 10;
const NEIGHBOUR_PULL = 2.5;

export function softmax(scores: readonly number[]): number[] {
  const top = Math.max(...scores);
  const powers = scores.map((score) => Math.exp(score - top));
  const total = powers.reduce((sum, power) => sum + power, 0);
  return powers.map((power) => power / total);
}

export function dot(a: readonly number[], b: readonly number[]): number {
  return a.reduce((sum, value, index) => sum + value * (b[index] ?? 0), 0);
}

export function sigmoid(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}

/** The place of the highest score, once each has its offset. */
export function choose(scores: readonly number[], offsets: readonly number[]): number {
  const shifted = scores.map((score, index) => score + (offsets[index] ?? 0));
  return shifted.indexOf(Math.max(...shifted));
}

/** The log-odds of all other classes together against the first, which is no moment. */
function momentOdds([none = 0, ...others]: readonly number[]): number {
  return Math.log(others.reduce((sum, score) => sum + Math.exp(score - none), 0));
}

/** The mean of the values within `reach` of this one, less itself, drawn toward 0 where they are few. */
function around(values: readonly number[], index: number, reach: number): number {
  const [from, to] = [Math.max(0, index - reach), Math.min(values.length, index + reach + 1)];
  let sum = -(values[index] ?? 0);
  for (let at = from; at < to; at++) sum += values[at] ?? 0;
  return sum / (to - from + 1);
}

/** What the classifiers say of a message among its neighbours, before calibration. */
export interface Scored extends Described {
  /** Its own scores for no moment and for each category. */
  readonly topics: readonly number[];
  /** What the chance of a moment rests on. */
  readonly momentSignals: readonly number[];
  /** Its scores for each category, were it a moment. */
  readonly categories: readonly number[];
}

/** Scores the messages of one log. Each is drawn toward its neighbours, as corrections come in runs. */
export function createLogScorer(classifiers: Classifiers): (log: readonly Described[]) => Scored[] {
  const score = createScorer(classifiers.topic, classifiers.moment, classifiers.category);
  const momentAt = classifiers.topic.classes.length;
  const categoryAt = momentAt + classifiers.moment.classes.length;
  const anyLanguage = createScorer(classifiers.anyLanguage);

  return (log) => {
    const all = log.map(({ features }) => score(features));
    const scores = all.map((each) => each.slice(0, momentAt));
    const chances = scores.map(softmax);
    const leanings = chances.map(([none = 0]) => 1 - none - USUAL_SHARE);
    const byCategory = classifiers.category.classes.map((_, k) =>
      chances.map((each) => each[k + 1] ?? 0),
    );
    return log.map(({ message, features, foreign }, index): Scored => {
      const topics = scores[index] ?? [];
      const own = all[index] ?? [];
      // The two classifiers err in different places, so their mean errs less.
      const odds = (momentOdds(topics) + momentOdds(own.slice(momentAt, categoryAt))) / 2;
      const asMoment = own.slice(categoryAt);
      return {
        message,
        features,
        foreign,
        topics,
        momentSignals: [
          1,
          odds,
          around(leanings, index, NEAR),
          around(leanings, index, FAR),
          foreign ? momentOdds(anyLanguage(features)) - odds : 0,
        ],
        categories: byCategory.map(
          (row, k) =>
            ((topics[k + 1] ?? 0) + (asMoment[k] ?? 0)) / 2 +
            NEIGHBOUR_PULL * (around(row, index, SAME_SUBJECT) + around(row, index, FAR)),
        ),
      };
    });
  };
}

/** What the chance that a message is a moment of the `chosen` category rests on. */
export function confidenceSignals(
  { categories }: Scored,
  probability: number,
  chosen: number,
): number[] {
  const both = probability * (softmax(categories)[chosen] ?? 0);
  return [1, Math.log(both / (1 - both + Number.EPSILON))];
}
