import { readerOf } from "../logs/readers.js";
import type { Agent } from "../logs/session.js";
import type { Corpus } from "./corpus/corpus.js";
import type { Filter } from "./filter.js";

/** The one agent that a filter keeps, or `null` where it keeps all. */
export function onlyAgent({ agent }: Filter): Agent | null {
  return agent === undefined || agent === "all" ? null : agent;
}

/** The same, by the name that people know. */
export function agentName(filter: Filter): string | null {
  const agent = onlyAgent(filter);
  return agent && readerOf(agent).name;
}

/** The part of a corpus that is the work of the filter's agent. Projects keep their names. */
export function ofAgent(corpus: Corpus, filter: Filter): Corpus {
  const agent = onlyAgent(filter);
  if (agent === null || corpus.reading.agents.every((each) => each === agent)) return corpus;
  const sessions = new Map([...corpus.sessions].filter(([, session]) => session.agent === agent));
  const own = <Each extends { readonly session: string }>(items: readonly Each[]): Each[] =>
    items.filter(({ session }) => sessions.has(session));
  const { claims, turns, flags, deliveries, routines } = corpus.evidence;
  return {
    messages: own(corpus.messages),
    counted: own(corpus.counted),
    sessions,
    evidence: {
      claims: own(claims),
      turns: own(turns),
      flags: own(flags),
      deliveries: own(deliveries),
      routines: own(routines),
    },
    ruleEdits: own(corpus.ruleEdits),
    reading: corpus.reading,
  };
}
