import { readFileSync } from "node:fs";
import { bundled } from "../../lib/bundled.js";
import { similarity } from "../../lib/meaning/meaning.js";
import {
  type Features,
  GROUPS,
  type Group,
  MEANINGS,
  type MeaningGroup,
  strength,
} from "./features.js";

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
  /** For each class, a weight for each dimension of the meaning. */
  readonly meanings: Partial<Record<MeaningGroup, readonly (readonly number[])[]>>;
}

export interface Classifiers {
  /** `NONE`, then the categories, from words and the turn. */
  readonly topic: Classifier;
  /** `NONE` or a moment, from the same. It learns what the categories have in common. */
  readonly moment: Classifier;
  /** The category of a moment, from its meaning too. */
  readonly category: Classifier;
  /** `NONE` or a moment, from meaning and the turn alone. */
  readonly anyLanguage: Classifier;
  readonly phase: Classifier;
  readonly kind: Classifier;
}

export interface Model extends Classifiers {
  /** The coefficients of `momentSignals`, which give the log-odds of a moment. */
  readonly calibration: readonly number[];
  /** The probability from which a message is a moment. */
  readonly threshold: number;
  /** The coefficients of `confidenceSignals`, which give the log-odds that the category is right. */
  readonly confidence: readonly number[];
}

export function loadModel(): Model {
  return JSON.parse(readFileSync(bundled(WEIGHTS_FILE), "utf8"));
}

/** The weights of one feature, in `WEIGHT_UNIT`, or none where it is unknown. */
export function weightsOf({ weights }: Classifier, group: Group, name: string): readonly number[] {
  const table = weights[group] ?? {};
  return (Object.hasOwn(table, name) && table[name]) || [];
}

/** The weights of one group. A feature's row holds those of all the classifiers, side by side. */
interface Table {
  readonly group: Group;
  readonly rowOf: ReadonlyMap<string, number>;
  readonly rows: Float32Array;
}

function tableOf(group: Group, classifiers: readonly Classifier[], width: number): Table {
  const rowOf = new Map<string, number>();
  const all = classifiers.map(({ weights }) => Object.entries(weights[group] ?? {}));
  for (const entries of all)
    for (const [name] of entries) if (!rowOf.has(name)) rowOf.set(name, rowOf.size * width);
  const rows = new Float32Array(rowOf.size * width);
  let column = 0;
  for (const [index, entries] of all.entries()) {
    for (const [name, row] of entries) rows.set(row, (rowOf.get(name) ?? 0) + column);
    column += classifiers[index]?.bias.length ?? 0;
  }
  return { group, rowOf, rows };
}

/**
 * Gives one score for each class of each classifier, in their order. Looking features up takes
 * most of the time, so classifiers that see the same messages should share one scorer.
 */
export function createScorer(
  ...classifiers: readonly Classifier[]
): (features: Features) => number[] {
  const bias = classifiers.flatMap((classifier) => classifier.bias);
  const width = bias.length;
  const tables = GROUPS.map((group) => tableOf(group, classifiers, width)).filter(
    ({ rowOf }) => rowOf.size > 0,
  );
  const directions = MEANINGS.flatMap((group) =>
    classifiers
      .flatMap(({ bias, meanings }) => bias.map((_, k) => meanings[group]?.[k]))
      .flatMap((row, k) => (row ? [{ group, k, row: Float32Array.from(row) }] : [])),
  );
  const sums = new Float64Array(width);

  return (features) => {
    sums.set(bias);
    for (const { group, rowOf, rows } of tables) {
      const value = strength(features, group) * WEIGHT_UNIT;
      for (const name of features[group]) {
        const row = rowOf.get(name);
        if (row === undefined) continue;
        for (let k = 0; k < width; k++) sums[k] = (sums[k] ?? 0) + value * (rows[row + k] ?? 0);
      }
    }
    for (const { group, k, row } of directions)
      sums[k] = (sums[k] ?? 0) + WEIGHT_UNIT * similarity(row, features[group]);
    return bias.map((_, k) => sums[k] ?? 0);
  };
}
