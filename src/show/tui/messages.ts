import type { Taxonomy } from "../../analyse/taxonomy/taxonomy.js";
import type { JournalEntry } from "../../audit/labels/journal.js";
import { createLabelling } from "../../audit/labels/merge.js";
import { type Catalogue, KEYS, type ShownMessage } from "./auditor/catalogue.js";
import { itemAt, rowsWithKey, rowsWithTag, search } from "./table.js";
import { labelTagsOf } from "./tags.js";

interface Relabelled {
  readonly message: ShownMessage;
  readonly tagsThen: readonly string[];
  readonly tagsNow: readonly string[];
}

/** The catalogue's messages with their labels as they are now. A new label shows with no rebuild. */
export class Messages {
  /** By row. */
  private readonly relabelled = new Map<number, Relabelled>();

  constructor(
    private readonly catalogue: Catalogue,
    private readonly taxonomy: Taxonomy,
  ) {}

  at(row: number): ShownMessage {
    return this.relabelled.get(row)?.message ?? itemAt(this.catalogue.messages, row);
  }

  find(id: string | null | undefined): ShownMessage | undefined {
    const [row] = rowsWithKey(this.catalogue.messages, id ?? "");
    return row === undefined ? undefined : this.at(row);
  }

  /** In the order of its log, resent copies included. */
  inSession(session: string): ShownMessage[] {
    return rowsWithKey(this.catalogue.messages, KEYS.inSession(session))
      .map((row) => this.at(row))
      .sort((a, b) => a.position - b.position);
  }

  /** Newest first, as all rows are. */
  rowsOf(ids: readonly string[]): Uint32Array {
    return Uint32Array.from(ids.flatMap((id) => rowsWithKey(this.catalogue.messages, id))).sort();
  }

  /** Those of the rows that have this tag. */
  tagged(rows: Uint32Array, tag: string): Uint32Array {
    const has = new Uint8Array(this.catalogue.messages.length);
    for (const row of rowsWithTag(this.catalogue.messages, tag)) has[row] = 1;
    for (const [row, { tagsThen, tagsNow }] of this.relabelled) {
      if (tagsThen.includes(tag)) has[row] = 0;
      if (tagsNow.includes(tag)) has[row] = 1;
    }
    return rows.filter((row) => has[row]);
  }

  search(rows: Uint32Array, text: string): Uint32Array {
    return search(this.catalogue.messages, rows, text);
  }

  /** Works out one message's label again, given all that this run has saved. */
  relabel(id: string, saved: readonly JournalEntry[]): void {
    const { messages, runs } = this.catalogue;
    // The session holds the resent copies, whose labels the last copy takes over.
    const copies = rowsWithKey(messages, KEYS.inSession(this.find(id)?.session ?? ""))
      .map((row) => ({ row, stored: itemAt(messages, row) }))
      .filter(({ stored }) => stored.id === id || stored.resendOf === id)
      .sort((a, b) => a.stored.position - b.stored.position);
    const before = copies.map(({ stored }) => stored);
    const journal = [...runs, ...before.flatMap(({ acts }) => acts), ...saved];
    const labelled = createLabelling(before, journal, this.taxonomy);
    for (const { row, stored } of copies) {
      const message = { ...stored, ...labelled(stored) };
      const [tagsThen, tagsNow] = [labelTagsOf(stored), labelTagsOf(message)];
      this.relabelled.set(row, { message, tagsThen, tagsNow });
    }
  }
}
