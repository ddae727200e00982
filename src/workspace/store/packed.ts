import type { Analysis } from "../../analyse/analysis.js";
import type { GuessedMessage } from "../../analyse/labeller/guess.js";
import type { Work } from "../../analyse/messages/message.js";
import {
  type AgentWords,
  type WordsOnDisk,
  withReplyOnDisk,
  withWordsOnDisk,
} from "../../audit/corpus/agent-words.js";
import { escapeInJson } from "../../lib/text/json-escape.js";

// A packed analysis is two lines of JSON. The second has the agent's words, and need not be parsed.

// ASCII is read back several times faster than UTF-8.
const NOT_ASCII = /[\u0080-\uffff]/g;

/** The words of the work before the first message, and then of the work after each. */
export type Words = readonly AgentWords[];

interface PackedMessage
  extends Omit<GuessedMessage, "before" | "after" | "ownWords" | "previousReply"> {
  readonly before: null;
  readonly after: null;
  readonly ownWords: string | null;
  readonly previousReply?: string;
}

interface FirstLine extends Omit<Analysis, "messages"> {
  readonly messages: readonly PackedMessage[];
  /** These two are in the order of the words. */
  readonly works: readonly Omit<Work, keyof AgentWords>[];
  readonly closingLengths: readonly number[];
}

export const NO_WORDS: AgentWords = { opening: "", closing: "" };

/** An analysis as text, less what a message shares with its neighbour or with itself. */
export function pack(analysis: Analysis): string {
  const { messages } = analysis;
  const works = messages.flatMap(({ before, after }, at) => (at === 0 ? [before, after] : after));
  const first: FirstLine = {
    ...analysis,
    messages: messages.map((message) => ({
      ...message,
      before: null,
      after: null,
      ownWords: message.ownWords === message.text ? null : message.ownWords,
      previousReply:
        message.previousReply === message.before.closing ? undefined : message.previousReply,
    })),
    works: works.map(({ opening: _, closing: __, ...rest }) => rest),
    closingLengths: works.map(({ closing }) => closing.length),
  };
  const words: Words = works.map(({ opening, closing }) => ({ opening, closing }));
  return escapeInJson(`${JSON.stringify(first)}\n${JSON.stringify(words)}`, NOT_ASCII);
}

export function unpackWords(packed: Buffer): Words {
  return JSON.parse(packed.toString("latin1", packed.indexOf("\n") + 1));
}

class WordsAt implements WordsOnDisk {
  constructor(
    private readonly words: () => Words,
    private readonly index: number,
    readonly closingLength: number,
  ) {}

  read(): AgentWords {
    return this.words()[this.index] ?? NO_WORDS;
  }
}

/** With `onDisk`, the agent's words are not held, and are asked of it whenever they are read. */
export function unpack(packed: Buffer, onDisk?: () => Words): Analysis {
  const first: FirstLine = JSON.parse(packed.toString("latin1", 0, packed.indexOf("\n")));
  const { works: bare, closingLengths, ...analysis } = first;
  const words = onDisk ? [] : unpackWords(packed);
  const works = bare.map((work, at) =>
    onDisk
      ? withWordsOnDisk(work, new WordsAt(onDisk, at, closingLengths[at] ?? 0))
      : Object.assign(work, words[at] ?? NO_WORDS),
  );
  const messages = first.messages.flatMap((stored, at): GuessedMessage | [] => {
    const [before, after] = [works[at], works[at + 1]];
    if (!before || !after) return [];
    const rest: Omit<PackedMessage, "before" | "after" | "ownWords"> = stored;
    const message = Object.assign(rest, {
      before,
      after,
      ownWords: stored.ownWords ?? stored.text,
    });
    if (onDisk && stored.previousReply === undefined) return withReplyOnDisk(message);
    return Object.assign(message, { previousReply: stored.previousReply ?? before.closing });
  });
  return { ...analysis, messages };
}
