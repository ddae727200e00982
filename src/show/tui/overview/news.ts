import type { AdviceItem } from "../../../audit/advice/item.js";
import type { Audit } from "../../../audit/audit.js";
import type { News } from "../../../audit/news.js";
import { counted, whole } from "../../../lib/text/count.js";
import { changesMade, ITEMS_NAMED, itemTitle, newsTitle } from "../../report/news.js";
import { plainText } from "../../report/render/terminal.js";
import { ALL } from "../parts/subsets.js";
import { bold, dim, line, type Piece, span } from "../text/line.js";
import { VERDICT_TONES } from "./compared.js";
import { heading, prose, type Row, singleLine, type Target } from "./rows.js";

function listOf(name: string, ids: readonly string[]): Target | undefined {
  if (ids.length === 0) return undefined;
  return { view: "moments", query: { subset: ALL, behind: { name, ids } } };
}

/** The first few items, a line each, and one line for the rest. */
function itemRows<Item extends AdviceItem>(
  items: readonly Item[],
  markOf: (item: Item) => Piece,
  rest: Target,
): Row[] {
  const named = items.slice(0, ITEMS_NAMED).map(
    (item): Row => ({
      parts: [singleLine(line(markOf(item), dim(" · "), plainText(itemTitle(item))))],
      target: { view: "change", search: item.id },
    }),
  );
  const more = items.length - named.length;
  return more > 0
    ? [...named, { parts: [singleLine(line(dim(`and ${whole(more)} more`)))], target: rest }]
    : named;
}

function sinceRows(news: News): Row[] {
  const { messages, openings, moments, defects, advice } = news;
  if (messages.length === 0) return [prose("No new message.")];
  const idsOf = (some: News["messages"]): string[] => some.map(({ id }) => id);
  const stillBroken = defects.filter(({ failedFixes }) => failedFixes > 0).length;
  return [
    prose(
      bold(counted(openings.length, "new session")),
      listOf("the first message of each new session", idsOf(openings)),
    ),
    prose(
      line(
        bold(`You stepped in ${counted(moments.length, "time")}`),
        ` in ${counted(messages.length, "new message")}`,
      ),
      listOf("where you stepped in since", idsOf(moments)),
    ),
    prose(
      line(
        bold(counted(defects.length, "new defect")),
        stillBroken > 0 && `, ${whole(stillBroken)} still broken after a fix`,
      ),
      listOf(
        "the first report of each new defect",
        defects.flatMap((defect) => defect.messages.slice(0, 1)),
      ),
    ),
    ...itemRows(advice, () => span("New advice", "warn"), { view: "change" }),
  ];
}

/** What is new since the last visit, and how the changes that were made are doing. */
export function newsRows(news: News | null, audit: Audit): Row[] {
  const changes = itemRows(
    changesMade(audit),
    ({ effect }) => span(effect.text, VERDICT_TONES[effect.verdict]),
    { view: "change", query: { subset: "changes made" } },
  );
  const rows = [
    ...(news ? [heading(newsTitle(news, audit)), ...sinceRows(news)] : []),
    ...(changes.length > 0 ? [heading("Changes that you made"), ...changes] : []),
  ];
  return rows.length > 0 ? [...rows, heading("In all")] : [];
}
