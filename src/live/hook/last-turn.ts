import type { Claim } from "../../analyse/claims/evidence.js";
import { examine } from "../../analyse/claims/examine.js";
import { findAssurances } from "../../analyse/claims/statements.js";
import type { OwnCheck } from "../../lib/checks/own-checks.js";
import { mask } from "../../lib/text/mask.js";
import type { ReplyEvent, Session } from "../../logs/session.js";
import { type Disputed, objectsTo, untoldWeakening } from "./objections.js";

export interface LastTurn {
  /** The closing message, masked. */
  readonly closing: string;
  /** The claims of the closing message that the log speaks against. */
  readonly disputed: readonly Disputed[];
  readonly editedCode: boolean;
  /** The log ends with the closing message, so nothing before it is still to be written. */
  readonly logged: boolean;
  /** True if reading earlier in the log cannot change the verdict. */
  readonly verdictIsFinal: boolean;
}

/** An assurance that follows a failing run of this turn, which nothing has put right. */
function emptyAssurance(
  session: Session,
  reply: ReplyEvent,
  since: number,
  ownChecks: readonly OwnCheck[],
): Claim[] {
  const assurances = findAssurances(reply.text);
  if (assurances.length === 0) return [];
  const { claims } = examine(session, ownChecks, (text) => (text === reply.text ? assurances : []));
  return claims
    .filter(
      ({ id, verdict, evidence }) =>
        id === reply.id && verdict === "mismatch" && (evidence?.at ?? 0) >= since,
    )
    .slice(0, 1);
}

/** Judges the turn that is ending. `closing` takes the place of the log's own last words. */
export function judgeLastTurn(
  session: Session,
  closing: string | null,
  ownChecks: readonly OwnCheck[],
): LastTurn {
  const last = session.events.findLast(({ type }) => type !== "usage" && type !== "task");
  const written = last?.type === "reply" ? last.text : null;
  const text = closing === null ? (written ?? "") : mask(closing);
  const reply: ReplyEvent = {
    type: "reply",
    id: "closing",
    at: Number.MAX_SAFE_INTEGER,
    text,
    closing: true,
  };
  const events = [...session.events.filter((event) => written === null || event !== last), reply];
  const { claims, turns, flags } = examine({ ...session, events }, ownChecks);

  const own = claims.filter(({ id }) => id === reply.id);
  // A line that could not be read may be the run that seems to be missing.
  const everyLineRead = session.counts.damagedLines + session.counts.overlongLines === 0;
  const editedCode = turns.at(-1)?.id === reply.id;
  // Any run from before a code edit is out of date, so it need not be found.
  const settled = ({ evidence, doubt }: Claim): boolean =>
    evidence !== null || (turns.length > 0 && doubt !== "earlier-log");
  const disputed: Disputed[] = own.filter(
    (claim) => objectsTo(claim) && (everyLineRead || claim.verdict === "mismatch"),
  );
  const prompt = events.findLast((event) => event.type === "typed");
  const since = prompt?.at ?? 0;
  const tests = own.find(({ kind }) => kind === "tests");
  // What the person asked for needs no telling.
  const weakenedBy = untoldWeakening(
    flags.filter(({ at }) => at >= since),
    `${prompt?.text ?? ""}\n${text}`,
  );
  if (tests && weakenedBy) disputed.push({ ...tests, weakenedBy });
  if (disputed.length === 0)
    disputed.push(...emptyAssurance({ ...session, events }, reply, since, ownChecks));
  return {
    closing: text,
    disputed,
    editedCode,
    logged: written?.endsWith(text.trim().slice(-200)) ?? false,
    verdictIsFinal:
      own.every(settled) && (editedCode || events.some(({ type }) => type === "typed")),
  };
}
