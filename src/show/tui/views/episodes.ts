import { nameOf } from "../../../analyse/taxonomy/taxonomy.js";
import type { Episode, TimelineStep } from "../../../audit/episodes/episode.js";
import { counted, whole } from "../../../lib/text/count.js";
import { dayOf, timeOf } from "../../../lib/text/days.js";
import { compact, duration } from "../../report/figures.js";
import { inProjectTag } from "../auditor/lists.js";
import type { Data } from "../data.js";
import { menu, type Several } from "../dialogs/menu.js";
import { WIDE } from "../layout.js";
import { browse, ROOMY } from "../parts/browser.js";
import type { Detail } from "../parts/detail.js";
import { accept, merge } from "../parts/episode-edits.js";
import { costOf } from "../parts/label.js";
import { EPISODE_SUBSETS as SUBSETS, subsetOf } from "../parts/subsets.js";
import { type Binding, type Context, open, type Step, say, type View } from "../state.js";
import { itemAt, rowsWithTag, select } from "../table.js";
import { shortDay } from "../text/dates.js";
import { bold, clip, dim, dotted, fit, type Line, line, type Span, span } from "../text/line.js";
import { hang, wrap } from "../text/wrap.js";

const OUTCOMES: Readonly<Record<Episode["outcome"], Span>> = {
  confirmed: span("confirmed", "good"),
  "moved-on": dim("moved on"),
  open: span("open", "warn"),
};

const TIMELINE_GUTTER = 21;

function columnsOf(width: number): string {
  return width < ROOMY ? "failed  active  defect" : "failed turns  active  ended     defect";
}

function rowOf({ failedFixes, turns, activeHours, outcome, title }: Episode, width: number): Line {
  return line(
    span(whole(failedFixes).padStart(6), failedFixes > 0 ? "bad" : "dim"),
    width >= ROOMY && whole(turns).padStart(6),
    `${duration(activeHours).padStart(8)}  `,
    width >= ROOMY && fit(OUTCOMES[outcome], 10),
    title,
  );
}

function stepName({ type, failed, kinds }: TimelineStep): Span {
  if (type === "confirmation") return span("✓ confirmed", "good");
  if (type === "fix") return failed ? span("✗ failed fix", "bad") : dim("→ fix");
  return span(`● ${kinds.includes("still-broken") ? "still broken" : "report"}`, "key");
}

function timelineOf({ timeline }: Episode, width: number, inBrief: boolean): Line[] {
  return timeline.flatMap((entry, at) => {
    const previous = timeline[at - 1] ?? entry;
    const change = dotted(
      dayOf(previous.at) !== dayOf(entry.at) && dayOf(entry.at),
      previous.session !== entry.session && "in another session",
    );
    const words = span(entry.text, entry.type === "fix" ? "dim" : "plain");
    const head = fit(line(dim(timeOf(entry.at)), " ", stepName(entry)), TIMELINE_GUTTER);
    const rows = inBrief
      ? [clip(line(head, words), width)]
      : hang(head, TIMELINE_GUTTER, words, width);
    return change ? [line(dim(`      ┊ ${change}`)), ...rows] : rows;
  });
}

function detailOf(
  episode: Episode,
  { lists, taxonomy }: Data,
  width: number,
  inBrief: boolean,
): Detail {
  const { id, project, at, elapsedHours, outputTokens, recurrenceOf, labelledBy } = episode;
  const rest = dotted(
    `${duration(elapsedHours)} by the clock`,
    !lists.tokensTooLow && `${compact(outputTokens)} output tokens`,
    recurrenceOf && `a return of ${recurrenceOf}`,
    labelledBy === "built-in" && "unreviewed",
  );
  return {
    title: line(
      bold(id),
      ` · ${dotted(dayOf(at), project, nameOf(taxonomy.categories, episode.category))}`,
    ),
    body: [
      ...wrap(line(bold(costOf(episode)), ` · ${rest}`), width),
      ...timelineOf(episode, width, inBrief),
    ],
  };
}

export function mergeKey(context: Context, episode: Episode): Binding {
  const run = (): Step => {
    const distance = ({ at }: Episode): number => Math.abs(at - episode.at);
    const { episodes } = context.data.lists;
    const others = [...rowsWithTag(episodes, inProjectTag(episode.project))]
      .map((row) => itemAt(episodes, row))
      .filter((other) => other.id !== episode.id)
      .sort((a, b) => distance(a) - distance(b));
    if (others.length === 0) return say(`${episode.project} has no other defect to merge with.`);
    const choices = others.map((other) => ({
      name: other.title,
      note: dotted(
        other.id,
        `${shortDay(other.at)} ${timeOf(other.at)}`,
        counted(other.reports, "report"),
      ),
      choose: () => merge(context, episode, [other]),
    }));
    const several: Several = {
      marked: [],
      choose: (marked) =>
        merge(
          context,
          episode,
          others.filter((_, at) => marked.some((each) => each === choices[at])),
        ),
    };
    const title = `Which are the same defect as “${episode.title}”?`;
    return { dialog: menu(title, choices, "", 0, several) };
  };
  return {
    keys: ["m"],
    hint: "merge",
    help: "merge this defect with one or more others of its project",
    needsCurrent: true,
    run,
  };
}

export function acceptKey(context: Context, episode: Episode): Binding {
  return {
    keys: ["a"],
    hint: "accept",
    help: "accept the whole defect: its reports take your label and stay together",
    needsCurrent: true,
    run: () => accept(context, episode),
  };
}

export function episodesView(context: Context): View {
  const { state, data } = context;
  const { episodes, nothing } = data.lists;
  const subset = subsetOf(SUBSETS, state.page.query.subset);
  const none =
    episodes.length > 0
      ? `No defect is “${subset.name}”. ← and → show the others.`
      : "No defect was first reported here. In Moments, l labels a message as a report of one.";
  const items = select(episodes, subset.name, state.page.search);
  return browse(context, {
    title: "Defects",
    subsets: SUBSETS,
    items,
    empty: nothing ?? none,
    columns: columnsOf,
    placeOf: items.placeOf,
    row: rowOf,
    detail: (episode, width) => detailOf(episode, data, width, context.size.width < WIDE),
    keys: (episode) => [
      {
        keys: ["enter"],
        hint: "split or confirm",
        help: "open its messages, to split it or to mark its confirmation",
        run: () => ({
          ...open(state, "episode", { ids: episode.messages }),
          back: [...state.back, { ...state.page, follow: episode.messages[0] ?? null }],
        }),
      },
      acceptKey(context, episode),
      mergeKey(context, episode),
    ],
  });
}
