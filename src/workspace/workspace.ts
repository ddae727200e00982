import type { Taxonomy } from "../analyse/taxonomy/taxonomy.js";
import type { Advice } from "../audit/advice/advice.js";
import type { AdviceEntry } from "../audit/advice/entries.js";
import type { Audit } from "../audit/audit.js";
import type { Corpus } from "../audit/corpus/corpus.js";
import type { AgentChoice, Filter } from "../audit/filter.js";
import type { JournalEntry } from "../audit/labels/journal.js";
import type { Session } from "../logs/session.js";
import type { Access } from "./reopen.js";

/** Logs that have been read, with the store behind them. Every command works on one. */
export interface Workspace {
  readonly taxonomy: Taxonomy;
  /** Its messages and evidence may be read from disk when they are first touched. */
  readonly corpus: Corpus;
  /** The real paths of the folders and files that were read. */
  readonly roots: readonly string[];
  /** Whether labels outlive this run. They do not with `--demo`, `--no-store` or an unwritable store. */
  readonly lasting: boolean;
  /** What the user should know about the logs and the store. */
  readonly notices: readonly string[];
  /** For `reopen`, in another thread. */
  readonly access: Access;
  /** The stored entries, with those that this run has added. */
  journal(): readonly JournalEntry[];
  /** Saves all of the entries or, with a `UserError`, none. They are on disk when it returns. */
  append(entries: readonly JournalEntry[]): void;
  /** The record of advice: a model's items, the person's decisions and their visits, the earliest first. */
  adviceEntries(): readonly AdviceEntry[];
  /** Adds to that record, as `append` does to the journal. */
  appendAdvice(entries: readonly AdviceEntry[]): void;
  /** Takes in entries that another thread has saved already. */
  adopt(entries: readonly JournalEntry[], advice: readonly AdviceEntry[]): void;
  /**
   * `compareAt` is a local day. The rates before it are compared with those from it on. With
   * `advice`, the audit holds that, and saves the search for its own.
   */
  audit(filter?: Filter, compareAt?: string, advice?: Advice): Audit;
  /** The whole digest of a session, or `null` where it can no longer be read. */
  digest(session: string): Session | null;
}

export interface Progress {
  readonly files: number;
  readonly totalFiles: number;
  readonly bytes: number;
  readonly totalBytes: number;
}

export interface OpenOptions {
  /** Log folders or files. With none, those of `agent`. */
  readonly paths?: readonly string[];
  /** Whose own folders are read. By default Claude Code's, or Codex's where there are no others. */
  readonly agent?: AgentChoice;
  /** The user's taxonomy file. */
  readonly taxonomy?: string;
  /** The bundled samples and their labels, with a throwaway store. */
  readonly demo?: boolean;
  /** With `false`, no digest or label is read or kept. */
  readonly store?: boolean;
  /** Count prompts sent by `claude -p` and the SDK too. */
  readonly headless?: boolean;
  /** Take every stored session, wherever its log lay. */
  readonly wholeStore?: boolean;
  /** Uses what the store holds, and adds no session to it. */
  readonly readOnly?: boolean;
  readonly onProgress?: (progress: Progress) => void;
}
