import { gitBytes, gitFields, missingObjectsError } from "./git.js";
import { type Entry, isFile, type Repository } from "./repository.js";

/** One file in a diff. A side is `null` where the file is not there, and a rename has two paths. */
export interface Change {
  readonly before: Entry | null;
  readonly after: Entry | null;
}

function side(path: string, mode: string = "", blob: string = ""): Entry | null {
  return /^0+$/.test(blob) ? null : { path, mode, blob };
}

/** `from` is `null` for a first commit. Only hashes are read, so no diff driver can change the result. */
export function changesBetween({ root }: Repository, from: string | null, to: string): Change[] {
  const form = ["-r", "-z", "--raw", "--no-abbrev", "--no-commit-id", "--ignore-submodules=none"];
  const fields = gitFields(root, [
    "diff-tree",
    ...form,
    "-M",
    "-l2000",
    from ?? "--root",
    to,
    "--",
  ]);
  const changes: Change[] = [];
  for (let at = 0; at < fields.length; ) {
    const [oldMode, newMode, oldBlob, newBlob, status] = (fields[at++] ?? "").slice(1).split(" ");
    const oldPath = fields[at++] ?? "";
    const newPath = status?.startsWith("R") ? (fields[at++] ?? "") : oldPath;
    changes.push({
      before: side(oldPath, oldMode, oldBlob),
      after: side(newPath, newMode, newBlob),
    });
  }
  return changes;
}

export function pathsOf(changes: readonly Change[]): string[] {
  const paths = changes.flatMap(({ before, after }) => [before?.path ?? [], after?.path ?? []]);
  return [...new Set(paths.flat())].sort();
}

/** The text of these files, by blob. */
export function textsOf({ root }: Repository, entries: readonly Entry[]): Map<string, string> {
  const blobs = [...new Set(entries.filter(isFile).map((entry) => entry.blob))];
  const input = blobs.map((blob) => `${blob}\n`).join("");
  const bytes = gitBytes(root, ["cat-file", "--batch=%(objectsize)"], { input });
  let end = -1;
  return new Map(
    blobs.map((blob) => {
      const start = bytes.indexOf("\n", end + 1) + 1;
      const size = Number(bytes.toString("utf8", end + 1, start));
      if (Number.isNaN(size)) throw missingObjectsError();
      end = start + size;
      return [blob, bytes.toString("utf8", start, end)];
    }),
  );
}
