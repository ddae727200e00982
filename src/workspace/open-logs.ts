import { existsSync } from "node:fs";
import type { Corpus, CorpusOptions } from "../audit/corpus/corpus.js";
import { once } from "../lib/once.js";
import { hash } from "../lib/text/hash.js";
import type { Found } from "../logs/find.js";
import {
  type Contents,
  canBeKept,
  contentsOf,
  corpusOnDemand,
  type Outline,
  stillHolds,
} from "./contents.js";
import { type Loaded, type LoadOptions, loadLogs, loadLogsNow } from "./load.js";
import { createKeep, type DigestStamps, forgetsIn, type Kept, recall } from "./store/kept.js";

export interface LogsRequest {
  readonly found: Found;
  readonly loading: LoadOptions;
  readonly options: CorpusOptions;
  /** Throws if what was loaded is no ground for an audit. */
  check(loaded: Loaded): void;
  /** Gets the state of all that the corpus depends on, before anything is loaded. */
  onState(state: string): void;
}

/** The logs of a run. Where nothing has changed, no message is loaded until one is needed. */
export interface OpenLogs {
  readonly corpus: Corpus;
  /** That of the contents, once they are loaded. */
  outline(): Outline;
  contents(): Contents;
  /** What the next run will find if nothing changes, or `null` after a fault. */
  readonly state: string | null;
  /** `null` where there is no store. */
  readonly kept: Kept | null;
  readonly writeError: string | null;
}

const OUTLINE = "outline";

/** Names every file and setting that loading looks at, and costs far less than loading. */
function stateOf({ found, loading, options }: LogsRequest, digests: DigestStamps): string {
  const { setup, analysisVersion, roots, passedOver, forgottenSessions } = loading;
  const settings = [analysisVersion, setup.writable, process.geteuid?.(), options];
  const places = [roots, roots?.map(existsSync), passedOver, found.unreadable];
  return hash(
    JSON.stringify([settings, places, setup.marks, [...forgottenSessions]]),
    found.logs.map(({ path, stamp, changedAt }) => `${path} ${stamp} ${changedAt}`).join("\0"),
    [...digests.keys()]
      .sort()
      .map((key) => `${key} ${digests.get(key)}`)
      .join(),
  );
}

export async function openLogs(request: LogsRequest): Promise<OpenLogs> {
  const { found, loading, options } = request;
  const { home, writable } = loading.setup;
  const forgets = home === null ? "" : forgetsIn(home);
  const keptWith = (digests: DigestStamps): Kept | null =>
    home === null
      ? null
      : {
          recall: (name, key) => recall(home, name, key),
          keep: writable ? createKeep(home, digests, forgets) : () => {},
        };

  if (home !== null) {
    const state = stateOf(request, loading.digests);
    request.onState(state);
    const known = recall<Outline>(home, OUTLINE, state);
    if (known && stillHolds(known)) {
      loading.onProgress?.({ files: 0, totalFiles: 0, bytes: 0, totalBytes: 0 });
      let outline = known;
      const contents = once(() => {
        // After a `forget` by another run, this one's marks are old, so it must write no digest.
        const setup = { ...loading.setup, writable: writable && forgetsIn(home) === forgets };
        const loaded = contentsOf(loadLogsNow({ ...loading, setup }), found, options);
        outline = loaded.outline;
        return loaded;
      });
      const corpus = corpusOnDemand(known, contents);
      const kept = keptWith(loading.digests);
      return { corpus, outline: () => outline, contents, state, kept, writeError: null };
    }
  }

  const loaded = await loadLogs(loading);
  request.check(loaded);
  const contents = contentsOf(loaded, found, options);
  const { outline, corpus } = contents;
  const kept = keptWith(loaded.digests);
  const state = kept && canBeKept(outline, loaded) ? stateOf(request, loaded.digests) : null;
  if (state !== null) kept?.keep(OUTLINE, state, outline);
  const { writeError } = loaded;
  return { corpus, outline: () => outline, contents: () => contents, state, kept, writeError };
}
