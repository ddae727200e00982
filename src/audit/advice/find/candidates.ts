import { coveredHours } from "../../../analyse/messages/spans.js";
import { groupBy } from "../../../lib/group-by.js";
import type { Candidate } from "../item.js";
import { type Group, toCandidate } from "./group.js";
import {
  countConversations,
  type FindInput,
  type History,
  projectsIn,
  type Saying,
} from "./history.js";
import { mean, sayAlike } from "./likeness.js";
import { findRepeatGroups } from "./repeats.js";
import { findRuleGroups } from "./rules.js";
import { WEIGHTS, type Weights } from "./score.js";
import { findThemeGroups } from "./themes.js";

const PER_PROJECT = 15;
const MAX_COMPARED = 200;
/** A rule that was said once has cost little so far, but it is certain to be wanted. */
const RULE_BONUS = 3;
/** A rule that is less sure than this is often for one task. It adds nothing to a chore's draft. */
const FIRM_RULE = 0.6;
const MAX_DOUBTFUL_RULES = 2;

/** What it cost, in sessions and active hours, weighed by how likely it is to be real. */
function worthOf({ kind, said, confidence }: Group): number {
  const hours = coveredHours(said.flatMap(({ message }) => message.after.spans));
  return confidence * (countConversations(said) + hours + (kind === "rule" ? RULE_BONUS : 0));
}

/** A rule that was dictated within a repeated request, in words like the others, is that request. */
function withoutRestated(
  rules: readonly Group[],
  repeats: readonly Group[],
  history: History,
): Group[] {
  const places = repeats.flatMap((group) => group.sayings.map((saying) => ({ saying, group })));
  const byMessage = groupBy(places, ({ saying }) => saying.said);
  const restates = (rule: Saying, confidence: number): boolean =>
    (byMessage.get(rule.said) ?? []).some(
      ({ saying, group }) =>
        saying.sentence === rule.sentence &&
        ((group.common && confidence < FIRM_RULE) ||
          group.sayings
            .slice(0, MAX_COMPARED)
            .some((other) => other.said !== rule.said && sayAlike(rule, other, history))),
    );
  return rules.filter(({ sayings: [first], confidence }) => first && !restates(first, confidence));
}

function isReport({ common, sayings }: Group): boolean {
  return !common && mean(sayings, ({ mood }) => mood === "order" || mood === "reminder") < 1 / 3;
}

/** The repeats, themes and rules of a project that are worth showing, the best first. */
export function candidatesOf(history: History, weights: Weights = WEIGHTS): Candidate[] {
  const requests = findRepeatGroups(history, weights);
  const explained = requests.flatMap((group) => (isReport(group) ? [] : group.said));
  const themes = findThemeGroups(history, new Set(explained));
  // An error that is reported again and again asks for nothing. It is a sign of its theme.
  const inTheme = new Set(themes.flatMap(({ said }) => said));
  const repeats = requests.filter(({ said }) => mean(said, (each) => inTheme.has(each)) < 2 / 3);
  const rules = withoutRestated(findRuleGroups(history), repeats, history);
  const all = [...repeats, ...themes, ...rules]
    .map((group) => ({ group, worth: worthOf(group) }))
    .sort((a, b) => b.worth - a.worth)
    .map(({ group }) => group);
  const doubtful = all.filter(({ kind, confidence }) => kind === "rule" && confidence < FIRM_RULE);
  const tooMany = new Set(doubtful.slice(MAX_DOUBTFUL_RULES));
  const ranked = all
    .filter((group) => !tooMany.has(group))
    .slice(0, PER_PROJECT)
    .map((group) => toCandidate(group, history));
  return [...groupBy(ranked, ({ title }) => title.toLowerCase()).values()].map(([best]) => best);
}

/** Those of every project. */
export function findCandidates(input: FindInput, weights: Weights = WEIGHTS): Candidate[] {
  return projectsIn(input).flatMap(({ history }) => candidatesOf(history(), weights));
}
