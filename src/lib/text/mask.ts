import { maskKeyRemains, maskPrivateKeys } from "./mask/keys.js";
import { maskNamedValues } from "./mask/named.js";
import { maskByPlace } from "./mask/places.js";
import { maskKnownShapes, maskRandomWords } from "./mask/shapes.js";

export { MASK, mayBeOneText } from "./mask/common.js";
export { maskKeyDebris, mentionsPrivateKey } from "./mask/keys.js";

const RULES: readonly ((text: string) => string)[] = [
  maskPrivateKeys,
  maskKnownShapes,
  maskByPlace,
  maskNamedValues,
  maskRandomWords,
  maskKeyRemains,
];
const MAX_ROUNDS = 4;

/** Replaces keys, tokens and passwords by their shape, place or name. It cannot know every secret. */
export function mask(text: string): string {
  if (text === "") return text;
  let masked = text;
  // One rule's mask can bring a secret into another rule's reach.
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const next = RULES.reduce((rest, rule) => rule(rest), masked);
    if (next === masked) break;
    masked = next;
  }
  return masked;
}
