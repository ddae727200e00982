import type { AdviceItem } from "../../../audit/advice/item.js";
import type { Episode } from "../../../audit/episodes/episode.js";
import type { LabelledMessage } from "../../../audit/labels/label.js";
import type { TaskStatus } from "../../../live/task/status.js";
import { type AuditedFinding, defectAfter, KIND_NAMES, kindOf } from "./verdicts.js";

/** A part of a view's items. ← and → step through the parts. */
export interface Subset<Item> {
  readonly name: string;
  test(item: Item): boolean;
}

/** The first is the one that a view opens on. */
export type Subsets<Item> = readonly [Subset<Item>, ...Subset<Item>[]];

export const ALL = "all";
export const MISSED = "missed by keywords";

export const MESSAGE_SUBSETS: Subsets<Pick<LabelledMessage, "moment" | "matches" | "labels">> = [
  { name: "moments", test: ({ moment }) => moment },
  { name: ALL, test: () => true },
  { name: "not moments", test: ({ moment }) => !moment },
  { name: "no keyword", test: ({ matches }) => matches.length === 0 },
  { name: MISSED, test: ({ moment, matches }) => moment && matches.length === 0 },
  { name: "reviewed", test: ({ labels }) => labels.length > 0 },
];

export const EPISODE_SUBSETS: Subsets<Episode> = [
  { name: "worst first", test: () => true },
  { name: "with a failed fix", test: ({ failedFixes }) => failedFixes > 0 },
  { name: "confirmed", test: ({ outcome }) => outcome === "confirmed" },
  { name: "moved on", test: ({ outcome }) => outcome === "moved-on" },
  { name: "open", test: ({ outcome }) => outcome === "open" },
  { name: "came back", test: ({ recurrenceOf }) => recurrenceOf !== null },
  { name: "unreviewed", test: ({ labelledBy }) => labelledBy === "built-in" },
];

export const FINDING_SUBSETS: Subsets<AuditedFinding> = [
  { name: ALL, test: () => true },
  { name: "claims", test: (finding) => "verdict" in finding },
  ...Object.entries(KIND_NAMES).map(([kind, name]) => ({
    name,
    test: (finding: AuditedFinding) => kindOf(finding) === kind,
  })),
  { name: "a defect followed", test: (finding) => defectAfter(finding) !== null },
];

export const ADVICE_SUBSETS: Subsets<AdviceItem> = [
  { name: "advice", test: ({ status }) => status !== "dismissed" },
  { name: "changes made", test: ({ effect }) => effect !== null },
  { name: "dismissed", test: ({ status }) => status === "dismissed" },
];

export const TASK_SUBSETS: Subsets<TaskStatus> = [
  { name: ALL, test: () => true },
  { name: "not done", test: ({ state }) => state !== "done" },
  { name: "done", test: ({ state }) => state === "done" },
];

export function subsetOf<Item>(subsets: Subsets<Item>, wanted: string | undefined): Subset<Item> {
  return subsets.find(({ name }) => name === wanted) ?? subsets[0];
}

/** The names of the subsets that an item is in. They are its tags in a table. */
export function subsetsWith<Item>(subsets: Subsets<Item>, item: Item): string[] {
  return subsets.filter(({ test }) => test(item)).map(({ name }) => name);
}
