import fc from "fast-check";
import { expect, it } from "vitest";
import { createWordSearch } from "../../../src/lib/text/word-search.js";

// The low byte of ũ is that of i.
const text = (maxLength) =>
  fc.string({ unit: fc.constantFrom(..."aiũ密"), minLength: 1, maxLength, size: "max" });

it("finds the very words that a text holds", () => {
  const property = fc.property(fc.uniqueArray(text(6)), text(300), (words, source) => {
    const found = createWordSearch(words)(source);
    expect(found.sort()).toEqual(words.filter((word) => source.includes(word)).sort());
  });
  fc.assert(property, { numRuns: 500 });
});
