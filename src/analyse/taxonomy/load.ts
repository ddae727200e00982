import { bundled } from "../../lib/bundled.js";
import { once } from "../../lib/once.js";
import { readText } from "../../lib/text/read-text.js";
import { parseYaml } from "../../lib/text/yaml-file.js";
import { type Contents, taxonomySchema } from "./schema.js";
import type { Taxonomy } from "./taxonomy.js";

function read(file: string, base?: Contents): Contents {
  return parseYaml(readText(file), file, taxonomySchema(base));
}

// Every run needs the bundled taxonomy, so the build parses it, and puts it here as JSON.
declare const BUILT_TAXONOMY: string | undefined;

const standard = once(
  (): Taxonomy =>
    typeof BUILT_TAXONOMY === "undefined"
      ? { file: null, ...read(bundled("taxonomies/default.yaml")) }
      : JSON.parse(BUILT_TAXONOMY),
);

/** The bundled taxonomy, or a user's file that extends or replaces it. */
export function loadTaxonomy(file?: string): Taxonomy {
  return file === undefined ? standard() : { ...read(file, standard()), file };
}
