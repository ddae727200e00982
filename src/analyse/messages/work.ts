import { readerOf } from "../../logs/readers.js";
import type { Agent, Mark, SessionEvent } from "../../logs/session.js";
import type { Work } from "./message.js";
import { activeSpans } from "./spans.js";

const OPENING_LENGTH = 240;
const CLOSING_LENGTH = 600;
const MAX_PATHS = 6;

/** What lies between two messages. `end` is `null` after the last one. */
export interface Stretch {
  readonly start: number;
  readonly end: number | null;
  readonly events: readonly SessionEvent[];
  /** What subagents did in that time. */
  readonly delegated: readonly SessionEvent[];
}

function isAgentCall(event: SessionEvent): boolean {
  return (
    event.type === "edit" || event.type === "tool" || (event.type === "command" && !event.byPerson)
  );
}

function toolName(call: SessionEvent | undefined, agent: Agent): string | null {
  if (call?.type === "tool") return call.name;
  if (call?.type === "edit" || call?.type === "command")
    return readerOf(agent).toolNames[call.type];
  return null;
}

function endOf(reply: string): string {
  if (reply.length <= CLOSING_LENGTH) return reply;
  return `…${reply.slice(-CLOSING_LENGTH).replace(/^\S{0,40}\s+/, "")}`.toWellFormed();
}

export function summariseWork({ start, end, events, delegated }: Stretch, agent: Agent): Work {
  const all = events.concat(delegated);
  const replies = events.filter((event) => event.type === "reply");
  const calls = events.filter(isAgentCall);
  const edits = all.filter((event) => event.type === "edit");
  const usage = all.filter((event) => event.type === "usage");
  const acts = events.filter((event) => event.type === "reply" || isAgentCall(event));
  const lastAct = acts.at(-1);
  const marked = (mark: Mark): boolean =>
    events.some((event) => event.type === "mark" && event.mark === mark);

  // Clocks step backwards in real logs, so no time may leave its stretch.
  const clamp = (time: number): number => Math.max(start, Math.min(time, end ?? time));
  const times = [start, end ?? start].map(clamp);
  for (const event of all) {
    times.push(clamp(event.at));
    if ("endedAt" in event) times.push(clamp(event.endedAt));
  }
  const actedUntil = acts.reduce(
    (latest, act) => Math.max(latest, "endedAt" in act ? act.endedAt : act.at),
    start,
  );

  return {
    opening: (replies[0]?.text ?? "").slice(0, OPENING_LENGTH).toWellFormed(),
    closing: endOf(replies.at(-1)?.text ?? ""),
    finished: lastAct?.type === "reply" && lastAct.closing,
    closingIds: replies.filter((reply) => reply.closing).map((reply) => reply.id),
    tools: calls.length,
    edits: edits.length,
    commands: calls.filter((call) => call.type === "command").length,
    delegations: calls.filter((call) => call.type === "tool" && call.kind === "delegation").length,
    paths: [...new Set(edits.map((edit) => edit.path))].slice(0, MAX_PATHS),
    lastTool: toolName(calls.at(-1), agent),
    interrupted: marked("interrupt"),
    refused: calls.some((call) => "state" in call && call.state === "refused"),
    apiError: marked("api-error"),
    planAccepted: marked("plan-accepted"),
    model: events.findLast((event) => event.type === "usage")?.model || null,
    outputTokens: usage.reduce((sum, reply) => sum + reply.output, 0),
    cacheTokens: usage.reduce((sum, reply) => sum + reply.cacheRead + reply.cacheWrite, 0),
    endedAt: clamp(actedUntil),
    spans: activeSpans(times),
  };
}
