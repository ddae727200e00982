import { existsSync } from "node:fs";
import type { Analysis } from "../analyse/analysis.js";
import type { AnalysedLog } from "../audit/corpus/corpus.js";
import { messageOf } from "../lib/errors.js";
import { isInside } from "../lib/paths.js";
import { hash } from "../lib/text/hash.js";
import type { LogFile } from "../logs/find.js";
import { readerOfLog } from "../logs/readers.js";
import type { Job, JobResult, Setup } from "./ingest.js";
import { runJobs } from "./run-jobs.js";
import { pruneCache, readCached, unpack } from "./store/cache.js";
import { digestPath, digestStamp, keyOf, readSource, storedKeys } from "./store/digests.js";
import { whyUnreadable } from "./store/files.js";
import { idMark } from "./store/forgotten.js";
import { keepUp, type Rules, removeStored, rulesOf } from "./store/upkeep.js";
import type { Progress } from "./workspace.js";

export interface LoadOptions {
  readonly files: readonly LogFile[];
  /** Stored sessions count if their log lay under one of these. With `null`, all do. */
  readonly roots: readonly string[] | null;
  /** Stored sessions from under these are left out on purpose, so they are not told of. */
  readonly passedOver?: readonly string[];
  readonly setup: Setup;
  /** Names the code and settings that analyses depend on. */
  readonly analysisVersion: string;
  readonly forgottenSessions: ReadonlySet<string>;
  readonly onProgress?: (progress: Progress) => void;
}

export interface Loaded {
  readonly logs: (AnalysedLog & { readonly key: string })[];
  /** Each with its cause. */
  readonly unreadable: string[];
  /** Logs that cannot be read and were taken from the store, each with its cause. */
  readonly stale: string[];
  /** Logs that have lost messages since the last run. */
  readonly cut: string[];
  readonly damagedDigests: string[];
  /** Each with its cause. */
  readonly unreadableDigests: string[];
  /** The logs of stored sessions that lie outside the roots, one for each session. */
  readonly outside: string[];
  /** The logs of all digests that had to stand in for theirs, wherever they lay. */
  readonly storedLogs: string[];
  writeError: string | null;
  forgotten: number;
}

function jobFor(
  key: string,
  log: string,
  stamp: string | null,
  bytes: number,
  analysisVersion: string,
): Job {
  // A log's deletion changes nothing that its analysis depends on, but its stamp is then unknown.
  return { key, log, stamp, bytes, version: `${analysisVersion} ${stamp}` };
}

function sessionOf(log: string): string {
  return readerOfLog(log).sessionId(log);
}

/** Takes logs from the cache where nothing has changed, and otherwise reads them. */
class Loader {
  readonly loaded: Loaded = {
    logs: [],
    unreadable: [],
    stale: [],
    cut: [],
    damagedDigests: [],
    unreadableDigests: [],
    outside: [],
    storedLogs: [],
    writeError: null,
    forgotten: 0,
  };
  private readonly rules: Rules;

  constructor(private readonly options: LoadOptions) {
    this.rules = rulesOf(options.setup.reader, options.setup.marks);
  }

  /** Changes the store, if it can be changed. A failure is noted, and the run goes on. */
  write(change: (home: string) => void): void {
    const { home, writable } = this.options.setup;
    try {
      if (home !== null && writable) change(home);
    } catch (error) {
      this.loaded.writeError ??= messageOf(error);
    }
  }

  async run(jobs: readonly Job[]): Promise<void> {
    const { setup, onProgress } = this.options;
    const work = jobs.filter((job) => !this.dropIfForgotten(job) && !this.takeFromCache(job));
    const totalBytes = work.reduce((sum, job) => sum + job.bytes, 0);
    let progress: Progress = { files: 0, totalFiles: work.length, bytes: 0, totalBytes };
    if (jobs.length > 0) onProgress?.(progress);
    await runJobs(work, setup, (job, result) => {
      this.note(job, result);
      progress = { ...progress, files: progress.files + 1, bytes: progress.bytes + job.bytes };
      onProgress?.(progress);
    });
  }

  /** Keeps up every digest whose log was not found, and returns the jobs for those that count. */
  storedJobs(home: string, live: readonly Job[]): Job[] {
    const { roots, passedOver = [], analysisVersion } = this.options;
    const liveKeys = new Set(live.map((job) => job.key));
    const keys = storedKeys(home).filter((key) => !liveKeys.has(key));
    const bySession = new Map(
      keys.length === 0 ? [] : live.map((job) => [sessionOf(job.log), job]),
    );
    return keys.flatMap((key) => {
      const source = readSource(home, key);
      if (!source) {
        this.noteBadDigest(home, key);
        return [];
      }
      const { log } = source;
      this.loaded.storedLogs.push(log);
      const isWanted = roots?.some((root) => isInside(log, root)) ?? true;
      if (this.dropIfForgotten({ key, log }, isWanted)) return [];

      const current = bySession.get(sessionOf(log));
      if (source.rules !== this.rules.version || (current && current.stamp !== source.follows))
        this.write(() => keepUp(home, key, this.rules, current?.key));
      if (digestStamp(home, key) === null) {
        if (isWanted) this.loaded.forgotten++;
        return [];
      }
      if (!isWanted && !passedOver.some((root) => isInside(log, root)))
        this.loaded.outside.push(log);
      return isWanted ? [jobFor(key, log, null, 0, analysisVersion)] : [];
    });
  }

  private dropIfForgotten({ key, log }: Pick<Job, "key" | "log">, counts: boolean = true): boolean {
    const { forgottenSessions } = this.options;
    if (forgottenSessions.size === 0 || !forgottenSessions.has(idMark(sessionOf(log))))
      return false;
    this.write((home) => removeStored(home, key));
    if (counts) this.loaded.forgotten++;
    return true;
  }

  private takeFromCache(job: Job): boolean {
    const { home } = this.options.setup;
    // The cache must not hide a file that can no longer be read.
    if (home === null || whyUnreadable(digestPath(home, job.key)) !== null) return false;
    const cached = readCached(home, job.key, job.version);
    if (cached) this.keep(job, cached, null);
    return cached !== null;
  }

  private keep({ key, log, stamp }: Job, analysis: Analysis, readError: string | null): void {
    const cause = readError ?? whyUnreadable(log);
    if (cause !== null) this.loaded.stale.push(`${log} (${cause})`);
    const deleted = stamp === null && cause === null && !existsSync(log);
    this.loaded.logs.push({ key, log, deleted, analysis });
  }

  private note(job: Job, result: JobResult): void {
    const { home } = this.options.setup;
    if (result.packed !== null) this.keep(job, unpack(result.packed), result.readError);
    else if (result.allForgotten) this.loaded.forgotten++;
    else if (job.stamp !== null) this.loaded.unreadable.push(`${job.log} (${result.readError})`);
    const isMissed = result.packed === null && !result.allForgotten && job.stamp === null;
    if (home !== null && (isMissed || result.digestError !== null))
      this.noteBadDigest(home, job.key);
    if (result.setAside) this.loaded.cut.push(job.log);
    this.loaded.writeError ??= result.writeError;
  }

  private noteBadDigest(home: string, key: string): void {
    const path = digestPath(home, key);
    const cause = whyUnreadable(path);
    if (cause !== null) this.loaded.unreadableDigests.push(`${path} (${cause})`);
    else {
      this.loaded.damagedDigests.push(path);
      this.write(() => keepUp(home, key, this.rules));
    }
  }
}

/** Loads the logs that were found, and then the stored sessions whose logs were not. */
export async function loadLogs(options: LoadOptions): Promise<Loaded> {
  const { files, setup, analysisVersion } = options;
  const loader = new Loader(options);
  const live = files.map((file) =>
    jobFor(keyOf(file.path), file.path, hash(file.stamp), file.bytes, analysisVersion),
  );
  await loader.run(live);
  if (setup.home !== null) await loader.run(loader.storedJobs(setup.home, live));
  loader.write(pruneCache);

  const { loaded } = loader;
  loaded.logs.sort((a, b) => (a.key < b.key ? -1 : 1));
  for (const list of [loaded.unreadable, loaded.stale, loaded.cut, loaded.unreadableDigests])
    list.sort();
  // A session that was read from its new place is not left out.
  const outside = new Map(loaded.outside.map((log) => [sessionOf(log), log]));
  if (outside.size > 0) for (const { log } of loaded.logs) outside.delete(sessionOf(log));
  return { ...loaded, outside: [...outside.values()] };
}
