import { readFileSync } from "node:fs";
import { bundled } from "../../lib/bundled.js";
import { englishWordsIn } from "./language.js";

/** A node of a trie of phrases, by character code. */
interface Node {
  readonly next: Map<number, Node>;
  /** The English for a phrase that ends here, and for one that may go on with any ending. */
  whole?: string;
  stem?: string;
}

// Korean has spaces, but joins its endings to its words.
const UNSPACED = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}ー";
const ENDS_ANYWHERE = new RegExp(`[${UNSPACED}'?]$`, "u");
const LETTER = `(?:(?![${UNSPACED}])[\\p{L}\\p{M}\\p{N}_])`;
/** Each place where a phrase can start. */
const START = new RegExp(`[${UNSPACED}]|${LETTER}+`, "gu");
const ENDING = new RegExp(`${LETTER}*`, "uy");
/** People leave out accents. A shorter word would then be taken for another. */
const SHORTEST_WITHOUT_ACCENTS = 5;
const SHARED_START = 4;

function withoutAccents(phrase: string): string {
  return phrase
    .normalize("NFD")
    .replace(/(?<=[a-z])\p{M}+/gu, "")
    .normalize("NFC");
}

function loadPhrases(files: readonly string[]): Node {
  const root: Node = { next: new Map() };
  const add = (phrase: string, english: string): void => {
    let node = root;
    const letters = phrase.replace("*", "");
    for (let at = 0; at < letters.length; at++) {
      const next = node.next.get(letters.charCodeAt(at)) ?? { next: new Map() };
      node.next.set(letters.charCodeAt(at), next);
      node = next;
    }
    node[phrase.endsWith("*") || ENDS_ANYWHERE.test(phrase) ? "stem" : "whole"] ??= english;
  };
  const lines = files.flatMap((file) => readFileSync(bundled(file), "utf8").split(/\r?\n/));
  for (const line of lines.filter((each) => !each.startsWith("#"))) {
    const [english = "", phrases] = line.split(": ");
    for (const phrase of phrases?.split(", ") ?? []) {
      add(phrase, english);
      if (phrase.length >= SHORTEST_WITHOUT_ACCENTS) add(withoutAccents(phrase), english);
    }
  }
  return root;
}

/** The longest phrase that starts here. */
function phraseAt(
  root: Node,
  text: string,
  start: number,
): { english: string; end: number } | null {
  let found = null;
  let node = root.next.get(text.charCodeAt(start));
  for (let end = start + 1; node; node = node.next.get(text.charCodeAt(end++))) {
    if (!node.whole && !node.stem) continue;
    ENDING.lastIndex = end;
    const ending = ENDING.exec(text)?.[0] ?? "";
    const english = (ending === "" && node.whole) || node.stem;
    if (!english) continue;
    found = { english, end: ENDS_ANYWHERE.test(text.charAt(end - 1)) ? end : end + ending.length };
  }
  return found;
}

/**
 * Puts the common phrases of other languages into English, word for word, so that what was learned
 * from English applies to them. English text comes back as it is.
 */
export function createGlosser(...moreFiles: readonly string[]): (text: string) => string {
  const root = loadPhrases([...moreFiles, "taxonomies/glossary.txt"]);
  return (text) => {
    const lower = text.normalize("NFC").toLowerCase().replaceAll("’", "'");
    let glossed = "";
    let done = 0;
    let foreign = 0;
    for (let word = START.exec(lower); word; word = START.exec(lower)) {
      const { index } = word;
      const phrase = index >= done && phraseAt(root, lower, index);
      if (!phrase) continue;
      glossed += `${lower.slice(done, index)} ${phrase.english} `;
      done = phrase.end;
      // A word that begins like its English, such as "verification", may be English itself.
      if (!lower.startsWith(phrase.english.slice(0, SHARED_START), index)) foreign++;
    }
    return foreign > 0 && foreign > englishWordsIn(lower) ? glossed + lower.slice(done) : text;
  };
}
