import { homedir } from "node:os";
import { basename, join } from "node:path";
import type { Reader } from "../reader.js";
import { instructions } from "./instructions.js";
import { readLogEnd, readSession, sessionIdOf } from "./read-session.js";
import { restore } from "./restore.js";
import { isSubagentFile, logBeside, subagentFiles } from "./subagent-files.js";

const TASK_OUTPUT_FILE = /([^\\/]*)\.output$/;
const CLIENT_LINE = /^[ \t]*(?:\(Bash completed with no output\)|Shell cwd was reset).*/gm;

function defaultFolders(): string[] {
  const configured = process.env.CLAUDE_CONFIG_DIR;
  if (configured) return [join(configured, "projects")];
  return [join(homedir(), ".claude", "projects"), join(homedir(), ".config", "claude", "projects")];
}

function recognise(path: string): "session" | "subagent" | null {
  if (!path.endsWith(".jsonl")) return null;
  if (isSubagentFile(path)) return "subagent";
  return basename(path) === "history.jsonl" ? null : "session";
}

export const claudeCode: Reader = {
  agent: "claude-code",
  name: "Claude Code",
  defaultFolders,
  usualFolder: "~/.claude/projects",
  extensions: [".jsonl"],
  retention:
    "Claude Code deletes its logs after 30 days, unless you raise cleanupPeriodDays in its settings.json",
  recognise,
  companionFiles: (log) => subagentFiles(log, []),
  logBeside,
  sessionId: sessionIdOf,
  read: readSession,
  tail: readLogEnd,
  restore,
  resumeCommand: (id) => ["claude", "--resume", id],
  instructions,
  worktreeFolders: [".claude/worktrees"],
  toolNames: { command: "Bash", edit: "Edit" },
  taskOfOutputFile: (path) => TASK_OUTPUT_FILE.exec(path)?.[1] ?? null,
  printedBy: (output) => output.replace(CLIENT_LINE, ""),
};
