import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { hash } from "../../lib/text/hash.js";
import type { Bookmarks } from "../../logs/bookmarks.js";
import { chunksOf } from "../../logs/lines.js";
import { CODE_VERSIONS } from "../versions.js";
import { CACHE, removeCached } from "./cache.js";
import { digestPath, storedKeys } from "./digests.js";
import { namesIn, writeWhole } from "./files.js";

// Results that are made from many logs are kept beside the cached analyses, under three rules:
// - A name has one file, so the cache cannot grow with the number of runs.
// - A result is given back only for the very key that it was kept under, and only undamaged.
// - A result holds text, so it is removed as soon as a digest that it was made from has changed.

const PREFIX = "kept-";
/** A log that has not grown for a week seldom grows again. */
const BOOKMARK_MS = 7 * 24 * 3_600_000;

/** The stamp of every digest in the store, by its key. */
export type DigestStamps = ReadonlyMap<string, string>;

interface Header {
  readonly key: string;
  /** The keys of the digests that it was made from, or `null` for all in the store. */
  readonly sources: readonly string[] | null;
  readonly sourcesStamp: string;
  /** The time after which it is of too little use to be kept. */
  readonly expires?: number;
  /** The hash of the rest of the file. */
  readonly sum: string;
}

/** A `key` is all that its value depends on, besides the code and the time zone. Both are plain JSON. */
export interface Kept {
  recall<Value>(name: string, key: unknown): Value | undefined;
  /** `sources` are the digests that it was made from, by default all. A failure is passed over. */
  keep(name: string, key: unknown, value: unknown, sources?: readonly string[]): void;
}

/** The stamps also change with a file's permissions. */
export function digestStamps(
  home: string,
  keys: Iterable<string> = storedKeys(home),
): Map<string, string> {
  const stamps = new Map<string, string>();
  for (const key of keys) {
    try {
      const { size, mtimeMs, ctimeMs } = statSync(digestPath(home, key));
      stamps.set(key, `${size}@${mtimeMs}@${ctimeMs}`);
    } catch {
      // It is gone, or its folder is closed, and loading it says so.
    }
  }
  return stamps;
}

/** Node's version decides its Unicode tables and the rules of its time zones. */
function sumOfKey(key: unknown): string {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  return hash(JSON.stringify([CODE_VERSIONS, process.version, timeZone, process.env.TZ, key]));
}

function fileOf(name: string): string {
  return PREFIX + hash(name);
}

function stampOf(sources: Header["sources"], digests: DigestStamps): string {
  const keys = sources ?? [...digests.keys()].sort();
  return hash(keys.map((key) => `${key} ${digests.get(key)}`).join());
}

function headerIn(content: Buffer): Header {
  return JSON.parse(content.toString("utf8", 0, content.indexOf("\n")));
}

/** The value that was kept under this name and key, if it is still there. */
export function recall<Value>(home: string, name: string, key: unknown): Value | undefined {
  try {
    const content = readFileSync(join(home, CACHE, fileOf(name)));
    const [header, body] = [headerIn(content), content.subarray(content.indexOf("\n") + 1)];
    const isRight = header.key === sumOfKey(key) && header.sum === hash(body);
    return isRight ? JSON.parse(body.toString()) : undefined;
  } catch {
    return undefined;
  }
}

/** Changes with every `forget`. */
export function forgetsIn(home: string): string {
  return namesIn(home, "forgotten").join();
}

/** Changes whenever a digest is written or removed. */
function lastChange(home: string): number | undefined {
  return statSync(join(home, "sessions"), { throwIfNoEntry: false })?.mtimeMs;
}

function write(
  home: string,
  name: string,
  key: unknown,
  value: unknown,
  about: Omit<Header, "key" | "sum">,
): void {
  const body = JSON.stringify(value);
  const header: Header = { key: sumOfKey(key), ...about, sum: hash(body) };
  writeWhole(home, join(CACHE, fileOf(name)), [`${JSON.stringify(header)}\n`, body], false);
}

/** `rules` names what has been forgotten. */
export function recallBookmarks(home: string, digest: string, rules: string): Bookmarks {
  return recall(home, `bookmarks ${digest}`, rules) ?? {};
}

/** They hold the text of the digest that was just written, and so go when it changes. */
export function keepBookmarks(
  home: string,
  digest: string,
  rules: string,
  bookmarks: Bookmarks,
): void {
  if (Object.keys(bookmarks).length === 0) return;
  const sources = [digest];
  const sourcesStamp = stampOf(sources, digestStamps(home, sources));
  const expires = Date.now() + BOOKMARK_MS;
  write(home, `bookmarks ${digest}`, rules, bookmarks, { sources, sourcesStamp, expires });
}

/** Keeps what is made from these digests. `forgets` is as it was before they were read. */
export function createKeep(home: string, digests: DigestStamps, forgets: string): Kept["keep"] {
  const changedAt = lastChange(home);
  // A run that stays open must not put back text that another run has taken out since.
  const isCurrent = (): boolean => forgetsIn(home) === forgets && lastChange(home) === changedAt;
  return (name, key, value, given) => {
    try {
      if (!isCurrent()) return;
      const sources = given ?? null;
      write(home, name, key, value, { sources, sourcesStamp: stampOf(sources, digests) });
      if (!isCurrent()) removeCached(home, fileOf(name));
    } catch {
      // The next run works it out again.
    }
  };
}

function isMadeFrom(home: string, file: string, digests: DigestStamps): boolean {
  try {
    const [start = Buffer.alloc(0)] = chunksOf(join(home, CACHE, file));
    const { sources, sourcesStamp, expires = Number.POSITIVE_INFINITY } = headerIn(start);
    return sourcesStamp === stampOf(sources, digests) && Date.now() < expires;
  } catch {
    return false;
  }
}

/** Removes all from the cache that was made from a digest that has changed or gone. */
export function pruneCache(home: string, digests: DigestStamps): void {
  // A run under way writes a digest before its entry, so the entries are listed first.
  const files = namesIn(home, CACHE);
  const keys = new Set(storedKeys(home));
  for (const file of files) {
    const stays = file.startsWith(PREFIX) ? isMadeFrom(home, file, digests) : keys.has(file);
    if (!stays) removeCached(home, file);
  }
}
