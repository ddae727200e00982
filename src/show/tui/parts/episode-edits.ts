import type { Episode } from "../../../audit/episodes/episode.js";
import { kindsWithin } from "../../../audit/episodes/kinds.js";
import type { LabelEntry, LinkEntry } from "../../../audit/labels/journal.js";
import { counted } from "../../../lib/text/count.js";
import type { ShownMessage } from "../auditor/catalogue.js";
import { confirmedByKey } from "../auditor/lists.js";
import type { Data } from "../data.js";
import { type Context, type Step, save, say } from "../state.js";
import { itemsWithKey } from "../table.js";

function link(
  { reviewer }: Data,
  action: LinkEntry["action"],
  id: string,
  other: string | null = null,
): LinkEntry {
  return { type: "link", action, id, other, ...reviewer, run: null };
}

/** The entries that put these episodes' reports back as they are now. A link has no retraction. */
function regroup(data: Data, episodes: readonly Episode[]): LinkEntry[] {
  const cuts = episodes.flatMap(({ messages }) => messages.map((id) => link(data, "split", id)));
  const joins = episodes.flatMap(({ messages: [first = "", ...later] }) =>
    later.map((id) => link(data, "join", id, first)),
  );
  return [...cuts, ...joins];
}

function reconfirm(data: Data, episodes: readonly Episode[]): LinkEntry[] {
  return episodes.flatMap(({ confirmedBy, messages }) =>
    confirmedBy === null ? [] : [link(data, "confirm", confirmedBy, messages.at(-1))],
  );
}

export function merge(
  { state, data }: Context,
  episode: Episode,
  others: readonly Episode[],
): Step {
  const [report = ""] = episode.messages;
  const step = save(
    state,
    `Merged ${episode.id} with ${others.map(({ id }) => id).join(", ")}`,
    others.map(({ messages }) => link(data, "join", report, messages[0])),
    regroup(data, [episode, ...others]),
  );
  return { ...step, page: { ...state.page, follow: report } };
}

/** Gives each report the person's label, and holds the reports and the confirmation as they are shown. */
export function accept({ state, data }: Context, episode: Episode): Step {
  const { reviewer, taxonomy } = data;
  const labels = episode.messages.flatMap((id): LabelEntry[] => {
    const message = data.messages.find(id);
    if (!message) return [];
    const { moment, category, phase, labelledBy } = message;
    const kinds = kindsWithin(episode, message, taxonomy, true);
    if (labelledBy === "person" && (id === episode.messages[0] || kinds[0] === message.kinds[0]))
      return [];
    return [
      { type: "label", id, moment, category, phase, kinds, ...reviewer, draw: null, run: null },
    ];
  });
  if (labels.length === 0) return say(`You have already labelled every report of ${episode.id}.`);
  const step = save(
    state,
    `Accepted ${episode.id} as one defect with ${counted(episode.reports, "report")}`,
    [...labels, ...regroup(data, [episode]), ...reconfirm(data, [episode])],
    labels.map(({ id }) => ({ type: "retract", id, ...reviewer })),
  );
  // Its rank in the list may change, and the cursor stays with it.
  const [follow = null] = episode.messages;
  return state.page.view === "episodes" ? { ...step, page: { ...state.page, follow } } : step;
}

export function split({ state, data }: Context, episode: Episode, { id }: ShownMessage): Step {
  if (episode.messages.indexOf(id) < 1)
    return say("To split a defect, move to one of its later reports.");
  const what = `Split ${episode.id}: this report now starts a defect of its own`;
  return save(state, what, [link(data, "split", id)], regroup(data, [episode]));
}

/** Marks the message that says the defect is fixed, or takes that mark off. */
export function confirm(
  { state, data }: Context,
  episode: Episode,
  { id, at }: ShownMessage,
): Step {
  const others = itemsWithKey(data.lists.episodes, confirmedByKey(id)).filter(
    (each) => each.id !== episode.id,
  );
  const cleared = [link(data, "unconfirm", id), ...reconfirm(data, others)];
  const before = [...cleared, ...regroup(data, [episode]), ...reconfirm(data, [episode])];
  if (episode.confirmedBy === id)
    return save(state, `This no longer confirms ${episode.id}`, cleared, before);

  const report = episode.messages.findLast(
    (each) => each !== id && (data.messages.find(each)?.at ?? at) <= at,
  );
  if (report === undefined || id === episode.messages[0])
    return say("Move to the later message that says it works.");
  const entries = [...reconfirm(data, others), link(data, "confirm", id, report)];
  return save(state, `Marked this as the confirmation of ${episode.id}`, entries, before);
}
