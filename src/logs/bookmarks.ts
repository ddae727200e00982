import { createHash, type Hash } from "node:crypto";
import { statSync } from "node:fs";
import { chunksOf, splitLines } from "./lines.js";

/** A place in a file from which reading can go on. It is plain JSON, and all its text is masked. */
export interface Bookmark<State = unknown> {
  /** How many bytes lie before it, and their hash. A client can rewrite a log in place. */
  readonly bytes: number;
  readonly sum: string;
  readonly state: State;
}

/** By the path of each file. A reader takes those that still hold, and puts later ones in their place. */
export type Bookmarks = Record<string, Bookmark>;

/** What makes something of a file's lines, and can be set aside between two of them. */
export interface LineReader<State> {
  read(line: Buffer | null): void;
  /** `null` while it holds text that is not masked yet. */
  save(): State | null;
  restore(state: State): void;
}

function hashOfStart(path: string, bytes: number): Hash {
  const hash = createHash("sha256");
  for (const chunk of chunksOf(path, 0, bytes)) hash.update(chunk);
  return hash;
}

/** Gives a new reader the lines after the file's bookmark, or all if that no longer holds. */
export function readFromBookmark<State>(
  path: string,
  bookmarks: Bookmarks,
  reader: LineReader<State>,
): void {
  const known = bookmarks[path] as Bookmark<State> | undefined;
  const { size } = statSync(path);
  const start = known && hashOfStart(path, known.bytes);
  const holds = known && start && start.copy().digest("hex") === known.sum;
  if (holds) reader.restore(known.state);
  else delete bookmarks[path];
  const hash = holds ? start : createHash("sha256");
  let bytes = holds ? known.bytes : 0;

  let savedAt = bytes;
  splitLines(chunksOf(path, bytes, size), (line) => {
    reader.read(line);
    // The bytes of an overlong line are not known, so no later place can be marked.
    bytes += line === null ? Number.POSITIVE_INFINITY : line.length + 1;
    // The last line may be half written.
    if (line === null || bytes > size) return;
    hash.update(line).update("\n");
    // Saving takes long, so each try waits until half of what was left has been read.
    const state = bytes - savedAt >= size - bytes ? reader.save() : null;
    if (state === null) return;
    bookmarks[path] = { bytes, sum: hash.copy().digest("hex"), state };
    savedAt = bytes;
  });
}
