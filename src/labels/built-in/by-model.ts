import type { Taxonomy } from "../../taxonomy/taxonomy.js";
import type { Guess } from "../label.js";
import { choose, dot, momentSignals, sigmoid } from "./decide.js";
import { withHistory } from "./defect-history.js";
import type { Described } from "./features.js";
import { isForeign } from "./language.js";
import { type Classifier, createScorer, type Model } from "./model.js";
import { USED_TO_WORK } from "./person-cues.js";
import { reasonsFor } from "./reasons.js";

export interface Prediction {
  readonly guess: Guess;
  /** The category that it would have as a moment. */
  readonly likelyCategory: string;
}

function classOf({ classes, offsets }: Classifier, scores: readonly number[], from = 0): string {
  return classes[choose(scores, offsets, from)] ?? "";
}

/** Labels the messages of one log with a model that was trained for this taxonomy. */
export function createPredictor(
  model: Model,
  taxonomy: Taxonomy,
): (log: readonly Described[]) => Prediction[] {
  const scoreTopic = createScorer(model.topic);
  const scorePhase = createScorer(model.phase);
  const scoreKind = createScorer(model.kind);
  const defects = new Set(taxonomy.categories.filter(({ defect }) => defect).map(({ id }) => id));

  return (log) => {
    const scored = log.map((described) => ({ described, topic: scoreTopic(described.features) }));
    const signals = momentSignals(scored.map(({ topic }) => topic.scores));
    const reports: boolean[] = [];

    const kindsOf = (described: Described): string[] => {
      const kind = classOf(model.kind, scoreKind(withHistory(log, described, reports)).scores);
      // Regressions are too rare in the reference to learn.
      return described.features.cue.includes(USED_TO_WORK) ? [kind, "regression"] : [kind];
    };

    return scored.map(({ described, topic }, index): Prediction => {
      const probability = sigmoid(dot(model.calibration, signals[index] ?? []));
      const moment = probability >= model.threshold;
      const category = classOf(model.topic, topic.scores, 1);
      const report = moment && defects.has(category);
      const kinds = report ? kindsOf(described) : [];
      reports.push(report);
      // A defect is in finished work, even where it is reported mid-turn.
      const phase = report ? "after" : classOf(model.phase, scorePhase(described.features).scores);
      const guess: Guess = {
        moment,
        category: moment ? category : null,
        phase: moment ? phase : null,
        kinds,
        probability: Math.round(probability * 1000) / 1000,
        likelyPhase: phase,
        reasons: reasonsFor(moment, topic, described.tokens, taxonomy.families),
        foreign: isForeign(described.message.ownWords),
      };
      return { guess, likelyCategory: category };
    });
  };
}
