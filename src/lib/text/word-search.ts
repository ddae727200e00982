import { groupBy } from "../group-by.js";
import { lowBytesOf } from "./low-bytes.js";

const KEY_LENGTH = 4;

/**
 * Tells which of many words a text holds, in one pass. A pattern would try each word at each
 * character. This looks the last four characters up in a table, and tries only the words there.
 */
export function createWordSearch(words: readonly string[]): (text: string) => string[] {
  const short = words.filter((word) => word.length < KEY_LENGTH);
  const byKey = groupBy(
    words.filter((word) => word.length >= KEY_LENGTH),
    (word) =>
      lowBytesOf(word)
        .subarray(0, word.length)
        .reduce((key, byte) => ((key << 4) ^ byte) & 0xffff, 0),
  );
  const endsAWord = new Uint8Array(0x10000);
  for (const key of byKey.keys()) endsAWord[key] = 1;

  return (text) => {
    const found = short.filter((word) => text.includes(word));
    const bytes = lowBytesOf(text);
    for (let at = 0, key = 0, end = text.length; at < end; at++) {
      // A key stands for the last four characters: each moves the older ones four bits further out.
      key = ((key << 4) ^ (bytes[at] as number)) & 0xffff;
      if (endsAWord[key] === 0) continue;
      for (const word of byKey.get(key) ?? [])
        if (text.endsWith(word, at + 1) && !found.includes(word)) found.push(word);
    }
    return found;
  };
}
