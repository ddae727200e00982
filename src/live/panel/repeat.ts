import { shownRow } from "../receipt/runner/outcomes.js";
import type { PanelRequest } from "./brief.js";
import { type CaseResult, isRunnable, numberCases } from "./cases.js";
import { type PanelReviewer, tryAgreed } from "./hearing.js";
import { earlierCases, readPanelLog } from "./log.js";
import { countsOf, verdictOf } from "./result.js";

/**
 * Runs the cases that were reproduced earlier, with no model. It gives them if they alone would send
 * the change back, and otherwise none.
 */
export async function repeatCases(
  request: PanelRequest,
  reviewer: PanelReviewer,
): Promise<CaseResult[]> {
  const { change } = request;
  const earlier = numberCases(earlierCases(readPanelLog(change.repository), change));
  const { findings } = await tryAgreed(earlier.filter(isRunnable), request, reviewer);
  const cases = earlier.flatMap(({ id, origin, lenses, base, row }): CaseResult[] => {
    const finding = findings.get(id);
    const about = { id, origin, lenses, base: base?.hash ?? null, row: null };
    return finding ? [{ ...about, ...shownRow(row), ...finding }] : [];
  });
  return verdictOf(countsOf({ skeptics: [], cases }, 0)) === "sent-back" ? cases : [];
}
