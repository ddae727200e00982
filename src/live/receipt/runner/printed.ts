import { linesOf, summariesIn } from "../../../lib/checks/summaries.js";
import type { Commit } from "../../../lib/git/repository.js";
import type { Execution } from "../../../lib/process/run.js";
import { counted } from "../../../lib/text/count.js";
import { mask } from "../../../lib/text/mask.js";
import { inert, oneLine } from "../../../lib/text/terminal.js";
import { maskInherited } from "./environment.js";

const MAX_LINE = 200;
const HEAD_LINES = 10;
const TAIL_LINES = 25;
const RESULT_LINES = 6;
const MAX_WIDTH = 600;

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

/** The masked start and end of an output, and what a test runner reported between them. */
export function shownOutput(execution: Execution): string {
  const lines = masked(printedBy(execution)).split("\n");
  const middle = lines.slice(HEAD_LINES, -TAIL_LINES);
  if (middle.length > RESULT_LINES) {
    const results = summariesIn(linesOf(middle.join("\n"))).tests.slice(0, RESULT_LINES);
    const among = results.length > 0 ? [...results.map(({ line }) => line), "[…]"] : [];
    const gap = `[… ${counted(middle.length - results.length, "line")} left out]`;
    lines.splice(HEAD_LINES, middle.length, gap, ...among);
  }
  return lines
    .map((line) => (line.length > MAX_WIDTH ? `${line.slice(0, MAX_WIDTH)} […]` : line))
    .join("\n")
    .toWellFormed();
}

/** Says where two outputs first differ. */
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

export function maskedCommit({ hash, subject }: Commit): Commit {
  return { hash, subject: masked(subject) };
}
