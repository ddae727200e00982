import { MASK, mask } from "../lib/text/mask.js";
import type { EditEvent } from "./session.js";
import { shorten, withoutKeys } from "./shorten.js";

const KEPT = 1500;
// What the weakened-check rules look for is kept wherever in a long edit it stands.
const TELLING =
  /\.only|[.@[(]ignore|[sS]kip|\b(?:[fx](?:it|describe)\b|xtest|xfail|Ignore|Disabled|noqa|nolint)|@ts-|: ?ignore|(?:lint|cop)[-: ]{1,2}disable/;
const COMMENT = /^\s*(?:\/\/|#)/;
const MAX_TELLING_LINES = 20;

const isFilled = (line: string): boolean => line.trim() !== "";

/** The lines of `lines` that `others` does not account for, copy for copy. */
function without(lines: readonly string[], others: readonly string[]): string[] {
  const spare = new Map<string, number>();
  for (const line of others) spare.set(line, (spare.get(line) ?? 0) + 1);
  return lines.filter((line) => {
    const copies = spare.get(line) ?? 0;
    if (copies > 0) spare.set(line, copies - 1);
    return copies === 0 && isFilled(line);
  });
}

/** The lines that only `side` has. They are masked first, as an unchanged line may name a secret. */
function onlyIn(side: string, other: string): string[] {
  if (side === "") return [];
  // A new text loses no line here, so it is enough to mask the part that is kept.
  if (other === "") return withoutKeys(side).split("\n").filter(isFilled);
  const changed = without(side.split("\n"), other.split("\n"));
  const masked = changed.length === 0 ? side : mask(side);
  if (masked === side) return changed;
  const maskedLines = masked.split("\n");
  const shown = without(maskedLines, mask(other).split("\n"));
  // An edit that changed nothing but a secret is still an edit.
  return shown.length > 0 ? shown : maskedLines.filter((line) => line.includes(MASK));
}

function bounded(lines: readonly string[]): { text: string; cut: boolean } {
  let room = KEPT;
  let telling = MAX_TELLING_LINES;
  const kept = lines.filter((line, index) => {
    room -= line.length + 1;
    if (room >= 0) return true;
    // The comment above a telling line may give its reason.
    const next = COMMENT.test(line) ? (lines[index + 1] ?? "") : "";
    return line.length < 200 && TELLING.test(line + next) && telling-- > 0;
  });
  return { text: shorten(kept.join("\n"), 4 * KEPT, KEPT), cut: kept.length < lines.length };
}

/** The masked and bounded lines by which two texts differ. */
export function changedLines(
  before: string,
  after: string,
): Pick<EditEvent, "added" | "removed" | "cut"> {
  const added = bounded(onlyIn(after, before));
  const removed = bounded(onlyIn(before, after));
  return { added: added.text, removed: removed.text, cut: added.cut || removed.cut || undefined };
}
