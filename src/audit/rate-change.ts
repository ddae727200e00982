import { probit, sum } from "simple-statistics";
import { groupBy } from "../lib/group-by.js";
import { bounded, type Interval } from "../lib/stats/interval.js";
import { counted } from "../lib/text/count.js";
import type { ChangeVerdict } from "./advice/item.js";

export interface Count {
  readonly hits: number;
  readonly total: number;
}

/** What one session, with its forks, holds on one side of the day. */
export interface SessionCount extends Count {
  readonly session: string;
  readonly project: string;
  readonly isAfter: boolean;
}

/** Whether a rate differs between the two sides by more than chance. */
export interface RateChange {
  readonly before: Count;
  readonly after: Count;
  /** The rate after less the rate before, within projects, from −1 to 1. `null` on too few sessions. */
  readonly change: Interval | null;
  readonly verdict: ChangeVerdict;
  /** With `too early`, about how many more sessions it takes for a halving to show. */
  readonly sessionsNeeded: number | null;
  /** The verdict in words, such as "too early: about 6 more sessions". */
  readonly text: string;
}

export const FEWEST_SESSIONS = 5;
/** A halving that would take more sessions than this to show is not worth waiting for. */
const LONGEST_WAIT = 60;
const FALSE_ALARMS = 0.05;

function countOf(counts: readonly Count[]): Count {
  return {
    hits: sum(counts.map(({ hits }) => hits)),
    total: sum(counts.map(({ total }) => total)),
  };
}

function sidesOf(counts: readonly SessionCount[]): [SessionCount[], SessionCount[]] {
  return [counts.filter(({ isAfter }) => !isAfter), counts.filter(({ isAfter }) => isAfter)];
}

/** Half a hit is added, so that a rate of zero still has some variance. */
function varianceOfOne({ hits, total }: Count): number {
  const rate = (hits + 0.5) / (total + 1);
  return rate * (1 - rate);
}

/** How many times more the sessions of a project vary than independent messages would. */
function dispersionOf(projects: readonly (readonly SessionCount[])[]): number {
  let [seen, expected] = [0, 0];
  for (const counts of projects) {
    const all = countOf(counts);
    for (const { hits, total } of counts) {
      seen += (hits - (total * all.hits) / all.total) ** 2;
      expected += total * (1 - total / all.total) * varianceOfOne(all);
    }
  }
  return expected > 0 ? Math.max(1, seen / expected) : 1;
}

/**
 * The Mantel-Haenszel difference of rates, with projects as strata. Its variance is the sandwich
 * estimate over sessions. That can come out too small on a few, so the quasi-binomial is its floor.
 */
function differenceOf(projects: readonly (readonly SessionCount[])[], z: number): Interval {
  let [weight, excess, binomial] = [0, 0, 0];
  const bySession = new Map<string, number>();
  for (const counts of projects) {
    const all = countOf(counts);
    const shareAfter = countOf(sidesOf(counts)[1]).total / all.total;
    const size = all.total * shareAfter * (1 - shareAfter);
    weight += size;
    binomial += size * varianceOfOne(all);
    for (const { session, isAfter, hits, total } of counts) {
      const part = (Number(isAfter) - shareAfter) * (hits - (total * all.hits) / all.total);
      excess += part;
      // A session pulls its project's rate towards its own, which hides some of its spread.
      const spread = part / Math.sqrt(1 - total / all.total);
      bySession.set(session, (bySession.get(session) ?? 0) + spread);
    }
  }
  const sandwich = sum([...bySession.values()].map((spread) => spread ** 2));
  const margin = (z * Math.sqrt(Math.max(sandwich, binomial * dispersionOf(projects)))) / weight;
  const estimate = excess / weight;
  return bounded({ estimate, low: estimate - margin, high: estimate + margin }, -1, 1);
}

/** How many more sessions it takes for the margin to shrink to half of the earlier rate. */
function sessionsToShowHalving(projects: readonly (readonly SessionCount[])[], z: number): number {
  const counts = projects.flat();
  const [earlier, later] = sidesOf(counts);
  const before = countOf(earlier);
  const halved = before.hits / before.total / 2;
  const variance = dispersionOf(projects) * varianceOfOne(before);
  const room = (halved / z) ** 2 / variance - 1 / before.total;
  if (room <= 0) return Number.POSITIVE_INFINITY;
  const perSession = countOf(counts).total / counts.length;
  return Math.ceil((1 / room - countOf(later).total) / perSession);
}

/**
 * Judges one of `rates` rates that are looked at together. They share one 5% chance of a false
 * verdict (Bonferroni). Only projects with sessions on both sides count, so a new mix is no change.
 */
export function judgeRate(counts: readonly SessionCount[], rates: number): RateChange {
  const z = probit(1 - FALSE_ALARMS / 2 / rates);
  const [allEarlier, allLater] = sidesOf(counts);
  const projects = [...groupBy(counts, ({ project }) => project).values()].filter(
    (own) => allLater.length === 0 || sidesOf(own).every((side) => side.length > 0),
  );
  const [earlier, later] = sidesOf(projects.flat());
  const isEnough = Math.min(earlier.length, later.length) >= FEWEST_SESSIONS;
  const change = isEnough ? differenceOf(projects, z) : null;
  const result = (verdict: ChangeVerdict, detail?: string, more?: number): RateChange => ({
    before: countOf(allEarlier),
    after: countOf(allLater),
    change,
    verdict,
    sessionsNeeded: more ?? null,
    text: detail ? `${verdict}: ${detail}` : verdict,
  });

  if (change && change.high < 0) return result("less often");
  if (change && change.low > 0) return result("more often");
  if (earlier.length < FEWEST_SESSIONS) {
    const where = allEarlier.length < FEWEST_SESSIONS ? "" : " in the same projects";
    return result("no clear change", `too few earlier sessions${where}`);
  }
  const before = countOf(earlier);
  if (change && change.low > -before.hits / before.total / 2) return result("no clear change");
  const toShowHalving = sessionsToShowHalving(projects, z);
  const isInReach = toShowHalving <= LONGEST_WAIT;
  const more = Math.max(FEWEST_SESSIONS - later.length, isInReach ? toShowHalving : 0);
  if (more > 0) return result("too early", `about ${counted(more, "more session")}`, more);
  return result(
    "no clear change",
    isInReach ? "a halving is not ruled out" : "too little data to tell",
  );
}
