import { Box } from "ink";
import { LinePainter } from "../components/line-painter.js";
import { Pane } from "../components/pane.js";
import { clamp, inner, type Size, WIDE } from "../layout.js";
import type { Page } from "../page.js";
import {
  type Binding,
  changePage,
  type Dialog,
  moveTo,
  narrow,
  type Screen,
  type Step,
  type View,
} from "../state.js";
import type { Items } from "../table.js";
import { bold, dim, type Line, line, type Piece, padded, span } from "../text/line.js";
import { type Detail, detailPane } from "./detail.js";
import { listLines, moveKeys, positionNote } from "./moving.js";
import { notice } from "./notice.js";
import { type Subsets, subsetOf } from "./subsets.js";

/** A list beside, or above, the detail of the item under the cursor. */
export interface Browser<Item> {
  readonly title: string;
  /** What else narrows the list. */
  readonly note?: Piece;
  readonly subsets?: Subsets<never>;
  /** What is left after the subset and the search. */
  readonly items: Items<Item>;
  /** Why there are none. */
  readonly empty: string;
  /** The names of the columns, for a list of this width. */
  columns?(width: number): string;
  /** The place of the item that holds a message, or -1. */
  placeOf?(message: string): number;
  row(item: Item, width: number): Line;
  detail(item: Item, width: number): Detail;
  keys(item: Item): readonly Binding[];
}

/** In a narrower list, the lesser columns give way to the words. */
export const ROOMY = 64;

/** The items that hold the page's search text, in any case. */
export function searched<Item>(
  items: readonly Item[],
  { search: text }: Page,
  textsOf: (item: Item) => readonly (string | null | undefined)[],
): readonly Item[] {
  if (text === "") return items;
  const pattern = patternOf(text);
  return items.filter((item) => textsOf(item).some((each) => each && pattern.test(each)));
}

export function patternOf(text: string, flags: string = ""): RegExp {
  return new RegExp(text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), `i${flags}`);
}

/** A dialog that narrows the list with each letter. */
const search: Dialog = ({ state }, under) => {
  const change = (text: string): Step =>
    changePage(state, { search: text, cursor: 0, follow: null, scroll: 0 });
  const arrows = under.bindings.filter(({ keys }) => keys.includes("down"));
  return {
    ...under,
    input: { prompt: "/", text: state.page.search, change },
    bindings: [
      { keys: ["enter"], hint: "keep", help: "keep the search", run: () => ({ dialog: null }) },
      {
        keys: ["esc"],
        hint: "clear",
        help: "clear the search",
        run: () => ({ ...change(""), dialog: null }),
      },
      ...arrows.map((binding) => ({ ...binding, shown: "↓/↑" })),
    ],
  };
};

function halves({ width, height }: Size): [list: Size, detail: Size] {
  if (width >= WIDE) {
    const left = Math.round(width * 0.45);
    return [
      { width: left, height },
      { width: width - left, height },
    ];
  }
  const top = Math.round(height * 0.38);
  return [
    { width, height: top },
    { width, height: height - top },
  ];
}

function narrowKeys<Item>({ state }: Screen, { subsets }: Browser<Item>): Binding[] {
  const find: Binding = {
    keys: ["/"],
    hint: "search",
    help: "search",
    run: () => ({ dialog: search }),
  };
  if (!subsets) return [find];
  const at = subsets.indexOf(subsetOf(subsets, state.page.query.subset));
  const show: Binding = {
    keys: ["left", "right"],
    shown: "←/→",
    hint: "show",
    help: `show ${subsets.map(({ name }) => name).join(", ")}`,
    run: (key) =>
      narrow(state, {
        subset: subsets.at((at + (key === "left" ? -1 : 1)) % subsets.length)?.name,
      }),
  };
  return [find, show];
}

export function browse<Item>(screen: Screen, browser: Browser<Item>): View {
  const { state, size } = screen;
  const { page } = state;
  const { items, subsets, note, columns } = browser;
  const title = line(
    bold(browser.title),
    subsets &&
      line(dim(" ‹ "), span(subsetOf(subsets, page.query.subset).name, "accent"), dim(" ›")),
    note && line(" ", note),
    page.search !== "" && span(` /${page.search}`, "accent"),
  );
  const { follow } = page;
  const followed = follow === null ? -1 : (browser.placeOf?.(follow) ?? -1);
  const cursor = followed >= 0 ? followed : clamp(page.cursor, 0, items.length - 1);
  const item = items.at(cursor);
  if (item === undefined) {
    const why =
      page.search === ""
        ? browser.empty
        : `Nothing here holds “${page.search}”. Esc clears the search.`;
    return notice(screen, title, why, narrowKeys(screen, browser));
  }

  const [listSize, detailSize] = halves(size);
  const head = columns ? padded([line(dim(columns(inner(listSize).width)))]) : [];
  const room = { ...inner(listSize), height: inner(listSize).height - head.length };
  const rows = listLines(items, cursor, room, (each) => browser.row(each, room.width));
  const { pane, scroll } = detailPane(
    state,
    browser.detail(item, inner(detailSize).width),
    detailSize,
  );
  const move = moveKeys("move", room.height, (by) =>
    moveTo(state, clamp(cursor + by, 0, items.length - 1)),
  );
  return {
    body: (
      <Box flexDirection={size.width < WIDE ? "column" : "row"}>
        <Pane size={listSize} title={title} foot={positionNote(cursor, items.length)}>
          <LinePainter lines={[...head, ...rows]} />
        </Pane>
        {pane}
      </Box>
    ),
    bindings: [...move, ...browser.keys(item), ...narrowKeys(screen, browser), scroll],
  };
}
