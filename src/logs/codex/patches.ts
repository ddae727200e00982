import { shellWord } from "../../lib/text/shell-word.js";
import { changedLines } from "../changed-lines.js";
import { fields, text } from "../json.js";
import type { SessionEvent } from "../session.js";
import { headline } from "../shorten.js";

/** What a patch does to one file. */
export interface FilePatch {
  readonly action: "add" | "update" | "delete";
  readonly path: string;
  readonly before: string;
  readonly after: string;
}

const FILE_HEADING = /^\*\*\* (Add|Update|Delete) File: (.+?)\r?$/m;
const MOVE = /^\*\*\* Move to: (.+?)\r?$/m;

function sidesOf(diff: string): Pick<FilePatch, "before" | "after"> {
  const lines = diff.split(/\r?\n/);
  const side = (sign: string): string =>
    lines
      .filter((line) => line.startsWith(sign) || line.startsWith(" "))
      .map((line) => line.slice(1))
      .join("\n");
  return { before: side("-"), after: side("+") };
}

function actionOf(name: string): FilePatch["action"] {
  const action = name.toLowerCase();
  return action === "add" || action === "delete" ? action : "update";
}

/** Reads a patch as the agent wrote it. */
export function readPatch(patch: string): FilePatch[] {
  const [, ...parts] = patch.split(FILE_HEADING);
  const files: FilePatch[] = [];
  for (let index = 0; index < parts.length; index += 3) {
    const [action = "", path = "", body = ""] = parts.slice(index, index + 3);
    files.push({ action: actionOf(action), path: MOVE.exec(body)?.[1] ?? path, ...sidesOf(body) });
  }
  return files;
}

/** Reads the client's record of what a patch changed. */
export function readChanges(changes: unknown): FilePatch[] {
  return Object.entries(fields(changes)).map(([path, value]) => {
    const change = fields(value);
    const action = actionOf(text(change.type));
    const diff = text(change.unified_diff).replace(/^--- .*\n\+\+\+ .*\n/, "");
    const sides = action === "add" ? { before: "", after: text(change.content) } : sidesOf(diff);
    return { action, path: text(change.move_path) || path, ...sides };
  });
}

/** One event for each file of a patch that applied. */
export function patchEvents(call: string, at: number, files: readonly FilePatch[]): SessionEvent[] {
  return files.map(({ action, path: whole, before, after }, index): SessionEvent => {
    const id = index === 0 ? call : `${call}:${index}`;
    const path = headline(whole, 400);
    // The analysis knows a deletion as a command, and by that tells scratch files and lost tests.
    if (action === "delete") {
      const command = `rm ${shellWord(path)}`;
      return { type: "command", id, at, endedAt: at, command, state: "ok", output: "" };
    }
    const isNew = action === "add" || undefined;
    const lines = changedLines(before, after);
    return { type: "edit", id, at, path, ...lines, wholeFile: isNew, created: isNew };
  });
}
