import type { AdviceEntry } from "../../audit/advice/entries.js";
import type { JournalEntry } from "../../audit/labels/journal.js";
import { messageOf, UserError } from "../../lib/errors.js";
import { counted } from "../../lib/text/count.js";
import type { Reader } from "../../logs/reader.js";
import { DEFAULT_READER } from "../../logs/readers.js";
import { appendAdvice, knownAdvice } from "./advice.js";
import { ClosedStoreError, sweep } from "./files.js";
import type { Forgotten } from "./forgotten.js";
import { markStore, storeExists } from "./format.js";
import { adviceOf, forgottenOf, journalOf } from "./ledgers.js";

export interface Store {
  /** `null` where nothing is read from disk or kept. */
  readonly home: string | null;
  readonly writable: boolean;
  readonly entries: readonly JournalEntry[];
  readonly advice: readonly AdviceEntry[];
  readonly forgotten: readonly Forgotten[];
  readonly notices: readonly string[];
  append(entries: readonly JournalEntry[]): void;
  appendAdvice(entries: readonly AdviceEntry[]): void;
}

export function cannotWrite(home: string, cause: string): string {
  return `The store in ${home} cannot be written (${cause}). The audit is complete, but new sessions and labels are not kept.`;
}

export function whatIsKept(home: string): string {
  return (
    `A digest of each session is kept in ${home}, readable by you alone: your messages, ` +
    "the agent's closing words, and short pieces of commands, output and edits, with secrets masked."
  );
}

function firstRun(home: string, readers: readonly Reader[]): string {
  const reader = readers.includes(DEFAULT_READER) ? DEFAULT_READER : (readers[0] ?? DEFAULT_READER);
  const hook =
    reader === DEFAULT_READER
      ? "`steerlog hook install --keep` digests each session as it ends. "
      : "";
  return (
    `${whatIsKept(home)} ${reader.retention}; the digests stay. ${hook}` +
    "Use --no-store to keep nothing, and `steerlog forget` to remove sessions."
  );
}

/** Each saves all of its entries or, with a `UserError`, none. With no `home`, they keep nothing. */
export function writersOf(home: string | null): Pick<Store, "append" | "appendAdvice"> {
  const saving =
    <Entry>(write: (home: string, entries: readonly Entry[]) => void) =>
    (entries: readonly Entry[]): void => {
      try {
        if (home !== null && entries.length > 0) write(home, entries);
      } catch (error) {
        throw new UserError(
          `Nothing was saved: the store in ${home} cannot be written (${messageOf(error)}).`,
        );
      }
    };
  return {
    append: saving((folder, entries) => journalOf(folder).append(entries)),
    appendAdvice: saving(appendAdvice),
  };
}

/** Keeps nothing. What the user has had forgotten in `home` still stays out, if that can be read. */
export function noStore(home: string | null): Store {
  let forgotten: readonly Forgotten[] = [];
  let closed = false;
  try {
    const read = home === null ? null : forgottenOf(home).read();
    forgotten = read?.entries ?? [];
    closed = read?.unreadable.some((file) => !file.hasCopy) ?? false;
  } catch (error) {
    // This is the way to run beside a store that cannot be used.
    closed = error instanceof ClosedStoreError;
  }
  return {
    home: null,
    writable: false,
    entries: [],
    advice: [],
    forgotten,
    notices: closed
      ? [
          `The store in ${home} cannot be read, so anything that you had forgotten is included. Check its permissions.`,
        ]
      : [],
    ...writersOf(null),
  };
}

/** `readers` are those of the agents whose logs are about to be kept. */
export function openStore(home: string, readers: readonly Reader[] = []): Store {
  // All reading comes first, so that a newer store is refused before anything is written.
  const existed = storeExists(home);
  const journal = journalOf(home).read();
  const advice = adviceOf(home).read();
  const forgotten = forgottenOf(home).read();
  // Without the marks, what was forgotten would be shown and stored again.
  const closed = forgotten.unreadable.find((file) => !file.hasCopy);
  if (closed) throw new ClosedStoreError(closed.path, closed.cause);
  const notices = [...journal.lost, ...advice.lost, ...forgotten.lost].map(
    (file) =>
      `${file} and its copy are both damaged, so their entries are left out. Restore either from a backup.`,
  );
  const unreadable = [...journal.unreadable, ...advice.unreadable, ...forgotten.unreadable];
  const worst = unreadable.find((file) => !file.hasCopy) ?? unreadable[0];
  if (worst) {
    const others =
      unreadable.length > 1 ? ` and ${counted(unreadable.length - 1, "other file")}` : "";
    const held = advice.unreadable.includes(worst) ? "advice there is" : "labels there are";
    const effect = worst.hasCopy ? "Copies are used instead" : `The ${held} left out`;
    notices.push(`Cannot read ${worst.path}${others}: ${worst.cause}. ${effect}.`);
  }

  let writable = true;
  try {
    markStore(home);
    sweep(home);
    journal.repair();
    advice.repair();
    forgotten.repair();
    if (!existed) notices.push(firstRun(home, readers));
  } catch (error) {
    writable = false;
    notices.push(cannotWrite(home, messageOf(error)));
  }

  return {
    home,
    writable,
    entries: journal.entries,
    advice: knownAdvice(advice.entries),
    forgotten: forgotten.entries,
    notices,
    ...writersOf(home),
  };
}
