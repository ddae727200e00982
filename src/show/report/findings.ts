import { nameOf } from "../../analyse/taxonomy/taxonomy.js";
import { isOpen } from "../../audit/advice/decisions.js";
import type { Remedy } from "../../audit/advice/repeat.js";
import type { Audit } from "../../audit/audit.js";
import { likelyRange } from "../../audit/estimates/likely-range.js";
import type { Figure, Part } from "../../audit/estimates/moment-estimates.js";
import { agentName } from "../../audit/of-agent.js";
import { MIN_MESSAGES_FOR_RATE } from "../../audit/rates.js";
import { counted, whole } from "../../lib/text/count.js";
import { DEFAULT_READER, readerOf } from "../../logs/readers.js";
import { modelNote, titleOf } from "./advice-text.js";
import { estimateNote, withMessages } from "./behind.js";
import type { Answer } from "./blocks.js";
import { duration, MIN_MESSAGES_TO_RANK, percent } from "./figures.js";
import { bar, type Inline, type Maybe, name, type Range, sentences, text } from "./inline.js";
import type { Privacy } from "./privacy.js";

const REMEDIES: Readonly<Record<Remedy["kind"], string>> = {
  rule: "Add a rule",
  fact: "Write down a fact",
  command: "Save a command",
  hook: "Add a hook",
};

/** What a finding calls for, in words that need no knowledge of hooks or rules. */
const ACTIONS: Readonly<Record<string, string>> = {
  "unchecked-turns": "Have every edit checked",
  "contradicted-claims": "Have the agent's claims checked",
  "weakened-checks": "Forbid weakening a check",
  "failed-fixes": "Have each defect reproduced first",
  "live-defects": "Have the agent try its work",
  "relayed-ci": "Have the checks run before a push",
};

const WHEN: Readonly<Record<string, string>> = {
  before: "while a task was being planned",
  during: "while the agent was at work",
  after: "once the agent had reported back",
};

export function largestFirst(parts: readonly Part[]): Part[] {
  return parts
    .filter((part) => part.count.estimate > 0)
    .sort((a, b) => b.count.estimate - a.count.estimate);
}

export function rangeOf({ low, high }: Figure): Range | null {
  return low === null || high === null ? null : { low, high };
}

/** Which messages the audit covers. */
export function scope({ messages, filter, trends, reading }: Audit, privacy: Privacy): Inline {
  const [only] = trends.projects;
  const where =
    only && messages.projects === 1
      ? privacy.project(only.name)
      : counted(messages.projects, "project");
  const days = messages.from === messages.to ? messages.from : `${messages.from} to ${messages.to}`;
  const isFiltered =
    (agentName(filter) ?? filter.project ?? filter.since ?? filter.until) !== undefined;
  if (messages.total === 0)
    return isFiltered ? "No messages match the filter." : "These logs hold no messages.";
  const agents = trends.agents.map(({ name }) => readerOf(name));
  const isUsual = reading.agents.length === 1 && agents[0] === DEFAULT_READER;
  const whose = isUsual ? "" : ` of ${agents.map(({ name }) => name).join(" and ")}`;
  return text`${counted(messages.total, "message")} in ${counted(messages.sessions, "session")}${whose} · ${where} · ${days}`;
}

/** How sure the total is. No total is shown without it. */
function marginOfTotal(audit: Audit): Maybe<string> {
  const { basis, notReviewed, labelled } = audit.moments;
  const [interval, likely] = [rangeOf(audit.moments), likelyRange(audit)];
  if (interval) return `The 95% interval is ${whole(interval.low)} to ${whole(interval.high)}.`;
  if (likely?.high === audit.messages.total)
    return `Unreviewed: the true count could be as low as ${whole(likely.low)}, or much higher.`;
  if (likely)
    return `Unreviewed: the true count could be ${whole(likely.low)} to ${whole(likely.high)}.`;
  if (basis === "unreviewed") return "Unreviewed: the true count could be far from this.";
  if (notReviewed > 0) return `${counted(notReviewed, "message is", "messages are")} unreviewed.`;
  return labelled.model > 0 && "That is as a model judged it.";
}

function howOften(audit: Audit, privacy: Privacy): Answer {
  const { moments, messages } = audit;
  const exact = moments.basis === "all-reviewed" || moments.estimate === 0;
  const hasRate = messages.total >= MIN_MESSAGES_FOR_RATE;
  const part = hasRate
    ? `${percent(moments.estimate / messages.total)} of your messages`
    : `${whole(moments.estimate)} of your ${counted(messages.total, "message")}`;
  const range = rangeOf(moments) ?? likelyRange(audit);
  return {
    question: "How often did you step in?",
    headline: withMessages(
      `${exact ? "" : "About "}${counted(moments.estimate, "time")}`,
      audit,
      privacy,
      { title: "Where you stepped in", note: estimateNote(audit), test: ({ moment }) => moment },
    ),
    detail: sentences(
      `${part} corrected the agent, checked it or did a chore for it.`,
      marginOfTotal(audit),
    ),
    share: hasRate ? bar(moments.estimate, messages.total, 0, range) : undefined,
  };
}

function whenAndWhy(audit: Audit, privacy: Privacy): Answer {
  const { moments, messages, details } = audit;
  const question = "When, and why?";
  const [phase] = largestFirst(moments.phases);
  const [reason] = largestFirst(moments.categories);
  if (!phase || !reason)
    return {
      question,
      headline: "Nothing to rank",
      detail: "No message is labelled as stepping in.",
    };
  if (messages.total < MIN_MESSAGES_TO_RANK) {
    const detail = `With under ${MIN_MESSAGES_TO_RANK} messages, a ranking would be noise.`;
    return { question, headline: "Too early to say", detail };
  }
  const when = name(nameOf(details.taxonomy.phases, phase.id));
  const range = rangeOf(phase.share);
  const about = moments.basis === "unreviewed" ? "About " : "";
  return {
    question,
    headline: withMessages(text`${about}${percent(phase.share.estimate)} ${when}`, audit, privacy, {
      title: when,
      note: estimateNote(audit),
      test: (message) => message.moment && message.phase === phase.id,
    }),
    detail: sentences(
      WHEN[phase.id] && `That is, ${WHEN[phase.id]}.`,
      range && `Its interval is ${percent(range.low)} to ${percent(range.high)}.`,
      text`The top reason${range ? " in the sample" : ""}: ${name(nameOf(details.taxonomy.categories, reason.id))} (${percent(reason.share.estimate)}).`,
    ),
    share: bar(phase.share.estimate, 1, 0, range),
  };
}

/** True where most defects rest on built-in labels. */
function isRough({ count, unreviewed }: Audit["episodeSummary"]): boolean {
  return unreviewed * 2 > count;
}

/** The one count of defects. */
export function defectCount({ episodeSummary }: Audit): string {
  return `${isRough(episodeSummary) ? "about " : ""}${counted(episodeSummary.count, "defect")}`;
}

/** The end of a sentence about what the defects took. Built-in labels miss most failed fixes. */
export function andStillBroken({ episodeSummary }: Audit): string {
  const { count, withFailedFix } = episodeSummary;
  if (withFailedFix === 0) return "";
  const floor = isRough(episodeSummary) && withFailedFix < count ? "at least " : "";
  return `, and ${floor}${counted(withFailedFix, "was", "were")} still broken after a fix`;
}

function defectCost(audit: Audit): string {
  const { count, totals } = audit.episodeSummary;
  if (count === 0) return "No defect report was found.";
  return `You reported ${defectCount(audit)}: ${count === 1 ? "it" : "they"} took ${duration(totals.activeHours)}${andStillBroken(audit)}.`;
}

function cost(audit: Audit): Answer {
  const { moments, effort } = audit;
  const question = "What did it cost?";
  const defects = defectCost(audit);
  if (moments.hours === 0) return { question, headline: "No time that shows", detail: defects };
  // A few long turns in a small sample can extrapolate to more time than there was.
  if (moments.low !== null && moments.hours > effort.activeHours) {
    const detail = sentences("The sample is too small to estimate the time.", defects);
    return { question, headline: "Too early to say", detail };
  }
  return {
    question,
    headline: `${moments.basis === "all-reviewed" ? "" : "Roughly "}${duration(moments.hours)}`,
    detail: sentences(
      `That is the work that followed those messages, out of ${duration(effort.activeHours)} of active time. Some of it was needed anyway.`,
      defects,
    ),
    share: bar(moments.hours, effort.activeHours, 0),
  };
}

function change({ advice, messages, filter }: Audit, privacy: Privacy): Answer {
  const question = "What should you change?";
  const [item, ...others] = advice.filter(isOpen);
  if (!item)
    return { question, headline: "Nothing for now", detail: "No problem keeps coming up." };
  const title = sentences(titleOf(item, privacy, 100), modelNote(item));
  const where = messages.projects > 1 ? text` in ${privacy.project(item.project)}` : "";
  const often = item.messages.length > 1 ? `in ${counted(item.sessions, "session")}` : "once";
  return {
    question,
    headline: ACTIONS[item.finding ?? ""] ?? REMEDIES[item.remedy.kind],
    detail: sentences(
      item.kind === "finding"
        ? text`${messages.projects > 1 ? text`In ${privacy.project(item.project)}: ` : ""}${title}.`
        : privacy.allowsQuotes
          ? text`This came up ${often}${where}: ${title}.`
          : text`${title} came up ${often}${where}.`,
      filter.since && "That counts earlier days too.",
      item.status === "not-followed" && "It is written down already, and not followed.",
      others.length > 0 &&
        `${counted(others.length, "more change is", "more changes are")} suggested.`,
    ),
  };
}

/** The first screen: how often, when, at what cost, and what to change. */
export function answers(audit: Audit, privacy: Privacy): Answer[] {
  return [howOften, whenAndWhy, cost, change].map((answer) => answer(audit, privacy));
}
