import { withoutBuilds } from "../builder.js";
import type { StoredEvent } from "../session.js";
import type { Sender, SentEvent } from "./sender.js";

/** Nobody reads a reply and types an answer in less. */
const SHORTEST_PAUSE_MS = 3000;
const OPENING_LENGTH = 30;
/** People repeat replies up to this length, such as "continue". */
const SHORT_REPLY = 20;
/** Where a script is likely, it takes this many follow-ups to show a person. */
const MANY_FOLLOW_UPS = 3;
const ROLE_PROMPT = /^(?:#+ [^\n]{0,80}\s+)?You are (?:an?|the) /;

/** A message after the first. */
interface FollowUp {
  readonly pauseMs: number;
  /** No earlier message starts in the same way, as those from one template do. */
  readonly isNew: boolean;
  readonly isShort: boolean;
}

function senderOfEvent({ sender, headless }: SentEvent): Sender {
  return sender ?? (headless ? "app-or-script" : "person");
}

function isFrom(sender: Sender, event: StoredEvent): event is SentEvent {
  return event.type === "typed" && senderOfEvent(event) === sender;
}

function followUpsOf(events: readonly StoredEvent[], sender: Sender): FollowUp[] {
  const followUps: FollowUp[] = [];
  const openings = new Set<string>();
  let lastMessage = 0;
  let lastAct = 0;
  for (const event of events) {
    if (!isFrom(sender, event)) {
      lastAct = "endedAt" in event ? event.endedAt : event.at;
      continue;
    }
    const opening = event.text.slice(0, 200).replace(/\d+/g, "0").slice(0, OPENING_LENGTH);
    // A message typed mid-turn did not wait for the agent.
    const since = event.channel === "queued" ? lastMessage : Math.max(lastAct, lastMessage);
    if (openings.size > 0)
      followUps.push({
        pauseMs: event.at - since,
        isNew: !openings.has(opening),
        isShort: event.text.length <= SHORT_REPLY,
      });
    openings.add(opening);
    lastMessage = event.at;
  }
  return followUps;
}

/** A timer waits about as long each time. */
function areUneven(followUps: readonly FollowUp[]): boolean {
  const pauses = followUps.map(({ pauseMs }) => pauseMs).sort((a, b) => a - b);
  return (pauses.at(-1) ?? 0) > 2 * (pauses[0] ?? 0);
}

/** Somebody refused a call, wrote something at one, or ran a command with `!`. */
function isByHand(event: StoredEvent): boolean {
  if (event.type === "typed") return ["rejection", "approval", "answer"].includes(event.channel);
  if (event.type === "command" && event.byPerson) return true;
  return "state" in event && event.state === "refused";
}

/** Scripts can interrupt and send images too, but they seldom do. */
function hintsAtPerson(event: StoredEvent): boolean {
  if (event.type === "mark") return event.mark === "interrupt";
  return event.type === "typed" && (event.images !== undefined || event.paste !== undefined);
}

/** Whether the session shows that a person sent the messages that came this way. */
function isAttended(events: readonly StoredEvent[], sender: Sender): boolean {
  const first = events.find((event) => isFrom(sender, event));
  if (!first) return false;
  const hasKnownPerson = events.some((event) => isFrom("person", event));
  // A script can resume a person's session, and their acts say nothing about its prompts.
  const isResumed = hasKnownPerson && sender === "likely-script";
  if (!isResumed && (hasKnownPerson || events.some(isByHand))) return true;

  const followUps = followUpsOf(events, sender);
  const paused = followUps.filter(({ pauseMs }) => pauseMs >= SHORTEST_PAUSE_MS);
  const likeTyped = paused.filter(({ isNew }) => isNew);
  const likeEither = areUneven(paused) ? paused.filter((each) => each.isShort && !each.isNew) : [];
  if (likeTyped.length * 2 <= followUps.length - likeEither.length) return false;
  if (!isResumed && events.some(hintsAtPerson)) return true;
  if (sender === "app-or-script" && !ROLE_PROMPT.test(first.text)) return true;
  return likeTyped.length >= MANY_FOLLOW_UPS && areUneven(likeTyped);
}

/**
 * Takes `headless` off the messages that the session's behaviour shows to be a person's. It needs
 * nothing but the events, so it serves for a digest whose log is gone too.
 */
export function withAttendance(events: readonly StoredEvent[]): StoredEvent[] {
  const doubtful: readonly Sender[] = ["app-or-script", "likely-script"];
  const own = withoutBuilds(events);
  const attended = doubtful.filter((sender) => isAttended(own, sender));
  return events.map((event) =>
    event.type === "typed" && attended.includes(senderOfEvent(event))
      ? { ...event, headless: undefined }
      : event,
  );
}
