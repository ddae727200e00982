import { readFileSync } from "node:fs";
import type { Plugin } from "esbuild";
import glob from "fast-glob";
import { bundled } from "../../src/lib/bundled.js";
import { hash } from "../../src/lib/text/hash.js";
import type { CodeVersions } from "../../src/workspace/versions.js";
import { bundle } from "./bundle.js";

const READER = 'export { readLog } from "./src/logs/readers.js";';
const ANALYSIS = `
  export { createAnalyser } from "./src/analyse/analysis.js";
  export { pack, unpack } from "./src/workspace/store/packed.js";
  export { readDigest } from "./src/workspace/store/digests.js";
  export { withoutForgotten } from "./src/workspace/store/forgotten.js";`;
const AUDIT = 'export { openWorkspace } from "./src/workspace/open.js";';

/** Hashes all the code that these exports can reach, packages included, and none of its comments. */
async function hashOfCode(contents: string, plugins: Plugin[]): Promise<string> {
  const { outputFiles = [] } = await bundle({
    stdin: { contents, resolveDir: bundled("") },
    minify: true,
    legalComments: "none",
    write: false,
    plugins,
  });
  return hash(...outputFiles.map((file) => file.text));
}

/** Worked out from the code itself, so that no release can forget to void what an older one cached. */
export async function codeVersions(plugins: Plugin[] = []): Promise<CodeVersions> {
  const weights = glob.sync("{taxonomies,meaning}/*", { cwd: bundled(""), absolute: true }).sort();
  return {
    reader: await hashOfCode(READER, plugins),
    analysis: hash(
      await hashOfCode(ANALYSIS, plugins),
      ...weights.map((file) => readFileSync(file)),
    ),
    audit: await hashOfCode(AUDIT, plugins),
  };
}
