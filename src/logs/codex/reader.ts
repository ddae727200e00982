import { join } from "node:path";
import type { Reader } from "../reader.js";
import type { Session, StoredSession } from "../session.js";
import { recognise, sessionIdOf } from "./files.js";
import { codexHome, instructions } from "./instructions.js";
import { readSession } from "./read-session.js";

export const codex: Reader = {
  agent: "codex",
  name: "Codex",
  defaultFolders: () => ["sessions", "archived_sessions"].map((name) => join(codexHome(), name)),
  usualFolder: "~/.codex/sessions",
  extensions: [".jsonl", ".jsonl.zst"],
  retention: "Codex keeps its logs until you delete them",
  recognise,
  companionFiles: () => [],
  logBeside: () => null,
  sessionId: sessionIdOf,
  read: readSession,
  // The end of a log cannot be read alone: only its start says who typed, and what was replayed.
  tail: async (log) => readSession(log),
  // Every release that reads Codex stores all of today's fields.
  restore: (stored: StoredSession) => stored as Session,
  resumeCommand: (id) => ["codex", "resume", id],
  instructions,
  worktreeFolders: [],
  toolNames: { command: "shell", edit: "apply_patch" },
  taskOfOutputFile: () => null,
  printedBy: (output) => output,
};
