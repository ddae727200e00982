import { Decompress } from "fzstd";
import { messageOf } from "../../lib/errors.js";

/** Logs repeat themselves, so a small piece can unpack to a great deal. */
const PIECE_BYTES = 16 * 1024;

/** Unpacks a Zstandard file, as which Codex can keep a log that has not changed for a week. */
export function* unpacked(chunks: Iterable<Buffer>): Generator<Buffer> {
  const blocks: Buffer[] = [];
  const stream = new Decompress((block) => blocks.push(Buffer.from(block)));
  const push = (piece: Uint8Array, isLast: boolean): Buffer[] => {
    try {
      stream.push(piece, isLast);
    } catch (error) {
      throw new Error(`it is compressed, and cannot be unpacked: ${messageOf(error)}`);
    }
    return blocks.splice(0);
  };
  for (const chunk of chunks) {
    // The stream holds on to its input, and the chunk's bytes are used again.
    for (let start = 0; start < chunk.length; start += PIECE_BYTES)
      yield* push(new Uint8Array(chunk.subarray(start, start + PIECE_BYTES)), false);
  }
  yield* push(new Uint8Array(), true);
}
