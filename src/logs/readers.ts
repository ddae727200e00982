import type { Bookmarks } from "./bookmarks.js";
import { claudeCode } from "./claude-code/reader.js";
import { codex } from "./codex/reader.js";
import type { Reader } from "./reader.js";
import type { Agent, Session, StoredSession } from "./session.js";

// Claude Code takes any file with its extension, so a reader that is more particular goes first.
const BY_AGENT: Readonly<Record<Agent, Reader>> = { codex, "claude-code": claudeCode };

/** In the order in which they are asked to recognise a file. */
export const READERS: readonly Reader[] = Object.values(BY_AGENT);

/** Its folders are read when the user names no path and no agent. */
export const DEFAULT_READER: Reader = claudeCode;

export function readerOf(agent: Agent): Reader {
  return BY_AGENT[agent];
}

/** The reader for a file that is known to be a log, whatever its name. */
export function readerOfLog(path: string): Reader {
  return READERS.find((reader) => reader.recognise(path) !== null) ?? DEFAULT_READER;
}

export function readLog(path: string, bookmarks?: Bookmarks): Session {
  return readerOfLog(path).read(path, bookmarks);
}

export function hasLogExtension(path: string): boolean {
  return READERS.some(({ extensions }) => extensions.some((ending) => path.endsWith(ending)));
}

/** A stored session with all of today's fields. One that names no agent is Claude Code's. */
export function restoreSession(stored: StoredSession): Session {
  return readerOf(stored.agent ?? claudeCode.agent).restore(stored);
}
