import { isDeepStrictEqual } from "node:util";
import { structuredPatch } from "diff";
import { stringify } from "yaml";
import { gitOrNull } from "../../lib/git/git.js";
import { type Entry, entriesOf, findCommit, type Repository } from "../../lib/git/repository.js";
import { counted } from "../../lib/text/count.js";
import { type Approval, editsSince } from "./approval.js";

const MAX_DIFF_LINES = 300;
const DIFF_MS = 2000;

/** A locked file that is not as it was. */
export interface Relock {
  readonly path: string;
  /** `unlocked`: the later approval no longer locks it. `added`: only the later one does. */
  readonly fate: "changed" | "unlocked" | "added";
  /** Empty where the text is the same. */
  readonly diff: string;
}

/** What an approval changed, against the one before it. */
export interface Revision {
  /** The earlier base, if it moved. */
  readonly baseWas: string | null;
  /** The parts whose meaning differs, such as `scope` or `row 2`, and their diff. */
  readonly edits: readonly string[];
  readonly diff: string;
  readonly locks: readonly Relock[];
}

type Terms = Pick<Approval, "receipt" | "base" | "locked">;

/** The changed lines with their neighbours. `whole` says how to see all of a long diff. */
function diffOf(old: string, current: string, whole: string): string {
  if (`${old}${current}`.includes("\0")) return `[not text; ${whole}]`;
  const patch = structuredPatch("", "", old, current, "", "", { context: 2, timeout: DIFF_MS });
  if (!patch) return `[too different to compare; ${whole}]`;
  const lines = patch.hunks.flatMap((hunk) => [`@@ line ${hunk.newStart}`, ...hunk.lines]);
  const rest = lines.length - MAX_DIFF_LINES;
  const cut = rest > 0 ? [`[${counted(rest, "more line")}; ${whole}]`] : [];
  return [...lines.slice(0, MAX_DIFF_LINES), ...cut].join("\n");
}

function fileDiff(
  { root }: Repository,
  before: Entry | undefined,
  after: Entry | undefined,
): string {
  if (before?.blob === after?.blob) return "";
  const [old, current] = [before, after].map((entry) =>
    entry ? gitOrNull(root, ["cat-file", "blob", entry.blob]) : "",
  );
  if (typeof old !== "string" || typeof current !== "string")
    return "[the repository no longer holds both texts]";
  const blobs = [before, after].flatMap((entry) => entry?.blob.slice(0, 10) ?? []);
  const whole = `see git ${blobs.length === 2 ? "diff" : "show"} ${blobs.join(" ")}`;
  const diff = diffOf(old && `${old}\n`, current && `${current}\n`, whole);
  return diff || "[only its last line break, or bytes that are not text]";
}

function byPath(entries: readonly Entry[]): Map<string, Entry> {
  return new Map(entries.map((entry) => [entry.path, entry]));
}

/** `now` are the files as they stand, with which a file that is no longer locked is compared. */
export function revisionOf(
  repository: Repository,
  earlier: Approval,
  later: Terms,
  now: readonly Entry[],
): Revision {
  const base = findCommit(repository, earlier.base);
  const [was, is, current] = [byPath(earlier.locked), byPath(later.locked), byPath(now)];
  const onBase = byPath(base ? entriesOf(repository, base) : []);
  const locks = [...new Set([...was.keys(), ...is.keys()])].sort().flatMap((path): Relock[] => {
    const [old, kept] = [was.get(path), is.get(path)];
    const diff = fileDiff(repository, old ?? onBase.get(path), kept ?? current.get(path));
    if (!kept) return [{ path, fate: "unlocked", diff }];
    return diff === "" ? [] : [{ path, fate: old ? "changed" : "added", diff }];
  });
  const [old = "", edited = ""] = [earlier, later].map(({ receipt }) =>
    stringify(receipt, { aliasDuplicateObjects: false, lineWidth: 0, sortMapEntries: true }),
  );
  return {
    baseWas: earlier.base === later.base ? null : earlier.base,
    edits: editsSince(earlier, later.receipt),
    diff: diffOf(old, edited, "read the receipt itself"),
    locks,
  };
}

/** A task that is only reworded is still the same one. */
export function isSameTask(a: Terms, b: Terms): boolean {
  return (
    a.receipt.task === b.receipt.task ||
    a.base === b.base ||
    isDeepStrictEqual(a.receipt.rows, b.receipt.rows)
  );
}

/** What each later approval of this task changed, up to `approval`. */
export function revisionsUpTo(
  repository: Repository,
  approvals: readonly Approval[],
  approval: Approval,
  now: readonly Entry[],
): (Revision & { readonly approvedAt: string })[] {
  const end = approvals.findIndex(({ approvedAt }) => approvedAt === approval.approvedAt);
  let start = Math.max(end, 0);
  // An approval of another task in between does not end the history.
  for (let at = start - 1; at >= 0; at--) {
    const [candidate, ...later] = approvals.slice(at, end + 1);
    if (candidate && later.slice(start - at - 1).some((each) => isSameTask(candidate, each)))
      start = at;
  }
  const own = approvals.slice(start, end + 1);
  return own.flatMap((later, index) => {
    const earlier = own[index - 1];
    if (!earlier) return [];
    return [{ approvedAt: later.approvedAt, ...revisionOf(repository, earlier, later, now) }];
  });
}
