import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import fc from "fast-check";
import glob from "fast-glob";
import { expect, it } from "vitest";
import { createAnalyser } from "../../../src/analyse/analysis.js";
import { labellerCard } from "../../../src/analyse/labeller/card.js";
import { loadTaxonomy } from "../../../src/analyse/taxonomy/load.js";
import { asShown } from "../../../src/audit/advice/advice.js";
import { prepareAudit } from "../../../src/audit/build.js";
import { buildCorpus } from "../../../src/audit/corpus/corpus.js";
import { NONE_SHIPPED } from "../../../src/audit/shipped.js";
import { bundled } from "../../../src/lib/bundled.js";
import { Digester } from "../../../src/logs/claude-code/digester.js";
import { readSession } from "../../../src/logs/claude-code/read-session.js";
import { auditJson } from "../../../src/show/export/json.js";
import { scratch, spawnSteerlog } from "../../support/cli.js";
import { Log } from "../../support/log.js";
import { auditOf } from "../../support/projects.js";

/** The whole audit, with no cache and no stored advice or task. */
function buildAudit(input) {
  const { figures, details, advise } = prepareAudit(input);
  return { ...figures(), tasks: NONE_SHIPPED, details, ...asShown(advise([]), []) };
}

/** The plain way: decode the whole file, and parse every line. */
function readPlainly(path) {
  const digester = new Digester(basename(path, ".jsonl"));
  for (const line of readFileSync(path, "utf8").split("\n"))
    if (line) digester.read(JSON.parse(line));
  return digester.finish(0);
}

/** The same value, with its keys in another order, other spacing, and some text escaped. */
function respell(value, next) {
  const space = () => ["", " ", "\t "][next() % 3];
  if (Array.isArray(value)) return `[${value.map((item) => space() + respell(item, next))}]`;
  if (value === null || typeof value !== "object") {
    const json = JSON.stringify(value);
    return next() % 3
      ? json
      : json.replace(
          /[^\0-\x7f]/g,
          (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`,
        );
  }
  const entries = Object.entries(value)
    .filter(([, item]) => item !== undefined)
    .map((entry) => [next(), entry]);
  const fields = entries
    .sort(([a], [b]) => a - b)
    .map(([, [key, item]]) => `${JSON.stringify(key)}${space()}:${space()}${respell(item, next)}`);
  return `{${space()}${fields.join(`,${space()}`)}}`;
}

function writeRespelled(path, records, seed) {
  let state = seed;
  const next = () => {
    state = (state * 48271) % 2147483647;
    return state;
  };
  writeFileSync(path, records.map((record) => `${respell(record, next)}\n`).join(""));
  return path;
}

/** Text outside ASCII in every place from which the digest takes any. */
function everyKind(text, id = "every") {
  const questions = [{ question: text, options: [{ label: `${text}?` }] }];
  return new Log(id, { cwd: `/home/dev/${text}` })
    .raw({ type: "ai-title", aiTitle: text })
    .user(`add ${text}`)
    .raw({ type: "progress", data: { type: "user", message: text } })
    .assistant({ type: "thinking", thinking: text }, { gitBranch: text })
    .tool("Read", { file_path: text }, `"type":"user" ${text}`)
    .tool("Read", { file_path: "run.log" }, text)
    .tool("Read", { file_path: "b" }, "ok", { beside: [{ type: "text", text: `mind ${text}` }] })
    .tool("AskUserQuestion", { questions }, "ok", {
      rest: { toolUseResult: { answers: { q: `other ${text}` } } },
    })
    .refuse("Edit", { file_path: text }, `not ${text}`)
    .queue("enqueue", `also ${text}`)
    .queue("remove")
    .add("attachment", { attachment: { type: "queued_command", prompt: `and ${text}` } })
    .tool("Write", { file_path: "a.js", content: text }, "ok", {
      rest: { toolUseResult: { structuredPatch: [{ lines: [`+${text}`] }] } },
    })
    .edit("cart.test.js", `test("${text}", () => {`, `test.skip("${text}", () => {`)
    .bash("npx vitest run | tail", `✓ ${text}\n Tests  1 failed | 2 passed (3)`)
    .say(`All tests pass. ${text}`);
}

it("makes the same digest as plain parsing, whatever the text, key order and spacing", () => {
  const path = join(scratch(), "every.jsonl");
  const property = fc.property(
    fc.string({ unit: "grapheme", maxLength: 8 }),
    fc.integer({ min: 1, max: 1e9 }),
    (text, seed) => {
      const log = everyKind(`é${text}界`);
      writeFileSync(path, log.toString());
      const expected = readPlainly(path);
      expect(readSession(writeRespelled(path, log.records, seed))).toEqual(expected);
    },
  );
  fc.assert(property, { seed: 20260302, numRuns: 100 });
});

it("gives the same audit from worker threads and from the cache as from plain parsing", async () => {
  const root = scratch();
  // Large enough to be read in threads.
  const bulky = everyKind("größe 界", "bulky");
  for (let index = 0; index < 20; index++)
    bulky.tool("Read", { file_path: "big" }, `é${"x".repeat(2000)}`.repeat(1000));
  const plain = [
    bulky.write(),
    ...glob.sync("*/*.jsonl", { cwd: bundled("samples/logs"), absolute: true }),
  ];
  for (const [index, path] of plain.entries()) {
    const records = readFileSync(path, "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    writeRespelled(join(root, basename(path)), records, index + 1);
  }

  const taxonomy = loadTaxonomy();
  const analyse = createAnalyser(taxonomy, []);
  const corpus = buildCorpus(
    plain.map((log) => ({ log, deleted: false, analysis: analyse(readPlainly(log)) })),
  );
  const expected = buildAudit({ corpus, journal: [], taxonomy, card: labellerCard(taxonomy) });
  expect(expected.evidence.verdicts.mismatch).toBeGreaterThan(0);
  expect(expected.evidence.flags.length).toBeGreaterThan(0);

  expect((await auditOf([root], { run: spawnSteerlog })).stdout).toBe(
    auditJson(expected).trimEnd(),
  );
  expect((await auditOf([root], { run: spawnSteerlog })).stdout).toBe(
    auditJson(expected).trimEnd(),
  );
});
