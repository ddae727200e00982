import { randomUUID } from "node:crypto";
import { closeSync, openSync, readSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { codeOf, messageOf, UserError } from "../../lib/errors.js";

const WRITE_LENGTH = 64 * 1024;
const CACHED_ITEMS = 5000;
/** A key's hash and its number share one float, so that a typed array can sort them. */
const MAX_KEYS = 2 ** 25;

/** Texts that lie end to end in an open file. */
interface Texts {
  readonly file: number;
  /** The byte at which each one ends. */
  readonly ends: Float64Array;
}

/**
 * A long list that one thread writes and another reads. The items stay on disk, and the rest is a
 * few typed arrays, so handing it over takes no time. A row is an item's place in the list.
 */
export interface Table<Item> {
  readonly length: number;
  readonly items: Texts;
  readonly words: Texts;
  readonly keys: Texts;
  readonly rowOfKey: Uint32Array;
  readonly keysByHash: Float64Array;
  readonly rowsByTag: ReadonlyMap<string, Uint32Array>;
  /** It is never set, and only ties the table to its items' type. */
  readonly item?: Item;
}

/** An item, and the ways to find it. */
export interface Entry<Item> {
  readonly item: Item;
  /** Names that few items share, such as ids. */
  readonly keys?: readonly string[];
  /** Names that many items share. */
  readonly tags?: readonly string[];
  /** What a search looks in. */
  readonly words?: readonly (string | null | undefined)[];
}

/** FNV-1a, cut to the bits that are left beside a key's number. */
function hashOf(key: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < key.length; at++) hash = Math.imul(hash ^ key.charCodeAt(at), 0x01000193);
  return hash >>> 4;
}

/** The file loses its name at once, so the text in it goes with the process, however that ends. */
class TextWriter {
  private readonly file: number;
  private readonly ends: number[] = [];
  private waiting: string = "";

  constructor() {
    const path = join(tmpdir(), `steerlog-${randomUUID()}`);
    this.file = openSync(path, "wx+", 0o600);
    rmSync(path);
  }

  add(text: string): void {
    // Two halves of a character must not meet across texts, where they would take fewer bytes.
    const ended = `${text}\n`;
    this.ends.push((this.ends.at(-1) ?? 0) + Buffer.byteLength(ended));
    this.waiting += ended;
    if (this.waiting.length >= WRITE_LENGTH) this.flush();
  }

  finish(): Texts {
    this.flush();
    return { file: this.file, ends: Float64Array.from(this.ends) };
  }

  private flush(): void {
    writeFileSync(this.file, this.waiting);
    this.waiting = "";
  }
}

function write<From, Item>(
  all: readonly From[],
  entryOf: (from: From) => Entry<Item>,
): Table<Item> {
  const [items, words, keys] = [new TextWriter(), new TextWriter(), new TextWriter()];
  const rowOfKey: number[] = [];
  const keysByHash: number[] = [];
  const rowsByTag = new Map<string, number[]>();
  for (const [row, from] of all.entries()) {
    const entry = entryOf(from);
    items.add(JSON.stringify(entry.item));
    words.add(entry.words?.join("\n").toLowerCase() ?? "");
    for (const key of new Set(entry.keys)) {
      keysByHash.push(hashOf(key) * MAX_KEYS + rowOfKey.length);
      rowOfKey.push(row);
      keys.add(key);
    }
    for (const tag of new Set(entry.tags)) {
      const rows = rowsByTag.get(tag);
      if (rows) rows.push(row);
      else rowsByTag.set(tag, [row]);
    }
  }
  return {
    length: all.length,
    items: items.finish(),
    words: words.finish(),
    keys: keys.finish(),
    rowOfKey: Uint32Array.from(rowOfKey),
    keysByHash: Float64Array.from(keysByHash).sort(),
    rowsByTag: new Map([...rowsByTag].map(([tag, rows]) => [tag, Uint32Array.from(rows)])),
  };
}

/** Items must come through JSON unchanged. Close the table when it is done with. */
export function writeTable<From, Item>(
  all: readonly From[],
  entryOf: (from: From) => Entry<Item>,
): Table<Item> {
  try {
    return write(all, entryOf);
  } catch (error) {
    if (codeOf(error) === null) throw error;
    throw new UserError(
      `Cannot write a temporary file in ${tmpdir()} (${messageOf(error)}). Make room there, or set TMPDIR to another folder.`,
    );
  }
}

/** Closes the files of each table among these values. */
export function closeTables(holder: object): void {
  for (const value of Object.values(holder)) {
    if (!value?.rowsByTag) continue;
    const { items, words, keys }: Table<unknown> = value;
    for (const { file } of [items, words, keys]) closeSync(file);
  }
}

function startOf({ ends }: Texts, index: number): number {
  return ends[index - 1] ?? 0;
}

function readBytes({ file }: Texts, start: number, end: number): Buffer {
  const bytes = Buffer.allocUnsafe(end - start);
  readSync(file, bytes, 0, bytes.length, start);
  return bytes;
}

/** One character for each byte, so that places in it are those of the file. */
function asBytes(text: string): string {
  return Buffer.from(text).toString("latin1");
}

const wholeTexts = new WeakMap<Texts, string>();

/** All of the texts, in the form of `asBytes`. They are read when they are first needed. */
function wholeOf(texts: Texts): string {
  const whole =
    wholeTexts.get(texts) ?? readBytes(texts, 0, texts.ends.at(-1) ?? 0).toString("latin1");
  wholeTexts.set(texts, whole);
  return whole;
}

const lastRead = new WeakMap<Texts, Map<number, unknown>>();

export function itemAt<Item>({ items }: Table<Item>, row: number): Item {
  const cache = lastRead.get(items) ?? new Map<number, unknown>();
  lastRead.set(items, cache);
  if (!cache.has(row)) {
    if (cache.size >= CACHED_ITEMS) cache.clear();
    const bytes = readBytes(items, startOf(items, row), startOf(items, row + 1));
    cache.set(row, JSON.parse(bytes.toString()));
  }
  return cache.get(row) as Item;
}

/** The rows that have this key, in order. It reads no item. */
export function rowsWithKey({ keys, keysByHash, rowOfKey }: Table<unknown>, key: string): number[] {
  const first = hashOf(key) * MAX_KEYS;
  let [low, high] = [0, keysByHash.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((keysByHash[middle] ?? first) < first) low = middle + 1;
    else high = middle;
  }
  const [whole, wanted] = [wholeOf(keys), asBytes(`${key}\n`)];
  const rows: number[] = [];
  for (let at = low; at < keysByHash.length; at++) {
    const number = (keysByHash[at] ?? 0) - first;
    if (number >= MAX_KEYS) break;
    if (whole.slice(startOf(keys, number), startOf(keys, number + 1)) === wanted)
      rows.push(rowOfKey[number] ?? 0);
  }
  return rows;
}

export function itemsWithKey<Item>(table: Table<Item>, key: string): Item[] {
  return rowsWithKey(table, key).map((row) => itemAt(table, row));
}

/** The rows that have this tag, in order. */
export function rowsWithTag({ rowsByTag }: Table<unknown>, tag: string): Uint32Array {
  return rowsByTag.get(tag) ?? new Uint32Array();
}

/** Those of the rows, which must be in order, whose words hold the text in any case. */
export function search({ words }: Table<unknown>, rows: Uint32Array, text: string): Uint32Array {
  if (text === "") return rows;
  const [whole, wanted] = [wholeOf(words), asBytes(text.toLowerCase())];
  let found = Number.NEGATIVE_INFINITY;
  return rows.filter((row) => {
    const start = startOf(words, row);
    if (found !== -1 && found < start) found = whole.indexOf(wanted, start);
    return found !== -1 && found + wanted.length < startOf(words, row + 1);
  });
}

/** A list of which only the items that show are looked at. An array is one. */
export interface Items<Item> {
  readonly length: number;
  at(place: number): Item | undefined;
}

/** The items with a tag whose words hold a text. */
export function select<Item>(
  table: Table<Item>,
  tag: string,
  text: string,
): Items<Item> & { placeOf(key: string): number } {
  const rows = search(table, rowsWithTag(table, tag), text);
  return {
    length: rows.length,
    at: (place) => (rows[place] === undefined ? undefined : itemAt(table, rows[place])),
    placeOf: (key) => rows.indexOf(rowsWithKey(table, key)[0] ?? -1),
  };
}
