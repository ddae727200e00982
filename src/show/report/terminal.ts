import { nameOf } from "../../analyse/taxonomy/taxonomy.js";
import { isOpen } from "../../audit/advice/decisions.js";
import type { AdviceItem } from "../../audit/advice/item.js";
import type { Audit } from "../../audit/audit.js";
import { whole } from "../../lib/text/count.js";
import { agentFinding } from "./agent-text.js";
import { type Block, blocks, paragraph, table } from "./blocks.js";
import { bounds, MIN_MESSAGES_TO_RANK } from "./figures.js";
import { answers, largestFirst, scope } from "./findings.js";
import { aside, bar, code, name, sentences, text } from "./inline.js";
import { WITH_QUOTES } from "./privacy.js";
import { toTerminal } from "./render/terminal.js";
import { adviceBlocks, type Limits } from "./sections/changes.js";
import { claimsFinding } from "./sections/checks.js";
import { comparisonBlocks } from "./sections/comparison.js";
import { leftOutWarning } from "./sections/summary.js";
import { tasksFinding } from "./sections/tasks.js";
import { trust } from "./trust.js";

const CATEGORIES_SHOWN = 4;
const FIRST_ITEMS: Limits = { open: 10, quiet: 3, dismissed: 0 };

function topCategories({ moments, details }: Audit): Block | null {
  const parts = largestFirst(moments.categories).slice(0, CATEGORIES_SHOWN);
  const most = parts[0]?.count.estimate ?? 0;
  return table(parts, [
    { title: "why", cell: ({ id }) => name(nameOf(details.taxonomy.categories, id)) },
    { title: "", cell: ({ count }) => bar(count.estimate, most, 24) },
    { title: "times", cell: ({ count }) => whole(count.estimate), alignRight: true },
    { title: "95% interval", cell: ({ count }) => aside(bounds(count)) },
  ]);
}

function summaryBlocks(audit: Audit): Block[] {
  const { comparison, details } = audit;
  const opening = paragraph(
    sentences(audit.demo && "Invented demo data:", scope(audit, WITH_QUOTES)),
  );
  if (audit.messages.total === 0)
    return blocks(opening, leftOutWarning(audit), paragraph(tasksFinding(audit)));
  const agents = agentFinding(audit);
  return blocks(
    opening,
    leftOutWarning(audit),
    { type: "answers", answers: answers(audit, WITH_QUOTES) },
    audit.messages.total >= MIN_MESSAGES_TO_RANK && topCategories(audit),
    paragraph(claimsFinding(audit)),
    paragraph(tasksFinding(audit)),
    agents && audit.messages.total >= MIN_MESSAGES_TO_RANK && paragraph(agents),
    paragraph(trust(audit)),
    comparison && comparisonBlocks(comparison, details.taxonomy.categories, "clear"),
    paragraph(
      text`${code("steerlog advise")} has the changes, and ${code("steerlog report")} the whole report.`,
    ),
  );
}

/** The audit on one screen. */
export function renderSummary(audit: Audit): string {
  return toTerminal(summaryBlocks(audit));
}

/** The items that `renderAdvice` names when it does not list them all. */
export function firstItems(advice: readonly AdviceItem[]): AdviceItem[] {
  return [
    ...advice.filter(isOpen).slice(0, FIRST_ITEMS.open),
    ...advice.filter(({ effect }) => effect),
    ...advice.filter(({ status }) => status === "quiet").slice(0, FIRST_ITEMS.quiet),
  ];
}

/** The advice, with each item's id and draft. */
export function renderAdvice(
  advice: readonly AdviceItem[],
  { demo, all }: { readonly demo: boolean; readonly all: boolean },
): string {
  const every = advice.length;
  const limits = all ? { open: every, quiet: every, dismissed: every } : FIRST_ITEMS;
  // On a terminal, the items need room between them.
  const listed = adviceBlocks(advice, WITH_QUOTES, limits).map((block) =>
    block.type === "list" ? { ...block, spaced: true } : block,
  );
  return toTerminal(
    blocks(
      demo && paragraph("Invented demo data."),
      listed,
      advice.length > 0 &&
        paragraph(
          sentences(
            advice.some(isOpen) &&
              text`${code("steerlog advise --apply ID")} shows the exact change and asks. ${code("--done ID")} records one that you made by hand, and ${code("--dismiss ID")} drops an item.`,
            !all && text`${code("--all")} lists every item.`,
          ),
        ),
    ),
  );
}
