import { existsSync } from "node:fs";
import { join } from "node:path";
import { loadTaxonomy } from "../analyse/taxonomy/load.js";
import type { AdviceEntry } from "../audit/advice/entries.js";
import type { Corpus } from "../audit/corpus/corpus.js";
import type { JournalEntry } from "../audit/labels/journal.js";
import { UserError } from "../lib/errors.js";
import { isInside } from "../lib/paths.js";
import { hash } from "../lib/text/hash.js";
import { type Found, findLogs } from "../logs/find.js";
import { createAuditor } from "./audits.js";
import { badDigests } from "./contents.js";
import { demoJournal } from "./demo.js";
import type { DoneTasks } from "./done-tasks.js";
import type { Setup } from "./ingest.js";
import type { Loaded, LoadOptions } from "./load.js";
import { whyNoLogs } from "./notices.js";
import { openLogs } from "./open-logs.js";
import { realPath } from "./real-path.js";
import { reopen } from "./reopen.js";
import { type Sources, sourcesOf } from "./sources.js";
import { NO_CONFIG, readConfig } from "./store/config.js";
import { describeFailures, readEndings, removeEnding } from "./store/endings.js";
import { whyUnreadable } from "./store/files.js";
import { storeHome, TASKS_FOLDER } from "./store/home.js";
import { digestStamps } from "./store/kept.js";
import { cannotWrite, noStore, openStore, type Store } from "./store/store.js";
import { outsideNotice } from "./store-notices.js";
import { CODE_VERSIONS } from "./versions.js";
import type { OpenOptions, Workspace } from "./workspace.js";

/** What reading into this store depends on, whichever logs are read. */
export function loadOptionsOf(
  { home, writable, forgotten }: Store,
  taxonomy: Setup["taxonomy"],
  checks: Setup["checks"],
): Omit<LoadOptions, "files" | "roots"> {
  const { reader, analysis } = CODE_VERSIONS;
  const marks = forgotten.flatMap((each) => each.marks);
  return {
    setup: { home, writable, taxonomy, checks, marks, reader },
    analysisVersion: hash(JSON.stringify([reader, analysis, taxonomy, checks])),
    digests: home === null ? new Map() : digestStamps(home),
    forgottenSessions: new Set(forgotten.flatMap((each) => each.sessions)),
  };
}

/** Tells of sessions that the hook could not keep, and clears those that this run has made good. */
function settleEndings(home: string, roots: readonly string[], lasting: boolean): string[] {
  const failed = readEndings(home).filter(({ failure }) => failure !== null);
  const failures = describeFailures(failed);
  if (failures === null) return [];
  const wasRead = (log: string): boolean =>
    whyUnreadable(log) === null && roots.some((root) => log === root || isInside(log, root));
  const settled = failed.filter(
    ({ log }) => lasting && (!existsSync(log) || wasRead(realPath(log))),
  );
  for (const ending of settled) removeEnding(home, ending);
  return [
    settled.length === failed.length
      ? `${failures} This run has caught up with the logs that are still there.`
      : `${failures} It tries again when the next session ends.`,
  ];
}

async function doneTasksIn(home: string | null, { sessions }: Corpus): Promise<DoneTasks> {
  if (home === null || !existsSync(join(home, TASKS_FOLDER))) return { done: [], notices: [] };
  return (await import("./done-tasks.js")).readDoneTasks(home, sessions);
}

/** Throws where a path is mistyped, or nothing was found at all. */
function checkLoaded(
  loaded: Loaded,
  found: Found,
  sources: Sources,
  paths: readonly string[],
): void {
  const isMissing = (root: string): boolean =>
    !existsSync(root) && !loaded.storedLogs.some((log) => isInside(log, root));
  const missing = paths.find((_, index) => isMissing(sources.roots[index] ?? ""));
  if (missing !== undefined) {
    const cause = whyUnreadable(missing);
    const problem = cause
      ? `Cannot read ${missing}: ${cause}.`
      : `There is no file or folder ${missing}.`;
    throw new UserError([problem, ...outsideNotice(loaded)].join(" "));
  }
  // A bad digest is told of in the notices, and `forget` has to reach it.
  if (found.logs.length + loaded.logs.length + loaded.forgotten + badDigests(loaded) === 0)
    throw new UserError([whyNoLogs(sources, found), ...outsideNotice(loaded)].join(" "));
}

/** Reads the logs, and the stored sessions whose logs are gone. */
export async function openWorkspace(options: OpenOptions = {}): Promise<Workspace> {
  const { demo = false, paths = [], wholeStore = false, readOnly = false, onProgress } = options;
  const sources = sourcesOf(options);
  const { roots } = sources;

  const taxonomy = loadTaxonomy(options.taxonomy);
  const { aliases, checks } = demo ? NO_CONFIG : readConfig();
  const found = findLogs(roots);
  const home = demo ? null : storeHome();
  // A mistyped path must not use up the first run, with its notice of what is kept.
  const needsStore =
    home !== null &&
    options.store !== false &&
    ((found.logs.length > 0 && !readOnly) || existsSync(home));
  const store = needsStore ? openStore(home, sources.readers) : noStore(home);

  const loading = {
    ...loadOptionsOf({ ...store, writable: store.writable && !readOnly }, taxonomy, checks),
    files: found.logs,
    roots: wholeStore ? null : roots,
    passedOver: sources.passedOver,
    onProgress,
  };
  const logs = await openLogs({
    found,
    loading,
    options: { aliases, headless: options.headless === true },
    check: (loaded) => checkLoaded(loaded, found, sources, paths),
  });
  const { corpus, writeError } = logs;
  let journal: readonly JournalEntry[] = demo ? demoJournal(corpus) : store.entries;
  let advice: readonly AdviceEntry[] = store.advice;

  const writeFailed =
    store.home !== null && writeError !== null ? [cannotWrite(store.home, writeError)] : [];
  const lasting = store.writable && writeError === null;
  const tasks = await doneTasksIn(store.home, corpus);
  const audit = createAuditor(logs, taxonomy, demo, tasks.done);
  const { reader, marks } = loading.setup;
  const access = { home: store.home, reader, marks, keys: logs.outline().keys };

  const adopt: Workspace["adopt"] = (entries, adviceEntries) => {
    if (entries.length > 0) journal = journal.concat(entries);
    advice = advice.concat(adviceEntries);
  };
  return {
    taxonomy,
    corpus,
    roots,
    lasting,
    access,
    notices: [
      ...store.notices,
      ...sources.notices,
      ...writeFailed,
      ...tasks.notices,
      ...(store.home === null ? [] : settleEndings(store.home, roots, lasting)),
      ...logs.outline().notices,
    ],
    journal: () => journal,
    append(entries): void {
      store.append(entries);
      adopt(entries, []);
    },
    adviceEntries: () => advice,
    appendAdvice(entries): void {
      store.appendAdvice(entries);
      adopt([], entries);
    },
    adopt,
    audit: (filter = {}, compareAt, given) =>
      audit({ journal, entries: advice, filter, compareAt, advice: given }),
    digest(id) {
      const log = corpus.sessions.get(id)?.log;
      return log === undefined ? null : reopen(access).digest(log);
    },
  };
}
