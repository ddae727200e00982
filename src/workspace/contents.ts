import { existsSync } from "node:fs";
import {
  buildCorpus,
  type Corpus,
  type CorpusOptions,
  type Reading,
} from "../audit/corpus/corpus.js";
import type { SessionInfo } from "../audit/corpus/session-info.js";
import { type SessionEnd, sessionEnds } from "../audit/visits.js";
import { groupBy } from "../lib/group-by.js";
import { hash } from "../lib/text/hash.js";
import type { Found } from "../logs/find.js";
import type { Loaded, LoadedLog } from "./load.js";
import { readingNotices } from "./notices.js";
import { keyOf } from "./store/digests.js";
import { whyUnreadable } from "./store/files.js";
import { storeNotices } from "./store-notices.js";

/** A log that was loaded, without its messages. */
export type Source = Omit<LoadedLog, "analysis">;

/** What a command needs to know of the logs before it needs any message. It is plain JSON. */
export interface Outline {
  /** Names the corpus: the content of every analysis, and the options that it was built with. */
  readonly key: string;
  readonly sessions: readonly SessionInfo[];
  readonly sessionEnds: readonly SessionEnd[];
  readonly reading: Reading;
  readonly notices: readonly string[];
  /** By a session's log, the key of its digest, where that is one that was set aside. */
  readonly keys: Readonly<Record<string, string>>;
  /** The logs that were not found, and whose digests stood in for them. */
  readonly standIns: readonly Pick<Source, "log" | "deleted">[];
}

/** The logs of a run, loaded. */
export interface Contents {
  readonly outline: Outline;
  readonly corpus: Corpus;
  readonly settings: Settings;
  readonly sources: readonly Source[];
  /** For each id of a message, the places in `sources` of the logs that hold it. */
  readonly holders: ReadonlyMap<string, number | readonly number[]>;
}

export function badDigests({ damagedDigests, unreadableDigests }: Loaded): number {
  return damagedDigests.length + unreadableDigests.length;
}

function holdersOf(logs: readonly LoadedLog[]): Contents["holders"] {
  const holders = new Map<string, number | number[]>();
  for (const [at, { analysis }] of logs.entries()) {
    for (const { id } of analysis.messages) {
      const others = holders.get(id);
      holders.set(id, others === undefined ? at : [others, at].flat());
    }
  }
  return holders;
}

/** All that the corpus is built with, besides the logs. */
export interface Settings extends CorpusOptions {
  /** Names the code, the taxonomy and the user's checks. */
  readonly analysisVersion: string;
}

export function contentsOf(loaded: Loaded, found: Found, settings: Settings): Contents {
  const unreadableLogs =
    found.unreadable.length + loaded.unreadable.length + loaded.stale.length + badDigests(loaded);
  const options = { ...settings, unreadableLogs };
  const corpus = buildCorpus(loaded.logs, options);
  const sources = loaded.logs.map(({ key, log, deleted, sum }) => ({ key, log, deleted, sum }));
  const live = new Set(found.logs.map(({ path }) => path));
  // The digest of a log that was found is that log's own.
  const standIns = sources.filter(({ log }) => !live.has(log));
  const outline: Outline = {
    key: hash(JSON.stringify([options, sources])),
    sessions: [...corpus.sessions.values()],
    sessionEnds: sessionEnds(corpus.counted),
    reading: corpus.reading,
    notices: [...storeNotices(loaded), ...readingNotices(corpus, found, loaded)],
    keys: Object.fromEntries(
      [...groupBy(standIns, ({ log }) => log)].flatMap(([log, own]) =>
        own.some(({ key }) => key === keyOf(log)) ? [] : [[log, own[0].key]],
      ),
    ),
    standIns: standIns.map(({ log, deleted }) => ({ log, deleted })),
  };
  return { outline, corpus, sources, holders: holdersOf(loaded.logs), settings };
}

/** A fault may pass with no change to any file, and a cut is told of once. So neither is kept. */
export function canBeKept({ reading }: Outline, { cut, writeError }: Loaded): boolean {
  return reading.unreadableLogs === 0 && cut.length === 0 && writeError === null;
}

/** The one thing in an outline that no stamp covers: what became of the logs that were not found. */
export function stillHolds({ standIns }: Outline): boolean {
  return standIns.every(
    ({ log, deleted }) => existsSync(log) !== deleted && whyUnreadable(log) === null,
  );
}

/** A corpus whose messages are loaded when they are first touched. */
export function corpusOnDemand(outline: Outline, load: () => Contents): Corpus {
  return {
    sessions: new Map(outline.sessions.map((session) => [session.id, session])),
    reading: outline.reading,
    get messages() {
      return load().corpus.messages;
    },
    get counted() {
      return load().corpus.counted;
    },
    get evidence() {
      return load().corpus.evidence;
    },
    get ruleEdits() {
      return load().corpus.ruleEdits;
    },
  };
}
