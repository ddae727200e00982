import { closeSync, existsSync, openSync, readdirSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import glob from "fast-glob";
import { codeOf } from "../lib/errors.js";
import { hasLogExtension, READERS } from "./readers.js";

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
  const files = [path, ...companions].flatMap(
    (file) => statSync(file, { throwIfNoEntry: false }) ?? [],
  );
  return {
    path,
    bytes: files.reduce((sum, file) => sum + file.size, 0),
    stamp: files.map((file) => `${file.size}@${file.mtimeMs}`).join(" "),
    changedAt: files[0]?.ctimeMs ?? 0,
  };
}

/** Gives each file to the first reader that recognises it. */
function sortOut(files: readonly string[]): Found {
  const logs: LogFile[] = [];
  let subagentFiles = 0;
  const readable = new Map<string, boolean>();
  const canRead = (subagentFile: string): boolean => {
    const answer = readable.get(subagentFile) ?? !isUnreadable(subagentFile);
    readable.set(subagentFile, answer);
    return answer;
  };
  for (const path of files) {
    for (const reader of READERS) {
      const owner = reader.recognise(path);
      // A file that cannot be read stays out of the stamp, so the log is read again once it can.
      if (owner === "session")
        logs.push(describe(path, reader.companionFiles(path).filter(canRead)));
      else if (owner === "subagent") {
        subagentFiles++;
        canRead(path);
      }
      if (owner !== null) break;
    }
  }
  const otherFiles = files.length - logs.length - subagentFiles;
  const unreadable = [...readable.keys()].filter((file) => !readable.get(file));
  return { logs, subagentFiles, otherFiles, unreadable };
}

/** Every agent's logs under these folders and files. Each real folder is entered once, so links can loop. */
export function findLogs(paths: readonly string[]): Found {
  const files = new Set<string>();
  const entered = new Set<string>();
  const unreadable: string[] = [];

  const visit = (given: string, named: boolean): void => {
    try {
      const path = realpathSync(given);
      if (statSync(path).isFile()) files.add(path);
      else if (!entered.has(path) && statSync(path).isDirectory()) enter(path);
    } catch {
      if (named ? existsSync(given) : hasLogExtension(given)) unreadable.push(given);
    }
  };
  const enter = (folder: string): void => {
    entered.add(folder);
    readdirSync(folder);
    const options = {
      dot: true,
      onlyFiles: false,
      followSymbolicLinks: false,
      suppressErrors: true,
    };
    const entries = glob.sync("**", { ...options, cwd: folder, objectMode: true });
    const parents = new Set(entries.map((entry) => join(folder, entry.path, "..")));
    for (const entry of entries) {
      const path = join(folder, entry.path);
      if (entry.dirent.isFile()) files.add(path);
      else if (entry.dirent.isSymbolicLink()) visit(path, false);
      // A folder that showed nothing is empty or closed to us. Entering it tells which.
      else if (!parents.has(path)) visit(path, true);
      else entered.add(path);
    }
  };
  for (const path of paths) visit(path, true);

  const found = sortOut([...files].sort());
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
