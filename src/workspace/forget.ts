import { resolve } from "node:path";
import type { Corpus } from "../audit/corpus/corpus.js";
import { nameProjects } from "../audit/corpus/projects.js";
import type { SessionInfo } from "../audit/corpus/session-info.js";
import { type Filter, within } from "../audit/filter.js";
import { withoutMessages } from "../audit/labels/forget.js";
import type { CorpusMessage } from "../audit/labels/label.js";
import { onlyAgent } from "../audit/of-agent.js";
import { messageOf, UserError } from "../lib/errors.js";
import { isInside } from "../lib/paths.js";
import { readerOfLog } from "../logs/readers.js";
import { realPath } from "./real-path.js";
import { forgetAdvice } from "./store/advice.js";
import { readConfig } from "./store/config.js";
import { type DamagedDigest, damagedDigests } from "./store/damaged.js";
import { digestPath, storedKeys } from "./store/digests.js";
import { sweep, whyUnreadable } from "./store/files.js";
import { idMark, marksOf } from "./store/forgotten.js";
import { storeHome } from "./store/home.js";
import { digestStamps, pruneCache } from "./store/kept.js";
import { adviceOf, forgottenOf, journalOf } from "./store/ledgers.js";
import { removeStored } from "./store/upkeep.js";

export interface Damaged extends DamagedDigest {
  /** The projects that it may belong to, the likeliest first. With none, it may belong to any. */
  readonly projects: readonly string[];
  /** Its log lay under the given paths, or may have. */
  readonly underPaths: boolean;
}

export interface Selection {
  readonly messages: readonly CorpusMessage[];
  /** The sessions that go whole, with whatever is added to them later. */
  readonly sessions: readonly string[];
  /** The projects that were named, and of which no message is left. */
  readonly projects: readonly string[];
  /** Damaged digests that may hold some of it. They cannot be edited, so they go whole. */
  readonly damaged: readonly Damaged[];
}

/** Refuses a store with a file that cannot be opened, as that may hold what is to be forgotten. */
export function checkStoreIsOpen(): void {
  const home = storeHome();
  const paths = [
    ...[journalOf(home), adviceOf(home)].flatMap((ledger) =>
      ledger.read().unreadable.map((file) => file.path),
    ),
    ...storedKeys(home).map((key) => digestPath(home, key)),
  ];
  for (const path of paths) {
    const cause = whyUnreadable(path);
    if (cause !== null)
      throw new UserError(`Nothing was forgotten. Cannot read ${path}: ${cause}.`);
  }
}

export function findDamaged(corpus: Corpus, paths: readonly string[]): Damaged[] {
  const roots = paths.map((path) => realPath(resolve(path)));
  const projectsOf = ({ place }: DamagedDigest): string[] => {
    const folder = place?.cwd;
    if (!place || !folder) return [];
    // A project is named from all of its sessions, so a folder above may decide.
    const above = [...corpus.sessions.values()]
      .filter(({ cwd }) => cwd !== null && (folder === cwd || isInside(folder, cwd)))
      .map((session) => session.project);
    return [...nameProjects([place], readConfig().aliases).values(), ...above];
  };
  return damagedDigests(storeHome()).map((digest) => ({
    ...digest,
    projects: projectsOf(digest),
    underPaths:
      roots.length === 0 || roots.some((root) => digest.log === null || isInside(digest.log, root)),
  }));
}

/** The corpus with the sessions that only a damaged digest holds, so that they can be named. */
export function withDamaged(corpus: Corpus, damaged: readonly Damaged[]): Corpus {
  const sessions = damaged.flatMap(
    ({ session: id, projects, log, underPaths }): [string, SessionInfo][] => {
      if (id === null || !underPaths) return [];
      const unknown = {
        title: null,
        cwd: null,
        startedAt: null,
        continues: null,
        pullRequests: [],
      };
      const { agent } = readerOfLog(log ?? "");
      return [
        [
          id,
          {
            ...unknown,
            id,
            agent,
            project: projects[0] ?? "unknown",
            log: log ?? "",
            deleted: true,
          },
        ],
      ];
    },
  );
  return { ...corpus, sessions: new Map([...sessions, ...corpus.sessions]) };
}

/** What matches all of the filter and, if any are named, one of the sessions. */
export function selectToForget(
  corpus: Corpus,
  filter: Filter,
  named: readonly string[],
  damaged: readonly Damaged[],
): Selection {
  const inFilter = within(filter);
  const agent = onlyAgent(filter);
  const isNamed = (session: string): boolean =>
    (named.length === 0 || named.includes(session)) &&
    (agent === null || agent === corpus.sessions.get(session)?.agent);
  const spoken = new Set(corpus.messages.map((message) => message.session));
  const byDate = filter.since !== undefined || filter.until !== undefined;
  // By date, a session keeps its messages of other days, those yet to be typed included.
  const sessions = [...corpus.sessions.values()].filter(
    ({ id, project, startedAt }) =>
      isNamed(id) &&
      !(byDate && (spoken.has(id) || startedAt === null)) &&
      inFilter({ project, at: startedAt ?? 0 }),
  );
  const messages = corpus.messages.filter(
    (message) => isNamed(message.session) && inFilter(message),
  );

  const onDays = within({ since: filter.since, until: filter.until });
  const mayMatch = ({ underPaths, session, projects, times }: Damaged): boolean =>
    underPaths &&
    (session === null || isNamed(session)) &&
    (filter.project === undefined || projects.length === 0 || projects.includes(filter.project)) &&
    (times.length === 0 || times.some((at) => onDays({ project: "", at })));
  const forgottenTimes = new Set(messages.map((message) => message.at));
  const holdsCopy = ({ times }: Damaged): boolean => times.some((at) => forgottenTimes.has(at));
  const going = new Set(messages);
  const { project } = filter;
  const isLeft = corpus.messages.some((each) => each.project === project && !going.has(each));
  return {
    messages,
    projects: project === undefined || isLeft ? [] : [project],
    sessions: sessions.map((session) => session.id),
    damaged: damaged.filter((digest) => mayMatch(digest) || holdsCopy(digest)),
  };
}

/** Takes labels and advice out and records what must stay out. Opening the whole store then clears the digests. */
export function recordForgotten({ messages, sessions, projects }: Selection): void {
  const home = storeHome();
  const ids = new Set(messages.flatMap((message) => [message.id, ...message.aliases]));
  const replies = messages.flatMap((message) => message.after.closingIds);
  try {
    // These go first: once the messages are out, a second try could not find them.
    journalOf(home).rewrite((entries) => withoutMessages(entries, ids));
    forgetAdvice(home, ids, projects);
    forgottenOf(home).append([
      {
        sessions: sessions.map(idMark),
        marks: [...[...ids, ...replies].map(idMark), ...messages.flatMap(marksOf)],
      },
    ]);
  } catch (error) {
    throw new UserError(
      `No message was forgotten: the store in ${home} cannot be written (${messageOf(error)}).`,
    );
  }
}

/** Removes the files that cannot be edited: damaged digests, and what a killed run left behind. */
export function removeDamaged({ damaged }: Selection): void {
  const home = storeHome();
  try {
    for (const { key } of damaged) removeStored(home, key);
    pruneCache(home, digestStamps(home));
    sweep(home, 0);
  } catch (error) {
    throw new UserError(
      `The store could not be cleared, and may still hold their text (${messageOf(error)}).`,
    );
  }
}
