import { basename } from "node:path";
import { timeOf } from "../../../lib/text/days.js";
import { oneLine } from "../../../lib/text/terminal.js";
import type { PagePart, Tone as PageTone } from "../../receipt/page.js";
import { STATES } from "../../task/states.js";
import type { TaskRow, Tasks } from "../auditor/tasks.js";
import { browse, ROOMY } from "../parts/browser.js";
import type { Detail } from "../parts/detail.js";
import { TASK_SUBSETS as SUBSETS, subsetOf } from "../parts/subsets.js";
import type { Binding, Screen, View } from "../state.js";
import { select } from "../table.js";
import { shortDay } from "../text/dates.js";
import {
  bold,
  brief,
  dim,
  fit,
  type Line,
  line,
  type Piece,
  type Span,
  span,
  type Tone,
} from "../text/line.js";
import { hang, wrap } from "../text/wrap.js";

const GUTTER = 8;
const TONES: Readonly<Record<PageTone, Tone>> = { good: "good", bad: "bad", open: "warn" };

const HOW_TO_START = `A task is a change that an agent builds and a gate checks. To start one, run this in a repository:

steerlog receipt new "TASK" --draft`;

const REREAD: Binding = {
  keys: ["r"],
  hint: "refresh",
  help: "read the tasks again",
  run: () => ({ effect: { type: "reread-tasks" } }),
};

function markOf({ state }: TaskRow): Span {
  const { glyph, label, tone } = STATES[state];
  return span(`${glyph} ${label}`, TONES[tone]);
}

function columnsOf(width: number): string {
  return `latest state          ${width >= ROOMY ? "repository     " : ""}task`;
}

function rowOf(row: TaskRow, width: number): Line {
  return line(
    dim(shortDay(Date.parse(row.updatedAt))),
    " ",
    fit(markOf(row), 15),
    width >= ROOMY && line(fit(oneLine(basename(row.repository)), 14), " "),
    brief(row.task),
  );
}

function linesOf(part: PagePart, width: number): Line[] {
  // The bar keeps a command's output from passing for a line of the evidence.
  if (part.type === "code")
    return wrap(dim(part.text), width - 4).map((each) => line(dim("  | "), each));
  const text = oneLine(part.text);
  if ("label" in part) return wrap(line(span(part.label, TONES[part.tone]), `: ${text}`), width);
  if (part.type === "heading") return [[], ...wrap(bold(text), width)];
  return hang(part.type === "item" && "-", 2, text, width);
}

function detailOf(row: TaskRow, width: number): Detail {
  const { id, task, why, next, repository, seconds, effort, evidence } = row;
  const field = (name: Span, piece: Piece): Line[] =>
    piece ? hang(name, GUTTER, piece, width) : [];
  return {
    title: line(bold(id), " · ", markOf(row)),
    body: [
      ...field(dim("task"), bold(oneLine(task))),
      ...field(dim("state"), oneLine(why)),
      ...field(span("next", "key"), next && span(oneLine(next), "accent")),
      ...field(dim("in"), oneLine(repository)),
      ...field(dim("so far"), seconds > 0 && effort),
      ...evidence.flatMap((part) => linesOf(part, width)),
    ],
  };
}

/** Every task with its state, its next step and its evidence. The filter does not apply. */
export function tasksView(screen: Screen, { rows, warnings, at }: Tasks): View {
  const { query, search } = screen.state.page;
  const subset = subsetOf(SUBSETS, query.subset);
  const none = warnings.length > 0 ? warnings.join("\n\n") : "There is no task yet.";
  const warned = warnings.map((text) => span(text, "warn"));
  const view = browse(screen, {
    title: "Tasks",
    note: dim(`of all repositories, at ${timeOf(at)}`),
    subsets: SUBSETS,
    items: select(rows, subset.name, search),
    empty:
      rows.length > 0
        ? `No task is “${subset.name}”. ← and → show the others.`
        : `${none}\n\n${HOW_TO_START}`,
    columns: columnsOf,
    row: rowOf,
    detail: (row, width) => ({
      ...detailOf(row, width),
      pinned: warned.flatMap((warning) => wrap(warning, width)),
    }),
    keys: () => [],
  });
  return { ...view, bindings: [...view.bindings, REREAD] };
}
