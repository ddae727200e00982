import type { Tree } from "../../lib/checks/harness/tree.js";
import { textsOf } from "../../lib/git/changes.js";
import { type Entry, isFile, type Repository } from "../../lib/git/repository.js";

/** Files that are read when they are asked for. Of two entries with one path, the later counts. */
export interface GitTree extends Tree {
  readonly entries: ReadonlyMap<string, Entry>;
  /** Reads many files with one call of git. */
  preload(paths: readonly string[]): void;
}

export function treeOf(repository: Repository, files: readonly Entry[]): GitTree {
  const entries = new Map(files.map((entry) => [entry.path, entry]));
  const texts = new Map<string, string>();
  const preload = (paths: readonly string[]): void => {
    const wanted = paths
      .flatMap((path) => entries.get(path) ?? [])
      .filter((entry) => isFile(entry) && !texts.has(entry.blob));
    if (wanted.length === 0) return;
    for (const [blob, text] of textsOf(repository, wanted))
      texts.set(blob, text.replace(/^\ufeff/, ""));
  };
  return {
    entries,
    paths: new Set(entries.keys()),
    preload,
    text: (path) => {
      preload([path]);
      return texts.get(entries.get(path)?.blob ?? "") ?? "";
    },
    isLink: (path) => entries.get(path)?.mode === "120000",
  };
}
