import type { Judgement } from "../../analyse/labeller/guess.js";
import type { HabitId } from "../../audit/habits.js";
import type { LabellerName } from "../../audit/labels/agreement.js";
import type { LabelledMessage } from "../../audit/labels/label.js";
import { MESSAGE_SUBSETS, subsetsWith } from "./parts/subsets.js";

/** The tags of messages, beside the names of their subsets. A list is the messages with some tags. */
export const TAGS = {
  phase: (id: string): string => `phase ${id}`,
  category: (id: string): string => `category ${id}`,
  family: (id: string): string => `family ${id}`,
  day: (day: string): string => `day ${day}`,
  week: (monday: string): string => `week ${monday}`,
  project: (name: string): string => `project ${name}`,
  model: (name: string): string => `model ${name}`,
  habit: (id: HabitId): string => `habit ${id}`,
  /** The two differ over whether the person stepped in, or why. */
  differ: (...pair: readonly [LabellerName, LabellerName]): string =>
    JSON.stringify(pair.map(({ role, by }) => `${role} ${by}`).sort()),
};

type Judged = Pick<LabelledMessage, keyof Judgement | "matches" | "labels" | "guess">;

/** The tags that a new label can change. */
export function labelTagsOf(message: Judged): string[] {
  const { phase, category, labels, guess } = message;
  const judges = [...labels, { role: "built-in", by: "built-in", ...guess } as const];
  return [
    ...subsetsWith(MESSAGE_SUBSETS, message),
    ...(phase === null ? [] : [TAGS.phase(phase)]),
    ...(category === null ? [] : [TAGS.category(category)]),
    ...labels.flatMap((a, at) =>
      judges
        .slice(at + 1)
        .filter((b) => a.moment !== b.moment || a.category !== b.category)
        .map((b) => TAGS.differ(a, b)),
    ),
  ];
}
