import { existsSync, lstatSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../../lib/errors.js";
import { textAt } from "../../lib/git/diff.js";
import {
  type Commit,
  commitOf,
  isAncestor,
  type Repository,
  short,
} from "../../lib/git/repository.js";
import { readText } from "../../lib/text/read-text.js";
import { writeUserFile } from "../../lib/write-whole.js";
import { withRow } from "../receipt/file/add-row.js";
import { parseReceipt } from "../receipt/file/read.js";
import { type RunnableRow, runnableRows } from "../receipt/receipt.js";
import type { PanelRequest } from "./brief.js";
import { keyOf } from "./cases.js";
import { type LoggedCase, logDecision, readPanelLog } from "./log.js";

export const KEPT_FILE = "panel-cases.yaml";
const NEW_FILE = `# Cases that the panel once reproduced. \`steerlog panel\` tries these rows on every change.
task: Keep fixed what the panel once reproduced
scope: [.]
`;

export type FixedCase = LoggedCase & { readonly row: RunnableRow };

function rowsIn(text: string | null, name: string): RunnableRow[] {
  return text === null ? [] : runnableRows(parseReceipt(text, name));
}

function workingText({ root }: Repository): string | null {
  const file = join(root, KEPT_FILE);
  // A link in a stranger's commit would have us read and write some other file.
  if (lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink())
    throw new UserError(`${KEPT_FILE} is a link. Replace it with a file.`);
  return existsSync(file) ? readText(file) : null;
}

/** The base's rows count too, so that a change cannot pass by deleting the row that it breaks. */
export function keptRows({ change: { repository, commit, base }, asOf }: PanelRequest): {
  readonly rows: readonly RunnableRow[];
  /** The keys of the rows that the change removes. */
  readonly removed: ReadonlySet<string>;
} {
  const rowsAt = (at: Commit): RunnableRow[] =>
    rowsIn(textAt(repository, at, KEPT_FILE), `${KEPT_FILE} in ${short(at)}`);
  const rowsBefore = (): RunnableRow[] => {
    try {
      return base ? rowsAt(base) : [];
    } catch (error) {
      // The change may be the one that mends the file.
      if (error instanceof UserError) return [];
      throw error;
    }
  };
  const working = asOf === undefined ? rowsIn(workingText(repository), KEPT_FILE) : [];
  // Rows that are not committed yet count too, but an old commit cannot be held to them.
  const isCurrent =
    working.length > 0 && isAncestor(repository, commitOf(repository, "HEAD"), commit);
  const [before, now] = [rowsBefore(), rowsAt(commit)];
  const remaining = new Set(now.map(keyOf));
  const removed = new Set(before.map(keyOf).filter((key) => !remaining.has(key)));
  return { rows: [...now, ...before, ...(isCurrent ? working : [])], removed };
}

/** The cases that went from red to green, about which the person has not decided. */
export function casesToOffer(repository: Repository): FixedCase[] {
  const { runs, decided } = readPanelLog(repository);
  const known = new Set(rowsIn(workingText(repository), KEPT_FILE).map(keyOf));
  const latest = new Map(runs.flatMap(({ cases }) => cases.map((each) => [each.id, each])));
  return [...latest.values()].flatMap(({ row, ...each }) => {
    const isOpen = Object.values(decided).every((ids) => !ids.has(each.id));
    const isOffered = isOpen && each.outcome === "fixed" && row && row.kind !== "live";
    return isOffered && !known.has(keyOf(row)) ? { ...each, row } : [];
  });
}

/** Adds the case to the project's file, or notes that it is not wanted. The person has been asked. */
export function settleOffer(repository: Repository, { id, row }: FixedCase, keep: boolean): void {
  if (keep) {
    const text = withRow(workingText(repository) ?? NEW_FILE, row);
    if (!rowsIn(text, KEPT_FILE).map(keyOf).includes(keyOf(row)))
      throw new UserError(`${KEPT_FILE} was left as it is: case ${id} cannot be written into it.`);
    writeUserFile(join(repository.root, KEPT_FILE), text);
  }
  const problem = logDecision(repository, keep ? "kept" : "not-kept", id);
  if (problem) throw new UserError(`Your answer was not logged: ${problem}.`);
}
