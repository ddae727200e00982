import { agentName } from "../../audit/of-agent.js";
import { messageOf } from "../../lib/errors.js";
import { ALWAYS, globalKeys, isCharacter, QUIT } from "./keys.js";
import { type Size, SMALLEST } from "./layout.js";
import { type Tab, tabOf, type ViewName } from "./page.js";
import { notice, WORKING } from "./parts/notice.js";
import type { Part, Source } from "./source.js";
import {
  type Binding,
  type Context,
  type Screen,
  type State,
  type Step,
  say,
  type View,
} from "./state.js";
import { daysOf } from "./text/dates.js";
import { bold, clip, dim, dotted, type Line, line, span, widthOf } from "./text/line.js";
import { wrap } from "./text/wrap.js";
import { changeView } from "./views/change.js";
import { claimsView } from "./views/claims.js";
import { conversationView } from "./views/conversation.js";
import { episodeView } from "./views/episode.js";
import { episodesView } from "./views/episodes.js";
import { momentsView } from "./views/moments.js";
import { overviewView } from "./views/overview.js";
import { reviewView } from "./views/review.js";
import { sessionsView } from "./views/sessions.js";
import { tasksView } from "./views/tasks.js";

/** All that one screenful shows, with the keys that apply to it. */
export interface Frame {
  readonly size: Size;
  readonly tab: Tab;
  /** It is `null` if the window is too small for one. */
  readonly view: View | null;
  /** What the panes say in place of their titles, if their figures are of an earlier filter or save. */
  readonly outOfDate: string | null;
  /** The auditor is at work. */
  readonly updating: boolean;
  /** The lines between the view and the hints. */
  readonly status: readonly Line[];
}

/** How far the auditor has come. */
export interface Progress {
  /** `null` while the logs are being read. */
  readonly source: Source | null;
  /** How much of them is read, in words. */
  readonly reading: string;
  readonly updating: boolean;
  /** What the person has asked for and is still under way, in words. */
  readonly errand: string | null;
  /** Why nothing more will come. */
  readonly failure: Error | null;
}

export const UPDATING = "Updating…";

interface Recipe {
  /** The view is out of date unless this part is current. */
  readonly shows?: Part;
  /** The view is right without a rebuild after a save, but says more once this part has had one. */
  readonly follows?: Part;
  /** It reads `Data`, which comes with the first lists. */
  readonly needsData?: boolean;
  /** `undefined` until all that it needs has come. */
  make(screen: Screen, made: Source["made"]): View | undefined;
}

function fromData(view: (context: Context, made: Source["made"]) => View | undefined): Recipe {
  return {
    needsData: true,
    make: (screen, made) =>
      screen.data ? view({ ...screen, data: screen.data }, made) : undefined,
  };
}

const VIEWS: Readonly<Record<ViewName, Recipe>> = {
  overview: {
    shows: "answers",
    make: (screen, { answers }) => answers && overviewView(screen, answers.value),
  },
  moments: { follows: "lists", ...fromData(momentsView) },
  episodes: { shows: "lists", ...fromData(episodesView) },
  episode: { shows: "lists", ...fromData(episodeView) },
  claims: { shows: "lists", ...fromData(claimsView) },
  sessions: { shows: "lists", ...fromData(sessionsView) },
  conversation: fromData(conversationView),
  review: {
    shows: "cards",
    follows: "estimate",
    ...fromData((context, { cards }) => cards && reviewView(context, cards.value)),
  },
  change: {
    shows: "answers",
    ...fromData((context, { answers }) => answers && changeView(context, answers.value)),
  },
  tasks: { shows: "tasks", make: (screen, { tasks }) => tasks && tasksView(screen, tasks.value) },
};

/** The parts that this screen is made from, the most needed first. */
export function partsOf({ page }: State, { made }: Source): Part[] {
  const { needsData, shows, follows } = VIEWS[page.view];
  const first: Part | undefined = needsData && !made.lists ? "lists" : undefined;
  return [first, shows, follows].filter((part) => part !== undefined);
}

function isOutOfDate({ page, filter }: State, source: Source): boolean {
  const { shows, follows } = VIEWS[page.view];
  if (shows) return source.standingOf(shows, filter) !== "current";
  return follows !== undefined && source.standingOf(follows, filter) === "other-filter";
}

/** What the person is told once the auditor has failed. */
export function afterFailure(failure: Error): string {
  return `${messageOf(failure)}\n\nNo label is lost, and you can go on labelling, but no figure will be worked out again. Quit and start steerlog again for that.`;
}

/** The last thing that happened, or else what the screen is about. */
function statusOf(state: State, { source, errand }: Progress, { width, height }: Size): Line[] {
  const { filter } = state;
  const status = state.status ?? (errand && say(errand).status);
  if (status) {
    const lines = wrap(span(status.text, status.tone), width - 2);
    const room = Math.floor(height / 3);
    const more = line(dim("… The rest is at the end of the Overview."));
    const shown = lines.length > room ? [...lines.slice(0, room - 1), more] : lines;
    return shown.map((each) => line(" ", each));
  }
  if (!source) return [[]];
  const { demo, lasting } = source.opened;
  const kept = demo ? "invented demo data, labels are not kept" : "labels are not kept";
  const agent = agentName(filter);
  const scope = dotted(agent, filter.project ?? "all projects", daysOf(filter) ?? "all dates");
  const warning = line(!lasting && span(` · ${kept}`, "warn"));
  const isFiltered = (agent ?? filter.project ?? daysOf(filter)) !== null;
  const room = width - 2 - widthOf(warning);
  return [line(" ", clip([span(scope, isFiltered ? "accent" : "dim")], room), warning)];
}

/** The same key, which now only says why it does nothing. */
function refused(binding: Binding, { failure }: Progress): Binding {
  const why = failure ? "can no longer be updated" : "is still being updated";
  return { ...binding, run: () => say(`Nothing was done, as what you see ${why}.`) };
}

/** It stands in for a view that is not there yet. */
function placeholder(screen: Screen, { source, reading, failure }: Progress): View {
  if (failure) return notice(screen, line(span("✗ Not worked out", "bad")), afterFailure(failure));
  return notice(screen, line(bold("One moment")), source ? WORKING : reading);
}

export function frameOf(state: State, progress: Progress, size: Size): Frame {
  const { width, height } = size;
  const { source, updating, failure } = progress;
  const status = statusOf(state, progress, size);
  const frame = { size, tab: tabOf(state.page.view), outOfDate: null, updating, status };
  if (width < SMALLEST.width || height < SMALLEST.height) return { ...frame, view: null };

  const data = source?.dataFor(state.filter) ?? null;
  // The header and the hints take a line each.
  const screen = { state, data, size: { width, height: height - status.length - 2 } };
  const made = source && VIEWS[state.page.view].make(screen, source.made);
  const isOld = !!made && isOutOfDate(state, source);
  const own = made ?? placeholder(screen, progress);
  const keys = own.bindings.map((key) =>
    isOld && key.needsCurrent ? refused(key, progress) : key,
  );
  const under = { ...own, bindings: [...keys, ...globalKeys(screen)] };
  const view = state.dialog?.(screen, under) ?? under;
  const mark = failure ? "Out of date" : UPDATING;
  return { ...frame, view, outOfDate: isOld && view.body === own.body ? mark : null };
}

/** What a key does on this screen. */
export function stepFor({ view }: Frame, key: string, pasted: boolean): Step | undefined {
  const input = view?.input;
  if (input && isCharacter(key)) return input.change(input.text + key);
  if (pasted) return undefined;
  if (input && key === "backspace") return input.change([...input.text].slice(0, -1).join(""));
  if (input && key === "ctrl-u") return input.change("");
  const bindings = [...(view?.bindings ?? [QUIT]), ...ALWAYS];
  return bindings.find(({ keys }) => keys.includes(key))?.run(key);
}
