import { join } from "node:path";
import { lock } from "proper-lockfile";
import { loadTaxonomy } from "../analyse/taxonomy/load.js";
import { codeOf, messageOf, UserError } from "../lib/errors.js";
import { hash } from "../lib/text/hash.js";
import { findLogs, type LogFile } from "../logs/find.js";
import { DEFAULT_READER } from "../logs/readers.js";
import { loadLogs } from "./load.js";
import { loadOptionsOf } from "./open.js";
import { realPath } from "./real-path.js";
import { readConfig } from "./store/config.js";
import { keyOf, readSource } from "./store/digests.js";
import { type Ending, markKept, readEndings, removeEnding, saveEnding } from "./store/endings.js";
import { openStore } from "./store/store.js";
import { CODE_VERSIONS } from "./versions.js";

function isDigested(home: string, { path, stamp }: LogFile): boolean {
  const source = readSource(home, keyOf(path));
  return source?.stamp === hash(stamp) && source.reader === CODE_VERSIONS.reader;
}

/**
 * Digests these logs, and every other that has changed: a client that is killed runs no hook.
 * It gives the logs that cannot be read, each followed by its cause.
 */
async function digest(home: string, logs: readonly string[]): Promise<string[]> {
  const store = openStore(home);
  if (!store.writable) throw new UserError(`the store in ${home} cannot be written`);
  const found = findLogs([...logs, ...DEFAULT_READER.defaultFolders()]);
  const loaded = await loadLogs({
    ...loadOptionsOf(store, loadTaxonomy(undefined), readConfig().checks),
    files: found.logs.filter((file) => !isDigested(home, file)),
    roots: [],
  });
  if (loaded.writeError !== null)
    throw new UserError(`the store in ${home} cannot be written (${loaded.writeError})`);
  return [...loaded.unreadable, ...loaded.stale];
}

async function settle(home: string, endings: readonly Ending[]): Promise<void> {
  let failureOf: (log: string) => string | null;
  try {
    const unreadable = await digest(
      home,
      endings.map(({ log }) => log),
    );
    failureOf = (log) => {
      const own = unreadable.find((each) => each.startsWith(`${realPath(log)} (`));
      return own === undefined ? null : `cannot read ${own}`;
    };
  } catch (error) {
    failureOf = () => messageOf(error);
  }
  for (const ending of endings) {
    const failure = failureOf(ending.log);
    if (failure === null) {
      markKept(home);
      removeEnding(home, ending);
    } else saveEnding(home, { ...ending, failure });
  }
}

/**
 * Digests the sessions that have ended, and notes each failure. If another process is at it, this
 * one leaves at once: that one looks for new endings after it has given up the lock.
 */
export async function keepEndings(home: string): Promise<void> {
  const tried = new Set<string>();
  const untried = (): Ending[] => readEndings(home).filter(({ id }) => !tried.has(id));
  while (untried().length > 0) {
    // The lock only saves work, as digests are written whole. So losing it does no harm.
    const options = { realpath: false, onCompromised: (): void => {} };
    const release = await lock(join(home, "endings"), options).catch((error: unknown) => {
      if (codeOf(error) !== "ELOCKED") throw error;
    });
    if (!release) return;
    try {
      const endings = untried();
      for (const { id } of endings) tried.add(id);
      await settle(home, endings);
    } finally {
      await release().catch(() => null);
    }
  }
}
