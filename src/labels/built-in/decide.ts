/** The share of messages that are moments, as assumed before any is seen. */
const USUAL_SHARE = 0.4;

export function softmax(scores: readonly number[]): number[] {
  const top = Math.max(...scores);
  const powers = scores.map((score) => Math.exp(score - top));
  const total = powers.reduce((sum, power) => sum + power, 0);
  return powers.map((power) => power / total);
}

export function dot(a: readonly number[], b: readonly number[]): number {
  return a.reduce((sum, value, index) => sum + value * (b[index] ?? 0), 0);
}

export function sigmoid(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}

/** The place of the highest score, once each has its offset. Places before `from` are left out. */
export function choose(scores: readonly number[], offsets: readonly number[], from = 0): number {
  const shifted = scores.map((score, index) => score + (offsets[index] ?? 0));
  return shifted.indexOf(Math.max(...shifted.slice(from)), from);
}

/** The log-odds of all categories together against the first topic, which is no moment. */
function momentOdds([none = 0, ...categories]: readonly number[]): number {
  return Math.log(categories.reduce((sum, score) => sum + Math.exp(score - none), 0));
}

/**
 * From the topic scores of a log's messages, what the chance of a moment rests on for each: its own
 * odds, and how its near and far neighbours lean, as corrections come in runs.
 */
export function momentSignals(topics: readonly (readonly number[])[]): number[][] {
  const odds = topics.map(momentOdds);
  const leanings = odds.map((each) => sigmoid(each) - USUAL_SHARE);
  const around = (index: number, reach: number): number => {
    const window = leanings.slice(Math.max(0, index - reach), index + reach + 1);
    const others = window.reduce((sum, leaning) => sum + leaning, 0) - (leanings[index] ?? 0);
    return others / (window.length + 1);
  };
  return odds.map((own, index) => [1, own, around(index, 1), around(index, 10)]);
}
