import type { MatchedMessage, Taxonomy } from "../../taxonomy/taxonomy.js";
import type { Guess } from "../label.js";
import { labelByFamilies } from "./by-families.js";

/** Takes the messages of one log, in order, and gives a guess for each. */
export type Labeller = (messages: readonly MatchedMessage[]) => Guess[];

export function createLabeller(taxonomy: Taxonomy): Labeller {
  return (messages) => labelByFamilies(taxonomy, messages);
}
