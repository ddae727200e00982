import { join } from "node:path";
import { structuredPatch } from "diff";
import type { Remedy } from "../../audit/advice/repeat.js";
import { UserError } from "../../lib/errors.js";
import { editText } from "../../lib/process/editor.js";
import { writeUserFile } from "../../lib/write-whole.js";
import { READERS } from "../../logs/readers.js";
import { checkInstruction } from "./gate.js";
import { type HookCommand, laidOut, withHooks } from "./hooks.js";
import { withRule } from "./rules.js";
import { checkFileName, readTarget, type Target } from "./target.js";

/** Exactly what applying a remedy would do. */
export interface Change {
  /** The project's folder. It is `null` in the demo, whose projects have none. */
  readonly folder: string | null;
  readonly remedy: Remedy;
  readonly target: Target;
  /** The whole new file, or `null` where the file already holds the remedy. */
  readonly content: string | null;
  /** The lines of a unified diff, without the names of the files. */
  readonly diff: readonly string[];
  /** Each has to be confirmed by itself. */
  readonly commands: readonly HookCommand[];
}

const BYTE_ORDER_MARK = /^\ufeff?/;

/** A text as an editor may save it, made plain. */
function tidy(text: string): string {
  return text.replace(BYTE_ORDER_MARK, "").replaceAll("\r\n", "\n").replace(/^\n+/, "").trimEnd();
}

function diffOf(before: string, after: string): string[] {
  const { hunks } = structuredPatch("", "", before, after, "", "", { context: 3 });
  return hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
    `@@ -${oldLines === 0 ? oldStart - 1 : oldStart},${oldLines} +${newStart},${newLines} @@`,
    ...lines.map((line) => line.replace(/\r$/, "")),
  ]);
}

function newContent(
  source: string,
  path: string,
  { kind, text }: Remedy,
): { content: string; commands: HookCommand[] } {
  if (kind === "hook") return withHooks(source, path, text);
  checkInstruction(text, kind === "command");
  if (kind !== "command") return { content: withRule(source, path, text), commands: [] };
  if (tidy(source) === text) return { content: source, commands: [] };
  if (tidy(source) === "") return { content: `${text}\n`, commands: [] };
  throw new UserError(
    `${path} was left as it is: it holds another command. Merge the draft into it by hand, and mark the item as done.`,
  );
}

/**
 * Works out a change, and writes nothing. Every text passes through here, whoever drafted or
 * edited it, so that this is the one place that refuses a text or a target.
 */
export function planChange(folder: string | null, drafted: Remedy): Change {
  const remedy = { ...drafted, text: tidy(drafted.text) };
  checkFileName(remedy);
  const target =
    folder === null ? { path: remedy.file, content: null } : readTarget(folder, remedy.file);
  const before = target.content ?? "";
  const source = before.replace(BYTE_ORDER_MARK, "");
  const { content, commands } = newContent(source, target.path, remedy);
  const mark = before.slice(0, before.length - source.length);
  const diff = diffOf(source, content);
  return {
    folder,
    remedy,
    target,
    content: content === source ? null : mark + content,
    diff,
    commands,
  };
}

/** Writes what was shown, unless the file or a link to it has changed since. */
export function makeChange({ folder, remedy, target, content }: Change): void {
  if (folder === null || content === null) return;
  const now = readTarget(folder, remedy.file);
  if (now.path !== target.path || now.content !== target.content)
    throw new UserError(
      `${join(folder, remedy.file)} was left as it is: it has changed since the change was shown. Apply the item again.`,
    );
  writeUserFile(target.path, content);
}

/** The remedy as the person leaves it in their editor. It is yet to be checked. */
export function editRemedy(remedy: Remedy): Remedy {
  const isHook = remedy.kind === "hook";
  const text = tidy(isHook ? laidOut(remedy.text) : remedy.text);
  return { ...remedy, text: editText(`${text}\n`, isHook ? "draft.json" : "draft.md") };
}

/** What to tell the person once the change is made. */
export function changedNotice({ target, remedy }: Change): string {
  const [call] = READERS.flatMap(({ instructions }) => {
    const name = instructions.commandName(remedy.file);
    return name === null ? [] : ` Call it as ${instructions.commandPrefix}${name}.`;
  });
  return `Changed ${target.path}. It takes effect in new sessions.${call ?? ""}`;
}
