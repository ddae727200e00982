import { readFileSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../../lib/errors.js";
import { ClosedStoreError, whyUnreadable, writeWhole } from "./files.js";

/** The format of a file that every release can read. */
export const FORMAT = 1;
/**
 * Raise this with any change that an older release would misread, and migrate on reading. A file
 * states the oldest format that describes it. Format 2 adds the digests of Codex sessions.
 */
export const NEWEST_FORMAT = 2;
const FILE = "store.json";

export class NewerStoreError extends UserError {}

function formatOf(content: unknown): number {
  const format =
    typeof content === "object" && content && "format" in content ? content.format : null;
  return typeof format === "number" ? Math.max(format, FORMAT) : FORMAT;
}

/** Every file states its format, so that a damaged `store.json` hides nothing. */
export function refuseNewer(home: string, content: unknown): void {
  const format = formatOf(content);
  if (format <= NEWEST_FORMAT) return;
  throw new NewerStoreError(
    `The store in ${home} has format ${format}, from a newer steerlog; this one reads format ${NEWEST_FORMAT}. ` +
      "Nothing was changed. Upgrade steerlog, or run with --no-store.",
  );
}

/** A JSON file of the store, or `null` where it is missing, damaged or unreadable. */
export function readJson(home: string, name: string): unknown {
  let content: unknown;
  try {
    content = JSON.parse(readFileSync(join(home, name), "utf8"));
  } catch {
    return null;
  }
  refuseNewer(home, content);
  return content;
}

/** Whether a store has been set up here. A newer one is refused. */
export function storeExists(home: string): boolean {
  const cause = whyUnreadable(join(home, FILE));
  if (cause !== null) throw new ClosedStoreError(join(home, FILE), cause);
  return readJson(home, FILE) !== null;
}

/** Sets the store up, and so shows whether it can be written. */
export function markStore(home: string, format: number = formatOf(readJson(home, FILE))): void {
  writeWhole(home, FILE, [`${JSON.stringify({ format })}\n`], false);
}

/** Comes before a file of this format is written, so that an older release stops before it writes. */
export function raiseStore(home: string, format: number): void {
  if (format > FORMAT && format > formatOf(readJson(home, FILE))) markStore(home, format);
}
