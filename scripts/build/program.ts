import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadTaxonomy } from "../../src/analyse/taxonomy/load.js";
import { writeBundle } from "./bundle.js";
import { licencesOf } from "./licences.js";
import { codeVersions } from "./versions.js";

// Installed hooks name `dist/cli/main.js`, so that path must stay.
const ENTRY_POINTS = [
  "src/cli/main.ts",
  "src/index.ts",
  "src/workspace/worker.ts",
  "src/show/tui/auditor/thread.ts",
];

/** Builds the command, the library and the threads into a folder of the package's root. */
export async function buildProgram(folder: string): Promise<void> {
  rmSync(folder, { recursive: true, force: true });
  const define = {
    BUILT_VERSIONS: JSON.stringify(await codeVersions()),
    BUILT_TAXONOMY: JSON.stringify(JSON.stringify(loadTaxonomy())),
  };
  const built = await writeBundle(ENTRY_POINTS, folder, define);
  writeFileSync(join(folder, "LICENSES.txt"), licencesOf(Object.keys(built?.inputs ?? {})));
}
