import { agentName } from "../../audit/of-agent.js";
import type { Data } from "./data.js";
import { ALWAYS, globalKeys, isCharacter, QUIT } from "./keys.js";
import { type Size, SMALLEST } from "./layout.js";
import {
  type Context,
  type State,
  type Step,
  type Tab,
  tabOf,
  type View,
  type ViewName,
} from "./state.js";
import { daysOf } from "./text/dates.js";
import { clip, dim, dotted, type Line, line, span, widthOf } from "./text/line.js";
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

/** All that one screenful shows, with the keys that apply to it. */
export interface Frame {
  readonly size: Size;
  readonly tab: Tab;
  /** It is `null` if the window is too small for one. */
  readonly view: View | null;
  /** The view shows an audit that is being worked out again. */
  readonly outOfDate: boolean;
  /** The lines between the view and the hints. */
  readonly status: readonly Line[];
}

/** What a view is made from. A save puts the audit and the estimate out of date, but not the labels. */
type MadeFrom = "advice" | "audit" | "estimate" | "labels";

const VIEWS: Readonly<Record<ViewName, readonly [(context: Context) => View, MadeFrom]>> = {
  overview: [overviewView, "advice"],
  moments: [momentsView, "labels"],
  episodes: [episodesView, "audit"],
  episode: [episodeView, "audit"],
  claims: [claimsView, "audit"],
  sessions: [sessionsView, "audit"],
  conversation: [conversationView, "labels"],
  review: [reviewView, "estimate"],
  change: [changeView, "advice"],
};

/** What has to be worked out again for this screen to be current. */
export function needsOf({ page, filter }: State, data: Data): MadeFrom | null {
  const [, madeFrom] = VIEWS[page.view];
  const usesAudit = madeFrom === "audit" || madeFrom === "advice";
  if (filter !== data.audit.filter || (usesAudit && data.stale)) return "audit";
  if (madeFrom === "advice" && data.adviceStale) return "advice";
  return madeFrom === "estimate" && data.estimateStale ? "estimate" : null;
}

/** The last thing that happened, or else what the screen is about. */
function statusOf({ status, filter }: State, data: Data, { width, height }: Size): Line[] {
  if (status) {
    const lines = wrap(span(status.text, status.tone), width - 2);
    const room = Math.floor(height / 3);
    const more = line(dim("… The rest is at the end of the Overview."));
    const shown = lines.length > room ? [...lines.slice(0, room - 1), more] : lines;
    return shown.map((each) => line(" ", each));
  }
  const kept = data.audit.demo ? "invented demo data, labels are not kept" : "labels are not kept";
  const agent = agentName(filter);
  const scope = dotted(agent, filter.project ?? "all projects", daysOf(filter) ?? "all dates");
  const warning = line(!data.lasting && span(` · ${kept}`, "warn"));
  const isFiltered = (agent ?? filter.project ?? daysOf(filter)) !== null;
  const room = width - 2 - widthOf(warning);
  return [line(" ", clip([span(scope, isFiltered ? "accent" : "dim")], room), warning)];
}

export function frameOf(state: State, data: Data, size: Size): Frame {
  const { width, height } = size;
  const status = statusOf(state, data, size);
  const needs = needsOf(state, data);
  const outOfDate = needs === "audit" || needs === "advice";
  const frame = { size, tab: tabOf(state.page.view), outOfDate, status };
  if (width < SMALLEST.width || height < SMALLEST.height) return { ...frame, view: null };

  // The header and the hints take a line each.
  const context = { state, data, size: { width, height: height - status.length - 2 } };
  const own = VIEWS[state.page.view][0](context);
  const under = { ...own, bindings: [...own.bindings, ...globalKeys(context)] };
  return { ...frame, view: state.dialog?.(context, under) ?? under };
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
