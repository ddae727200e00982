import { nameOf, type Term } from "../../../analyse/taxonomy/taxonomy.js";
import type { Audit } from "../../../audit/audit.js";
import type { Part } from "../../../audit/estimates/moment-estimates.js";
import type { Rate } from "../../../audit/rates.js";
import { whole } from "../../../lib/text/count.js";
import { agentFinding } from "../../report/agent-text.js";
import { bounds, duration, MIN_MESSAGES_TO_RANK, percent } from "../../report/figures.js";
import { plainText } from "../../report/render/terminal.js";
import { RATE_NOTE } from "../../report/sections/over-time.js";
import type { Query } from "../page.js";
import { TAGS } from "../tags.js";
import { dim, fit, line } from "../text/line.js";
import { behindEstimate } from "./findings.js";
import { heading, NAME_WIDTH, plainBar, prose, type Row, type Target } from "./rows.js";

const MOST_RATES = 26;

function partRows(
  audit: Audit,
  parts: readonly Part[],
  terms: readonly Term[],
  queryOf: (id: string) => Query,
): Row[] {
  const most = Math.max(1, ...parts.map(({ count }) => count.high ?? count.estimate));
  const ranges = parts.map(({ count }) => bounds(count) ?? "");
  const rangeWidth = Math.max(...ranges.map(({ length }) => length));
  return parts.map(({ id, count, share, hours }, at) => {
    const rest = line(
      whole(count.estimate).padStart(7),
      dim(` ${(ranges[at] ?? "").padEnd(rangeWidth)}`),
      percent(share.estimate).padStart(5),
      dim(duration(hours).padStart(8)),
    );
    const name = fit(nameOf(terms, id), NAME_WIDTH);
    const kept = NAME_WIDTH + rangeWidth + 21;
    return {
      parts: [{ type: "bar", name, figure: count, most, rest, kept }],
      target: behindEstimate(audit, queryOf(id)),
    };
  });
}

/** With few messages there is no chart, as the report has none. */
export function momentRows(audit: Audit): Row[] {
  const { phases, categories, low, estimate } = audit.moments;
  const { taxonomy } = audit.details;
  if (estimate === 0 || audit.messages.total < MIN_MESSAGES_TO_RANK) return [];
  const reasons = categories.toSorted((a, b) => b.count.estimate - a.count.estimate);
  const note = `times, ${low === null ? "" : "▒░ 95% interval, "}share, active time that followed`;
  return [
    heading("When", note),
    ...partRows(audit, phases, taxonomy.phases, (phase) => ({ phase })),
    heading("Why"),
    ...partRows(audit, reasons, taxonomy.categories, (category) => ({ category })),
  ];
}

interface BarFigure {
  readonly value: number | null;
  readonly note: string;
}

function perHundred({ moments, messages, momentsPer100: value }: Rate): BarFigure {
  const note = `  (${whole(moments)} of ${whole(messages)}${value === null ? ": too few" : ""})`;
  return { value, note };
}

/** A day seldom has enough messages for a rate, so its bar is the count of moments. */
function momentCount({ moments, messages, momentsPer100: rate }: Rate): BarFigure {
  const note = ` of ${whole(messages)}${rate === null ? "" : ` (${whole(rate)} per 100)`}`;
  return { value: moments, note };
}

function rateRows(
  rates: readonly Rate[],
  tagOf: (name: string) => string,
  nameWidth: number,
  figureOf: (rate: Rate) => BarFigure = perHundred,
): Row[] {
  const most = Math.max(1, ...rates.map((rate) => figureOf(rate).value ?? 0));
  return rates.map((rate) => {
    const { name } = rate;
    const { value, note } = figureOf(rate);
    const rest = line((value === null ? "–" : whole(value)).padStart(7), dim(note));
    const target: Target = {
      view: "moments",
      query: { behind: { name, tag: tagOf(name) } },
      note: RATE_NOTE,
    };
    return { parts: [plainBar(name, (value ?? 0) / most, rest, nameWidth)], target };
  });
}

/** The weeks at a glance, for a screen on which their bars are far down. */
export function sparkRows({ trends }: Audit): Row[] {
  const rates = trends.weeks.slice(-MOST_RATES).map(({ momentsPer100 }) => momentsPer100);
  return trends.days.length > 0 ? [] : [{ parts: [{ type: "spark", rates }] }];
}

/** The chart by week, or by day for a short history. */
export function trendRows({ trends, messages }: Audit): Row[] {
  const byDay = trends.days.length > 0;
  const labeller = trends.by ?? "the built-in labeller";
  if (messages.total < MIN_MESSAGES_TO_RANK)
    return [
      heading(byDay ? "By day" : "By week"),
      prose(dim(`Under ${MIN_MESSAGES_TO_RANK} messages are too few for trends.`)),
    ];
  if (byDay)
    return [
      heading("By day", `times you stepped in, by ${labeller}`),
      ...rateRows(trends.days, TAGS.day, NAME_WIDTH, momentCount),
    ];
  const latest = trends.weeks.length > MOST_RATES ? `the last ${MOST_RATES}; ` : "";
  return [
    heading("By week", `${latest}stepped in per 100 messages, by ${labeller}`),
    ...rateRows(trends.weeks.slice(-MOST_RATES), TAGS.week, NAME_WIDTH),
  ];
}

export function groupRows(audit: Audit): Row[] {
  const { trends, messages } = audit;
  const section = (
    title: string,
    rates: readonly Rate[],
    tagOf: (name: string) => string,
  ): Row[] => {
    const large = rates.filter(({ momentsPer100 }) => momentsPer100 !== null).slice(0, MOST_RATES);
    const rows = rateRows(large, tagOf, 28);
    return rows.length < 2
      ? []
      : [heading(title, "stepped in per 100; the work differs, so it shows no cause"), ...rows];
  };
  if (messages.total < MIN_MESSAGES_TO_RANK) return [];
  const agents = agentFinding(audit);
  return [
    ...section("By project", trends.projects, TAGS.project),
    ...section("By model", trends.models, TAGS.model),
    ...(agents ? [heading("By agent"), prose(plainText(agents))] : []),
  ];
}
