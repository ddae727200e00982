import type { Session } from "../logs/session.js";
import type { Delivery, SessionEvidence } from "./evidence.js";
import type { OwnCheck } from "./own-checks.js";

/** What one log shows of the agent's claims, checks and deliveries. */
export function examine(session: Session, _ownChecks: readonly OwnCheck[]): SessionEvidence {
  const deliveries = session.pullRequests.map(({ repository, number, at }): Delivery => {
    const name = `${repository}#${number}`;
    return { id: name, at, session: session.id, message: null, kind: "pull-request", name };
  });
  return { claims: [], turns: [], flags: [], deliveries };
}
