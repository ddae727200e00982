import { groupBy } from "../lib/group-by.js";
import { isOpen } from "./advice/decisions.js";
import type { AdviceItem } from "./advice/item.js";
import type { Audit } from "./audit.js";
import type { Episode } from "./episodes/episode.js";
import { within } from "./filter.js";
import type { LabelledMessage } from "./labels/label.js";
import { lastVisitTo, startOfVisit, type VisitRecord } from "./visits.js";

/** What an audit holds that is new since the last visit. It is no part of the audit, which is repeatable. */
export interface News {
  /** The time of that visit, in epoch milliseconds. */
  readonly since: number;
  readonly messages: readonly LabelledMessage[];
  /** The first message of each new session. */
  readonly openings: readonly LabelledMessage[];
  /** By each message's best label. It is a count, and no estimate. */
  readonly moments: readonly LabelledMessage[];
  /** The defects that were first reported since, the worst first. */
  readonly defects: readonly Episode[];
  /** Open items that came up since, and that no earlier visit showed. */
  readonly advice: readonly AdviceItem[];
}

/** `null` on a first visit, and for an audit that ends at a given day. */
export function newsOf(audit: Audit, record: VisitRecord): News | null {
  const { filter, details, episodes, advice } = audit;
  if (filter.until !== undefined) return null;
  const inProject = within({ project: filter.project });
  const ends = details.sessionEnds.filter(inProject);
  const last = lastVisitTo(ends, details.sessions, record);
  if (!last) return null;
  // The messages of a kept audit are read from disk when they are first touched.
  if (!ends.some(last.isNew))
    return { since: last.at, messages: [], openings: [], moments: [], defects: [], advice: [] };

  const onAnyDay = details.all.filter(inProject).filter(({ resendOf }) => resendOf === null);
  const messages = details.messages.filter(last.isNew);
  const ids = new Set(messages.map(({ id }) => id));
  const visits = record.entries.filter((entry) => entry.type === "visit");
  const start = startOfVisit(
    visits.map(({ at }) => at),
    record.now,
  );
  const shown = new Set(
    visits.flatMap((visit) => (visit.at < start ? visit.shown.map(({ id }) => id) : [])),
  );
  const openings = [...groupBy(onAnyDay, ({ session }) => session).values()].map(
    ([first]) => first,
  );
  return {
    since: last.at,
    messages,
    openings: openings.filter(({ id }) => ids.has(id)),
    moments: messages.filter(({ moment }) => moment),
    defects: episodes.filter((episode) => ids.has(episode.messages[0] ?? "")),
    advice: advice.filter(
      (item) => isOpen(item) && !shown.has(item.id) && item.messages.some((id) => ids.has(id)),
    ),
  };
}
