import { posix } from "node:path";
import { isTest } from "../../../lib/checks/code-files.js";
import { gitOrNull } from "../../../lib/git/git.js";
import type { Commit, Repository } from "../../../lib/git/repository.js";
import { oneLine } from "../../../lib/text/terminal.js";
import { isProse } from "../../reviewing/docs.js";

/** A file that names one of the files in scope, with the first line that does. */
export interface Caller {
  readonly path: string;
  readonly uses: string;
  readonly line: string;
  readonly isTest: boolean;
}

/** Others know these files by their folder's name. */
const NAMED_BY_FOLDER = /^(?:index\.\w+|__init__\.py|mod\.rs|.*\.go)$/;
const IMPORT =
  /\b(?:import|require\w*|from|use|using|include|mod|source|load)\b|^\s*(?:\w+ )?"[\w./-]+"$/;
const NO_CALLER = /(?:^|\/)(?:\.gitignore|[\w-]*lock\.\w+|[\w-]+\.lock|receipt\.yaml)$/;

function moduleOf(path: string): string {
  const { base, name, dir } = posix.parse(path);
  return NAMED_BY_FOLDER.test(base) && dir !== "" ? posix.basename(dir) : name;
}

function wordPattern(word: string): RegExp {
  return new RegExp(`(?<![\\w-])${word.replace(/[^\w]/g, "\\$&")}(?![\\w-])`);
}

/** Whether a line imports the file, names it whole as a script does, or uses the class in it. */
function namesFile(line: string, file: string): boolean {
  const name = moduleOf(file);
  if (wordPattern(posix.basename(file)).test(line) && name === posix.parse(file).name) return true;
  return wordPattern(name).test(line) && (IMPORT.test(line) || /^[A-Z][a-z]/.test(name));
}

/** A search by name, in any language. It misses a caller that builds the name, or that needs no import. */
export function callersOf(
  { root }: Repository,
  commit: Commit,
  files: readonly string[],
): Caller[] {
  const words = [...new Set(files.map(moduleOf))].flatMap((word) => ["-e", word]);
  if (words.length === 0) return [];
  const search = ["grep", "--no-color", "--no-line-number", "--no-column", "-z", "-I", "-F", "-w"];
  const found = gitOrNull(root, [...search, ...words, commit.hash, "--"]) ?? "";
  const callers = new Map<string, Caller>();
  for (const hit of found.split("\n")) {
    const [place = "", line = ""] = hit.split("\0");
    const path = place.slice(commit.hash.length + 1);
    if (callers.has(path) || files.includes(path) || isProse(path) || NO_CALLER.test(path))
      continue;
    const uses = files.find((file) => namesFile(line, file));
    if (uses) callers.set(path, { path, uses, line: oneLine(line, 200), isTest: isTest(path) });
  }
  return [...callers.values()];
}
