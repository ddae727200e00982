import type { Audit } from "../../../audit/audit.js";
import { counted } from "../../../lib/text/count.js";
import {
  AFTER_CLAIM,
  type ReportPart,
  reportsAfterClaim,
  reportsByKind,
} from "../../report/defect-text.js";
import { decimal, duration } from "../../report/figures.js";
import { WITH_QUOTES } from "../../report/privacy.js";
import { plainText } from "../../report/render/terminal.js";
import { endings, totals } from "../../report/sections/defects.js";
import { bold, line, type Span } from "../text/line.js";
import { heading, prose, type Row, type Target } from "./rows.js";

function listOf({ title, ids }: ReportPart): Target {
  return { view: "moments", query: { behind: { name: title, ids } } };
}

function medianOf({ episodeSummary: { all } }: Audit): string {
  const [turns, active] = [all.turns.median, all.activeHours.median];
  if (turns === null || active === null) return "";
  return ` The median took ${decimal(turns)} ${turns === 1 ? "turn" : "turns"} and ${duration(active)}.`;
}

export function defectRows(audit: Audit): Row[] {
  if (audit.episodes.length === 0) return [];
  const afterClaim = reportsAfterClaim(audit);
  const count = ({ ids }: ReportPart): Span => bold(counted(ids.length, "report"));
  return [
    heading("What defects cost you"),
    prose(plainText(totals(audit, WITH_QUOTES)) + medianOf(audit), { view: "episodes" }),
    prose(plainText(endings(audit)), { view: "episodes", query: { subset: "confirmed" } }),
    ...(afterClaim.ids.length > 0
      ? [prose(line("In ", count(afterClaim), `, ${AFTER_CLAIM}`), listOf(afterClaim))]
      : []),
    ...reportsByKind(audit).map((part) =>
      prose(line(count(part), `: ${part.title}`), listOf(part)),
    ),
  ];
}
