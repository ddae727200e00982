export interface Scores {
  readonly precision: number;
  readonly recall: number;
  readonly f1: number;
  readonly found: number;
  readonly actual: number;
  readonly right: number;
}

export function score(pairs: readonly (readonly [found: boolean, actual: boolean])[]): Scores {
  const found = pairs.filter(([isFound]) => isFound).length;
  const actual = pairs.filter(([, isActual]) => isActual).length;
  const right = pairs.filter(([isFound, isActual]) => isFound && isActual).length;
  return {
    precision: right / (found || 1),
    recall: right / (actual || 1),
    f1: (2 * right) / (found + actual || 1),
    found,
    actual,
    right,
  };
}

export function showScores({ precision, recall, f1, found, actual, right }: Scores): string {
  const figures = `precision ${precision.toFixed(3)}, recall ${recall.toFixed(3)}, F1 ${f1.toFixed(3)}`;
  return `${figures} (${right} right of ${found} found; ${actual} in the reference)`;
}
