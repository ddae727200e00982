import { exportMenu } from "./dialogs/export.js";
import { filterMenu } from "./dialogs/filter.js";
import { help } from "./dialogs/help.js";
import { TABS, tabOf } from "./page.js";
import {
  type Binding,
  changePage,
  type Screen,
  type State,
  type Step,
  say,
  switchTo,
} from "./state.js";

/** These work in dialogs too. */
export const ALWAYS: readonly Binding[] = [
  { keys: ["ctrl-c"], help: "quit at once", run: () => ({ effect: { type: "interrupt" } }) },
  // Every key draws the whole screen again, so this one has nothing more to do.
  { keys: ["ctrl-l"], help: "draw the screen again", run: () => ({}) },
  { keys: ["ctrl-z"], help: "suspend", run: () => ({ effect: { type: "suspend" } }) },
];

export const QUIT: Binding = {
  keys: ["q"],
  hint: "quit",
  help: "quit",
  run: () => ({ effect: { type: "quit" } }),
};

/** True for a typed character, and false for the name of a key, such as `enter`. */
export function isCharacter(key: string): boolean {
  return [...key].length === 1;
}

function goBack(state: State): Step {
  const { page, back } = state;
  const previous = back.at(-1);
  if (page.search !== "") return changePage(state, { search: "", cursor: 0, scroll: 0 });
  if (previous) return { page: previous, back: back.slice(0, -1) };
  return isNarrowed(state) ? changePage(state, { query: {}, cursor: 0, scroll: 0 }) : {};
}

function isNarrowed({ page }: State): boolean {
  return page.search !== "" || Object.values(page.query).some((part) => part !== undefined);
}

function undo({ undo: stack }: State): Step {
  const last = stack.at(-1);
  if (!last) return say("There is nothing to undo in this run.");
  const { what, entries, advice } = last;
  const effect = { type: "save", entries, advice, done: `Undid: ${what}` } as const;
  return { effect, undo: stack.slice(0, -1), draft: null };
}

/** The keys of every view. A view's own come first. */
export function globalKeys({ state }: Screen): Binding[] {
  const tabAt = (at: number): Step => switchTo(state, TABS.at(at % TABS.length) ?? "overview");
  const here = TABS.indexOf(tabOf(state.page.view));
  const canGoBack = state.back.length > 0 || isNarrowed(state);
  return [
    {
      keys: ["esc"],
      hint: canGoBack ? "back" : undefined,
      help: "go back, or clear the search",
      run: () => goBack(state),
    },
    {
      keys: ["u"],
      hint: state.undo.length > 0 ? "undo" : undefined,
      help: "undo the last label, skip, change to a defect or decision on advice",
      run: () => undo(state),
    },
    { keys: ["f"], hint: "filter", help: "filter", run: () => ({ dialog: filterMenu }) },
    {
      keys: ["e"],
      hint: "export",
      help: "write the report for this project and these dates to a new file",
      run: () => ({ dialog: exportMenu }),
    },
    {
      keys: TABS.map((_, at) => String(at + 1)),
      shown: `1-${TABS.length}`,
      help: "go to a view",
      run: (key) => tabAt(Number(key) - 1),
    },
    {
      keys: ["tab", "shift-tab"],
      help: "the next or the previous view",
      run: (key) => tabAt(here + (key === "tab" ? 1 : -1)),
    },
    { keys: ["?"], hint: "keys", help: "list the keys", run: () => ({ dialog: help(ALWAYS) }) },
    QUIT,
  ];
}
