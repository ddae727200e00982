import { readFileSync } from "node:fs";
import { bundled } from "../bundled.js";
import { once } from "../once.js";
import { createTokenizer, type Tokenizer } from "./tokenizer.js";

export const DIMENSIONS = 256;

/** What a text means, as a unit vector. It is all zeros for a text with no tokens. */
export type Meaning = Float32Array;

// A token's row holds its score and its scale as floats, then two bits for each dimension.
const SCALE_AT = 4;
const CODES_AT = 8;
const ROW_BYTES = CODES_AT + DIMENSIONS / 4;
/** The codes 0 to 3 stand for values on both sides of zero. */
const MIDDLE_CODE = 1.5;

interface Table extends Tokenizer {
  readonly rows: DataView;
}

const table = once((): Table => {
  const tokens = readFileSync(bundled("meaning/tokens.txt"), "utf8");
  const { buffer, byteOffset, length } = readFileSync(bundled("meaning/vectors.bin"));
  const rows = new DataView(buffer, byteOffset, length);
  return { rows, ...createTokenizer(tokens, (id) => rows.getFloat32(id * ROW_BYTES, true)) };
});

/** The words and parts of words that a text is cut into, in any language. `▁` starts a word. */
export function piecesOf(text: string): string[] {
  const { tokenOf, tokenize } = table();
  return tokenize(text).map(tokenOf);
}

/**
 * The sum of the vectors of a text's tokens, in which frequent tokens count little. Texts on one
 * subject come out close, also across languages. Word order is lost, and so is most of a "not".
 */
export function meaningOf(text: string): Meaning {
  const { rows, tokenize } = table();
  const sum = new Float32Array(DIMENSIONS);
  let middle = 0;
  for (const id of tokenize(text)) {
    const scale = rows.getFloat32(id * ROW_BYTES + SCALE_AT, true);
    middle += scale * MIDDLE_CODE;
    for (let k = 0, at = id * ROW_BYTES + CODES_AT; k < DIMENSIONS; k += 4, at++) {
      const codes = rows.getUint8(at);
      sum[k] = (sum[k] ?? 0) + scale * (codes & 3);
      sum[k + 1] = (sum[k + 1] ?? 0) + scale * ((codes >> 2) & 3);
      sum[k + 2] = (sum[k + 2] ?? 0) + scale * ((codes >> 4) & 3);
      sum[k + 3] = (sum[k + 3] ?? 0) + scale * (codes >> 6);
    }
  }
  for (let k = 0; k < DIMENSIONS; k++) sum[k] = (sum[k] ?? 0) - middle;
  const length = Math.sqrt(similarity(sum, sum)) || 1;
  for (let k = 0; k < DIMENSIONS; k++) sum[k] = (sum[k] ?? 0) / length;
  return sum;
}

/** The cosine of two meanings: 1 for the same words, and near 0 for unrelated ones. */
export function similarity(a: Meaning, b: Meaning): number {
  let sum = 0;
  for (let k = 0; k < DIMENSIONS; k++) sum += (a[k] ?? 0) * (b[k] ?? 0);
  return sum;
}
