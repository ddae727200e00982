import type { Span } from "./message.js";

export const HOUR = 3_600_000;
/** A longer silence means that the person was away. */
export const MAX_GAP = HOUR / 2;

/** The stretches in which no gap between these times is over `MAX_GAP`. */
export function activeSpans(times: readonly number[]): Span[] {
  const spans: [number, number][] = [];
  for (const time of new Float64Array(times).sort()) {
    const last = spans.at(-1);
    if (last && time - last[1] <= MAX_GAP) last[1] = time;
    else spans.push([time, time]);
  }
  return spans.filter(([start, end]) => end > start);
}

/** The hours that these spans cover, with overlaps counted once. */
export function coveredHours(spans: readonly Span[]): number {
  let total = 0;
  let reached = Number.NEGATIVE_INFINITY;
  for (const [start, end] of spans.toSorted((a, b) => a[0] - b[0])) {
    total += Math.max(0, end - Math.max(start, reached));
    reached = Math.max(reached, end);
  }
  return total / HOUR;
}
