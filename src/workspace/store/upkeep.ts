import { readFileSync } from "node:fs";
import { hash } from "../../lib/text/hash.js";
import type { Session } from "../../logs/session.js";
import { removeCached } from "./cache.js";
import {
  type Digest,
  digestPath,
  readDigest,
  removeDigest,
  replaceDigestText,
  writeDigest,
} from "./digests.js";
import { inLineWith } from "./earlier.js";
import { withoutForgotten } from "./forgotten.js";
import { firstMaskedAgain, maskedAgain, maskLines } from "./masking.js";

/** What every digest has to keep to. */
export interface Rules {
  /** Names the masking and the marks. */
  readonly version: string;
  readonly marks: ReadonlySet<string>;
}

export function rulesOf(reader: string, marks: readonly string[]): Rules {
  // The reader's version covers the masking.
  return { version: hash(reader, marks.join()), marks: new Set(marks) };
}

/** The digest with today's masking, less what is forgotten. It is the same object if it was so already. */
export function underRules(digest: Digest, { version, marks }: Rules): Digest {
  if (digest.source.rules === version) return digest;
  const again = digest.source.rules === undefined ? firstMaskedAgain : maskedAgain;
  // The marks know a message by the text that it was stored with, so they go first.
  const session = again(withoutForgotten(digest.session, marks));
  return { source: { ...digest.source, rules: version }, session };
}

/** With all of its events forgotten, a digest would hold only the names of a folder and a branch. */
export function isAllForgotten({ events, subagents }: Session, { marks }: Rules): boolean {
  return marks.size > 0 && events.length + subagents.length === 0;
}

/** Whether a `forget` has anything to take out of this session's digest. */
export function holdsForgotten(session: Session, rules: Rules): boolean {
  return withoutForgotten(session, rules.marks) !== session || isAllForgotten(session, rules);
}

export function removeStored(home: string, key: string): void {
  removeCached(home, key);
  removeDigest(home, key);
}

/**
 * Brings a digest whose log is not being read under the rules. `currentKey` is that of a log of
 * the same session, which has the last word on the events that they share.
 */
export function keepUp(home: string, key: string, rules: Rules, currentKey?: string): void {
  const stored = readDigest(home, key);
  if (!stored) {
    const content = readFileSync(digestPath(home, key), "utf8");
    const masked = maskLines(content);
    removeCached(home, key);
    if (masked !== content) replaceDigestText(home, key, masked);
    return;
  }
  let { source, session } = underRules(stored, rules);
  const current = currentKey === undefined ? null : readDigest(home, currentKey);
  if (current) {
    session = inLineWith(session, current.session, source.reader === current.source.reader);
    source = { ...source, follows: current.source.stamp };
  }
  removeCached(home, key);
  if (isAllForgotten(session, rules)) removeDigest(home, key);
  else writeDigest(home, key, { source, session });
}
