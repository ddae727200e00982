import { isDay } from "../lib/text/days.js";
import { AGENTS } from "../logs/session.js";

export const AGENT_CHOICES = [...AGENTS, "all"] as const;
export type AgentChoice = (typeof AGENT_CHOICES)[number];

/** The part of the messages that an audit is about. */
export interface Filter {
  /** `ofAgent` applies it to the whole corpus, as if only these logs had been read. `within` does not. */
  readonly agent?: AgentChoice;
  readonly project?: string;
  /** Local days, as `YYYY-MM-DD`. Both are included. */
  readonly since?: string;
  readonly until?: string;
}

export interface Placed {
  readonly project: string;
  readonly at: number;
}

export const SINCE_FORMS =
  'Give a real day as YYYY-MM-DD, the latest days or weeks such as 7d or 4w, or "last" for your last visit.';

export type SinceForm =
  | { readonly type: "day"; readonly day: string }
  | { readonly type: "recent"; readonly days: number }
  | { readonly type: "last" };

/** Reads what a person may type for a first day. `null` for anything else. */
export function sinceForm(typed: string): SinceForm | null {
  const text = typed.trim().toLowerCase();
  if (isDay(text)) return { type: "day", day: text };
  if (text === "last") return { type: "last" };
  const [, count, unit] = /^([1-9]\d{0,3})([dw])$/.exec(text) ?? [];
  return count ? { type: "recent", days: Number(count) * (unit === "w" ? 7 : 1) } : null;
}

/** The first instant of a local day, or of one some days later. */
export function startOfDay(day: string, daysLater: number = 0): number {
  // Days are counted from noon, as summer time can skip midnight.
  const date = new Date(`${day}T12:00:00`);
  date.setDate(date.getDate() + daysLater);
  return date.setHours(0, 0, 0, 0);
}

export function within({ project, since, until }: Filter): (item: Placed) => boolean {
  const from = since ? startOfDay(since) : Number.NEGATIVE_INFINITY;
  const to = until ? startOfDay(until, 1) : Number.POSITIVE_INFINITY;
  return (item) =>
    item.at >= from && item.at < to && (project === undefined || item.project === project);
}
