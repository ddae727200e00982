import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { hash } from "../../lib/text/hash.js";
import { digestStamp } from "./digests.js";
import { writeWhole } from "./files.js";

export const CACHE = "cache";

/** The packed analysis of one digest. */
export interface Cached {
  /** Names the log, the code and the user's settings that it was made from. */
  readonly version: string;
  /** Names what had been forgotten when it was last checked. */
  readonly rules: string;
  /** The hash of `packed`. It shows damage, and names the content for all that is built on it. */
  readonly sum: string;
  readonly packed: Buffer;
}

export function writeCached(
  home: string,
  key: string,
  { version, rules }: Pick<Cached, "version" | "rules">,
  packed: string,
): void {
  const header = [version, digestStamp(home, key), rules, hash(packed)].join("\t");
  writeWhole(home, join(CACHE, key), [`${header}\n${packed}`], false);
}

/** A digest that was damaged or replaced voids its entry, and is then made again from the log. */
export function readCached(home: string, key: string): Cached | null {
  let content: Buffer;
  try {
    content = readFileSync(join(home, CACHE, key));
  } catch {
    return null;
  }
  const end = content.indexOf("\n");
  const [version = "", digest, rules = "", sum] = content.toString("latin1", 0, end).split("\t");
  const packed = content.subarray(end + 1);
  const own = hash(packed);
  const isSound = digest === digestStamp(home, key) && sum === own;
  // A part of the header would keep all of it in memory, so the sum is the one that was worked out.
  return isSound ? { version, rules, sum: own, packed } : null;
}

export function removeCached(home: string, name: string): void {
  rmSync(join(home, CACHE, name), { force: true });
}
