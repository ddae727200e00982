import { setFlagsFromString } from "node:v8";
import type { Analysis } from "../analyse/analysis.js";
import type { Words } from "../audit/corpus/words-on-disk.js";
import { once } from "../lib/once.js";
import { hash } from "../lib/text/hash.js";
import { createIngester, type Job, type Setup } from "./ingest.js";
import { createSharer } from "./sharing.js";
import { type Cached, readCached } from "./store/cache.js";
import { NO_WORDS, unpack, unpackWords } from "./store/packed.js";

/** Up to this size of the cache, all text is held. From there on, most of it stays on disk. */
const HELD_BYTES = 4e6;
/** From this size on, memory counts for more than the time that collecting takes. */
const LARGE_BYTES = 64e6;
/** The audit reads the words of one project at a time, and comes back to them often. */
const OPEN_BYTES = 20e6;

/** An analysis, with the hash that names its content. */
export interface Summed {
  readonly sum: string;
  readonly analysis: Analysis;
}

/** For an analysis that is not in the cache. */
export function held(packed: string): Summed {
  return { sum: hash(packed), analysis: unpack(Buffer.from(packed, "latin1")) };
}

/** Returns the function that unpacks one run's cached analyses. */
export function createUnpacker(setup: Setup): (job: Job, cached: Cached) => Summed {
  const { home } = setup;
  const ingester = once(() => createIngester({ ...setup, writable: false }));
  const open = new Map<string, readonly Words[]>();
  let openBytes = 0;

  /** Another run may have replaced the entry since, and the user may have deleted it. */
  function readWords(job: Job, sum: string, ids: readonly string[]): readonly Words[] {
    const cached = home === null ? null : readCached(home, job.key);
    if (cached?.sum === sum) return unpackWords(cached.packed);
    const { packed } = ingester()({ ...job, stamp: null });
    const messages = packed === null ? [] : held(packed).analysis.messages;
    const byId = new Map(messages.map((message) => [message.id, message]));
    const own = ids.map((id) => byId.get(id));
    return [own[0]?.before, ...own.map((message) => message?.after)].map((work, at) => ({
      ...(work ?? NO_WORDS),
      next: own[at],
    }));
  }

  function onDisk(
    job: Job,
    { sum, packed }: Cached,
    ids: readonly string[],
  ): () => readonly Words[] {
    const { length } = packed;
    return () => {
      const known = open.get(job.key);
      if (known) return known;
      if (openBytes > OPEN_BYTES) {
        open.clear();
        openBytes = 0;
      }
      const words = readWords(job, sum, ids);
      open.set(job.key, words);
      openBytes += length;
      return words;
    };
  }

  // By default a heap grows to several times what it holds before it is collected.
  const holdHeapDown = once(() => setFlagsFromString("--heap-growing-percent=10"));
  const share = createSharer();
  let bytes = 0;
  return (job, cached) => {
    const { sum, packed } = cached;
    bytes += packed.length;
    if (bytes <= HELD_BYTES) return { sum, analysis: unpack(packed) };
    if (bytes > LARGE_BYTES) holdHeapDown();
    const ids: string[] = [];
    const analysis = unpack(packed, onDisk(job, cached, ids));
    share(analysis);
    for (const { id } of analysis.messages) ids.push(id);
    return { sum, analysis };
  };
}
