import { nameOf } from "../../../analyse/taxonomy/taxonomy.js";
import type { ChangeVerdict } from "../../../audit/advice/item.js";
import type { Audit } from "../../../audit/audit.js";
import { COMPARED_RATES } from "../../../audit/comparison.js";
import type { RateChange } from "../../../audit/rate-change.js";
import {
  COMPARISON_CAVEAT,
  changeDetail,
  comparisonScope,
  isClear,
  NO_CLEAR_REASON,
  RATE_NAMES,
  verdictParts,
  whyNoComparison,
} from "../../report/comparison-text.js";
import { KIND_NAMES } from "../parts/verdicts.js";
import { bold, dim, line, span, type Tone } from "../text/line.js";
import { heading, prose, type Row, type Target } from "./rows.js";

export const VERDICT_TONES: Readonly<Record<ChangeVerdict, Tone>> = {
  "less often": "good",
  "more often": "bad",
  "no clear change": "plain",
  "too early": "accent",
};

export function comparedRows({ comparison, details }: Audit): Row[] {
  if (!comparison) return [];
  const nothing = whyNoComparison(comparison);
  if (nothing) return [heading("Before and since"), prose(nothing)];
  const row = (name: string, rate: RateChange, target: Target): Row => {
    const [verdict, reason] = verdictParts(rate);
    const detail = dim(`${reason && ` (${reason})`}. ${changeDetail(rate)}`);
    const text = line(bold(name), ": ", span(verdict, VERDICT_TONES[rate.verdict]), detail);
    return prose(text, target);
  };
  const targets = {
    moments: { view: "moments" },
    defectReports: { view: "episodes" },
    contradictedClaims: { view: "claims", query: { subset: "claims" } },
    selfChecked: { view: "claims", query: { subset: KIND_NAMES["self-checked"] } },
  } as const;
  const reasons = comparison.categories.filter(isClear).map((each) =>
    row(nameOf(details.taxonomy.categories, each.id), each, {
      view: "moments",
      query: { category: each.id },
    }),
  );
  return [
    heading("Before and since"),
    prose(comparisonScope(comparison)),
    ...COMPARED_RATES.map((rate) => row(RATE_NAMES[rate], comparison.changes[rate], targets[rate])),
    ...(reasons.length > 0 ? reasons : [prose(NO_CLEAR_REASON)]),
    prose(dim(COMPARISON_CAVEAT)),
  ];
}
