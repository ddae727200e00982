import type { StoredEvent } from "./session.js";

/** `receipt build` opens every prompt to its builder with this key. */
const BUILDER_PROMPT = /^\{\s*"steerlog"\s*:\s*"build"/;

/** The record's own fields cannot tell, as the builder inherits its caller's entrypoint. */
export function isBuilderPrompt(event: StoredEvent): boolean {
  return event.type === "typed" && BUILDER_PROMPT.test(event.text);
}

/** Nobody is there during a round, so only a new turn shows that someone has taken over. */
function startsTurn(event: StoredEvent): boolean {
  if (event.type === "typed") return event.channel === "prompt" || event.channel === "command";
  if (event.type === "mark") return event.mark === "slash-command";
  return event.type === "command" && event.byPerson === true;
}

/** The events of a session, less the prompts of `receipt build` and all that was done for them. */
export function withoutBuilds<Event extends StoredEvent>(events: readonly Event[]): Event[] {
  let isBuilding = false;
  return events.filter((event) => {
    if (isBuilderPrompt(event)) isBuilding = true;
    else if (startsTurn(event)) isBuilding = false;
    return !isBuilding;
  });
}
