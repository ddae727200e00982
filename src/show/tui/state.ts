import type { ReactElement } from "react";
import type { AdviceEntry } from "../../audit/advice/entries.js";
import type { AdviceItem } from "../../audit/advice/item.js";
import type { Remedy } from "../../audit/advice/repeat.js";
import type { Filter } from "../../audit/filter.js";
import type { JournalEntry } from "../../audit/labels/journal.js";
import type { Change } from "../../live/apply/change.js";
import type { ReportFormat } from "../report/report.js";
import type { Data } from "./data.js";
import type { Size } from "./layout.js";
import type { Page, Query, Tab, ViewName } from "./page.js";
import type { Tone } from "./text/line.js";

/** The parts of a label that are set before the key that saves it. */
export interface Draft {
  readonly id: string;
  readonly phase: string;
  /** `null` while the offered kind stands. */
  readonly kinds: readonly string[] | null;
}

export interface Undo {
  readonly what: string;
  readonly entries: readonly JournalEntry[];
  readonly advice?: readonly AdviceEntry[];
}

export interface Status {
  readonly text: string;
  readonly tone: Tone;
}

export interface State {
  readonly page: Page;
  /** The pages that Esc goes back to, the latest last. */
  readonly back: readonly Page[];
  /** Where each tab was left. */
  readonly tabs: Partial<Record<ViewName, Page>>;
  readonly filter: Filter;
  readonly dialog: Dialog | null;
  readonly draft: Draft | null;
  readonly undo: readonly Undo[];
  /** Shown until the next key. */
  readonly status: Status | null;
}

export type Effect =
  | {
      readonly type: "save";
      readonly entries: readonly JournalEntry[];
      readonly advice?: readonly AdviceEntry[];
      readonly done: string;
    }
  /** Finds the folder of an item's project, and then previews its draft. */
  | { readonly type: "locate"; readonly item: AdviceItem }
  /** Shows the change that this text of an item's draft would make. */
  | {
      readonly type: "preview";
      readonly item: AdviceItem;
      readonly folder: string | null;
      readonly remedy: Remedy;
      readonly editFirst: boolean;
    }
  | { readonly type: "apply"; readonly item: AdviceItem; readonly change: Change }
  /** Opens the draw, with `more` cards from each stratum. */
  | { readonly type: "draw"; readonly more: number }
  /** Works out the day that a filter's `7d` or `last` stands for. */
  | {
      readonly type: "since";
      readonly filter: Filter;
      found(day: string | undefined): Step;
      refused(why: string): Step;
    }
  | { readonly type: "copy"; readonly text: string }
  | { readonly type: "export"; readonly format: ReportFormat; readonly quotes: boolean }
  | { readonly type: "reread-tasks" | "quit" | "interrupt" | "suspend" };

/** What a key does: the parts of the state that change, and what must happen outside it. */
export interface Step extends Partial<State> {
  readonly effect?: Effect;
}

/** One row of the table that handles keys, fills the hint line and is listed by `?`. */
export interface Binding {
  readonly keys: readonly string[];
  /** How the hint line and the list write the keys, where that is not just their names. */
  readonly shown?: string;
  /** A word or two for the hint line. With none, only `?` lists it. */
  readonly hint?: string;
  readonly help: string;
  /** It acts on what shows, so it is refused while that is out of date. */
  readonly needsCurrent?: boolean;
  run(key: string): Step;
}

/** Text that is being typed. */
export interface Input {
  readonly prompt: string;
  readonly text: string;
  change(text: string): Step;
}

/**
 * What shows between the header and the status line, and the keys that apply to it. The keys are
 * kept outside the components, so that keys typed ahead need not wait for a drawing each.
 */
export interface View {
  readonly body: ReactElement;
  readonly bindings: readonly Binding[];
  /** It takes the place of the status line. */
  readonly input?: Input;
}

/** What a view is made from. `size` is the room for its panes. */
export interface Screen {
  readonly state: State;
  readonly size: Size;
  /** `null` until the auditor has made it. */
  readonly data: Data | null;
}

export interface Context extends Screen {
  readonly data: Data;
}

/** A view that takes over the keys until it closes. */
export type Dialog = (screen: Screen, under: View) => View;

function pageOf(view: ViewName, rest: Partial<Page> = {}): Page {
  return { view, cursor: 0, follow: null, scroll: 0, search: "", query: {}, ids: [], ...rest };
}

export function firstState(filter: Filter): State {
  return {
    page: pageOf("overview"),
    back: [],
    tabs: {},
    filter,
    dialog: null,
    draft: null,
    undo: [],
    status: null,
  };
}

/** How the hint line and the list of keys write a binding's keys. */
export function keysOf({ shown, keys }: Binding): string {
  return shown ?? keys.join("/");
}

/** Puts a sentence in the status line. */
export function say(text: string): Step {
  return { status: { text, tone: "plain" } };
}

export function changePage({ page }: State, change: Partial<Page>): Step {
  return { page: { ...page, ...change } };
}

export function moveTo(state: State, cursor: number): Step {
  return changePage(state, { cursor, follow: null, scroll: 0 });
}

export function narrow(state: State, change: Query): Step {
  const query = { ...state.page.query, ...change };
  return changePage(state, { query, cursor: 0, follow: null, scroll: 0 });
}

/** Opens a page from which Esc comes back here. */
export function open({ page, back }: State, view: ViewName, rest: Partial<Page> = {}): Step {
  return { page: pageOf(view, rest), back: [...back, page] };
}

export function switchTo({ page, back, tabs }: State, tab: Tab): Step {
  const root = back[0] ?? page;
  const left = { ...tabs, [root.view]: root };
  const next = left[tab] ?? pageOf(tab);
  const effect = tab === "tasks" ? ({ type: "reread-tasks" } as const) : undefined;
  // A list stands still for as long as its query is the same object, so this brings it up to date.
  return { page: { ...next, query: { ...next.query } }, back: [], tabs: left, effect };
}

/** Saves entries, which `inverse` takes back. */
export function save(
  state: State,
  what: string,
  entries: Undo["entries"],
  inverse: Undo["entries"],
): Step {
  return {
    effect: { type: "save", entries, done: what },
    undo: [...state.undo, { what, entries: inverse }],
    dialog: null,
    draft: null,
  };
}
