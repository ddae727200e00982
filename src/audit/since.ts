import { UsageError, UserError } from "../lib/errors.js";
import { dayOf } from "../lib/text/days.js";
import type { SessionInfo } from "./corpus/session-info.js";
import { type Filter, SINCE_FORMS, sinceForm, startOfDay, within } from "./filter.js";
import { lastVisitTo, type SessionEnd, type VisitRecord } from "./visits.js";

/** What `7d` and `last` are worked out from. */
export interface SinceInput extends VisitRecord {
  readonly messages: readonly SessionEnd[];
  readonly sessions: ReadonlyMap<string, SessionInfo>;
  /** Whether a store keeps visits. */
  readonly lasting: boolean;
}

/** The local day that a filter's `since` stands for. `7d` is today and the six days before it. */
export function resolveSince({ since, project }: Filter, input: SinceInput): string | undefined {
  if (since === undefined) return undefined;
  const form = sinceForm(since);
  if (!form) throw new UsageError(`"${since}" is no day. ${SINCE_FORMS}`);
  if (form.type === "day") return form.day;
  if (form.type === "recent") return dayOf(startOfDay(dayOf(input.now), 1 - form.days));
  const messages = input.messages.filter(within({ project }));
  const last = lastVisitTo(messages, input.sessions, input, true);
  if (last) return dayOf(last.at);
  const cause = input.lasting
    ? "there is no earlier visit to all of these logs. Opening `steerlog` or `steerlog audit` on them is one"
    : "visits are kept in the store, and this run has none that it can write to";
  throw new UserError(
    `"last" means your last visit, but ${cause}. Give a day, or a span such as 7d.`,
  );
}
