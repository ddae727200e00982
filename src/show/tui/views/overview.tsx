import type { Answers } from "../auditor/answers.js";
import { clamp, inner } from "../layout.js";
import { Overview, scrolled } from "../overview/overview.js";
import { type LaidOutRow, layOut } from "../overview/rows.js";
import { moveKeys } from "../parts/moving.js";
import { notice } from "../parts/notice.js";
import {
  type Binding,
  changePage,
  moveTo,
  open,
  type Screen,
  type Step,
  say,
  type View,
} from "../state.js";
import { bold, line } from "../text/line.js";

/** From this width there are two columns. */
const TWO_COLUMNS = 150;

/** The rows change only with the audit and the window, so moving the cursor need not lay them out again. */
const cache = new WeakMap<object, { readonly width: number; readonly columns: LaidOutRow[][] }>();

function columnsOf(answers: Answers, width: number, two: boolean): LaidOutRow[][] {
  const given = two ? answers.twoColumns : answers.oneColumn;
  const known = cache.get(given);
  if (known?.width === width) return known.columns;
  const columns = given.map((rows) => rows.map((row) => layOut(row, width)));
  cache.set(given, { width, columns });
  return columns;
}

export function overviewView(screen: Screen, answers: Answers): View {
  const { state, size } = screen;
  if (answers.nothing !== null) return notice(screen, line(bold("Overview")), answers.nothing);

  const count = size.width >= TWO_COLUMNS ? 2 : 1;
  const { width } = inner({ ...size, width: Math.floor(size.width / count) });
  const columns = columnsOf(answers, width, count === 2);
  const figures = columns.flat().filter(({ target }) => target);
  const cursor = clamp(state.page.cursor, 0, figures.length - 1);
  const chosen = figures[cursor];
  const past = state.page.scroll;
  const column = columns.findIndex((rows) => rows.some((row) => row === chosen));
  const isLastHere = columns[column]?.findLast(({ target }) => target) === chosen;
  const { below } = scrolled(columns[column] ?? [], chosen, past, inner(size).height);
  const move = (by: number): Step => {
    // Text that follows a column's last figure must be reachable too.
    if (by > 0 && isLastHere && below > 0)
      return changePage(state, { scroll: past + Math.min(3 * by, size.height) });
    return moveTo(state, clamp(cursor + by, 0, figures.length - 1));
  };
  const enter = (): Step => {
    if (!chosen?.target) return {};
    const { view, note, ...page } = chosen.target;
    return { ...open(state, view, page), ...(note ? say(note) : {}) };
  };
  const across: Binding = {
    keys: ["left", "right"],
    shown: "←/→",
    hint: "column",
    help: "go to the other column",
    run: (key) =>
      moveTo(state, key === "left" ? 0 : figures.findIndex((row) => columns[1]?.includes(row))),
  };
  return {
    body: (
      <Overview size={size} scope={answers.scope} columns={columns} chosen={chosen} past={past} />
    ),
    bindings: [
      ...moveKeys("move", Math.floor(size.height / 2), move),
      {
        keys: ["enter"],
        hint: "open",
        help: "open what is behind this figure",
        needsCurrent: true,
        run: enter,
      },
      ...(columns.length > 1 ? [across] : []),
    ],
  };
}
