import { sum } from "simple-statistics";
import type { Span, Work } from "../analyse/messages/message.js";
import { coveredHours } from "../analyse/messages/spans.js";
import type { Effort, MessageCounts } from "./audit.js";
import { closingLength } from "./corpus/words-on-disk.js";
import type { LabelledMessage } from "./labels/label.js";
import { daysOf } from "./rates.js";

/** Resent copies are among `inScope`, and not among `messages`. */
export function countMessages(
  messages: readonly LabelledMessage[],
  inScope: number,
): MessageCounts {
  const count = (test: (message: LabelledMessage) => boolean): number =>
    messages.filter(test).length;
  const channels = { prompt: 0, queued: 0, rejection: 0, approval: 0, answer: 0, command: 0 };
  const families = new Map<string, number>();
  for (const { channel, matches } of messages) {
    channels[channel]++;
    for (const id of new Set(matches.map((match) => match.family)))
      families.set(id, (families.get(id) ?? 0) + 1);
  }
  return {
    total: messages.length,
    matched: count((message) => message.matches.length > 0),
    resends: inScope - messages.length,
    withImages: count((message) => message.images > 0),
    foreign: count((message) => message.guess.foreign),
    channels,
    families: [...families]
      .sort()
      .map(([id, matched]) => ({ id, messages: matched }))
      .sort((a, b) => b.messages - a.messages),
    sessions: new Set(messages.map((message) => message.session)).size,
    projects: new Set(messages.map((message) => message.project)).size,
    ...daysOf(messages),
  };
}

/**
 * Some clients log the count from the start of a reply, and never the final one. No tool call is
 * written in under 15 tokens, and no prose at over 8 characters a token.
 */
export function hasTooFewTokens(work: Work): boolean {
  return work.outputTokens < 15 * work.tools + closingLength(work) / 8;
}

export function effortOf(messages: readonly LabelledMessage[]): Effort {
  const works = messages.map((message) => message.after);
  const untilDone = works.flatMap(({ spans, endedAt }) =>
    spans
      .filter(([start]) => start < endedAt)
      .map(([start, end]): Span => [start, Math.min(end, endedAt)]),
  );
  return {
    activeHours: coveredHours(works.flatMap((work) => work.spans)),
    agentHours: coveredHours(untilDone),
    outputTokens: sum(works.map((work) => work.outputTokens)),
    cacheTokens: sum(works.map((work) => work.cacheTokens)),
    tokensTooLow: works.filter(hasTooFewTokens).length > works.length / 10,
  };
}
