import { type Dirent, existsSync, readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { startOf } from "../lines.js";

// These agents are the client's own, and can replay the parent's history.
const INTERNAL = /^agent-a(?:compact|side_question|prompt_suggestion)/;
const HEAD_BYTES = 2048;

export function isSubagentFile(path: string): boolean {
  return /^agent-.*\.jsonl$/.test(basename(path)) || /[\\/]subagents[\\/]workflows[\\/]/.test(path);
}

function entriesOf(folder: string): Dirent[] {
  try {
    return existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : [];
  } catch {
    return [];
  }
}

function agentFilesUnder(folder: string): string[] {
  return entriesOf(folder).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return agentFilesUnder(path);
    return /^agent-.*\.jsonl$/.test(entry.name) && !INTERNAL.test(entry.name) ? [path] : [];
  });
}

/**
 * The files of a log's subagents. Older versions put them beside the log, where only the ids in
 * the log tell whose they are.
 */
export function subagentFiles(log: string, agentIds: readonly string[]): string[] {
  const beside = [...new Set(agentIds)]
    .filter((id) => /^[\w-]+$/.test(id))
    .map((id) => join(dirname(log), `agent-${id}.jsonl`))
    .filter((path) => existsSync(path));
  const own = agentFilesUnder(join(dirname(log), basename(log, ".jsonl"), "subagents"));
  return [...beside, ...own].sort();
}

/** The log beside which an older version put this subagent's file. Its first record names it. */
export function logBeside(subagentFile: string): string | null {
  if (/[\\/]subagents[\\/]/.test(subagentFile)) return null;
  const id = /"sessionId":"([\w-]+)"/.exec(startOf(subagentFile, HEAD_BYTES))?.[1];
  return id === undefined ? null : join(dirname(subagentFile), `${id}.jsonl`);
}
