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
}

/** The logs of a run. Where nothing has changed, no message is loaded until one is needed. */
export interface OpenLogs {
  readonly corpus: Corpus;
  /** That of the contents, once they are loaded. */
  outline(): Outline;
  contents(): Contents;
  readonly kept: Kept;
  readonly writeError: string | null;
}

const OUTLINE = "outline";
const NOTHING_KEPT: Kept = { recall: () => undefined, keep: () => {} };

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
  const { found, loading } = request;
  const settings = { ...request.options, analysisVersion: loading.analysisVersion };
  const { home, writable } = loading.setup;
  const forgets = home === null ? "" : forgetsIn(home);
  const keptWith = (digests: DigestStamps): Kept =>
    home === null
      ? NOTHING_KEPT
      : {
          recall: (name, key) => recall(home, name, key),
          keep: writable ? createKeep(home, digests, forgets) : NOTHING_KEPT.keep,
        };

  if (home !== null) {
    const known = recall<Outline>(home, OUTLINE, stateOf(request, loading.digests));
    if (known && stillHolds(known)) {
      loading.onProgress?.({ files: 0, totalFiles: 0, bytes: 0, totalBytes: 0 });
      let outline = known;
      const contents = once(() => {
        // After a `forget` by another run, this one's marks are old, so it must write no digest.
        const setup = { ...loading.setup, writable: writable && forgetsIn(home) === forgets };
        const loaded = contentsOf(loadLogsNow({ ...loading, setup }), found, settings);
        outline = loaded.outline;
        return loaded;
      });
      const corpus = corpusOnDemand(known, contents);
      const kept = keptWith(loading.digests);
      return { corpus, outline: () => outline, contents, kept, writeError: null };
    }
  }

  const loaded = await loadLogs(loading);
  request.check(loaded);
  const contents = contentsOf(loaded, found, settings);
  const { outline, corpus } = contents;
  const kept = keptWith(loaded.digests);
  if (canBeKept(outline, loaded)) kept.keep(OUTLINE, stateOf(request, loaded.digests), outline);
  const { writeError } = loaded;
  return { corpus, outline: () => outline, contents: () => contents, kept, writeError };
}
