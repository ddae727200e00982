import { existsSync } from "node:fs";
import { labellerCard } from "../analyse/labeller/card.js";
import { loadTaxonomy } from "../analyse/taxonomy/load.js";
import { asShown } from "../audit/advice/advice.js";
import type { AdviceEntry } from "../audit/advice/entries.js";
import type { Audit } from "../audit/audit.js";
import { type AuditInput, type PreparedAudit, prepareAudit } from "../audit/build.js";
import { buildCorpus, type Corpus } from "../audit/corpus/corpus.js";
import type { JournalEntry } from "../audit/labels/journal.js";
import { ofAgent } from "../audit/of-agent.js";
import { UserError } from "../lib/errors.js";
import { once } from "../lib/once.js";
import { isInside } from "../lib/paths.js";
import { hash } from "../lib/text/hash.js";
import { findLogs } from "../logs/find.js";
import { readLog } from "../logs/readers.js";
import type { Session } from "../logs/session.js";
import { demoJournal } from "./demo.js";
import type { Setup } from "./ingest.js";
import { type Loaded, type LoadOptions, loadLogs } from "./load.js";
import { readingNotices, whyNoLogs } from "./notices.js";
import { createProjectFileReader } from "./project-files.js";
import { realPath } from "./real-path.js";
import { sourcesOf } from "./sources.js";
import { NO_CONFIG, readConfig } from "./store/config.js";
import { readDigest } from "./store/digests.js";
import { describeFailures, readEndings, removeEnding } from "./store/endings.js";
import { whyUnreadable } from "./store/files.js";
import { withoutForgottenOf } from "./store/first-marks.js";
import { storeHome } from "./store/home.js";
import { cannotWrite, noStore, openStore, type Store } from "./store/store.js";
import { rulesOf, underRules } from "./store/upkeep.js";
import { outsideNotice, storeNotices } from "./store-notices.js";
import { CODE_VERSIONS } from "./versions.js";
import type { OpenOptions, Workspace } from "./workspace.js";

function digestOf(
  id: string,
  corpus: Corpus,
  { logs }: Loaded,
  { home, reader, marks }: Setup,
): Session | null {
  const found = logs.find(({ log }) => log === corpus.sessions.get(id)?.log);
  if (!found) return null;
  try {
    const stored = home === null ? null : readDigest(home, found.key);
    const rules = rulesOf(reader, marks);
    if (stored) return underRules(stored, rules).session;
    return withoutForgottenOf(found.log, readLog(found.log), rules.marks);
  } catch {
    return null;
  }
}

/** What reading into this store depends on, whichever logs are read. */
export function loadOptionsOf(
  { home, writable, forgotten }: Store,
  taxonomy: Setup["taxonomy"],
  checks: Setup["checks"],
): Omit<LoadOptions, "files" | "roots"> {
  const marks = forgotten.flatMap((each) => each.marks);
  return {
    setup: { home, writable, taxonomy, checks, marks, reader: CODE_VERSIONS.reader },
    analysisVersion: hash(JSON.stringify([CODE_VERSIONS, taxonomy, checks, marks])),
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

/** Reads the logs, and the stored sessions whose logs are gone. */
export async function openWorkspace(options: OpenOptions = {}): Promise<Workspace> {
  const { demo = false, paths = [], wholeStore = false, onProgress } = options;
  const sources = sourcesOf(options);
  const { roots } = sources;

  const taxonomy = loadTaxonomy(options.taxonomy);
  const { aliases, checks } = demo ? NO_CONFIG : readConfig();
  const found = findLogs(roots);
  const home = demo ? null : storeHome();
  // A mistyped path must not use up the first run, with its notice of what is kept.
  const needsStore =
    home !== null && options.store !== false && (found.logs.length > 0 || existsSync(home));
  const store = needsStore ? openStore(home) : noStore(home);

  const loading = loadOptionsOf(store, taxonomy, checks);
  const loaded = await loadLogs({
    ...loading,
    files: found.logs,
    roots: wholeStore ? null : roots,
    passedOver: sources.passedOver,
    onProgress,
  });

  const isMissing = (root: string): boolean =>
    !existsSync(root) && !loaded.storedLogs.some((log) => isInside(log, root));
  const missing = paths.find((_, index) => isMissing(roots[index] ?? ""));
  if (missing !== undefined) {
    const cause = whyUnreadable(missing);
    const problem = cause
      ? `Cannot read ${missing}: ${cause}.`
      : `There is no file or folder ${missing}.`;
    throw new UserError([problem, ...outsideNotice(loaded)].join(" "));
  }
  // A bad digest is told of in the notices, and `forget` has to reach it.
  const badDigests = loaded.damagedDigests.length + loaded.unreadableDigests.length;
  if (found.logs.length + loaded.logs.length + loaded.forgotten + badDigests === 0)
    throw new UserError([whyNoLogs(sources, found), ...outsideNotice(loaded)].join(" "));

  const unreadableLogs =
    found.unreadable.length + loaded.unreadable.length + loaded.stale.length + badDigests;
  const corpus = buildCorpus(loaded.logs, { aliases, headless: options.headless, unreadableLogs });
  const writeFailed =
    store.home !== null && loaded.writeError !== null
      ? [cannotWrite(store.home, loaded.writeError)]
      : [];
  const lasting = store.writable && loaded.writeError === null;
  const card = labellerCard(taxonomy);
  let journal: readonly JournalEntry[] = demo ? demoJournal(corpus) : store.entries;
  let advice: readonly AdviceEntry[] = store.advice;
  const projectFiles = demo ? undefined : createProjectFileReader(corpus.sessions);
  // A decision on advice changes no figure, so the last audit is kept.
  let last: (AuditInput & PreparedAudit) | undefined;

  return {
    taxonomy,
    corpus,
    roots,
    lasting,
    notices: [
      ...store.notices,
      ...sources.notices,
      ...writeFailed,
      ...(store.home === null ? [] : settleEndings(store.home, roots, lasting)),
      ...storeNotices(loaded),
      ...readingNotices(corpus, found, loaded),
    ],
    journal: () => journal,
    append(entries): void {
      store.append(entries);
      journal = journal.concat(entries);
    },
    adviceEntries: () => advice,
    appendAdvice(entries): void {
      store.appendAdvice(entries);
      advice = advice.concat(entries);
    },
    audit(filter = {}, compareAt, given): Audit {
      if (last?.journal !== journal || last.filter !== filter || last.compareAt !== compareAt) {
        const input = {
          corpus: ofAgent(corpus, filter),
          journal,
          taxonomy,
          card,
          filter,
          compareAt,
          demo,
        };
        const prepared = prepareAudit(input);
        last = { ...input, ...prepared, figures: once(prepared.figures) };
      }
      const shown = given ?? asShown(last.advise(advice, projectFiles), advice);
      return { ...last.figures(), details: last.details, ...shown };
    },
    digest: (id) => digestOf(id, corpus, loaded, loading.setup),
  };
}
