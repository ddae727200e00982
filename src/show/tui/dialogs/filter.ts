import { nameOf, type Term } from "../../../analyse/taxonomy/taxonomy.js";
import { type Filter, sinceForm, startOfDay } from "../../../audit/filter.js";
import { agentName } from "../../../audit/of-agent.js";
import { counted } from "../../../lib/text/count.js";
import { dayOf, isDay } from "../../../lib/text/days.js";
import { readerOf } from "../../../logs/readers.js";
import type { Query } from "../page.js";
import { notice, WORKING, waiting, withData } from "../parts/notice.js";
import { type Context, type Dialog, narrow, open, type State, type Step } from "../state.js";
import { daysOf } from "../text/dates.js";
import { bold, line } from "../text/line.js";
import { type Choice, menu } from "./menu.js";

const ANY = "any";
const RECENT_DAYS = [7, 30, 90];

function refilter(state: State, change: Filter): Step {
  const page = { ...state.page, cursor: 0, scroll: 0 };
  return { filter: { ...state.filter, ...change }, page, dialog: null };
}

function projects({ state, data }: Context): Choice[] {
  return [
    { name: "all projects", choose: () => refilter(state, { project: undefined }) },
    ...data.lists.projects.map(({ name, sessions }) => ({
      name,
      note: counted(sessions, "session"),
      choose: () => refilter(state, { project: name }),
    })),
  ];
}

/** It is offered where the logs are of several agents. */
function byAgent({ state, data }: Context): Choice[] {
  const { agents } = data.lists;
  const choices = [
    { name: "all agents", choose: () => refilter(state, { agent: "all" }) },
    ...agents.map((agent) => ({
      name: readerOf(agent).name,
      choose: () => refilter(state, { agent }),
    })),
  ];
  const note = agentName(state.filter) ?? "all agents";
  const choose = (): Step => ({ dialog: menu("Filter by agent", choices) });
  return agents.length > 1 ? [{ name: "agent", note, choose }] : [];
}

function dayPrompt(end: "since" | "until", text: string, problem: string = ""): Dialog {
  return (context) => {
    const { state } = context;
    const refused = (why: string): Step => ({ dialog: dayPrompt(end, text, `${why} `) });
    const found = (day: string | undefined): Step => {
      const { since, until }: Filter = { ...state.filter, [end]: day };
      if (day && !isDay(day)) return refused(`“${day}” is no day.`);
      if (since && until && since > until) return refused(`${since} is after ${until}.`);
      return refilter(state, { since, until });
    };
    const submit = (): Step => {
      const since = text.trim();
      if (end === "until" || isDay(since) || !sinceForm(since)) return found(since || undefined);
      return { effect: { type: "since", filter: { ...state.filter, since }, found, refused } };
    };
    const forms = end === "since" ? ", 7d, 4w, last (your last visit)" : "";
    const advice = `${problem}Type a day as YYYY-MM-DD${forms}, or nothing for no limit. That day is included.`;
    const view = notice(context, line(bold(`Filter ${end} a day`)), advice, [
      { keys: ["enter"], hint: "apply", help: "apply", run: submit },
      { keys: ["esc"], hint: "cancel", help: "cancel", run: () => ({ dialog: null }) },
    ]);
    const change = (typed: string): Step => ({ dialog: dayPrompt(end, typed) });
    return { ...view, input: { prompt: `${end}: `, text, change } };
  };
}

function dates({ state, data }: Context): Choice[] {
  const { latest } = data.lists;
  const recent = (days: number): Choice => {
    const since = dayOf(startOfDay(dayOf(latest), 1 - days));
    const note = `of these logs: since ${since}`;
    return {
      name: `last ${days} days`,
      note,
      choose: () => refilter(state, { since, until: undefined }),
    };
  };
  const typed = (end: "since" | "until"): Choice => ({
    name: `${end} a day…`,
    note: state.filter[end],
    choose: () => ({ dialog: dayPrompt(end, state.filter[end] ?? "") }),
  });
  return [
    { name: "all dates", choose: () => refilter(state, { since: undefined, until: undefined }) },
    ...RECENT_DAYS.map(recent),
    typed("since"),
    typed("until"),
  ];
}

/** These narrow the list of messages, so from any other view they open it. */
function byTerm(
  { state }: Context,
  part: "phase" | "category" | "family",
  terms: readonly Term[],
): Choice {
  const isList = state.page.view === "moments";
  const apply = (id: string | undefined): Step => {
    const query: Query = { [part]: id };
    return isList ? narrow(state, query) : open(state, "moments", { query });
  };
  const choices = [
    { name: ANY, choose: () => apply(undefined) },
    ...terms.map(({ id, name = id, description }) => ({
      name,
      note: description,
      choose: () => apply(id),
    })),
  ];
  return {
    name: part,
    note: isList ? nameOf(terms, state.page.query[part] ?? ANY) : "lists the moments of one",
    choose: () => ({ dialog: menu(`Filter by ${part}`, choices) }),
  };
}

export const filterMenu: Dialog = withData((context, under) => {
  const { state, data } = context;
  // Each agent has its own projects and dates.
  if (data.listsFilter.agent !== state.filter.agent) return waiting(WORKING)(context, under);
  const { phases, categories, families } = data.taxonomy;
  const isFiltered =
    (agentName(state.filter) ?? state.filter.project ?? daysOf(state.filter)) !== null;
  const clear = (): Step => ({
    filter: isFiltered ? {} : state.filter,
    page: { ...state.page, query: {}, search: "", cursor: 0, scroll: 0 },
  });
  return menu("Filter", [
    {
      name: "project",
      note: state.filter.project ?? "all projects",
      choose: () => ({ dialog: menu("Filter by project", projects(context)) }),
    },
    {
      name: "dates",
      note: daysOf(state.filter) ?? "all dates",
      choose: () => ({ dialog: menu("Filter by date", dates(context)) }),
    },
    ...byAgent(context),
    byTerm(context, "phase", phases),
    byTerm(context, "category", categories),
    byTerm(context, "family", families),
    { name: "no filter", note: "clear them all", choose: clear },
  ])(context, under);
});
