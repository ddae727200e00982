import type { GuessedMessage } from "../../analyse/labeller/guess.js";
import type { Work } from "../../analyse/messages/message.js";

// The agent's words and the person's long messages are most of a corpus's bytes, and the audit reads
// few of them. In a large corpus they are getters that read from disk. Those behave as any field
// does, but a spread reads them and holds the text, so code that copies every message uses `withFields`.

export type AgentWords = Pick<Work, "opening" | "closing">;
export type TypedWords = Pick<GuessedMessage, "text" | "ownWords">;

/** The words of one stretch of work, and those of the message after it if that is long. */
export interface Words extends AgentWords {
  readonly next?: TypedWords;
}

export interface WordsOnDisk {
  readonly closingLength: number;
  /** Whether `next` is among them. */
  readonly holdsNext: boolean;
  /** Whether the closing is the next message's `previousReply`. */
  readonly isReply: boolean;
  read(): Words;
}

const SOURCE = Symbol("words on disk");
type WorkOnDisk = Work & { readonly [SOURCE]: WordsOnDisk };
type MessageOnDisk = { readonly before: WorkOnDisk };

// All objects share these functions, or each would get a shape of its own.
const OF_WORK = {
  opening: getter((work: WorkOnDisk) => work[SOURCE].read().opening),
  closing: getter((work: WorkOnDisk) => work[SOURCE].read().closing),
};
const TEXT = getter(({ before }: MessageOnDisk) => before[SOURCE].read().next?.text ?? "");
const OWN_WORDS = getter(({ before }: MessageOnDisk) => before[SOURCE].read().next?.ownWords ?? "");
const PREVIOUS_REPLY = getter(({ before }: MessageOnDisk) => before.closing);

function getter<Owner>(read: (owner: Owner) => string): PropertyDescriptor {
  return {
    enumerable: true,
    get(this: Owner): string {
      return read(this);
    },
  };
}

/** Gives the work itself its `opening` and `closing`. */
export function withWordsOnDisk(work: Omit<Work, keyof AgentWords>, source: WordsOnDisk): Work {
  Object.defineProperty(work, SOURCE, { value: source });
  return Object.defineProperties(work, OF_WORK) as Work;
}

function sourceOf(work: Work): WordsOnDisk | undefined {
  return (work as Partial<WorkOnDisk>)[SOURCE];
}

export function closingLength(work: Work): number {
  return sourceOf(work)?.closingLength ?? work.closing.length;
}

/** A copy of the message with these fields too. Its words that are on disk stay there. */
export function withFields<Fields extends object>(
  message: GuessedMessage,
  fields: Fields,
): GuessedMessage & Fields {
  const copy = {
    id: message.id,
    session: message.session,
    position: message.position,
    at: message.at,
    channel: message.channel,
    pastedLines: message.pastedLines,
    pastedError: message.pastedError,
    images: message.images,
    about: message.about,
    aboutKind: message.aboutKind,
    target: message.target,
    branch: message.branch,
    planMode: message.planMode,
    headless: message.headless,
    copied: message.copied,
    resendOf: message.resendOf,
    before: message.before,
    after: message.after,
    matches: message.matches,
    guess: message.guess,
  } satisfies Required<Omit<GuessedMessage, keyof TypedWords | "previousReply">>;
  return withWords(Object.assign(copy, fields), message);
}

/** Gives a message its words: those that are on disk as getters, and the others as in `held`. */
export function withWords<Bare extends Pick<GuessedMessage, "before">>(
  bare: Bare,
  held: Pick<GuessedMessage, keyof TypedWords | "previousReply">,
): Bare & typeof held {
  const source = sourceOf(bare.before);
  const message: Bare & Partial<Record<keyof typeof held, string>> = bare;
  if (source?.holdsNext) {
    Object.defineProperty(message, "text", TEXT);
    Object.defineProperty(message, "ownWords", OWN_WORDS);
  } else {
    message.text = held.text;
    message.ownWords = held.ownWords;
  }
  if (source?.isReply) Object.defineProperty(message, "previousReply", PREVIOUS_REPLY);
  else message.previousReply = held.previousReply;
  return message as Bare & typeof held;
}
