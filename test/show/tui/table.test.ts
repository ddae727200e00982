import fc from "fast-check";
import { expect, test } from "vitest";
import {
  closeTables,
  itemAt,
  rowsWithKey,
  rowsWithTag,
  search,
  writeTable,
} from "../../../src/show/tui/table.js";

const PIECES = ["a", "b", "A", "É", "é", "©", "中", "🎉", " ", '"'];
const textOf = (pieces, maxLength) => fc.string({ unit: fc.constantFrom(...pieces), maxLength });
const name = textOf(PIECES, 2);
const text = textOf([...PIECES, "\n", "\ud83c", "\udf89"], 8);
const entry = fc.record({
  item: text,
  keys: fc.array(name),
  tags: fc.array(name),
  words: fc.tuple(text),
});

test("a table that has crossed to another thread finds what a plain list would", () => {
  fc.assert(
    fc.property(fc.array(entry, { maxLength: 30 }), name, (entries, wanted) => {
      const table = structuredClone(writeTable(entries, (each) => each));
      const rowsWhere = (test) => entries.flatMap((each, row) => (test(each) ? row : []));
      const odd = Uint32Array.from(entries.keys()).filter((row) => row % 2);
      expect(entries.map((_, row) => itemAt(table, row))).toEqual(entries.map(({ item }) => item));
      expect(rowsWithKey(table, wanted)).toEqual(rowsWhere(({ keys }) => keys.includes(wanted)));
      expect([...rowsWithTag(table, wanted)]).toEqual(
        rowsWhere(({ tags }) => tags.includes(wanted)),
      );
      expect([...search(table, odd, wanted)]).toEqual(
        rowsWhere(({ words }) => words[0].toLowerCase().includes(wanted.toLowerCase())).filter(
          (row) => row % 2,
        ),
      );
      closeTables({ table });
    }),
    { numRuns: 300 },
  );
});

test("among so many keys that some share a hash, each finds its own item alone", () => {
  const ids = Array.from({ length: 60_000 }, (_, at) => (at * 2654435761).toString(36));
  const table = writeTable(ids, (id) => ({ item: id, keys: [id] }));
  const hashes = new Set(table.keysByHash.map((each) => Math.floor(each / 2 ** 25)));
  expect(hashes.size).toBeLessThan(ids.length);
  expect(ids.filter((id, row) => rowsWithKey(table, id).join() !== String(row))).toEqual([]);
  expect(itemAt(table, 59_999)).toBe(ids.at(-1));
  closeTables({ table });
});
