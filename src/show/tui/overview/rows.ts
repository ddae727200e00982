import type { Figure } from "../../../audit/estimates/moment-estimates.js";
import { whole } from "../../../lib/text/count.js";
import { bar } from "../../report/figures.js";
import type { Page, ViewName } from "../page.js";
import { bold, dim, fit, type Line, line, type Piece, span } from "../text/line.js";
import { hang, wrap } from "../text/wrap.js";

export const NAME_WIDTH = 21;
const SPARKS = "▁▂▃▄▅▆▇█";

/** The page that holds what is behind a figure. */
export interface Target extends Partial<Page> {
  readonly view: ViewName;
  /** Why the list's length is not the figure. */
  readonly note?: string;
}

/** What a row shows, as plain data that fits any width. */
export type Part =
  /** It is cut where it does not fit. */
  | { readonly type: "line"; readonly text: Line }
  | { readonly type: "prose"; readonly text: Line; readonly indent: number }
  | {
      readonly type: "bar";
      readonly name: Line;
      readonly figure: Figure;
      /** The figure that would fill it. */
      readonly most: number;
      readonly rest: Line;
      /** The cells that are kept for the name and the rest. */
      readonly kept: number;
    }
  /** Weekly rates, of which the latest show. */
  | { readonly type: "spark"; readonly rates: readonly (number | null)[] };

/** The auditor makes the rows, and the screen lays them out. The cursor stops only on those with a target. */
export interface Row {
  readonly parts: readonly Part[];
  readonly target?: Target;
}

export interface LaidOutRow {
  readonly lines: readonly Line[];
  readonly target?: Target;
}

export function singleLine(text: Line): Part {
  return { type: "line", text };
}

export function paragraph(text: Piece, indent: number = 0): Part {
  return { type: "prose", text: line(text), indent };
}

export function heading(title: string, note: string = ""): Row {
  return { parts: [singleLine([]), singleLine(line(bold(title), dim(`  ${note}`)))] };
}

export function prose(text: Piece, target?: Target): Row {
  return { parts: [paragraph(text)], target };
}

/** A name, a bar that is `filled` from 0 to 1, and figures. */
export function plainBar(
  name: string,
  filled: number,
  rest: Line,
  nameWidth: number = NAME_WIDTH,
): Part {
  const figure = { estimate: filled, low: null, high: null };
  const named = line(fit(name, nameWidth - 1), " ");
  return { type: "bar", name: named, figure, most: 1, rest, kept: nameWidth + 29 };
}

/** Solid up to the low bound, shaded up to the estimate, and faint up to the high bound. */
function barOf({ estimate, low, high }: Figure, most: number, width: number): Line {
  if (low === null || high === null) return fit(span(bar(estimate, most, width), "accent"), width);
  const cells = (value: number): number => (value > 0 ? Math.ceil((width * value) / most) : 0);
  const solid = Math.min(Math.floor((width * low) / most) || 0, cells(estimate));
  const shaded =
    "▒".repeat(cells(estimate) - solid) + "░".repeat(Math.max(0, cells(high) - cells(estimate)));
  return fit(span("█".repeat(solid) + shaded, "accent"), width);
}

function sparkLines(all: readonly (number | null)[], width: number): Line[] {
  const rates = all.slice(58 - width);
  const known = rates.filter((rate) => rate !== null);
  if (known.length < 3) return [];
  const most = Math.max(1, ...known);
  const spark = rates
    .map((rate) => (rate === null ? "·" : SPARKS[Math.round((7 * rate) / most)]))
    .join("");
  const range = ` you stepped in ${whole(Math.min(...known))} to ${whole(most)} times per 100 messages`;
  return [[], line("Weekly ", span(spark, "accent"), range)];
}

function linesOf(part: Part, width: number): Line[] {
  if (part.type === "line") return [part.text];
  if (part.type === "spark") return sparkLines(part.rates, width);
  if (part.type === "prose")
    return part.indent > 0 ? hang("", part.indent, part.text, width) : wrap(part.text, width);
  const { name, figure, most, rest, kept } = part;
  return [line(name, barOf(figure, most, Math.max(4, width - kept)), rest)];
}

export function layOut({ parts, target }: Row, width: number): LaidOutRow {
  return { lines: parts.flatMap((part) => linesOf(part, width)), target };
}
