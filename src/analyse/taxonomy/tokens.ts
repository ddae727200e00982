import porter from "natural/lib/natural/stemmers/porter_stemmer.js";
import { remember } from "../../lib/once.js";

/** A word or a question mark. The parts of a contraction share its offsets. */
export interface Token {
  /** In lower case, with contractions written out: "Doesn't" and "doesnt" give "does", "not". */
  readonly word: string;
  readonly stem: string;
  readonly start: number;
  readonly end: number;
  /** Its sentence and its clause, each counted through the text. */
  readonly sentence: number;
  readonly clause: number;
}

type Part = Pick<Token, "word" | "stem">;

// Chinese and Japanese have no spaces, so each character is a word.
const PIECE =
  /([\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[?？]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{M}\p{N}]|(?<=[\p{L}\p{N}])_(?=[\p{L}\p{N}])|(?<=\p{L})['’‘´`](?=(?:t|s|m|d|re|ve|ll)\b)){1,80})|([\n。！]|[.!](?=\s|$))|[,;:()…—–，；：]|\.\.|\s-\s/giu;

const SPELLINGS: ReadonlyMap<string, string> = new Map([
  ...Object.entries({
    cant: "can not",
    cannot: "can not",
    wont: "will not",
    aint: "is not",
    lets: "let us",
    its: "it is",
    thats: "that is",
    theres: "there is",
    heres: "here is",
    whats: "what is",
    im: "i am",
    ive: "i have",
    youre: "you are",
    youve: "you have",
    theyre: "they are",
    u: "you",
    pls: "please",
    plz: "please",
    "？": "?",
  }),
  ..."do does did is are was were has have had could should would must need"
    .split(" ")
    .map((verb): [string, string] => [`${verb}nt`, `${verb} not`]),
]);
const ENDINGS: Readonly<Record<string, string>> = {
  s: "is",
  m: "am",
  d: "would",
  re: "are",
  ve: "have",
  ll: "will",
};
const APOSTROPHE = /['’‘´`]/g;

/** The Porter stem of a lower-case English word. Any other word is its own stem. */
export const stem: (word: string) => string = remember((word) =>
  /^[a-z]{3,30}$/.test(word) ? porter.stem(word) : word,
);

const partsOf = remember((piece: string): readonly Part[] => {
  const lower = piece.toLowerCase().normalize("NFC");
  const spelled =
    SPELLINGS.get(lower.replace(APOSTROPHE, ""))?.split(" ") ??
    lower.split(APOSTROPHE).map((part, index) => (index > 0 && ENDINGS[part]) || part);
  return spelled.map((word) => ({ word, stem: stem(word) }));
});

/** Cuts text into words, in linear time. */
export function tokenise(text: string): Token[] {
  const tokens: Token[] = [];
  let sentence = 0;
  let clause = 0;
  PIECE.lastIndex = 0;
  for (let hit = PIECE.exec(text); hit; hit = PIECE.exec(text)) {
    const { 1: word, 2: stop, index: start } = hit;
    const end = PIECE.lastIndex;
    if (word !== undefined)
      for (const part of partsOf(word))
        tokens.push({ word: part.word, stem: part.stem, start, end, sentence, clause });
    const endsSentence = stop !== undefined || word === "?" || word === "？";
    if (endsSentence) sentence++;
    if (endsSentence || word === undefined) clause++;
  }
  return tokens;
}
