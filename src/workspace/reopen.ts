import type { AdviceEntry } from "../audit/advice/entries.js";
import type { JournalEntry } from "../audit/labels/journal.js";
import { readLog } from "../logs/readers.js";
import type { Session } from "../logs/session.js";
import { keyOf, readDigest } from "./store/digests.js";
import { withoutForgottenOf } from "./store/first-marks.js";
import { writersOf } from "./store/store.js";
import { rulesOf, underRules } from "./store/upkeep.js";

/** What it takes to reach a workspace's store from another thread. It is plain data. */
export interface Access {
  /** `null` where there is no store. */
  readonly home: string | null;
  /** The version of the reader's code. */
  readonly reader: string;
  /** The marks of forgotten messages. */
  readonly marks: readonly string[];
  /** By the path of a session's log, the key of its digest where that is not the usual one. */
  readonly keys: Readonly<Record<string, string>>;
}

export interface Reopened {
  append(entries: readonly JournalEntry[]): void;
  appendAdvice(entries: readonly AdviceEntry[]): void;
  /** The whole digest of the session with this log, or `null` where it can no longer be read. */
  digest(log: string): Session | null;
}

/** Saves to the store, and reads single sessions, without loading any logs. */
export function reopen({ home, reader, marks, keys }: Access): Reopened {
  const rules = rulesOf(reader, marks);
  return {
    ...writersOf(home),
    digest(log) {
      try {
        const stored = home === null ? null : readDigest(home, keys[log] ?? keyOf(log));
        if (stored) return underRules(stored, rules).session;
        return withoutForgottenOf(log, readLog(log), rules.marks);
      } catch {
        return null;
      }
    },
  };
}
