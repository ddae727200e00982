import { resolve } from "node:path";
import { loadReference, type Reference } from "./reference.js";

type Part = () => Promise<{ evaluate(reference: Reference): void | Promise<void> }>;

const PARTS: Readonly<Record<string, Part>> = {
  reader: () => import("./evaluate/reader.js"),
  families: () => import("./evaluate/families.js"),
  labeller: () => import("./evaluate/labeller.js"),
  estimates: () => import("./evaluate/estimates.js"),
  episodes: () => import("./evaluate/episodes.js"),
  advice: () => import("./evaluate/advice.js"),
  effect: async () => ({ evaluate: (await import("./evaluate/effect.js")).evaluateEffect }),
  compare: () => import("./evaluate/compare.js"),
  claims: () => import("./evaluate/claims.js"),
  codex: () => import("./evaluate/codex.js"),
};

const [folder, ...chosen] = process.argv.slice(2);
if (!folder || chosen.some((name) => !(name in PARTS))) {
  console.error(`Usage: npm run evaluate -- REFERENCE_FOLDER [${Object.keys(PARTS).join("|")}]...`);
  process.exit(2);
}

const reference = loadReference(resolve(folder));
console.log("The reference labels are model-labelled: these figures show agreement, not truth.");
for (const [name, load] of Object.entries(PARTS)) {
  if (chosen.length > 0 && !chosen.includes(name)) continue;
  console.log(`\n## ${name}\n`);
  await (await load()).evaluate(reference);
}
