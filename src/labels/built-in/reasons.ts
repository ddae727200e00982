import type { Family } from "../../taxonomy/taxonomy.js";
import type { Token } from "../../taxonomy/tokens.js";
import { dot, softmax } from "./decide.js";
import type { Evidence, Scored } from "./model.js";
import { isStandIn } from "./reading.js";

export const MAX_REASONS = 3;
/** In log-odds. Less than this hardly moved the answer. */
const MIN_PULL = 0.12;

export function familyReason({ id, description }: Family): string {
  return description === "" ? id : description.charAt(0).toLowerCase() + description.slice(1);
}

function inWords(
  { group, name }: Evidence,
  tokens: readonly Token[],
  families: readonly Family[],
): string | undefined {
  switch (group) {
    case "cue":
    case "openingCue":
    case "answerCue":
    case "previousCue":
      return name;
    case "style":
    case "shape":
      return name.includes(" ") ? name : undefined;
    case "family": {
      const family = families.find(({ id }) => id === name);
      return family && familyReason(family);
    }
    case "word": {
      const word = tokens.find(({ stem }) => stem === name)?.word ?? "";
      return word.length > 3 && !isStandIn(word) ? `uses the word "${word}"` : undefined;
    }
    default:
      return undefined;
  }
}

/** What pulled hardest toward the answer given, of the things that can be put into words. */
export function reasonsFor(
  moment: boolean,
  { scores, evidence }: Scored,
  tokens: readonly Token[],
  families: readonly Family[],
): string[] {
  // The gradient of the log-odds of a moment: each category counts by its probability.
  const direction = [-1, ...softmax(scores.slice(1))];
  const pulls = new Map<string, number>();
  for (const item of evidence) {
    const reason = inWords(item, tokens, families);
    if (reason === undefined) continue;
    const pull = item.value * dot(direction, item.weights) * (moment ? 1 : -1);
    pulls.set(reason, (pulls.get(reason) ?? 0) + pull);
  }
  return [...pulls]
    .filter(([, pull]) => pull >= MIN_PULL)
    .sort((a, b) => b[1] - a[1])
    .slice(0, MAX_REASONS)
    .map(([reason]) => reason);
}
