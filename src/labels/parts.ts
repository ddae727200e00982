import type { Interval } from "../stats/interval.js";
import { moverShare, moverSum } from "../stats/mover.js";
import type { Taxonomy, Term } from "../taxonomy/taxonomy.js";
import { countIn, type Group, hoursIn, splitIn, type Test, unsharedPart } from "./extrapolate.js";
import type { Judgement, LabelledMessage } from "./label.js";
import type { Figure, MomentEstimates, Part } from "./moment-estimates.js";

/** The messages in scope, ready to be counted. */
export interface Tally {
  readonly groups: readonly Group[];
  /** Those whose best label says that they are moments. */
  readonly moments: readonly LabelledMessage[];
  /** Whether figures get an interval. */
  readonly extrapolated: boolean;
}

export const isMoment: Test = ({ moment }) => moment;

export function figureOf(interval: Interval, extrapolated: boolean, digits: number = 0): Figure {
  const round = (value: number): number => Number(value.toFixed(digits)) || 0;
  return {
    estimate: round(interval.estimate),
    low: extrapolated ? round(interval.low) : null,
    high: extrapolated ? round(interval.high) : null,
  };
}

function partOf(
  { groups, moments, extrapolated }: Tally,
  id: string,
  test: Test,
  whole: Test,
  counts: readonly Interval[] = groups.map((group) => countIn(group, test)),
): Part {
  const total = (of: Test): Interval => moverSum(groups.map((group) => countIn(group, of)));
  const [count, all] = [moverSum(counts), total(whole)];
  const rest = total((judgement) => whole(judgement) && !test(judgement));
  // The rest is moved, with its margins, to where it makes up the whole.
  const shift = Math.max(0, all.estimate - count.estimate) - rest.estimate;
  const others = {
    estimate: rest.estimate + shift,
    low: rest.low + shift,
    high: rest.high + shift,
  };
  const listed = moments.filter(test);
  const hours = groups.reduce(
    (sum, group, at) => sum + hoursIn(group, test, counts[at]?.estimate ?? 0),
    0,
  );
  return {
    id,
    count: figureOf(count, extrapolated),
    share: figureOf(moverShare(count, others, all), extrapolated, 4),
    hours: Number((hours * unsharedPart(listed)).toFixed(3)),
    listed: listed.length,
    retired: false,
  };
}

/** The taxonomy's terms, then those that only labels still use. */
function partsFor(
  { moments }: Tally,
  terms: readonly Term[],
  idsOf: (judgement: Judgement) => readonly string[],
  build: (ids: readonly string[]) => Part[],
): Part[] {
  const current = new Set(terms.map(({ id }) => id));
  const used = new Set(moments.flatMap(idsOf));
  const ids = new Set([...current, ...[...used].sort()]);
  return build([...ids]).map((part) => ({ ...part, retired: !current.has(part.id) }));
}

/** Every moment has one phase and one category, so each of the two splits the total. */
function split(tally: Tally, terms: readonly Term[], key: "phase" | "category"): Part[] {
  const idOf = (judgement: Judgement): string => judgement[key] ?? "unknown";
  const testOf =
    (id: string): Test =>
    (judgement) =>
      judgement.moment && idOf(judgement) === id;
  return partsFor(
    tally,
    terms,
    (judgement) => [idOf(judgement)],
    (ids) => {
      const byGroup = tally.groups.map((group) => splitIn(group, ids.map(testOf)));
      const countsAt = (at: number): Interval[] => byGroup.flatMap((counts) => counts[at] ?? []);
      return ids.map((id, at) => partOf(tally, id, testOf(id), isMoment, countsAt(at)));
    },
  );
}

type Breakdown = Pick<
  MomentEstimates,
  keyof Figure | "listed" | "hours" | "phases" | "categories" | "defects" | "kinds"
>;

/** The total, and its parts by phase, category and defect kind. */
export function breakDown(tally: Tally, taxonomy: Taxonomy): Breakdown {
  const defective = new Set(taxonomy.categories.filter(({ defect }) => defect).map(({ id }) => id));
  const isDefect: Test = ({ category }) => category !== null && defective.has(category);
  const kindOf = (id: string): Part =>
    partOf(tally, id, (judgement) => isDefect(judgement) && judgement.kinds.includes(id), isDefect);
  const { count, listed, hours } = partOf(tally, "moments", isMoment, isMoment);
  return {
    ...count,
    listed,
    hours,
    phases: split(tally, taxonomy.phases, "phase"),
    categories: split(tally, taxonomy.categories, "category"),
    defects: partOf(tally, "defects", isDefect, isMoment),
    kinds: partsFor(
      tally,
      taxonomy.kinds,
      (judgement) => (isDefect(judgement) ? judgement.kinds : []),
      (ids) => ids.map(kindOf),
    ),
  };
}
