import type { Family } from "../taxonomy/taxonomy.js";
import { dot, softmax } from "./decide.js";
import { type Features, type Group, strength } from "./features.js";
import { type Classifier, WEIGHT_UNIT, weightsOf } from "./model.js";

export const MAX_REASONS = 3;
/** In log-odds. Less than this hardly moved the answer. */
const MIN_PULL = 0.15;

/** The groups whose features can be put into words. */
const NAMED: readonly Group[] = [
  "family",
  "cue",
  "openingCue",
  "style",
  "shape",
  "answerCue",
  "previousCue",
];

/** For an answer that rests on many small weights. */
const NO_SINGLE_CUE = "no single cue, but its words and its turn together";

export function familyReason({ description }: Family): string {
  return description.replace(/^\p{Lu}(?=\p{Ll})/u, (capital) => capital.toLowerCase());
}

export type Explainer = (
  features: Features,
  scores: readonly number[],
  moment: boolean,
) => string[];

/** Names what pulled hardest toward the answer given. Reasons hold none of the message's text. */
export function createExplainer(topic: Classifier, families: readonly Family[]): Explainer {
  const ofFamily = new Map(families.map((family) => [family.id, familyReason(family)]));
  const inWords = (group: Group, name: string): string | undefined => {
    if (group === "family") return ofFamily.get(name);
    return (group === "style" || group === "shape") && !name.includes(" ") ? undefined : name;
  };

  return (features, scores, moment) => {
    // The gradient of the log-odds of a moment: each category counts by its probability.
    const direction = [-1, ...softmax(scores.slice(1))];
    const pulls = new Map<string, number>();
    for (const group of NAMED) {
      const value = strength(features, group) * WEIGHT_UNIT * (moment ? 1 : -1);
      for (const name of features[group]) {
        const reason = inWords(group, name);
        if (reason === undefined) continue;
        const pull = value * dot(direction, weightsOf(topic, group, name));
        pulls.set(reason, (pulls.get(reason) ?? 0) + pull);
      }
    }
    const strong = [...pulls].filter(([, pull]) => pull >= MIN_PULL).sort((a, b) => b[1] - a[1]);
    if (strong.length === 0) return [NO_SINGLE_CUE];
    return strong.slice(0, MAX_REASONS).map(([reason]) => reason);
  };
}
