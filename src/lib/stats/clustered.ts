import { sum } from "simple-statistics";
import { type Interval, wilson } from "./interval.js";

const Z = 1.959964;

/** The 97.5th percentile of Student's t, by its Cornish-Fisher series. It is within 1% from 4 degrees on. */
function studentT(degrees: number): number {
  return (
    Z + (Z ** 3 + Z) / (4 * degrees) + (5 * Z ** 5 + 16 * Z ** 3 + 3 * Z) / (96 * degrees ** 2)
  );
}

/**
 * A rate with its 95% interval, where the items come in two or more clusters whose members are
 * alike. It is Wilson's interval on Korn and Graubard's effective sample size.
 *
 * @example Ten clusters of 10 with 3 hits each give 0.30, from 0.21 to 0.41. With all 30 hits in
 * three of them, it is 0.09 to 0.66.
 */
export function clusteredRate(
  clusters: readonly { readonly hits: number; readonly total: number }[],
): Interval {
  const size = sum(clusters.map(({ total }) => total));
  const rate = sum(clusters.map(({ hits }) => hits)) / size;
  const degrees = clusters.length - 1;
  const spread = sum(clusters.map(({ hits, total }) => (hits - rate * total) ** 2));
  const ifIndependent = size * rate * (1 - rate);
  const designEffect = spread === 0 ? 1 : (spread * clusters.length) / degrees / ifIndependent;
  return wilson(rate, (size / Math.max(1, designEffect)) * (Z / studentT(degrees)) ** 2);
}
