import { realpathSync } from "node:fs";
import { isDecided, isTakenCareOf } from "../audit/advice/decisions.js";
import type { AdviceItem } from "../audit/advice/item.js";
import type { Remedy } from "../audit/advice/repeat.js";
import { messageOf, UsageError, UserError } from "../lib/errors.js";
import { inert, oneLine } from "../lib/text/terminal.js";
import { applyChange, folderOf } from "../live/apply/apply.js";
import { type Change, changedNotice, editRemedy, planChange } from "../live/apply/change.js";
import { RefusedTextError } from "../live/apply/gate.js";
import { statusText } from "../show/report/advice-text.js";
import { isFolder, isHomeOrAbove, NoFolderError } from "../workspace/project-folder.js";
import type { Workspace } from "../workspace/workspace.js";
import { type Ask, hasTerminal, isYes, withAsk } from "./confirm.js";
import { warn } from "./open.js";

export interface ApplyOptions {
  readonly folder?: string;
  readonly allowHook?: boolean;
  readonly dryRun?: boolean;
  readonly yes?: boolean;
  readonly demo?: boolean;
}

type Say = (words: string) => void;

function chosenFolder(workspace: Workspace, item: AdviceItem, { folder }: ApplyOptions): string {
  if (folder !== undefined) {
    if (!isFolder(folder)) throw new UserError(`There is no folder ${folder}.`);
    const real = realpathSync(folder);
    if (isHomeOrAbove(real)) throw new UserError(`${real} is not a project's own folder.`);
    return real;
  }
  try {
    return folderOf(item, workspace.corpus);
  } catch (error) {
    if (!(error instanceof NoFolderError)) throw error;
    throw new UserError(`${error.message} Name the folder with --folder.`);
  }
}

function show({ target, content, diff }: Change, say: Say): void {
  if (content === null) return;
  say(`--- ${target.content === null ? "/dev/null" : oneLine(target.path)}`);
  say([`+++ ${oneLine(target.path)}`, ...diff].join("\n"));
}

function hookWarnings({ commands }: Change): string[] {
  return commands.map(
    ({ event, command }) =>
      `\nAt each ${event} event, Claude Code would run this command, with your rights and without asking:\n\n${command.replace(/^/gm, "    ")}\n`,
  );
}

/** Shows the change after each edit, until the person agrees to it. It is `null` if they do not. */
async function review(folder: string, draft: Remedy, ask: Ask, say: Say): Promise<Change | null> {
  for (let remedy = draft; ; ) {
    let change: Change | null = null;
    try {
      change = planChange(folder, remedy);
      if (change.content === null) return change;
      show(change, say);
    } catch (error) {
      if (!(error instanceof RefusedTextError)) throw error;
      warn(error.message);
    }
    const answer = await ask(change ? "Make this change? [y/N/e to edit]" : "Edit it? [y/N]");
    if (answer === "e" || answer === "edit" || (!change && isYes(answer))) {
      try {
        remedy = editRemedy(remedy);
      } catch (error) {
        // Earlier edits must not be lost with the editor.
        warn(messageOf(error));
      }
      continue;
    }
    if (!change || !isYes(answer)) return null;
    for (const warning of hookWarnings(change)) {
      say(warning);
      if (!isYes(await ask("Allow this command? [y/N]"))) return null;
    }
    return change;
  }
}

/** Shows the change without asking. It is `null` unless the flags agree to it. */
function byFlags(
  folder: string | null,
  draft: Remedy,
  options: ApplyOptions,
  say: Say,
): Change | null {
  const change = planChange(folder, draft);
  if (change.content === null) return change;
  show(change, say);
  for (const warning of hookWarnings(change)) say(warning);
  if (options.dryRun || folder === null) return null;
  if (options.yes && (options.allowHook || change.commands.length === 0)) return change;
  throw new UsageError(
    change.commands.length > 0
      ? "Nothing was changed. Agree to a hook on a terminal, or add both --yes and --allow-hook."
      : "Nothing was changed. With no terminal to ask on, add --yes.",
  );
}

function whyNothingToDo(item: AdviceItem): string | null {
  const { id, written } = item;
  if (isDecided(item))
    return `${id} was ${statusText(item)}, so nothing was changed. \`--reopen ${id}\` opens it again.`;
  if (!isTakenCareOf(item)) return null;
  return `${written?.file} says this already, and it has not come up since, so nothing was changed.`;
}

/** Shows the change that an item's draft makes, asks, and makes it. */
export async function applyItem(
  workspace: Workspace,
  item: AdviceItem,
  options: ApplyOptions,
  stream: NodeJS.WriteStream,
): Promise<void> {
  const nothingToDo = whyNothingToDo(item);
  if (nothingToDo !== null) {
    stream.write(`${oneLine(nothingToDo)}\n`);
    return;
  }
  const folder = options.demo ? null : chosenFolder(workspace, item, options);
  const asks = folder !== null && hasTerminal() && !options.yes && !options.dryRun;
  const say: Say = (words) => {
    stream.write(`${inert(words)}\n`);
    // The person has to see what they are asked about, also when stdout goes to a file.
    if (asks && !stream.isTTY) process.stderr.write(`${inert(words)}\n`);
  };
  if (item.model !== null) say(`This draft is worded by a model, ${oneLine(item.model)}.`);
  const change = asks
    ? await withAsk((ask) => review(folder, item.remedy, ask, say))
    : byFlags(folder, item.remedy, options, say);
  if (change === null) {
    say(
      options.demo
        ? "The demo's projects are invented, so nothing was changed."
        : "Nothing was changed.",
    );
  } else if (change.content === null) {
    say(
      `${change.target.path} holds this already, so nothing was changed. To see whether it helped, use \`--done ${item.id} --on DAY\`.`,
    );
  } else {
    applyChange(workspace, item, change);
    say(changedNotice(change));
    if (workspace.lasting) say("`steerlog advise` will show whether it helped.");
    else warn("With no store to record it in, its effect will not be shown.");
  }
}
