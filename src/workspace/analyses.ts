import { setFlagsFromString } from "node:v8";
import type { Analysis } from "../analyse/analysis.js";
import { once } from "../lib/once.js";
import { hash } from "../lib/text/hash.js";
import { createIngester, type Job, type Setup } from "./ingest.js";
import { type Cached, readCached } from "./store/cache.js";
import { NO_WORDS, unpack, unpackWords, type Words } from "./store/packed.js";

/** Up to this size of the cache, all text is held. From there on, the agent's words stay on disk. */
const HELD_BYTES = 32e6;
/** The audit reads the words of a few logs at a time. */
const OPEN_LOGS = 64;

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
export function createUnpacker(
  setup: Setup,
  heldBytes: number = HELD_BYTES,
): (job: Job, cached: Cached) => Summed {
  const { home } = setup;
  const ingester = once(() => createIngester({ ...setup, writable: false }));
  const open = new Map<string, Words>();

  /** Another run may have replaced the entry since, and the user may have deleted it. */
  function readWords(job: Job, sum: string, ids: readonly string[]): Words {
    const cached = home === null ? null : readCached(home, job.key);
    if (cached?.sum === sum) return unpackWords(cached.packed);
    const { packed } = ingester()({ ...job, stamp: null });
    const messages = packed === null ? [] : held(packed).analysis.messages;
    const byId = new Map(messages.map((message) => [message.id, message]));
    const opening = byId.get(ids[0] ?? "")?.before;
    return [opening, ...ids.map((id) => byId.get(id)?.after)].map((work) => work ?? NO_WORDS);
  }

  function onDisk(job: Job, sum: string, ids: readonly string[]): () => Words {
    return () => {
      const words = open.get(job.key) ?? readWords(job, sum, ids);
      if (open.size >= OPEN_LOGS && !open.has(job.key)) open.clear();
      open.set(job.key, words);
      return words;
    };
  }

  // By default a heap grows to several times what it holds before it is collected.
  const holdHeapDown = once(() => setFlagsFromString("--heap-growing-percent=20"));
  let bytes = 0;
  return (job, { sum, packed }) => {
    bytes += packed.length;
    if (bytes <= heldBytes) return { sum, analysis: unpack(packed) };
    holdHeapDown();
    const ids: string[] = [];
    const analysis = unpack(packed, onDisk(job, sum, ids));
    for (const { id } of analysis.messages) ids.push(id);
    return { sum, analysis };
  };
}
