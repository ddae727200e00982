import { type FindInput, projectsIn, saidOf } from "../../../src/audit/advice/find/history.js";
import { mean } from "../../../src/audit/advice/find/likeness.js";
import { repeatsToJudge } from "../../../src/audit/advice/find/repeats.js";
import {
  FEATURES,
  featuresOf,
  WEIGHTS,
  type Weights,
} from "../../../src/audit/advice/find/score.js";
import { fitRegression } from "../../train/regression.js";
import { matches, type ReferenceItem } from "./match.js";

export interface Example {
  readonly features: Weights;
  readonly right: boolean;
}

/** Each repeated phrase that the score has to judge, and whether it matches a request. */
export function examplesOf(input: FindInput, items: readonly ReferenceItem[]): Example[] {
  const requests = items.filter(({ kind }) => kind !== "theme");
  return projectsIn(input)
    .map(({ history }) => history())
    .flatMap((history) =>
      repeatsToJudge(history).phrases.map((sayings) => {
        const messages = saidOf(sayings).map(({ message }) => message.id);
        const right = requests.some((item) => matches({ messages }, item));
        return { features: featuresOf(sayings, history), right };
      }),
    );
}

/** The regression is fitted on standardised features, and given back for the plain ones. */
export function fitWeights(examples: readonly Example[]): Weights {
  const scales = FEATURES.map((name) => {
    const centre = name === "bias" ? 0 : mean(examples, ({ features }) => features[name]);
    const spread = Math.sqrt(mean(examples, ({ features }) => (features[name] - centre) ** 2));
    return { name, centre, spread: spread || 1 };
  });
  const rows = examples.map(({ features, right }) => ({
    columns: Int32Array.from(scales.keys()),
    values: Float64Array.from(
      scales,
      ({ name, centre, spread }) => (features[name] - centre) / spread,
    ),
    target: Number(right),
    weight: 1,
  }));
  const steps = new Float64Array(2 * scales.length).fill(0.2);
  const fitted = fitRegression({ rows, width: scales.length, classes: 2 }, steps.fill(1, 0, 2));
  const weights = { ...WEIGHTS, bias: 0 };
  scales.forEach(({ name, centre, spread }, at) => {
    weights[name] = ((fitted[2 * at + 1] ?? 0) - (fitted[2 * at] ?? 0)) / spread;
    weights.bias -= weights[name] * centre;
  });
  return weights;
}
