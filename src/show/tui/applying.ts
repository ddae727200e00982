import type { Remedy } from "../../audit/advice/repeat.js";
import { messageOf, UserError } from "../../lib/errors.js";
import { applyChange } from "../../live/apply/apply.js";
import { changedNotice, planChange } from "../../live/apply/change.js";
import { RefusedTextError } from "../../live/apply/gate.js";
import { changeDialog, refusalDialog } from "./dialogs/apply.js";
import { alert } from "./parts/notice.js";
import type { Source } from "./source.js";
import { type Effect, type Step, say } from "./state.js";

/** Works out the change that a draft makes, after an edit if one is asked for, and shows it. */
export function preview(
  { item, folder, remedy: draft, editFirst }: Extract<Effect, { type: "preview" }>,
  edit: (remedy: Remedy) => Remedy,
): Step {
  let remedy = draft;
  try {
    if (editFirst) remedy = edit(draft);
  } catch (error) {
    // Earlier edits must not be lost with the editor.
    return { status: { text: messageOf(error), tone: "bad" } };
  }
  try {
    const change = planChange(folder, remedy);
    if (change.content !== null) return { dialog: changeDialog(item, change) };
    return {
      dialog: null,
      ...say(`${change.target.path} holds this already. Press d to mark it as done.`),
    };
  } catch (error) {
    if (error instanceof RefusedTextError)
      return { dialog: refusalDialog(item, folder, remedy, error.message) };
    if (!(error instanceof UserError)) throw error;
    return { dialog: alert("Not applied", error.message) };
  }
}

export function apply({ item, change }: Extract<Effect, { type: "apply" }>, source: Source): Step {
  applyChange(source, item, change);
  if (change.folder === null) return say("Nothing was written, as this is the demo.");
  const kept = source.opened.lasting ? "" : " With no store, its effect will not be shown.";
  return say(changedNotice(change) + kept);
}
