import type { OwnCheck } from "../lib/checks/own-checks.js";
import { oncePer } from "../lib/once.js";
import { isBuilderPrompt, withoutBuilds } from "../logs/builder.js";
import type { Session } from "../logs/session.js";
import type { SessionEvidence } from "./claims/evidence.js";
import { examine } from "./claims/examine.js";
import type { GuessedMessage } from "./labeller/guess.js";
import { createLabeller } from "./labeller/labeller.js";
import { toMessages } from "./messages/to-messages.js";
import { type RuleEdit, ruleEditsOf } from "./rule-edits.js";
import { createMatcher } from "./taxonomy/match.js";
import type { Taxonomy } from "./taxonomy/taxonomy.js";

/** All that the audit takes from one log. It depends on no other log, so it can be cached. */
export interface Analysis extends Omit<Session, "events" | "subagents"> {
  readonly startedAt: number | null;
  readonly endedAt: number | null;
  readonly messages: readonly GuessedMessage[];
  readonly evidence: SessionEvidence;
  readonly ruleEdits: readonly RuleEdit[];
  /** When `receipt build` sent each of its prompts. The fields above hold nothing of their turns. */
  readonly builderPrompts: readonly number[];
}

/** Loading the labeller takes longer than analysing a small log, and a library's user audits often. */
const prepare = oncePer((taxonomy: Taxonomy) => ({
  match: createMatcher(taxonomy),
  label: createLabeller(taxonomy),
}));

export function createAnalyser(
  taxonomy: Taxonomy,
  ownChecks: readonly OwnCheck[],
): (session: Session) => Analysis {
  const { match, label } = prepare(taxonomy);

  return (whole) => {
    const { events, subagents: _, ...facts } = whole;
    const session = { ...whole, events: withoutBuilds(events) };
    const matched = toMessages(session).map((message) => ({ matches: match(message), ...message }));
    const guesses = label(matched);
    return {
      startedAt: events[0]?.at ?? null,
      endedAt: events.at(-1)?.at ?? null,
      messages: matched.flatMap((message, index) => {
        const guess = guesses[index];
        return guess ? [{ guess, ...message }] : [];
      }),
      evidence: examine(session, ownChecks),
      ruleEdits: ruleEditsOf(session),
      builderPrompts: events.filter(isBuilderPrompt).map(({ at }) => at),
      ...facts,
    };
  };
}
