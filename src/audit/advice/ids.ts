import { max, min } from "simple-statistics";
import { groupBy } from "../../lib/group-by.js";
import { oncePer } from "../../lib/once.js";
import { createShortIds } from "../episodes/short-ids.js";
import type { AdviceEntry, ShownItem } from "./entries.js";
import type { AdviceItem, Candidate, Subject } from "./item.js";

// Nothing in the advice but its ids depends on the visits, so a visit voids no kept advice.

type Covering = Pick<Subject, "kind" | "messages">;

/** What the id of an item that the search found is made from. */
interface Seed extends Omit<Subject, "title"> {
  readonly clause: string | undefined;
}

interface Naming {
  /** The ids of the decisions and of a model's items. */
  readonly stored: readonly string[];
  /** In the order in which they take their ids. Those that are not listed take one too. */
  readonly found: readonly Seed[];
}

/** Items with the ids that they have before any visit. */
export interface Listed extends Naming {
  readonly items: readonly AdviceItem[];
}

// One subject is compared with many.
const setOf = oncePer((messages: readonly string[]) => new Set(messages));

/** True if one holds half of the other's messages. Findings are told apart by name instead. */
export function coverSameMessages(a: Covering, b: Covering): boolean {
  if (a.kind === "finding" || b.kind === "finding") return false;
  const theirs = setOf(b.messages);
  const shared = a.messages.filter((id) => theirs.has(id)).length;
  // One message of a large item can also dictate a rule on something else.
  const sizes = [a.messages.length, theirs.size];
  return shared > 0 && 2 * shared >= (a.kind === b.kind ? min(sizes) : max(sizes));
}

export function seedOf({ kind, project, finding, messages, clauses }: Candidate): Seed {
  return { kind, project, finding, messages, clause: clauses[0]?.text };
}

/** An item keeps the id under which it was shown. Until then, its first message names it. */
export function idsOf({ stored, found }: Naming, shown: readonly ShownItem[]): string[] {
  // Each key is hashed by itself. A longer form of a taken id would be easy to mistake for it.
  const shortId = (key: string): string => createShortIds()(key);
  const taken = new Set(stored);
  const holders = groupBy(
    shown.flatMap(({ messages }, at) => messages.map((id) => ({ id, at }))),
    ({ id }) => id,
  );
  return found.map((seed) => {
    const { kind, project, finding, messages, clause } = seed;
    const sharing = new Set(messages.flatMap((id) => holders.get(id)?.map(({ at }) => at) ?? []));
    const known = shown.find(
      (item, at) => sharing.has(at) && !taken.has(item.id) && coverSameMessages(item, seed),
    );
    let key = finding === undefined ? `${kind} ${messages[0]}` : `${finding} ${project}`;
    let id = known?.id ?? shortId(key);
    while (taken.has(id)) {
      key += ` ${clause}`;
      id = shortId(key);
    }
    taken.add(id);
    return id;
  });
}

/** The items, each with the id under which a visit showed it. */
export function withShownIds(listed: Listed, entries: readonly AdviceEntry[]): AdviceItem[] {
  const shown = entries.flatMap((entry) => (entry.type === "visit" ? entry.shown : []));
  const after = idsOf(listed, shown);
  const renamed = new Map(idsOf(listed, []).map((id, at) => [id, after[at]]));
  return listed.items.map((item) => ({ ...item, id: renamed.get(item.id) ?? item.id }));
}
