import type { Work } from "../../../analyse/messages/message.js";
import type { SessionInfo } from "../../../audit/corpus/session-info.js";
import { withFollowUps } from "../../../audit/episodes/follow-ups.js";
import { habitsOf, showsHabit } from "../../../audit/habits.js";
import type { RunEntry } from "../../../audit/labels/journal.js";
import type { LabelledMessage, Reviewer } from "../../../audit/labels/label.js";
import { createLabelling } from "../../../audit/labels/merge.js";
import { type Act, byAnyId, replay, sameReviewer } from "../../../audit/labels/replay.js";
import { runsOf } from "../../../audit/labels/runs.js";
import { modelOf } from "../../../audit/rates.js";
import { dayOf, weekOf } from "../../../lib/text/days.js";
import type { Workspace } from "../../../workspace/workspace.js";
import { type Finding, isSelfChecked } from "../parts/verdicts.js";
import { type Entry, type Table, writeTable } from "../table.js";
import { labelTagsOf, TAGS } from "../tags.js";

type ShownWork = Pick<
  Work,
  "tools" | "edits" | "commands" | "finished" | "interrupted" | "apiError" | "closingIds"
>;

/** A message, less the agent's words that no view shows with it. They are most of its size. */
export interface ShownMessage extends Omit<LabelledMessage, "before" | "after"> {
  readonly before: ShownWork;
  readonly after: Pick<Work, "edits">;
  /** The labels and skips that stood when this run began. */
  readonly acts: readonly Act[];
}

/** What depends on no filter. It is made once, before anything is saved. */
export interface Catalogue {
  /** Newest first, resent copies included. */
  readonly messages: Table<ShownMessage>;
  readonly sessions: Table<SessionInfo>;
  /** Claims and self-checked turns by their reply, and flags by the message before them. */
  readonly evidence: Table<Finding>;
  /** By its id, the agent's closing words of a self-checked turn, where the message before them holds them. */
  readonly closings: Table<string>;
  /** The model runs, without which their labels do not count. */
  readonly runs: readonly RunEntry[];
  /** The reviewer's own labels and skips that stood when this run began. */
  readonly ownActs: readonly Act[];
}

/** Keys in the catalogue's tables, beside the ids of their own items. */
export const KEYS = {
  inSession: (session: string): string => `in ${session}`,
  continues: (session: string): string => `continues ${session}`,
  after: (message: string): string => `after ${message}`,
};

export function newestFirst(a: { readonly at: number }, b: { readonly at: number }): number {
  return b.at - a.at;
}

function shown(message: LabelledMessage, acts: readonly Act[]): ShownMessage {
  const { tools, edits, commands, finished, interrupted, apiError, closingIds } = message.before;
  return {
    acts,
    ...message,
    before: { tools, edits, commands, finished, interrupted, apiError, closingIds },
    after: { edits: message.after.edits },
  };
}

export function catalogueOf(workspace: Workspace, reviewer: Reviewer): Catalogue {
  const { corpus, taxonomy } = workspace;
  const journal = workspace.journal();
  const all = withFollowUps(corpus.messages, taxonomy);
  // Labelling them all at once would hold a second copy of each.
  const labellingOf = createLabelling(all, journal, taxonomy);
  const byId = byAnyId(all);
  const acts = replay(byId, journal);
  const habits = habitsOf([], taxonomy).map(({ id }) => id);
  const entryOf = (message: LabelledMessage): Entry<ShownMessage> => {
    const { id, aliases, session, at, project, matches, ownWords, text, pastedError } = message;
    const model = modelOf(message);
    return {
      item: shown(message, acts.get(id) ?? []),
      keys: [id, ...aliases, KEYS.inSession(session)],
      tags: [
        ...labelTagsOf(message),
        ...matches.map(({ family }) => TAGS.family(family)),
        ...habits.filter((habit) => showsHabit(message, habit)).map(TAGS.habit),
        ...(model === null ? [] : [TAGS.model(model)]),
        TAGS.project(project),
        TAGS.day(dayOf(at)),
        TAGS.week(weekOf(at)),
      ],
      words: [ownWords || text, pastedError],
    };
  };
  const { claims, turns, flags } = corpus.evidence;
  const selfChecked = turns.filter(isSelfChecked);
  return {
    messages: writeTable(all.toSorted(newestFirst), (message) =>
      entryOf({ ...message, ...labellingOf(message) }),
    ),
    sessions: writeTable([...corpus.sessions.values()], (item) => ({
      item,
      keys: [item.id, ...(item.continues === null ? [] : [KEYS.continues(item.continues)])],
    })),
    evidence: writeTable([...claims, ...selfChecked, ...flags], (item) => ({
      item,
      keys: ["rule" in item ? KEYS.after(item.message ?? "") : item.id],
    })),
    closings: writeTable(selfChecked, ({ id, message }) => {
      const work = byId.get(message ?? "")?.after;
      return { item: work?.closingIds.at(-1) === id ? work.closing : "", keys: [id] };
    }),
    runs: runsOf(journal),
    ownActs: [...acts.values()].flat().filter((act) => sameReviewer(act, reviewer)),
  };
}
