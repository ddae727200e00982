import type { Analysis } from "../../analyse/analysis.js";
import type { GuessedMessage } from "../../analyse/labeller/guess.js";
import type { Work } from "../../analyse/messages/message.js";
import {
  type AgentWords,
  type TypedWords,
  type Words,
  type WordsOnDisk,
  withWords,
  withWordsOnDisk,
} from "../../audit/corpus/words-on-disk.js";
import { escapeInJson } from "../../lib/text/json-escape.js";

// A packed analysis is two lines of JSON. The second has most of the words, and need not be parsed.
// Both list the work before the first message, and then the work after each.

// ASCII is read back several times faster than UTF-8.
const NOT_ASCII = /[\u0080-\uffff]/g;
/** A shorter message takes less memory than it costs time to read it again. */
const LONG_TEXT = 400;

/** The words that a message keeps in the first line. Each is `null` where it is had elsewhere. */
type OwnText = readonly [
  text: string | null,
  ownWords: string | null,
  previousReply: string | null,
];

interface FirstLine extends Omit<Analysis, "messages"> {
  readonly messages: readonly Omit<
    GuessedMessage,
    "before" | "after" | "previousReply" | keyof TypedWords
  >[];
  readonly texts: readonly OwnText[];
  readonly works: readonly Omit<Work, keyof AgentWords>[];
  readonly closingLengths: readonly number[];
}

export const NO_WORDS: Words = { opening: "", closing: "" };

function isLong({ text }: TypedWords): boolean {
  return text.length > LONG_TEXT;
}

function ownTextOf(message: GuessedMessage): OwnText {
  const { text, ownWords, previousReply, before } = message;
  const reply = previousReply === before.closing ? null : previousReply;
  return isLong(message) ? [null, null, reply] : [text, ownWords === text ? null : ownWords, reply];
}

/** An analysis as text, less what a message shares with its neighbour or with itself. */
export function pack(analysis: Analysis): string {
  const { messages } = analysis;
  const works = messages.flatMap(({ before, after }, at) => (at === 0 ? [before, after] : after));
  const first: FirstLine = {
    ...analysis,
    messages: messages.map(({ before, after, text, ownWords, previousReply, ...rest }) => ({
      ...rest,
      // The places are kept, so that filling them in changes no object's shape.
      ...{ before: null, after: null },
    })),
    texts: messages.map(ownTextOf),
    works: works.map(({ opening: _, closing: __, ...rest }) => rest),
    closingLengths: works.map(({ closing }) => closing.length),
  };
  const words = works.map(({ opening, closing }, at): Words => {
    const next = messages[at];
    return next && isLong(next)
      ? { opening, closing, next: { text: next.text, ownWords: next.ownWords } }
      : { opening, closing };
  });
  return escapeInJson(`${JSON.stringify(first)}\n${JSON.stringify(words)}`, NOT_ASCII);
}

export function unpackWords(packed: Buffer): readonly Words[] {
  return JSON.parse(packed.toString("latin1", packed.indexOf("\n") + 1));
}

class WordsAt implements WordsOnDisk {
  constructor(
    private readonly words: () => readonly Words[],
    private readonly index: number,
    readonly closingLength: number,
    readonly holdsNext: boolean,
    readonly isReply: boolean,
  ) {}

  read(): Words {
    return this.words()[this.index] ?? NO_WORDS;
  }
}

/** With `onDisk`, the second line's words are not held, and are asked of it whenever they are read. */
export function unpack(packed: Buffer, onDisk?: () => readonly Words[]): Analysis {
  const first: FirstLine = JSON.parse(packed.toString("latin1", 0, packed.indexOf("\n")));
  const { works: bare, texts, closingLengths, ...analysis } = first;
  const words = onDisk ? [] : unpackWords(packed);
  const works = bare.map((work, at) => {
    const { opening, closing } = words[at] ?? NO_WORDS;
    if (!onDisk) return Object.assign(work, { opening, closing });
    const [text, , reply] = texts[at] ?? [];
    const source = new WordsAt(onDisk, at, closingLengths[at] ?? 0, text === null, reply === null);
    return withWordsOnDisk(work, source);
  });
  const messages = first.messages.flatMap((stored, at): GuessedMessage | [] => {
    const [before, after] = [works[at], works[at + 1]];
    if (!before || !after) return [];
    const [text, ownWords, reply] = texts[at] ?? [];
    const { next, closing } = words[at] ?? NO_WORDS;
    return withWords(Object.assign(stored, { before, after }), {
      text: next?.text ?? text ?? "",
      ownWords: next?.ownWords ?? ownWords ?? text ?? "",
      previousReply: reply ?? closing,
    });
  });
  return { ...analysis, messages };
}
