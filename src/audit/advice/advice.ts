import { once } from "../../lib/once.js";
import type { Corpus } from "../corpus/corpus.js";
import { conversationFinder } from "../episodes/conversations.js";
import type { Episode } from "../episodes/episode.js";
import { type Filter, within } from "../filter.js";
import type { LabelledMessage } from "../labels/label.js";
import type { Memo } from "../memo.js";
import { createDrafter } from "./draft/drafter.js";
import { findFindings, trackFinding } from "./draft/findings.js";
import type { ProjectFileReader } from "./draft/input.js";
import { withoutTwins } from "./draft/propose.js";
import type { AdviceEntry } from "./entries.js";
import { type FindInput, projectsIn } from "./find/history.js";
import { createTracker } from "./find/tracker.js";
import { findRepeats, searchProjects } from "./find.js";
import { type Listed, withShownIds } from "./ids.js";
import type { AdviceItem } from "./item.js";
import { type ListInput, listAdvice } from "./list.js";
import type { Repeat } from "./repeat.js";
import { activityOf, isQuiet } from "./status.js";

/** The part of an audit that advises. */
export interface Advice {
  readonly advice: readonly AdviceItem[];
  readonly repeats: readonly Repeat[];
}

/** For a command that shows none, and so need not wait for it. */
export const NO_ADVICE: Advice = { advice: [], repeats: [] };

export interface AdviceInput {
  readonly corpus: Corpus;
  /** Every counted message with its label, and every episode, whatever the filter. */
  readonly messages: readonly LabelledMessage[];
  readonly episodes: readonly Episode[];
  readonly filter: Filter;
  readonly memo: Memo;
}

/** Advice that is the same whatever visits the record holds. */
export interface FoundAdvice extends Listed {
  readonly repeats: readonly Repeat[];
}

/** Without `projectFiles`, it knows only those instructions whose writing is in the logs. */
export type Adviser = (
  entries: readonly AdviceEntry[],
  projectFiles?: ProjectFileReader,
) => FoundAdvice;

function narrowed({ corpus, messages, episodes }: AdviceInput, filter: Filter): FindInput {
  const inScope = within(filter);
  const { sessions } = corpus;
  return { messages: messages.filter(inScope), episodes: episodes.filter(inScope), sessions };
}

function quietTest(whole: FindInput): ListInput["isQuiet"] {
  const rootOf = conversationFinder(whole.sessions);
  const activities = new Map(
    projectsIn(whole).map(({ project, messages }) => [project, activityOf(messages, rootOf)]),
  );
  return (messages, sessions) => {
    const [first, last] = [messages[0], messages.at(-1)];
    const activity = first && activities.get(first.project);
    return !!(activity && last) && isQuiet(first.at, last.at, sessions, activity);
  };
}

/**
 * Advice is worked out on whole projects, so that an item does not change with the first day that
 * is shown. It is listed if it came up within the filter, or if a change was made for it. The
 * search is slow, so it runs at the first call and serves every later one.
 */
export function createAdviser(input: AdviceInput): Adviser {
  const { corpus, filter, memo } = input;
  const { evidence, ruleEdits } = corpus;
  const inScope = within(filter);
  const whole = narrowed(input, { ...filter, since: undefined });
  const track = createTracker(whole, memo);
  const searched = once(() => {
    const searches = searchProjects(whole, memo);
    if (filter.since === undefined) return { searches, recent: { ...whole, searches } };
    const recent = narrowed(input, filter);
    return { searches, recent: { ...recent, searches: searchProjects(recent, memo) } };
  });

  return (entries, projectFiles) => {
    const { searches, recent } = searched();
    const candidates = searches.flatMap((search) => search.candidates);
    const drafting = { ...whole, evidence, ruleEdits, projectFiles };
    const draft = createDrafter(drafting);
    const listed = listAdvice({
      ...whole,
      entries,
      candidates: [...withoutTwins(drafting, candidates), ...findFindings(drafting, candidates)],
      draft,
      track: (subject) =>
        subject.kind === "finding" ? trackFinding(drafting, subject) : track(subject),
      isQuiet: quietTest(whole),
    });
    return {
      ...listed,
      items: listed.items.filter(
        ({ project, lastAt, effect }) => effect || inScope({ project, at: lastAt }),
      ),
      repeats: findRepeats({ ...recent, ruleEdits, draft }),
    };
  };
}

/** Gives the items the ids under which the person has seen them. */
export function asShown(found: FoundAdvice, entries: readonly AdviceEntry[]): Advice {
  return { advice: withShownIds(found, entries), repeats: found.repeats };
}
