import { decisionOn } from "../../audit/advice/decisions.js";
import type { AdviceItem } from "../../audit/advice/item.js";
import type { Corpus } from "../../audit/corpus/corpus.js";
import { messageOf, UserError } from "../../lib/errors.js";
import { projectFolder } from "../../workspace/project-folder.js";
import type { Workspace } from "../../workspace/workspace.js";
import { type Change, makeChange } from "./change.js";

/** The folder of an item's project. Of several, it is the one in which the item came up. */
export function folderOf({ project, messages }: AdviceItem, corpus: Corpus): string {
  const ids = new Set(messages);
  const sessions = corpus.messages.filter(({ id }) => ids.has(id)).map(({ session }) => session);
  return projectFolder(project, [...corpus.sessions.values()], new Set(sessions));
}

/** Makes a change that the person has agreed to, and records it so that its effect can be shown. */
export function applyChange(
  workspace: Pick<Workspace, "appendAdvice">,
  item: AdviceItem,
  change: Change,
): void {
  makeChange(change);
  try {
    workspace.appendAdvice([decisionOn({ ...item, remedy: change.remedy }, "applied", Date.now())]);
  } catch (error) {
    throw new UserError(
      `${change.target.path} was changed, but that is not on record, so mark the item as done later. ${messageOf(error)}`,
    );
  }
}
