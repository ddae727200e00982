import { closeSync, fstatSync, openSync, readSync } from "node:fs";

/** The longest real line seen is 2.6 MB. */
export const MAX_LINE_BYTES = 64 * 1024 * 1024;
const CHUNK_BYTES = 1024 * 1024;
const LINE_FEED = 0x0a;

const sharedChunk = Buffer.allocUnsafe(CHUNK_BYTES);

/** The bytes of a file, each chunk valid until the next. What is appended meanwhile waits for the next read. */
export function* chunksOf(path: string, start: number = 0, end?: number): Generator<Buffer> {
  const file = openSync(path, "r");
  try {
    const last = end ?? fstatSync(file).size;
    for (let at = start; at < last; ) {
      const size = readSync(file, sharedChunk, 0, Math.min(last - at, CHUNK_BYTES), at);
      if (size === 0) break;
      at += size;
      yield sharedChunk.subarray(0, size);
    }
  } finally {
    closeSync(file);
  }
}

/**
 * Calls `onLine` with the bytes of each line, or with `null` for one over the limit. The bytes are
 * valid during the call alone.
 */
export function splitLines(chunks: Iterable<Buffer>, onLine: (line: Buffer | null) => void): void {
  let pieces: Buffer[] = [];
  let held = 0;

  const endLine = (last: Buffer): void => {
    if (held + last.length > MAX_LINE_BYTES) onLine(null);
    else onLine(held === 0 ? last : Buffer.concat([...pieces, last]));
    pieces = [];
    held = 0;
  };

  for (const chunk of chunks) {
    let start = 0;
    for (let end = chunk.indexOf(LINE_FEED); end >= 0; end = chunk.indexOf(LINE_FEED, start)) {
      endLine(chunk.subarray(start, end));
      start = end + 1;
    }
    held += chunk.length - start;
    if (held > MAX_LINE_BYTES) pieces = [];
    else if (start < chunk.length) pieces.push(Buffer.from(chunk.subarray(start)));
  }
  if (held > 0) endLine(Buffer.alloc(0));
}

export function forEachLine(path: string, onLine: (line: Buffer | null) => void): void {
  splitLines(chunksOf(path), onLine);
}

/** The first bytes of a file, or none where it cannot be read. */
export function startOf(path: string, bytes: number): string {
  try {
    const [chunk = ""] = chunksOf(path, 0, bytes);
    return chunk.toString();
  } catch {
    return "";
  }
}
