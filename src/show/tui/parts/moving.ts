import { whole } from "../../../lib/text/count.js";
import { clamp } from "../layout.js";
import type { Binding, Step } from "../state.js";
import type { Items } from "../table.js";
import { clip, dim, fit, type Line, line, retone, span } from "../text/line.js";

/** The keys that move a cursor or a text. `by` gets a distance, which is infinite for either end. */
export function moveKeys(hint: string, page: number, by: (distance: number) => Step): Binding[] {
  const pair = (
    back: readonly string[],
    on: readonly string[],
    distance: number,
  ): Pick<Binding, "keys" | "run"> => ({
    keys: [...back, ...on],
    run: (key) => by(back.includes(key) ? -distance : distance),
  });
  return [
    {
      ...pair(["k", "up"], ["j", "down"], 1),
      shown: "j/k",
      hint,
      help: `${hint}; ↓ and ↑ do the same`,
    },
    {
      ...pair(["pageup", "ctrl-u"], ["pagedown", "ctrl-d", " "], page),
      shown: "pgdn/pgup",
      help: "a page on or back; so do space, ctrl-d and ctrl-u",
    },
    {
      ...pair(["g", "home"], ["G", "end"], Number.POSITIVE_INFINITY),
      shown: "g/G",
      help: "to the start or the end",
    },
  ];
}

/** The first row to show, so that the cursor stays in the middle. */
export function topFor(cursor: number, rows: number, height: number): number {
  return clamp(cursor - Math.floor(height / 2), 0, rows - height);
}

/** A row of a list. The marker shows the cursor where a terminal has no inverse. */
export function marked(row: Line, chosen: boolean, width: number): Line {
  return chosen ? retone(line("▸", fit(row, width), " "), "chosen") : line(" ", clip(row, width));
}

/** Lays out only the rows that show. */
export function listLines<Item>(
  items: Items<Item>,
  cursor: number,
  { width, height }: { readonly width: number; readonly height: number },
  rowOf: (item: Item) => Line,
): Line[] {
  const top = topFor(cursor, items.length, height);
  return Array.from({ length: height }, (_, at) => top + at).flatMap((place) => {
    const item = items.at(place);
    return item === undefined ? [] : [marked(rowOf(item), place === cursor, width)];
  });
}

export function positionNote(cursor: number, total: number): Line {
  return total === 0 ? [] : line(dim(`${whole(cursor + 1)} of ${whole(total)}`));
}

/** Says that a text goes on, and by which keys. */
export function scrollNote(above: number, below: number, keys: string): Line {
  const sides = [above > 0 && `↑ ${whole(above)}`, below > 0 && `↓ ${whole(below)}`].filter(
    Boolean,
  );
  return sides.length === 0 ? [] : line(dim(`${sides.join(" ")} more `), span(keys, "key"));
}
