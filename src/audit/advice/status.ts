import { HOUR } from "../../analyse/messages/spans.js";
import type { PlacedRuleEdit } from "../../analyse/rule-edits.js";
import { dayOf } from "../../lib/text/days.js";
import type { LabelledMessage } from "../labels/label.js";
import { isHost, type TermReader } from "./find/terms.js";
import type { Repeat } from "./repeat.js";

const DAY = 24 * HOUR;
// At its old rate it would have come up this often since. None at all has a chance of 5%.
const EXPECTED = 3;
const QUIET_DAYS = 3;
const LONG_QUIET = { days: 30, sessions: 5 };
const CLOSE_TERMS = 4;
const DIRECTIVE =
  /\b(?:always|never|must|should|before|after|do not|don't|ensure|make sure|update|use|block(?:s|ed)?|require[sd]?|only|if)\b/i;

/** A line that was added to instructions, a command or a hook. */
export interface RuleLine {
  readonly edit: PlacedRuleEdit;
  readonly terms: readonly string[];
  /** It tells the agent what to do. Most lines of CLAUDE.md only describe. */
  readonly directs: boolean;
}

/** When each of a project's sessions began, and when the project was last active. */
export interface Activity {
  readonly starts: readonly number[];
  readonly lastAt: number;
}

/** `rootOf` gives the session that a conversation began in. */
export function activityOf(
  messages: readonly LabelledMessage[],
  rootOf: (session: string) => string,
): Activity {
  const starts = new Map<string, number>();
  let lastAt = 0;
  for (const { session, at } of messages) {
    const root = rootOf(session);
    starts.set(root, Math.min(at, starts.get(root) ?? at));
    lastAt = Math.max(lastAt, at);
  }
  return { starts: [...starts.values()], lastAt };
}

/** The lines of these edits, the earliest first. A command's or a hook's name counts as a line. */
export function ruleLinesOf(edits: readonly PlacedRuleEdit[], termsOf: TermReader): RuleLine[] {
  const lines = new Map<string, RuleLine>();
  for (const edit of edits.toSorted((a, b) => a.at - b.at)) {
    const name =
      edit.kind === "rule"
        ? []
        : [
            edit.path
              .replace(/\.\w+$/, "")
              .split(/[\\/]/)
              .at(-1) ?? "",
          ];
    for (const line of [...name, ...edit.added.split("\n")]) {
      if (lines.has(line)) continue;
      lines.set(line, {
        edit,
        terms: termsOf(line),
        directs: name.includes(line) || DIRECTIVE.test(line),
      });
    }
  }
  return [...lines.values()];
}

function isOnSubject(
  { terms, directs }: RuleLine,
  [first = "", second = first]: readonly string[],
): boolean {
  const [a, b] = [terms.indexOf(first), terms.indexOf(second)];
  const isAboutHost = [first, second].some(isHost);
  return a >= 0 && b >= 0 && Math.abs(a - b) <= CLOSE_TERMS && (directs || isAboutHost);
}

export function isQuiet(
  firstAt: number,
  lastAt: number,
  sessions: number,
  activity: Activity,
): boolean {
  const days = (activity.lastAt - lastAt) / DAY;
  const since = activity.starts.filter((start) => start > lastAt).length;
  // Its first and last sessions have it by definition, so the rate is that of the sessions between.
  const during = activity.starts.filter((start) => start > firstAt && start <= lastAt).length;
  const rate = Math.min(1, (sessions - 1) / Math.max(1, during));
  if (days >= LONG_QUIET.days && since >= LONG_QUIET.sessions) return true;
  return days >= QUIET_DAYS && rate * since >= EXPECTED;
}

export type RepeatHistory = Pick<
  Repeat,
  "firstAt" | "lastAt" | "sessions" | "status" | "statusText" | "rule"
>;

/** A request's messages, the earliest first, with their sessions and the terms that they share. */
export interface Request {
  readonly messages: readonly LabelledMessage[];
  readonly sessions: number;
  readonly terms: readonly string[];
}

export function historyOf(
  { messages, sessions, terms }: Request,
  lines: readonly RuleLine[],
  activity: Activity,
): RepeatHistory {
  const firstAt = messages[0]?.at ?? 0;
  const lastAt = messages.at(-1)?.at ?? 0;
  const edit = lines.find((line) => isOnSubject(line, terms))?.edit;
  // A session that is under way has not read the new rule.
  const saidSince = messages.filter(
    ({ at, session }) => edit && at > edit.at && session !== edit.session,
  ).length;
  const facts = {
    firstAt,
    lastAt,
    sessions,
    rule: edit ? { kind: edit.kind, path: edit.path, at: edit.at, saidSince } : null,
  };

  if (isQuiet(firstAt, lastAt, sessions, activity))
    return { ...facts, status: "quiet", statusText: `quiet since ${dayOf(lastAt)}` };
  if (saidSince > 0)
    return { ...facts, status: "came-back", statusText: "came back after a rule was added" };
  return { ...facts, status: "still-happening", statusText: "still happening" };
}
