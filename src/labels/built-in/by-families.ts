import type { Message } from "../../messages/message.js";
import type { MatchedMessage, Taxonomy, Term } from "../../taxonomy/taxonomy.js";
import type { Guess } from "../label.js";
import { isForeign } from "./language.js";
import { familyReason, MAX_REASONS } from "./reasons.js";

const STAGES = ["before", "during", "after"] as const;

function stageOf(message: Message, defect: boolean, edited: boolean): (typeof STAGES)[number] {
  if (defect) return "after";
  if (message.planMode || message.about === "ExitPlanMode") return "before";
  if (message.position > 0 && !edited) return "before";
  return message.position > 0 && !message.before.finished ? "during" : "after";
}

/** A taxonomy may name its phases anything. They are then taken to be in order of time. */
function phaseFor(stage: (typeof STAGES)[number], phases: readonly Term[]): string {
  const place = Math.floor((STAGES.indexOf(stage) * (phases.length - 1)) / 2);
  return (phases.find(({ id }) => id === stage) ?? phases[place])?.id ?? stage;
}

/** Labels one log's messages by keyword families alone: a match makes a moment. */
export function labelByFamilies(taxonomy: Taxonomy, messages: readonly MatchedMessage[]): Guess[] {
  let edited = false;
  return messages.map((message): Guess => {
    edited ||= message.before.edits > 0;
    const families = taxonomy.families.filter(({ id }) =>
      message.matches.some(({ family }) => family === id),
    );
    const category = taxonomy.categories.find(({ id }) =>
      families.some((family) => family.category === id),
    );
    const phase = phaseFor(stageOf(message, category?.defect ?? false, edited), taxonomy.phases);
    return {
      moment: category !== undefined,
      category: category?.id ?? null,
      phase: category ? phase : null,
      kinds: category?.defect ? taxonomy.kinds.slice(0, 1).map(({ id }) => id) : [],
      probability: null,
      likelyPhase: phase,
      reasons: families.slice(0, MAX_REASONS).map(familyReason),
      foreign: isForeign(message.ownWords),
    };
  });
}
