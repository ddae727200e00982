import { coveredHours } from "../messages/spans.js";
import { bounded, exactly, type Interval } from "../stats/interval.js";
import { moverSum } from "../stats/mover.js";
import { stratumTotal } from "../stats/stratum-total.js";
import type { Stratum } from "./draw.js";
import type { Judgement, Label, LabelledMessage } from "./label.js";
import { labelsNeeded, type Review, suffices } from "./sample.js";

/** Picks out the judgements that a figure counts. It never takes one that is no moment. */
export type Test = (judgement: Judgement) => boolean;

/** Messages that are estimated together. */
export interface Group {
  readonly stratum: Stratum;
  readonly size: number;
  /** The messages whose label is taken as it stands, and the moments among them. */
  readonly settled: number;
  readonly settledMoments: readonly LabelledMessage[];
  /** The random sample to extrapolate from. It is empty where all are settled. */
  readonly sample: readonly (readonly [LabelledMessage, Label])[];
  /** The model's and the person's label of a random part of that sample. */
  readonly check: readonly (readonly [model: Label, person: Label])[];
}

/** Messages that are counted by their best labels. */
export function countedGroup(stratum: Stratum, members: readonly LabelledMessage[]): Group {
  const settledMoments = members.filter(({ moment }) => moment);
  const size = members.length;
  return { stratum, size, settled: size, settledMoments, sample: [], check: [] };
}

/** A person's sample decides, and corrects a model's where that one is larger. */
export function sampledGroups(review: Review): Group[] {
  const byPerson = suffices(review, "person");
  return review.strata.map((stratum) => {
    const { name, members, person, model } = stratum;
    const pairs = [...person.labels].flatMap(([message, label]) => {
      const modelLabel = model.labels.get(message);
      return modelLabel ? [[modelLabel, label] as const] : [];
    });
    const corrects =
      byPerson && model.labels.size > person.labels.size && pairs.length >= labelsNeeded(stratum);
    // Under a person's sample, a model's labels are what is in doubt.
    const settled = members.filter(({ labelledBy }) =>
      byPerson ? labelledBy === "person" : labelledBy !== "built-in",
    );
    return {
      ...countedGroup(name, settled),
      size: members.length,
      sample: [...(byPerson && !corrects ? person : model).labels],
      check: corrects ? pairs : [],
    };
  });
}

function count<T>(items: readonly T[], test: (item: T) => boolean): number {
  return items.reduce((sum, item) => sum + Number(test(item)), 0);
}

/**
 * Labels outside the sample only bound the estimate. Setting them aside and extrapolating to the
 * rest would bias it, since people browse for moments among the messages that they were not dealt.
 */
export function countIn(group: Group, test: Test): Interval {
  const { size, settled, settledMoments, sample, check } = group;
  const least = count(settledMoments, test);
  if (settled === size) return exactly(least);
  const found = count(sample, ([, label]) => test(label));
  const counts = { population: size, sampled: sample.length, found };
  const added = count(check, ([model, person]) => test(person) && !test(model));
  const removed = count(check, ([model, person]) => test(model) && !test(person));
  // A person's change to a model's label, made while browsing, counts for that message alone.
  const changed = count(sample, ([message]) => test(message)) - found;
  const total =
    check.length > 0
      ? stratumTotal({ ...counts, check: { sampled: check.length, added, removed } })
      : moverSum([stratumTotal(counts), exactly(changed)]);
  return bounded(total, least, least + size - settled);
}

/**
 * The counts of parts that split the moments between them. Bounding each alone can leave them
 * summing past the total, so what was extrapolated is scaled to fit.
 */
export function splitIn(group: Group, tests: readonly Test[]): Interval[] {
  const parts = tests.map((test) => ({
    ...countIn(group, test),
    least: count(group.settledMoments, test),
  }));
  const room = countIn(group, ({ moment }) => moment).estimate - group.settledMoments.length;
  const taken = parts.reduce((sum, { estimate, least }) => sum + estimate - least, 0);
  return parts.map(({ estimate, low, high, least }) => {
    const fitted = least + ((estimate - least) * room) / (taken || 1);
    return { estimate: fitted, low: Math.min(low, fitted), high: Math.max(high, fitted) };
  });
}

function summedHours(messages: readonly LabelledMessage[]): number {
  return messages.reduce((sum, { after }) => sum + coveredHours(after.spans), 0);
}

/** The hours after `moments` such moments, at the mean of those in the sample. Overlaps count twice. */
export function hoursIn(group: Group, test: Test, moments: number): number {
  const sampled = group.sample.map(([message]) => message).filter(test);
  const allSettled = group.settled === group.size;
  const typical = allSettled || sampled.length === 0 ? group.settledMoments.filter(test) : sampled;
  return (moments * summedHours(typical)) / (typical.length || 1);
}

/** The part of these messages' hours that is left when sessions run side by side count once. */
export function unsharedPart(messages: readonly LabelledMessage[]): number {
  const summed = summedHours(messages);
  return summed === 0 ? 1 : coveredHours(messages.flatMap(({ after }) => after.spans)) / summed;
}
