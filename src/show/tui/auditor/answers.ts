import type { AdviceItem } from "../../../audit/advice/item.js";
import type { Audit } from "../../../audit/audit.js";
import { muchLeftOut } from "../../../audit/corpus/left-out.js";
import type { News } from "../../../audit/news.js";
import { scope } from "../../report/findings.js";
import { WITH_QUOTES } from "../../report/privacy.js";
import { plainText } from "../../report/render/terminal.js";
import { groupRows, momentRows, sparkRows, trendRows } from "../overview/charts.js";
import { checkRows } from "../overview/checks.js";
import { comparedRows } from "../overview/compared.js";
import { defectRows } from "../overview/defects.js";
import { basisRows, findingRows, trustRows } from "../overview/findings.js";
import { newsRows } from "../overview/news.js";
import { heading, prose, type Row } from "../overview/rows.js";
import { ADVICE_SUBSETS, subsetsWith } from "../parts/subsets.js";
import { type Table, writeTable } from "../table.js";
import { span } from "../text/line.js";
import { whyNothing } from "./lists.js";

/** The Overview and the advice. Only these wait for the search for advice, which is slow. */
export interface Answers {
  /** Why there are none, if the filter holds no message. */
  readonly nothing: string | null;
  /** What the audit covers. */
  readonly scope: string;
  readonly oneColumn: readonly [readonly Row[]];
  readonly twoColumns: readonly [readonly Row[], readonly Row[]];
  readonly advice: Table<AdviceItem>;
}

/** It looks at no message, so a kept audit gives the first screen before any is read. */
export function answersOf(audit: Audit, news: News | null, notices: readonly string[]): Answers {
  const warning = (text: string): Row => prose(span(text, "warn"));
  const top = [
    ...muchLeftOut(audit.reading).map(warning),
    ...newsRows(news, audit),
    ...findingRows(audit),
    ...basisRows(audit),
  ];
  const main = [...comparedRows(audit), ...momentRows(audit), ...defectRows(audit)];
  const side = [...trendRows(audit), ...groupRows(audit), ...checkRows(audit)];
  const noted = notices.length > 0 ? [heading("Notices"), ...notices.map(warning)] : [];
  const end = [...trustRows(audit), ...noted];
  return {
    nothing: whyNothing(audit, notices),
    scope: plainText(scope(audit, WITH_QUOTES)),
    oneColumn: [[...top, ...sparkRows(audit), ...main, ...side, ...end]],
    twoColumns: [[...top, ...main, ...end], side],
    advice: writeTable(audit.advice, (item) => ({
      item,
      tags: subsetsWith(ADVICE_SUBSETS, item),
      words: [item.id, item.kind, item.title, item.project],
    })),
  };
}
