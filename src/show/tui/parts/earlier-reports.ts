import { defectCategories } from "../../../analyse/taxonomy/taxonomy.js";
import { MAX_DISTANCE } from "../../../audit/episodes/continuation.js";
import { isStillBroken } from "../../../audit/episodes/cues.js";
import { kindsWithin } from "../../../audit/episodes/kinds.js";
import type { ShownMessage } from "../auditor/catalogue.js";
import type { Data } from "../data.js";
import { itemsWithKey } from "../table.js";
import { clip, dim, fit, type Line, line } from "../text/line.js";
import { gistOf } from "./message.js";

const SHOWN = 3;
const GUTTER = 23;

/** The counted messages that led up to this one in its session, with their labels as they are now. */
function messagesBefore(id: string, data: Data): ShownMessage[] {
  const { session = "", position = 0 } = data.messages.find(id) ?? {};
  return data.messages
    .inSession(session)
    .filter((each) => each.position < position && each.resendOf === null)
    .slice(-MAX_DISTANCE);
}

/**
 * The latest reports before a message, the latest first. They rest on the labels of other messages
 * alone, so they give away nothing that a machine says of this one.
 */
export function earlierReports(id: string, data: Data, width: number): Line[] {
  const defects = defectCategories(data.taxonomy);
  return messagesBefore(id, data)
    .reverse()
    .map((message, index) => ({ message, ago: index + 1 }))
    .filter(({ message }) => defects.has(message.category ?? ""))
    .slice(0, SHOWN)
    .map(({ message, ago }) => {
      const head = `report ${ago} back${message.after.edits > 0 ? ", edited" : ""}`;
      return clip(line(fit(dim(head), GUTTER), gistOf(message)), width);
    });
}

/** The kinds that a report takes unless others are chosen. Inside an episode, they keep it whole. */
export function offeredKinds(id: string, data: Data): readonly string[] {
  const message = data.messages.find(id);
  if (!message) return [];
  if (isStillBroken(message)) return message.kinds;
  const { episodes } = data.lists;
  const episode =
    itemsWithKey(episodes, id)[0] ??
    messagesBefore(id, data)
      .flatMap((each) => itemsWithKey(episodes, each.id))
      .findLast((each) => (data.messages.find(each.messages.at(-1))?.at ?? 0) > message.at);
  return episode ? kindsWithin(episode, message, data.taxonomy) : message.kinds;
}
