import type { Taxonomy } from "../../analyse/taxonomy/taxonomy.js";
import type { LabelledMessage } from "../labels/label.js";
import type { Episode } from "./episode.js";

const PLACES = ["new", "still-broken", "detail"];

/**
 * The kinds under which a message keeps its place in an episode: `new` at the start, `still-broken`
 * after a fix and else `detail`. Other kinds, such as `regression`, stay. With `asShown`, only a
 * fix that is shown as failed counts, so that the episode's figures stay as they are.
 */
export function kindsWithin(
  { messages, timeline }: Episode,
  { id, at, kinds, labelledBy }: Pick<LabelledMessage, "id" | "at" | "kinds" | "labelledBy">,
  taxonomy: Taxonomy,
  asShown: boolean = false,
): readonly string[] {
  if (!PLACES.every((kind) => taxonomy.kinds.some((each) => each.id === kind))) return kinds;
  const others = kinds.filter((kind) => !PLACES.includes(kind));
  if (id === messages[0]) return ["new", ...others];
  const reviewed = kinds.find((kind) => kind !== "new" && PLACES.includes(kind));
  if (reviewed && labelledBy !== "built-in") return [reviewed, ...others];
  const shownAt = timeline.findIndex((step) => step.type === "report" && step.message === id);
  const denies = asShown
    ? timeline[shownAt - 1]?.failed
    : timeline.findLast((step) => step.message !== id && step.at <= at)?.type === "fix";
  return [denies ? "still-broken" : "detail", ...others];
}
