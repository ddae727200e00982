import { createMatcher } from "../taxonomy/match.js";
import { defectCategories, type Family, type Taxonomy } from "../taxonomy/taxonomy.js";
import { choose, confidenceSignals, createLogScorer, dot, sigmoid } from "./decide.js";
import { type Described, withHistory } from "./features.js";
import type { Guess } from "./guess.js";
import { type Classifier, createScorer, type Model } from "./model.js";
import { USED_TO_WORK } from "./person-cues.js";
import { createExplainer, familyReason } from "./reasons.js";

export interface Prediction {
  readonly guess: Guess;
  /** The category that it would have as a moment. */
  readonly likelyCategory: string;
}

function classOf({ classes, offsets }: Classifier, scores: readonly number[]): string {
  return classes[choose(scores, offsets)] ?? "";
}

const rounded = (chance: number): number => Math.round(chance * 1000) / 1000;

/** Finds which of these families matches a message. Of several, that of the first category wins. */
function createFamilyFinder(
  taxonomy: Taxonomy,
  families: readonly Family[],
): (described: Described) => Family | undefined {
  if (families.length === 0) return () => undefined;
  const ordered = taxonomy.categories.flatMap(({ id }) =>
    families.filter(({ category }) => category === id),
  );
  const match = createMatcher({ ...taxonomy, families: ordered });
  return ({ message }) => {
    const [first] = match(message);
    return ordered.find(({ id }) => id === first?.family);
  };
}

/** Labels the messages of one log. A match of the user's `added` keywords outranks the model. */
export function createPredictor(
  model: Model,
  taxonomy: Taxonomy,
  added: readonly Family[] = [],
): (log: readonly Described[]) => Prediction[] {
  const score = createLogScorer(model);
  const phases = createScorer(model.phase);
  const kinds = createScorer(model.kind);
  const explain = createExplainer(model.topic, taxonomy.families);
  const addedFamilyOf = createFamilyFinder(taxonomy, added);
  const defects = defectCategories(taxonomy);

  return (log) => {
    const reports: boolean[] = [];

    const kindsOf = (described: Described): string[] => {
      // A plain "still broken" holds even where the first report was missed, or is in another log.
      const kind = described.features.family.includes("still-broken")
        ? "still-broken"
        : classOf(model.kind, kinds(withHistory(log, described, reports)));
      // Regressions are too rare in the reference to learn.
      return described.features.cue.includes(USED_TO_WORK) ? [kind, "regression"] : [kind];
    };

    return score(log).map((scored): Prediction => {
      const { features, topics, categories, momentSignals, foreign } = scored;
      const family = addedFamilyOf(scored);
      const probability = sigmoid(dot(model.calibration, momentSignals));
      const moment = family !== undefined || probability >= model.threshold;
      const category = family?.category ?? classOf(model.category, categories);
      const signals = confidenceSignals(
        scored,
        probability,
        model.category.classes.indexOf(category),
      );
      const report = moment && defects.has(category);
      // A defect is in finished work, even where it is reported mid-turn.
      const phase = report ? "after" : classOf(model.phase, phases(features));
      const guess: Guess = {
        moment,
        category: moment ? category : null,
        phase: moment ? phase : null,
        kinds: report ? kindsOf(scored) : [],
        probability: rounded(family ? Math.max(probability, model.threshold) : probability),
        ...(moment && { confidence: rounded(sigmoid(dot(model.confidence, signals))) }),
        likelyPhase: phase,
        reasons: family ? [familyReason(family)] : explain(features, topics, moment),
        foreign,
      };
      reports.push(report);
      return { guess, likelyCategory: category };
    });
  };
}
