import { dirname } from "node:path";
import { max, min } from "simple-statistics";
import { groupBy } from "../lib/group-by.js";
import { remember } from "../lib/once.js";
import { hash } from "../lib/text/hash.js";
import type { AdviceEntry, VisitScope } from "./advice/entries.js";
import type { SessionInfo } from "./corpus/session-info.js";
import type { CorpusMessage } from "./labels/label.js";

/** Looks that follow each other more closely than this are one visit. */
const VISIT_GAP_MS = 4 * 3_600_000;

/** The record of visits, as of one moment. */
export interface VisitRecord {
  readonly entries: readonly AdviceEntry[];
  readonly now: number;
}

export interface LastVisit {
  /** When the person last saw all of these logs. They may have seen a part of them since. */
  readonly at: number;
  /** True if a message came after the last visit to its own project and folder. */
  isNew(message: Pick<CorpusMessage, "session" | "at">): boolean;
}

/** The earliest or the latest message of a session. */
export type SessionEnd = Pick<CorpusMessage, "session" | "project" | "at">;

/** For the question of what is new, these two messages of each session stand for all. */
export function sessionEnds(messages: readonly CorpusMessage[]): SessionEnd[] {
  return [...groupBy(messages, ({ session }) => session)].flatMap(([session, own]) => {
    const times = own.map(({ at }) => at);
    return [min(times), max(times)].map((at) => ({ session, project: own[0].project, at }));
  });
}

/** Names are stored as hashes, so that `forget` leaves none behind. */
export function visitScope(roots: readonly string[], project: string | undefined): VisitScope {
  return {
    paths: roots.map((root) => hash(root)),
    project: project === undefined ? null : hash(project),
  };
}

/** The time of the first look of the visit that is under way. */
export function startOfVisit(looks: readonly number[], now: number): number {
  let start = now;
  for (const at of looks.toSorted((a, b) => b - a)) {
    if (at < start && start - at < VISIT_GAP_MS) start = at;
  }
  return start;
}

/** Gives the times at which a session's project and folder were looked at. */
function createLooks({ entries, now }: VisitRecord): (session: SessionInfo) => number[] {
  const looks = entries.flatMap((entry) =>
    entry.type === "visit" && entry.scope && entry.at <= now
      ? { ...entry.scope, at: entry.at }
      : [],
  );
  const byPath = groupBy(
    looks.flatMap((look) => look.paths.map((path) => ({ ...look, path }))),
    ({ path }) => path,
  );
  const known = new Map<string, typeof looks>();
  const hashOf = remember((project) => hash(project));
  function looksAt(path: string): typeof looks {
    const above = dirname(path);
    const found =
      known.get(path) ??
      (above === path ? [] : looksAt(above)).concat(byPath.get(hash(path)) ?? []);
    known.set(path, found);
    return found;
  }
  return ({ log, project }) => {
    if (looks.length === 0) return [];
    const own = hashOf(project);
    return looksAt(log).flatMap((look) => ((look.project ?? own) === own ? look.at : []));
  };
}

/**
 * The last visit to these messages, or `null` if some are older than any visit that took them in.
 * The visit that is under way does not count, unless it is the first and `orThisOne` is set.
 */
export function lastVisitTo(
  messages: readonly SessionEnd[],
  sessions: ReadonlyMap<string, SessionInfo>,
  record: VisitRecord,
  orThisOne: boolean = false,
): LastVisit | null {
  const looksOf = createLooks(record);
  const seenAt = new Map<string, number>();
  let at = Number.POSITIVE_INFINITY;
  for (const id of new Set(messages.map(({ session }) => session))) {
    const session = sessions.get(id);
    const looks = session ? looksOf(session) : [];
    const start = startOfVisit(looks, record.now);
    const earlier = looks.filter((look) => look < start);
    if (earlier.length === 0 && !(orThisOne && looks.length > 0)) continue;
    const last = earlier.length > 0 ? earlier.reduce((a, b) => Math.max(a, b)) : start;
    seenAt.set(id, last);
    at = Math.min(at, last);
  }
  // A folder that was begun after the last visit is simply new. An older one was never seen.
  const wasMissed = (message: SessionEnd): boolean =>
    !seenAt.has(message.session) && message.at <= at;
  if (seenAt.size === 0 || messages.some(wasMissed)) return null;
  return { at, isNew: (message) => message.at > (seenAt.get(message.session) ?? at) };
}
