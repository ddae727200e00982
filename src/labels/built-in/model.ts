import { readFileSync } from "node:fs";
import { bundled } from "../../bundled.js";
import { type Features, GROUPS, type Group, strength } from "./features.js";

export const WEIGHTS_FILE = "taxonomies/weights.json";

/** The topic of a message that is no moment. */
export const NONE = "none";

/** Weights are stored as whole numbers of this unit. */
export const WEIGHT_UNIT = 0.01;

/** A multinomial logistic regression. Each list of numbers has one for each class. */
export interface Classifier {
  readonly classes: readonly string[];
  readonly bias: readonly number[];
  /** Added to the scores when choosing, so that each class is chosen about as often as it occurs. */
  readonly offsets: readonly number[];
  readonly weights: Partial<Record<Group, Readonly<Record<string, readonly number[]>>>>;
}

export interface Model {
  /** `NONE`, then the categories. */
  readonly topic: Classifier;
  readonly phase: Classifier;
  readonly kind: Classifier;
  /** The coefficients of `momentSignals`, which give the log-odds of a moment. */
  readonly calibration: readonly number[];
  /** The probability from which a message is a moment. */
  readonly threshold: number;
}

export function loadModel(): Model {
  return JSON.parse(readFileSync(bundled(WEIGHTS_FILE), "utf8"));
}

/** A feature that a classifier knows. It adds `weights` times `value` to the scores. */
export interface Evidence {
  readonly group: Group;
  readonly name: string;
  readonly value: number;
  readonly weights: readonly number[];
}

export interface Scored {
  readonly scores: readonly number[];
  readonly evidence: readonly Evidence[];
}

export function createScorer(classifier: Classifier): (features: Features) => Scored {
  const tables = GROUPS.map((group) => ({
    group,
    table: new Map(Object.entries(classifier.weights[group] ?? {})),
  })).filter(({ table }) => table.size > 0);

  return (features) => {
    const scores = [...classifier.bias];
    const evidence: Evidence[] = [];
    for (const { group, table } of tables) {
      const value = strength(features, group) * WEIGHT_UNIT;
      for (const name of features[group]) {
        const weights = table.get(name);
        if (!weights) continue;
        evidence.push({ group, name, value, weights });
        for (let k = 0; k < scores.length; k++) {
          scores[k] = (scores[k] ?? 0) + value * (weights[k] ?? 0);
        }
      }
    }
    return { scores, evidence };
  };
}
