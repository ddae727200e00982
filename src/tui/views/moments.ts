import type { Filter } from "../../audit/filter.js";
import type { LabelledMessage } from "../../labels/label.js";
import { browse, patternOf, ROOMY, type Subset, subsetOf, whyEmpty } from "../parts/browser.js";
import { conversationKey, messageDetail, relabelKey } from "../parts/label.js";
import { gistOf } from "../parts/message.js";
import { open, type Query } from "../state.js";
import { shortDay } from "../text/dates.js";
import { dim, dotted, fit, type Line, line, span } from "../text/line.js";
import type { Binding, Context, View } from "../view.js";

export const ALL_MESSAGES = "all";

const SUBSETS: readonly Subset<LabelledMessage>[] = [
  { name: "moments", test: ({ moment }) => moment },
  { name: ALL_MESSAGES, test: () => true },
  { name: "not moments", test: ({ moment }) => !moment },
  { name: "no keyword", test: ({ matches }) => matches.length === 0 },
  { name: "missed by keywords", test: ({ moment, matches }) => moment && matches.length === 0 },
  { name: "reviewed", test: ({ labels }) => labels.length > 0 },
];

interface Lists {
  readonly filter: Filter;
  /** By the search text, as typed so far. */
  readonly found: Map<string, readonly LabelledMessage[]>;
}

/** A list is made once for each query, so a row stays under the cursor when its label changes. */
const lists = new WeakMap<Query, Lists>();

function select({ state: { page }, data }: Context): LabelledMessage[] {
  const { phase, category, family, behind } = page.query;
  const { test } = subsetOf(SUBSETS, page);
  return data.index.messages.filter((each) => {
    const message = data.current(each);
    return (
      test(message) &&
      (phase === undefined || message.phase === phase) &&
      (category === undefined || message.category === category) &&
      (family === undefined || message.matches.some((match) => match.family === family)) &&
      (behind?.test(message) ?? true)
    );
  });
}

function listOf(context: Context): readonly LabelledMessage[] {
  const { query, search } = context.state.page;
  const { filter } = context.data.audit;
  const known = lists.get(query);
  const found = known?.filter === filter ? known.found : new Map([["", select(context)]]);
  // Each letter searches only what the letters before it found.
  for (const text of found.keys()) if (!search.startsWith(text)) found.delete(text);
  const [typed = "", wider = []] = [...found].at(-1) ?? [];
  const pattern = patternOf(search);
  const list = typed === search ? wider : wider.filter(({ text }) => pattern.test(text));
  lists.set(query, { filter, found: found.set(search, list) });
  return list;
}

export function messageRow(message: LabelledMessage, width: number): Line {
  const { at, moment, category, labelledBy } = message;
  const name = moment ? span(category ?? "moment", "accent") : dim("–");
  const mark = labelledBy === "person" ? span("•", "good") : " ";
  return line(dim(shortDay(at)), mark, fit(name, width < ROOMY ? 11 : 16), " ", gistOf(message));
}

function episodeKey({ state }: Context, { id }: LabelledMessage): Binding {
  return {
    keys: ["E"],
    help: "open the episode that this message reports",
    run: () => open(state, "episode", { ids: [id], follow: id }),
  };
}

export function momentsView(context: Context): View {
  const { state, data } = context;
  const { phase, category, family, behind } = state.page.query;
  const narrowed = dotted(behind?.name, category, phase, family && `family ${family}`);
  const current = (message: LabelledMessage): LabelledMessage =>
    data.message(message.id) ?? message;
  const none = narrowed
    ? `No message here has ${narrowed}. ← and → show other messages, and Esc goes back.`
    : `No message here counts as “${subsetOf(SUBSETS, state.page).name}”. ← and → show the others.`;
  return browse(context, {
    title: "Messages",
    note: narrowed,
    subsets: SUBSETS,
    items: listOf(context),
    empty: whyEmpty(context, none),
    row: (message, width) => messageRow(current(message), width),
    detail: (message, width) => messageDetail(current(message), context, width),
    keys: (message) => [
      conversationKey(context, message.session, message.id),
      relabelKey(current(message)),
      episodeKey(context, message),
    ],
  });
}
