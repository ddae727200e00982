import { excerpt } from "../../logs/excerpt.js";
import { mask } from "../../text/mask.js";
import { inert, oneLine } from "../../text/terminal.js";
import { maskInherited } from "./environment.js";
import type { Execution } from "./execute.js";

const MAX_LINE = 200;

/** Standard output and then standard error, without colours. */
export function printedBy({ stdout, stderr }: Execution): string {
  return [stdout, stderr]
    .map((bytes) => inert(bytes.toString()).trimEnd())
    .filter((text) => text !== "")
    .join("\n");
}

/** Text that may be shown to others. */
export function masked(text: string): string {
  return mask(maskInherited(inert(text)));
}

export function shownLine(text: string): string {
  return oneLine(masked(text), MAX_LINE);
}

/** The start, the end and the result lines of an output, masked. */
export function shownOutput(execution: Execution): string {
  return excerpt(masked(printedBy(execution)));
}

/** Where two outputs part, as a sentence. */
export function firstDifference(before: Execution, after: Execution): string {
  const [old = [], current = []] = [before, after].map((each) =>
    masked(printedBy(each)).split("\n"),
  );
  const longer = old.length > current.length ? old : current;
  const at = longer.findIndex((_, index) => old[index] !== current[index]);
  if (at < 0) return "The difference is in masked text, invisible characters or the stream used.";
  const [was = "", is = ""] = [old[at], current[at]];
  // A long line, such as JSON, is shown from shortly before the difference.
  let same = 0;
  while (same < was.length && was[same] === is[same]) same++;
  const from = same > MAX_LINE / 2 ? same - MAX_LINE / 4 : 0;
  const show = (line: string | undefined): string =>
    line === undefined ? "absent" : `"${from > 0 ? "…" : ""}${shownLine(line.slice(from))}"`;
  const spacing = oneLine(was) === oneLine(is) && was !== is ? ", spaced differently" : "";
  return `Line ${at + 1} was ${show(old[at])} and is now ${show(current[at])}${spacing}.`;
}
