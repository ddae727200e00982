import {
  closeSync,
  type Dirent,
  existsSync,
  openSync,
  readdirSync,
  realpathSync,
  statSync,
} from "node:fs";
import { dirname, join, sep } from "node:path";
import { codeOf } from "../lib/errors.js";
import type { Reader } from "./reader.js";
import { DEFAULT_READER, hasLogExtension, READERS } from "./readers.js";

export interface LogFile {
  /** With symbolic links resolved. */
  readonly path: string;
  readonly bytes: number;
  /** Changes whenever the log or one of its subagents' files does. */
  readonly stamp: string;
  /** Changes with the log's permissions too. */
  readonly changedAt: number;
}

export interface Found {
  readonly logs: readonly LogFile[];
  /** Files that are not main logs: those of subagents, and anything else. */
  readonly subagentFiles: number;
  readonly otherFiles: number;
  readonly unreadable: readonly string[];
}

function isUnreadable(path: string): boolean {
  try {
    closeSync(openSync(path, "r"));
    return false;
  } catch (error) {
    return codeOf(error) !== "ENOENT";
  }
}

function describe(path: string, companions: readonly string[]): LogFile {
  const files = [path, ...companions]
    .map((file) => statSync(file, { throwIfNoEntry: false }))
    .filter((file) => file !== undefined);
  return {
    path,
    bytes: files.reduce((sum, file) => sum + file.size, 0),
    stamp: files.map((file) => `${file.size}@${file.mtimeMs}`).join(" "),
    changedAt: files[0]?.ctimeMs ?? 0,
  };
}

/** To recognise a file, a reader may have to open it. In the default reader's own folders, that one is asked first. */
function createReadersFor(): (path: string) => readonly Reader[] {
  const folders = DEFAULT_READER.defaultFolders().filter(existsSync);
  const starts = folders.map((folder) => realpathSync(folder) + sep);
  const reordered = [DEFAULT_READER, ...READERS];
  return (path) => (starts.some((start) => path.startsWith(start)) ? reordered : READERS);
}

/** Gives each file to the first reader that recognises it. `isAlone` is true where a log has no companions. */
function sortOut(files: readonly string[], isAlone: (log: string) => boolean): Found {
  let subagentFiles = 0;
  const readersFor = createReadersFor();
  const readable = new Map<string, boolean>();
  const canRead = (subagentFile: string): boolean => {
    const answer = readable.get(subagentFile) ?? !isUnreadable(subagentFile);
    readable.set(subagentFile, answer);
    return answer;
  };
  const sessions = new Map<string, Reader>();
  const beside = new Map<string, string[]>();
  for (const path of files) {
    for (const reader of readersFor(path)) {
      const role = reader.recognise(path);
      if (role === "session") sessions.set(path, reader);
      else if (role === "subagent") {
        subagentFiles++;
        const log = canRead(path) ? reader.logBeside(path) : null;
        if (log !== null) beside.set(log, [...(beside.get(log) ?? []), path]);
      }
      if (role !== null) break;
    }
  }
  const logs = [...sessions].map(([path, reader]) => {
    // A file that cannot be read stays out of the stamp, so the log is read again once it can.
    const own = isAlone(path) ? [] : reader.companionFiles(path).filter(canRead);
    return describe(path, [...own, ...(beside.get(path) ?? [])]);
  });
  const otherFiles = files.length - logs.length - subagentFiles;
  const unreadable = [...readable.keys()].filter((file) => !readable.get(file));
  return { logs, subagentFiles, otherFiles, unreadable };
}

/** Every agent's logs under these folders and files. Each real folder is entered once, so links can loop. */
export function findLogs(paths: readonly string[]): Found {
  const files = new Set<string>();
  const entered = new Set<string>();
  const listed = new Set<string>();
  const foldersAndLinks = new Set<string>();
  const unreadable: string[] = [];

  const visit = (given: string, named: boolean): void => {
    try {
      const path = realpathSync(given);
      if (statSync(path).isFile()) files.add(path);
      else if (statSync(path).isDirectory()) enter(path, named ? given : null);
    } catch {
      if (named ? existsSync(given) : hasLogExtension(given)) unreadable.push(given);
    }
  };
  /** `name` is how to tell of it if it is closed. One that a link leads to is not told of. */
  const enter = (folder: string, name: string | null = folder): void => {
    if (entered.has(folder)) return;
    entered.add(folder);
    const start = join(folder, sep);
    let entries: Dirent[];
    try {
      entries = readdirSync(folder, { withFileTypes: true });
    } catch {
      if (name !== null && existsSync(folder)) unreadable.push(name);
      return;
    }
    listed.add(folder);
    for (const entry of entries) {
      const path = start + entry.name;
      if (entry.isFile()) files.add(path);
      else foldersAndLinks.add(path);
      if (entry.isDirectory()) enter(path);
      else if (entry.isSymbolicLink()) visit(path, false);
    }
  };
  for (const path of paths) visit(path, true);

  // A log's companions lie in a folder that has its name, less the extension.
  const isAlone = (log: string): boolean =>
    listed.has(dirname(log)) && !foldersAndLinks.has(log.slice(0, log.lastIndexOf(".")));
  const found = sortOut([...files].sort(), isAlone);
  return { ...found, unreadable: [...unreadable, ...found.unreadable] };
}

/** Whether there is a log anywhere under a folder. It stops at the first, and follows no link. */
export function holdsLogs(folder: string): boolean {
  try {
    return readdirSync(folder, { withFileTypes: true }).some((entry) =>
      entry.isDirectory() ? holdsLogs(join(folder, entry.name)) : hasLogExtension(entry.name),
    );
  } catch {
    return false;
  }
}
