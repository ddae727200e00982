import type { Message } from "../messages/message.js";

/** A category, a phase or a defect kind. */
export interface Term {
  readonly id: string;
  readonly description: string;
}

export interface Category extends Term {
  readonly example: string;
  /** Its moments report a defect, so they have kinds and form episodes. */
  readonly defect: boolean;
}

export interface Family extends Term {
  /** The category that a match points to. */
  readonly category: string;
}

/** Plain data, so that it can be hashed and sent to a worker. */
export interface Taxonomy {
  /** The user's file, or `null` for the bundled taxonomy. */
  readonly file: string | null;
  /** Where several fit, the first wins. */
  readonly categories: readonly Category[];
  readonly phases: readonly Term[];
  readonly kinds: readonly Term[];
  readonly families: readonly Family[];
}

/** Where a family matched, as offsets into the message's `ownWords`. A match on structure alone is empty. */
export interface Match {
  readonly family: string;
  readonly start: number;
  readonly end: number;
}

export interface MatchedMessage extends Message {
  readonly matches: readonly Match[];
}
