import { expect, it, vi } from "vitest";
import { createAnalyser } from "../../../src/analyse/analysis.js";
import { loadTaxonomy } from "../../../src/analyse/taxonomy/load.js";
import { buildCorpus } from "../../../src/audit/corpus/corpus.js";
import { applyLabels } from "../../../src/audit/labels/merge.js";
import { createSharer } from "../../../src/workspace/sharing.js";
import { pack, unpack, unpackWords } from "../../../src/workspace/store/packed.js";
import { Log } from "../../support/log.js";

const LONG = `it crashes, très bien:\n\`\`\`\n${"TypeError: cart is undefined\n".repeat(30)}\`\`\``;
const log = new Log("s").user(LONG).say("Fixed it. All tests pass.").user("thanks");
const analysis = createAnalyser(loadTaxonomy(), [])(log.say("Good.").user(`${LONG} again`).read());
const packed = Buffer.from(pack(analysis), "latin1");

it("gives an analysis back whole, with its words held or on disk", () => {
  const onDisk = unpack(packed, () => unpackWords(packed));
  createSharer()(onDisk);
  expect(unpack(packed)).toEqual(analysis);
  expect(JSON.parse(JSON.stringify(onDisk))).toEqual(analysis);
});

it("reads no words from disk until one is asked for", () => {
  const read = vi.fn(() => unpackWords(packed));
  const corpus = buildCorpus([{ log: "s.jsonl", deleted: false, analysis: unpack(packed, read) }]);
  const [first, second] = applyLabels(corpus.messages, [], loadTaxonomy());
  expect(second.text).toBe("thanks");
  expect(read).not.toHaveBeenCalled();
  expect([first.text, second.previousReply]).toEqual([LONG, "Fixed it. All tests pass."]);
  expect(read).toHaveBeenCalledTimes(2);
});
