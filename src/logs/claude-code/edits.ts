import { changedLines } from "../changed-lines.js";
import { type Fields, list, text } from "../json.js";
import type { EditEvent } from "../session.js";
import { headline } from "../shorten.js";

type Change = Pick<EditEvent, "path" | "added" | "removed" | "wholeFile" | "created" | "cut">;

/** Whether an edit gives the whole new text, so that only its result can tell what changed. */
export function writesWhole(input: Fields): boolean {
  return (input.content ?? input.new_source) !== undefined;
}

function sides(input: Fields, outcome: Fields): { before: string; after: string; whole: boolean } {
  if (!writesWhole(input)) {
    const edits = Array.isArray(input.edits) ? list(input.edits) : [input];
    return {
      before: edits.map((edit) => text(edit.old_string)).join("\n"),
      after: edits.map((edit) => text(edit.new_string)).join("\n"),
      whole: false,
    };
  }
  const patch = list(outcome.structuredPatch).flatMap((hunk) =>
    Array.isArray(hunk.lines) ? hunk.lines.map(text) : [],
  );
  if (patch.length === 0)
    return { before: "", after: text(input.content ?? input.new_source), whole: true };
  const signed = (sign: string): string => {
    const lines = patch.filter((line) => line.startsWith(sign) || line.startsWith(" "));
    return lines.map((line) => line.slice(1)).join("\n");
  };
  return { before: signed("-"), after: signed("+"), whole: false };
}

/** What a successful edit changed. */
export function changeOf(input: Fields, outcome: Fields): Change {
  const { before, after, whole } = sides(input, outcome);
  const { added, removed, cut } = changedLines(before, after);
  return {
    path: headline(text(input.file_path ?? input.notebook_path), 400),
    added,
    removed,
    wholeFile: whole || undefined,
    created: outcome.type === "create" || undefined,
    cut,
  };
}
