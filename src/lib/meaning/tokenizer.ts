/** SentencePiece's mark for the start of a word. */
const WORD_START = "▁";
/** A character that no token holds is skipped, at a cost above that of any token. */
const UNKNOWN_SCORE = -30;
const MAX_REMEMBERED = 50_000;
const LONGEST_REMEMBERED = 40;

/** A node of a trie: the tokens from `low` up to `high`, which begin with the same characters. */
interface Prefix {
  readonly low: number;
  readonly high: number;
  next?: Map<number, Prefix>;
}

export interface Tokenizer {
  /** The ids of a text's tokens, which are their line numbers from 0. */
  tokenize(text: string): number[];
  tokenOf(id: number): string;
}

/** Where each line starts, and where one more would. */
function lineStarts(text: string): Uint32Array {
  const starts = [0];
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) starts.push(at + 1);
  starts.push(text.length + 1);
  return Uint32Array.from(starts);
}

/**
 * A unigram tokenizer (Kudo, 2018): each word is cut into the tokens whose scores have the highest
 * sum. `tokens` has one on each line. They stay in that one string, and must be sorted, so that the
 * trie can grow as it is used: building it whole would take a second.
 */
export function createTokenizer(tokens: string, scoreOf: (id: number) => number): Tokenizer {
  const starts = lineStarts(tokens);
  const startOf = (id: number): number => starts[id] ?? 0;
  const lengthOf = (id: number): number => startOf(id + 1) - startOf(id) - 1;
  const root: Prefix = { low: 0, high: starts.length - 1 };

  /** The first of a prefix's tokens whose next character is `code` or higher. */
  function search({ low, high }: Prefix, length: number, code: number): number {
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (lengthOf(middle) > length && tokens.charCodeAt(startOf(middle) + length) >= code)
        high = middle;
      else low = middle + 1;
    }
    return low;
  }

  function extend(prefix: Prefix, length: number, code: number): Prefix {
    prefix.next ??= new Map();
    let next = prefix.next.get(code);
    if (!next) {
      next = { low: search(prefix, length, code), high: search(prefix, length, code + 1) };
      prefix.next.set(code, next);
    }
    return next;
  }

  function cut(word: string): number[] {
    // For each place in the word: the best score up to there, and the token that ends there.
    const best = [0];
    const last = [-1];
    for (let end = 1; end <= word.length; end++) {
      best.push(Number.NEGATIVE_INFINITY);
      last.push(-1);
    }
    for (let start = 0; start < word.length; start++) {
      const before = best[start] ?? 0;
      if (last[start + 1] === -1) best[start + 1] = before + UNKNOWN_SCORE;
      let prefix = root;
      for (let end = start + 1; end <= word.length; end++) {
        prefix = extend(prefix, end - 1 - start, word.charCodeAt(end - 1));
        if (prefix.low === prefix.high) break;
        if (lengthOf(prefix.low) !== end - start) continue;
        const score = before + scoreOf(prefix.low);
        if (score <= (best[end] ?? 0)) continue;
        best[end] = score;
        last[end] = prefix.low;
      }
    }
    const ids: number[] = [];
    for (let end = word.length; end > 0; ) {
      const id = last[end] ?? -1;
      if (id >= 0) ids.push(id);
      end -= id >= 0 ? lengthOf(id) : 1;
    }
    return ids.reverse();
  }

  const known = new Map<string, number[]>();
  function tokenize(text: string): number[] {
    if (known.size >= MAX_REMEMBERED) known.clear();
    const all: number[] = [];
    for (const word of text.normalize("NFKC").toLowerCase().match(/\S+/g) ?? []) {
      let ids = known.get(word);
      if (!ids) {
        ids = cut(WORD_START + word);
        if (word.length <= LONGEST_REMEMBERED) known.set(word, ids);
      }
      for (const id of ids) all.push(id);
    }
    return all;
  }

  return { tokenize, tokenOf: (id) => tokens.slice(startOf(id), startOf(id + 1) - 1) };
}
