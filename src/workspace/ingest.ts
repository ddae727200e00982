import { existsSync } from "node:fs";
import { createAnalyser } from "../analyse/analysis.js";
import type { Taxonomy } from "../analyse/taxonomy/taxonomy.js";
import type { OwnCheck } from "../lib/checks/own-checks.js";
import { messageOf } from "../lib/errors.js";
import type { Bookmarks } from "../logs/bookmarks.js";
import { readLog } from "../logs/readers.js";
import type { Session } from "../logs/session.js";
import { removeCached, writeCached } from "./store/cache.js";
import {
  type Digest,
  digestPath,
  keyOf,
  readDigest,
  setAside,
  writeDigest,
} from "./store/digests.js";
import { inLineWith, lostMessages } from "./store/earlier.js";
import { causeOf, whyUnreadable } from "./store/files.js";
import { withoutForgottenOf } from "./store/first-marks.js";
import { keepBookmarks, recallBookmarks } from "./store/kept.js";
import { pack } from "./store/packed.js";
import { isAllForgotten, removeStored, rulesOf, underRules } from "./store/upkeep.js";

/** What all jobs of a run share. It is plain data, for the workers. */
export interface Setup {
  /** `null` where there is no store. */
  readonly home: string | null;
  readonly writable: boolean;
  readonly taxonomy: Taxonomy;
  readonly checks: readonly OwnCheck[];
  /** The marks of forgotten messages. */
  readonly marks: readonly string[];
  /** The version of the reader's code. */
  readonly reader: string;
}

/** One log to bring up to date. */
export interface Job {
  readonly key: string;
  readonly log: string;
  /** `null` where only the digest is left. */
  readonly stamp: string | null;
  readonly bytes: number;
  /** All that its analysis depends on. */
  readonly version: string;
}

export interface JobResult {
  /** The packed analysis, or `null` where nothing can be read or all of it is forgotten. */
  readonly packed: string | null;
  /** It was written to the cache. */
  readonly isCached: boolean;
  readonly allForgotten: boolean;
  readonly readError: string | null;
  /** Why its digest, which may be sound, cannot be opened. */
  readonly digestError: string | null;
  readonly writeError: string | null;
  /** The log has lost messages, and the digest that holds them has a new key. */
  readonly setAside: boolean;
}

/** A small log is read in no time, and the bookmark of a huge one would take too much memory. */
function isWorthBookmarks(bytes: number): boolean {
  return bytes >= 500e3 && bytes <= 500e6;
}

/** The client can cut a log in place. A better reader may drop messages too, but no records. */
function hasLostMessages(stored: Digest, fresh: Digest): boolean {
  const sameReader = stored.source.reader === fresh.source.reader;
  if (!sameReader && fresh.session.counts.records >= stored.session.counts.records) return false;
  return lostMessages(stored.session, fresh.session) > 0;
}

/** Subagents' files are older than their log, so they are deleted first. */
function goneSubagents(stored: Session, fresh: Session): Session["subagents"] {
  const ids = new Set(fresh.subagents.map((agent) => agent.id));
  return stored.subagents.filter((agent) => !ids.has(agent.id));
}

/** The log's new digest, and the earlier one if it holds messages that the log has lost. */
function succeed(stored: Digest | null, fresh: Digest): { digest: Digest; earlier: Digest | null } {
  const hasLost = stored !== null && hasLostMessages(stored, fresh);
  if (!stored || (!hasLost && goneSubagents(stored.session, fresh.session).length === 0))
    return { digest: fresh, earlier: null };
  const sameReader = stored.source.reader === fresh.source.reader;
  const session = inLineWith(stored.session, fresh.session, sameReader);
  const subagents = [...fresh.session.subagents, ...goneSubagents(session, fresh.session)];
  return {
    digest: { ...fresh, session: { ...fresh.session, subagents } },
    earlier: hasLost
      ? { source: { ...stored.source, follows: fresh.source.stamp }, session }
      : null,
  };
}

/** Returns the function that takes one log to its digest and its analysis, and stores both. */
export function createIngester(setup: Setup): (job: Job) => JobResult {
  const { home, writable, taxonomy, checks, reader } = setup;
  const analyse = createAnalyser(taxonomy, checks);
  const rules = rulesOf(reader, setup.marks);

  return ({ key, log, stamp, bytes, version }) => {
    const onDisk = home === null ? null : readDigest(home, key);
    const digestError = home === null || onDisk ? null : whyUnreadable(digestPath(home, key));
    const stored = onDisk && underRules(onDisk, rules);
    let digest = stored;
    let earlier: Digest | null = null;
    let readError = stamp === null ? null : whyUnreadable(log);
    const isOutdated =
      stamp === null
        ? !stored && key === keyOf(log) && existsSync(log)
        : stored?.source.stamp !== stamp || stored.source.reader !== reader;
    let hadEvents = onDisk !== null && onDisk.session.events.length > 0;
    let bookmarks: Bookmarks = {};
    if (isOutdated && readError === null) {
      try {
        // Most logs never grow, so only one that has changed since its digest gets bookmarks.
        const isGrowing = home !== null && stored !== null && stored.source.stamp !== stamp;
        const marked =
          isGrowing && isWorthBookmarks(bytes)
            ? recallBookmarks(home, key, rules.version)
            : undefined;
        const whole = readLog(log, marked);
        const source = { log, stamp: stamp ?? "unknown", reader, rules: rules.version };
        const session = withoutForgottenOf(log, whole, rules.marks);
        // They would hold what is forgotten.
        if (marked && session === whole) bookmarks = marked;
        hadEvents = whole.events.length > 0;
        ({ digest, earlier } = succeed(stored, { source, session }));
      } catch (error) {
        readError = causeOf(error);
      }
    }

    const allForgotten = hadEvents && digest !== null && isAllForgotten(digest.session, rules);
    let packed: string | null = null;
    try {
      if (digest && !allForgotten) packed = pack(analyse(digest.session));
    } catch (error) {
      readError = messageOf(error);
    }
    const result = {
      packed,
      isCached: false,
      allForgotten,
      readError,
      digestError,
      writeError: null,
      setAside: false,
    };
    if (!digest || home === null || !writable || digestError !== null) return result;

    try {
      if (earlier) {
        setAside(home, key, earlier);
        result.setAside = true;
      }
      if (allForgotten) removeStored(home, key);
      else if (digest !== onDisk) writeDigest(home, key, digest);
      if (packed !== null && readError === null) {
        keepBookmarks(home, key, rules.version, bookmarks);
        writeCached(home, key, { version, rules: rules.version }, packed);
        result.isCached = true;
      } else removeCached(home, key);
      return result;
    } catch (error) {
      return { ...result, writeError: messageOf(error) };
    }
  };
}
