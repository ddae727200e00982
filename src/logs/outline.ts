import type { Fields } from "./json.js";
import { parseRecord } from "./salvage.js";

/** No id, name, time or branch is longer. */
const LONGEST_KEPT = 300;
const BACKSLASH = 0x5c;

/** Where the JSON string that opens at `open` closes, or -1. */
function closingQuote(json: string, open: number): number {
  for (let at = json.indexOf('"', open + 1); at >= 0; at = json.indexOf('"', at + 1)) {
    let before = at - 1;
    while (json.charCodeAt(before) === BACKSLASH) before--;
    if ((at - before) % 2 === 1) return at;
  }
  return -1;
}

/**
 * A record with each of its long strings empty, or `null` if the line is no record. Leaping from
 * quote to quote takes a fraction of the time that parsing those strings would.
 */
export function parseOutline(line: string): Fields | null {
  // A crash can leave a run of NULs in a string, which is then not one record's.
  if (line.includes("\0")) return null;
  let outline = "";
  let done = 0;
  for (let open = line.indexOf('"'); open >= 0; ) {
    const close = closingQuote(line, open);
    if (close < 0) return null;
    if (close - open > LONGEST_KEPT) {
      outline += line.slice(done, open + 1);
      done = close;
    }
    open = line.indexOf('"', close + 1);
  }
  return parseRecord(outline + line.slice(done));
}
