/** The part of the messages that an audit is about. */
export interface Filter {
  readonly project?: string;
  /** Local days, as `YYYY-MM-DD`. Both are included. */
  readonly since?: string;
  readonly until?: string;
}

export interface Placed {
  readonly project: string;
  readonly at: number;
}

/** Local midnight at the start of a day, or of one some days later. */
export function startOfDay(day: string, daysLater: number = 0): number {
  const date = new Date(`${day}T00:00:00`);
  return date.setDate(date.getDate() + daysLater);
}

export function within({ project, since, until }: Filter): (item: Placed) => boolean {
  const from = since ? startOfDay(since) : Number.NEGATIVE_INFINITY;
  const to = until ? startOfDay(until, 1) : Number.POSITIVE_INFINITY;
  return (item) =>
    item.at >= from && item.at < to && (project === undefined || item.project === project);
}
