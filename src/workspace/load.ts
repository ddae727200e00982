import { existsSync } from "node:fs";
import type { AnalysedLog } from "../audit/corpus/corpus.js";
import { messageOf } from "../lib/errors.js";
import { once } from "../lib/once.js";
import { isInside } from "../lib/paths.js";
import { hash } from "../lib/text/hash.js";
import type { LogFile } from "../logs/find.js";
import { readerOfLog } from "../logs/readers.js";
import { createUnpacker, held, type Summed } from "./analyses.js";
import { createIngester, type Job, type JobResult, type Setup } from "./ingest.js";
import { runJobs } from "./run-jobs.js";
import { type Cached, readCached, writeCached } from "./store/cache.js";
import {
  digestPath,
  digestStamp,
  keyOf,
  readDigest,
  readSource,
  storedKeys,
} from "./store/digests.js";
import { whyUnreadable } from "./store/files.js";
import { idMark } from "./store/forgotten.js";
import { type DigestStamps, digestStamps, pruneCache } from "./store/kept.js";
import { holdsForgotten, keepUp, type Rules, removeStored, rulesOf } from "./store/upkeep.js";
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
  /** As they were before the run began. */
  readonly digests: DigestStamps;
  readonly onProgress?: (progress: Progress) => void;
}

export interface LoadedLog extends AnalysedLog, Summed {
  /** The key of its digest. */
  readonly key: string;
}

export interface Loaded {
  readonly logs: LoadedLog[];
  /** With this run's own changes, and no other's. */
  readonly digests: DigestStamps;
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
  return { key, log, stamp, bytes, version: `${analysisVersion} ${stamp}` };
}

/** A log's deletion changes nothing that its analysis depends on, but its stamp is then unknown. */
function fits({ stamp, version }: Job, cached: Cached, analysisVersion: string): boolean {
  return stamp === null
    ? cached.version.startsWith(`${analysisVersion} `)
    : cached.version === version;
}

function sessionOf(log: string): string {
  return readerOfLog(log).sessionId(log);
}

/** Takes logs from the cache where nothing has changed, and otherwise reads them. */
class Loader {
  private readonly loaded: Loaded = {
    logs: [],
    digests: new Map(),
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
  private readonly unpack: (job: Job, cached: Cached) => Summed;
  private readonly ingester = once(() => createIngester(this.options.setup));
  /** The keys of the digests that this run may have changed. */
  private readonly touched = new Set<string>();

  constructor(private readonly options: LoadOptions) {
    this.rules = rulesOf(options.setup.reader, options.setup.marks);
    this.unpack = createUnpacker(options.setup);
  }

  /** Changes the store, if it can be changed. A failure is noted, and the run goes on. */
  private write(change: (home: string) => void): void {
    const { home, writable } = this.options.setup;
    try {
      if (home !== null && writable) change(home);
    } catch (error) {
      this.loaded.writeError ??= messageOf(error);
    }
  }

  /** Takes what it can from the cache, and returns the jobs that are left to do. */
  private workIn(jobs: readonly Job[]): Job[] {
    const work = jobs.filter((job) => !this.dropIfForgotten(job) && !this.takeFromCache(job));
    for (const { key } of work) this.touched.add(key);
    return work;
  }

  async run(jobs: readonly Job[]): Promise<void> {
    const { setup, onProgress } = this.options;
    const work = this.workIn(jobs);
    const totalBytes = work.reduce((sum, job) => sum + job.bytes, 0);
    let progress: Progress = { files: 0, totalFiles: work.length, bytes: 0, totalBytes };
    if (jobs.length > 0) onProgress?.(progress);
    // These are read back once the threads have ended, so that the two never take memory together.
    const cached: Job[] = [];
    await runJobs(work, setup, (job, result) => {
      if (result.setAside) this.loaded.cut.push(job.log);
      if (result.isCached) cached.push(job);
      else this.note(job, result);
      progress = { ...progress, files: progress.files + 1, bytes: progress.bytes + job.bytes };
      onProgress?.(progress);
    });
    this.runNow(cached);
  }

  /** The same in this thread, for jobs that are expected to be in the cache. */
  runNow(jobs: readonly Job[]): void {
    for (const job of this.workIn(jobs)) {
      const result = this.ingester()(job);
      if (result.setAside) this.loaded.cut.push(job.log);
      this.note(job, result);
    }
  }

  /** Keeps up every digest whose log was not found, and returns the jobs for those that count. */
  storedJobs(live: readonly Job[]): Job[] {
    const { roots, passedOver = [], analysisVersion, digests } = this.options;
    const { home } = this.options.setup;
    if (home === null) return [];
    const liveKeys = new Set(live.map((job) => job.key));
    const keys = storedKeys(home).filter((key) => !liveKeys.has(key));
    const bySession = new Map(
      keys.length === 0 ? [] : live.map((job) => [sessionOf(job.log), job]),
    );
    return keys.flatMap((key) => {
      if (!digests.has(key)) this.touched.add(key);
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
      const isBehind = current !== undefined && current.stamp !== source.follows;
      const job = jobFor(key, log, null, 0, analysisVersion);
      if (isWanted && !isBehind && this.takeFromCache(job)) return [];
      if (isBehind || source.rules !== this.rules.version) {
        this.touched.add(key);
        this.write(() => keepUp(home, key, this.rules, current?.key));
      }
      if (digestStamp(home, key) === null) {
        if (isWanted) this.loaded.forgotten++;
        return [];
      }
      if (!isWanted && !passedOver.some((root) => isInside(log, root)))
        this.loaded.outside.push(log);
      return isWanted ? [job] : [];
    });
  }

  private dropIfForgotten({ key, log }: Pick<Job, "key" | "log">, counts: boolean = true): boolean {
    const { forgottenSessions } = this.options;
    if (forgottenSessions.size === 0 || !forgottenSessions.has(idMark(sessionOf(log))))
      return false;
    this.touched.add(key);
    this.write((home) => removeStored(home, key));
    if (counts) this.loaded.forgotten++;
    return true;
  }

  private takeFromCache(job: Job): boolean {
    const { home } = this.options.setup;
    // The cache must not hide a file that can no longer be read.
    if (home === null || whyUnreadable(digestPath(home, job.key)) !== null) return false;
    const cached = readCached(home, job.key);
    if (!cached || !fits(job, cached, this.options.analysisVersion)) return false;
    if (cached.rules !== this.rules.version) {
      // Something has been forgotten since. Most digests hold none of it, and keep their entry.
      const digest = readDigest(home, job.key);
      if (!digest || holdsForgotten(digest.session, this.rules)) return false;
      const checked = { version: cached.version, rules: this.rules.version };
      this.write(() => writeCached(home, job.key, checked, cached.packed.toString("latin1")));
    }
    this.keep(job, this.unpack(job, cached), null);
    return true;
  }

  private keep({ key, log, stamp }: Job, summed: Summed, readError: string | null): void {
    const cause = readError ?? whyUnreadable(log);
    if (cause !== null) this.loaded.stale.push(`${log} (${cause})`);
    const deleted = stamp === null && cause === null && !existsSync(log);
    this.loaded.logs.push({ key, log, deleted, ...summed });
  }

  private note(job: Job, result: JobResult): void {
    const { home } = this.options.setup;
    if (result.packed !== null) this.keep(job, held(result.packed), result.readError);
    else if (result.allForgotten) this.loaded.forgotten++;
    else if (job.stamp !== null) this.loaded.unreadable.push(`${job.log} (${result.readError})`);
    const isMissed = result.packed === null && !result.allForgotten && job.stamp === null;
    if (home !== null && (isMissed || result.digestError !== null))
      this.noteBadDigest(home, job.key);
    this.loaded.writeError ??= result.writeError;
  }

  private noteBadDigest(home: string, key: string): void {
    const path = digestPath(home, key);
    const cause = whyUnreadable(path);
    if (cause !== null) this.loaded.unreadableDigests.push(`${path} (${cause})`);
    else {
      this.loaded.damagedDigests.push(path);
      this.touched.add(key);
      this.write(() => keepUp(home, key, this.rules));
    }
  }

  finish(): Loaded {
    const { loaded, touched } = this;
    const { home } = this.options.setup;
    const untouched = [...this.options.digests].filter(([key]) => !touched.has(key));
    const digests = new Map([...untouched, ...(home === null ? [] : digestStamps(home, touched))]);
    this.write((folder) => pruneCache(folder, digests));

    loaded.logs.sort((a, b) => (a.key < b.key ? -1 : 1));
    for (const list of [loaded.unreadable, loaded.stale, loaded.cut, loaded.unreadableDigests])
      list.sort();
    // A session that was read from its new place is not left out.
    const outside = new Map(loaded.outside.map((log) => [sessionOf(log), log]));
    if (outside.size > 0) for (const { log } of loaded.logs) outside.delete(sessionOf(log));
    return { ...loaded, digests, outside: [...outside.values()] };
  }
}

function liveJobs({ files, analysisVersion }: LoadOptions): Job[] {
  return files.map((file) =>
    jobFor(keyOf(file.path), file.path, hash(file.stamp), file.bytes, analysisVersion),
  );
}

/** Loads the logs that were found, and then the stored sessions whose logs were not. */
export async function loadLogs(options: LoadOptions): Promise<Loaded> {
  const [loader, live] = [new Loader(options), liveJobs(options)];
  await loader.run(live);
  await loader.run(loader.storedJobs(live));
  return loader.finish();
}

/** The same with no threads, for logs that an earlier run has loaded as they are. */
export function loadLogsNow(options: LoadOptions): Loaded {
  const [loader, live] = [new Loader(options), liveJobs(options)];
  loader.runNow(live);
  loader.runNow(loader.storedJobs(live));
  return loader.finish();
}
