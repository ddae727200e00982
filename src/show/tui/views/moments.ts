import { nameOf, type Taxonomy } from "../../../analyse/taxonomy/taxonomy.js";
import type { Filter } from "../../../audit/filter.js";
import type { ShownMessage } from "../auditor/catalogue.js";
import type { Data } from "../data.js";
import { relabelKey } from "../dialogs/relabel.js";
import type { Query } from "../page.js";
import { browse, ROOMY } from "../parts/browser.js";
import { conversationKey, messageDetail } from "../parts/label.js";
import { reasonText } from "../parts/label-chooser.js";
import { gistOf } from "../parts/message.js";
import { MESSAGE_SUBSETS as SUBSETS, subsetOf } from "../parts/subsets.js";
import { type Binding, type Context, open, type View } from "../state.js";
import { TAGS } from "../tags.js";
import { shortDay } from "../text/dates.js";
import { dim, dotted, fit, type Line, line, span } from "../text/line.js";

interface List {
  readonly filter: Filter;
  readonly rows: Uint32Array;
  readonly search: string;
  /** Those of the rows that the search found. */
  readonly found: Uint32Array;
}

/** A list is made once for each query, so a row stays under the cursor when its label changes. */
const lists = new WeakMap<Query, List>();

function select({ subset, phase, category, family, behind }: Query, data: Data): Uint32Array {
  const tags = [
    subsetOf(SUBSETS, subset).name,
    phase && TAGS.phase(phase),
    category && TAGS.category(category),
    family && TAGS.family(family),
    behind && "tag" in behind && behind.tag,
  ];
  let rows = behind && "ids" in behind ? data.messages.rowsOf(behind.ids) : data.lists.inFilter;
  for (const tag of tags) if (tag) rows = data.messages.tagged(rows, tag);
  return rows;
}

function listOf({ state, data }: Context): Uint32Array {
  const { query, search } = state.page;
  const filter = data.listsFilter;
  const last = lists.get(query);
  const known = last?.filter === filter ? last : undefined;
  if (known?.search === search) return known.found;
  const rows = known?.rows ?? select(query, data);
  const found = data.messages.search(rows, search);
  lists.set(query, { filter, rows, search, found });
  return found;
}

export function messageRow(message: ShownMessage, taxonomy: Taxonomy, width: number): Line {
  const { at, moment, labelledBy } = message;
  const name = moment ? span(reasonText(message, taxonomy), "accent") : dim("–");
  const mark = labelledBy === "person" ? span("•", "good") : " ";
  return line(dim(shortDay(at)), mark, fit(name, width < ROOMY ? 14 : 20), " ", gistOf(message));
}

function episodeKey({ state }: Context, { id }: ShownMessage): Binding {
  return {
    keys: ["E"],
    help: "open the defect that this message reports",
    run: () => open(state, "episode", { ids: [id], follow: id }),
  };
}

export function momentsView(context: Context): View {
  const { state, data } = context;
  const { phase, category, family, behind } = state.page.query;
  const narrowed = dotted(
    behind?.name,
    category && nameOf(data.taxonomy.categories, category),
    phase && nameOf(data.taxonomy.phases, phase),
    family && `family ${family}`,
  );
  const none = narrowed
    ? `No message here has ${narrowed}. ← and → show other messages, and Esc goes back.`
    : `No message here counts as “${subsetOf(SUBSETS, state.page.query.subset).name}”. ← and → show the others.`;
  return browse(context, {
    title: "Messages",
    note: narrowed,
    subsets: SUBSETS,
    items: listOf(context),
    empty: data.lists.nothing ?? none,
    row: (row, width) => messageRow(data.messages.at(row), data.taxonomy, width),
    detail: (row, width) => messageDetail(data.messages.at(row), context, width),
    keys(row) {
      const message = data.messages.at(row);
      const read = conversationKey(context, message.session, message.id);
      return [read, relabelKey(message), episodeKey(context, message)];
    },
  });
}
