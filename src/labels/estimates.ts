import type { Interval } from "../stats/interval.js";
import { moverShare, moverSum } from "../stats/mover.js";
import type { Taxonomy } from "../taxonomy/taxonomy.js";
import { basisOf } from "./basis.js";
import { earlierDraw, manySkipped, notYetReviewed, runsLeftOut, unusedLabels } from "./caveats.js";
import { drawsOf, STRATA, type Stratum, stratumOf } from "./draw.js";
import { countedGroup, countIn, type Group, sampledGroups } from "./extrapolate.js";
import type { JournalEntry } from "./journal.js";
import type { LabelledMessage, Role } from "./label.js";
import type { MomentEstimates, SampleSummary, StratumSummary } from "./moment-estimates.js";
import { nextStepFor } from "./next-step.js";
import { breakDown, figureOf, isMoment } from "./parts.js";
import { byAnyId, replay } from "./replay.js";
import { bestReview, type Review, reviewOf } from "./sample.js";

export type * from "./moment-estimates.js";

export interface EstimateInput {
  /** All counted messages, whatever the filter. */
  readonly messages: readonly LabelledMessage[];
  readonly inScope: (message: LabelledMessage) => boolean;
  readonly journal: readonly JournalEntry[];
  readonly taxonomy: Taxonomy;
}

const ROLES = ["person", "model"] as const;

function momentsIn(groups: readonly Group[]): Interval {
  return moverSum(groups.map((group) => countIn(group, isMoment)));
}

function keywordFigures(
  groups: readonly Group[],
  extrapolated: boolean,
): Pick<MomentEstimates, "missRate" | "strata"> {
  const of = (name: Stratum): Group[] => groups.filter(({ stratum }) => stratum === name);
  const summary = (name: Stratum): StratumSummary => {
    const sample = of(name).flatMap((group) => group.sample);
    return {
      messages: of(name).reduce((sum, { size }) => sum + size, 0),
      sampled: sample.length,
      sampledMoments: sample.filter(([, label]) => label.moment).length,
      moments: Math.round(momentsIn(of(name)).estimate),
    };
  };
  const all = momentsIn(groups);
  const missed = moverShare(momentsIn(of("unmatched")), momentsIn(of("matched")), all);
  return {
    missRate: all.estimate === 0 ? null : figureOf(missed, extrapolated, 4),
    strata: { matched: summary("matched"), unmatched: summary("unmatched") },
  };
}

function summarise(review: Review, groups: readonly Group[]): SampleSummary {
  const used = groups.flatMap(({ sample, check }) => [
    ...sample.map(([, label]) => label.role),
    ...check.map(([, label]) => label.role),
  ]);
  const roles = ROLES.filter((role) => used.includes(role));
  const corrections = groups.flatMap(({ size, check }) =>
    check.map(([a, b]) => ((Number(b.moment) - Number(a.moment)) * size) / check.length),
  );
  const sum = (values: readonly number[]): number => values.reduce((a, b) => a + b, 0);
  return {
    draw: review.draw.draw,
    seed: review.draw.seed,
    person: used.filter((role) => role === "person").length,
    model: used.filter((role) => role === "model").length,
    skipped: sum(review.strata.flatMap((stratum) => roles.map((role) => stratum[role].skipped))),
    manySkipped: roles.some((role) => manySkipped(review, role).length > 0),
    correction: corrections.length > 0 ? Math.round(sum(corrections)) || 0 : null,
  };
}

/** How many moments there are among the messages in scope, of what sort, and how sure that is. */
export function estimateMoments(input: EstimateInput): MomentEstimates {
  const { journal, taxonomy } = input;
  const messages = input.messages.filter(input.inScope);
  const known = byAnyId(messages);
  const acts = replay(known, journal);
  const reviews = drawsOf(journal)
    .map((draw) => reviewOf(draw, known, acts))
    .filter(({ strata }) => strata.some(({ members }) => members.length > 0));
  const [current] = reviews;

  // With nothing left to extrapolate to, or to correct, the best labels are simply counted.
  const best = bestReview(reviews, messages.length);
  const candidates = best ? sampledGroups(best) : [];
  const review = candidates.some(({ settled, size }) => settled < size) ? best : null;
  const sampled = review ? candidates : [];
  const framed = new Set(review?.strata.flatMap(({ members }) => members));
  const others = messages.filter((message) => !framed.has(message));
  const counted = STRATA.map((name) =>
    countedGroup(
      name,
      others.filter((message) => stratumOf(message) === name),
    ),
  );

  const by = (role: Role, among: readonly LabelledMessage[] = messages): number =>
    among.filter(({ labelledBy }) => labelledBy === role).length;
  const labelled = { person: by("person"), model: by("model"), builtIn: by("built-in") };
  const notReviewed = by("built-in", others);
  const sample = review && summarise(review, sampled);
  const basis = basisOf(messages, sampled);
  const shown = review ?? current;
  const roles = ROLES.filter(
    (role) => labelled.person + (role === "model" ? labelled.model : 0) < messages.length,
  );
  const caveats = [
    ...roles.flatMap((role) => (current && shown === current ? unusedLabels(current, role) : [])),
    ...ROLES.flatMap((role) => (review && sample?.[role] ? manySkipped(review, role) : [])),
    ...(current && shown !== current ? [earlierDraw(current.draw.draw)] : []),
    ...(notReviewed > 0 && basis.basis !== "unreviewed" ? [notYetReviewed(notReviewed)] : []),
    ...runsLeftOut(journal, known),
  ];

  const extrapolated = review !== null;
  const tally = {
    groups: [...sampled, ...counted],
    moments: messages.filter(isMoment),
    extrapolated,
  };
  const estimates = {
    ...breakDown(tally, taxonomy),
    ...basis,
    ...keywordFigures(review ? sampled : counted, extrapolated),
    labelled,
    notReviewed,
    sample,
    caveats,
  };
  return {
    ...estimates,
    nextStep: nextStepFor(estimates, messages.length < input.messages.length),
  };
}
