import type { GuessedMessage } from "../../analyse/labeller/guess.js";
import type { Work } from "../../analyse/messages/message.js";

// The agent's words are most of a corpus's bytes, and the audit reads few of them. In a large
// corpus they are getters that read from disk. Those behave as any field does, but a spread reads
// them and holds the text, so code that copies every message uses `withFields`.

export type AgentWords = Pick<Work, "opening" | "closing">;

/** Where the words of one stretch of work are to be had. */
export interface WordsOnDisk {
  readonly closingLength: number;
  read(): AgentWords;
}

const SOURCE = Symbol("words on disk");
type WorkOnDisk = Work & { readonly [SOURCE]: WordsOnDisk };

// All objects share these functions, or each would get a shape of its own.
const OPENING = {
  enumerable: true,
  get(this: WorkOnDisk): string {
    return this[SOURCE].read().opening;
  },
};
const CLOSING = {
  enumerable: true,
  get(this: WorkOnDisk): string {
    return this[SOURCE].read().closing;
  },
};
const PREVIOUS_REPLY = {
  enumerable: true,
  get(this: GuessedMessage): string {
    return this.before.closing;
  },
};

/** Gives the work itself its `opening` and `closing`. */
export function withWordsOnDisk(work: Omit<Work, keyof AgentWords>, source: WordsOnDisk): Work {
  Object.defineProperty(work, SOURCE, { value: source });
  Object.defineProperty(work, "opening", OPENING);
  return Object.defineProperty(work, "closing", CLOSING) as Work;
}

/** Gives the message itself a `previousReply` that is the closing of the work before it. */
export function withReplyOnDisk<Rest extends Pick<GuessedMessage, "before">>(
  message: Rest,
): Rest & Pick<GuessedMessage, "previousReply"> {
  return Object.defineProperty(message, "previousReply", PREVIOUS_REPLY) as Rest & GuessedMessage;
}

function isOnDisk(work: Work): work is WorkOnDisk {
  return SOURCE in work;
}

export function closingLength(work: Work): number {
  return isOnDisk(work) ? work[SOURCE].closingLength : work.closing.length;
}

/** A copy of the message with these fields too. A reply that is on disk stays there. */
export function withFields<Fields extends object>(
  message: GuessedMessage,
  fields: Fields,
): GuessedMessage & Fields {
  const copy = Object.assign(
    {
      id: message.id,
      session: message.session,
      position: message.position,
      at: message.at,
      channel: message.channel,
      text: message.text,
      ownWords: message.ownWords,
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
    } satisfies Required<Omit<GuessedMessage, "previousReply">>,
    fields,
  );
  return isOnDisk(message.before) && Object.getOwnPropertyDescriptor(message, "previousReply")?.get
    ? withReplyOnDisk(copy)
    : Object.assign(copy, { previousReply: message.previousReply });
}
