import { createHash } from "node:crypto";

/** A short name for some content, from which the content cannot be read back. */
export function hash(...parts: readonly (string | Uint8Array)[]): string {
  const sum = createHash("sha256");
  for (const part of parts) sum.update(part).update("\0");
  return sum.digest().toString("hex", 0, 12);
}
