import { posix } from "node:path";
import { Document, isSeq } from "yaml";
import { type Entry, isFile } from "../../../lib/git/repository.js";
import { oneLine } from "../../../lib/text/terminal.js";
import { PLAIN_COMMAND } from "../../receipt/receipt.js";
import { DEFAULT_CAP } from "../terms.js";
import type { Neighbourhood } from "./neighbours.js";
import type { DraftedRows, Plan } from "./roles.js";

/** No folder or file in it is hidden, so it is none of git's, an agent's or a CI's. */
const PLAIN_PATH = /^[\w@][\w@.+-]*(?:\/[\w@][\w@.+-]*)*$/;
const HEAD = ` An agent drafted this. Read it, change what you like, then: steerlog receipt approve
 To say how CI is asked, add a line such as: ci: ./ci-passed.sh "$STEERLOG_COMMIT"`;

export type DraftedTest = DraftedRows["tests"][number];

/** What the agents proposed, after a script has checked it. */
export interface Draft {
  readonly task: string;
  readonly plan: Plan;
  readonly tests: readonly DraftedTest[];
  readonly setup: string | null;
  readonly checks: readonly string[];
  readonly allow: readonly string[];
  readonly locked: readonly string[];
  /** `covers` names the neighbours in words. */
  readonly rows: DraftedRows["rows"];
  readonly notChecked: readonly string[];
}

/** A test may add a file, and may replace neither a file nor a folder. */
function isFree(path: string, taken: readonly string[]): boolean {
  const inside = (a: string, b: string): boolean =>
    `${a}/`.toLowerCase().startsWith(`${b}/`.toLowerCase());
  return PLAIN_PATH.test(path) && !taken.some((each) => inside(each, path) || inside(path, each));
}

/** Keeps what is safe of an answer, and lists all that it leaves unchecked. */
export function checkedDraft(
  { task, plan, entries }: { task: string; plan: Plan; entries: readonly Entry[] },
  answer: DraftedRows,
  { neighbours, notChecked: unshown }: Neighbourhood,
): Draft {
  const taken = entries.map(({ path }) => path);
  const [tests, refused]: [DraftedTest[], string[]] = [[], []];
  for (const { path: given, content } of answer.tests) {
    const path = posix.normalize(given);
    if (isFree(path, [...taken, ...tests.map((test) => test.path)])) tests.push({ path, content });
    else refused.push(path);
  }
  const commands = answer.rows.flatMap((row) => ("run" in row ? row.run : []));
  const unrun = tests.filter(
    ({ path }) => !commands.some((run) => run.includes(posix.parse(path).name)),
  );
  const covered = new Set(answer.rows.flatMap(({ covers }) => covers));
  const inWords = (ids: readonly string[]): string[] =>
    neighbours.filter(({ id }) => ids.includes(id)).map(({ what }) => what);
  const rows = answer.rows.map((row) => ({ ...row, covers: inWords(row.covers) }));
  const existing = entries.filter((entry) => isFile(entry) && answer.locked.includes(entry.path));

  return {
    ...{ task, plan, tests, setup: answer.setup, checks: answer.checks },
    allow: answer.allow.filter((command) => PLAIN_COMMAND.test(command)),
    locked: [...tests, ...existing].map(({ path }) => path),
    // A receipt needs a row, and with only this one the task ends as self-checked.
    rows:
      rows.length > 0
        ? rows
        : [{ kind: "live", given: "the finished work", expect: task, covers: [] }],
    notChecked: [
      ...neighbours
        .filter(({ id }) => !covered.has(id))
        .map(({ what }) => `${what}: the drafting agent named no row for it.`),
      ...unshown,
      ...refused.map(
        (path) => `The drafted test ${path}: it was left out, as it is no plain, new file.`,
      ),
      ...unrun.map(({ path }) => `The drafted test ${path}: no row names it, so it may never run.`),
      ...answer.notChecked.map((gap) => `The drafting agent's word: ${gap}`),
    ],
  };
}

/** The draft as a receipt file. `branch` holds its tests. */
export function receiptText(draft: Draft, branch?: string): string {
  const { task, plan, setup, checks, allow, locked, rows, notChecked } = draft;
  const ifAny = (list: readonly string[]): readonly string[] | undefined =>
    list.length > 0 ? list : undefined;
  const document = new Document(
    {
      ...{ task, plan: plan.plan, branch, scope: plan.scope, locked: ifAny(locked) },
      ...{ setup: setup ?? undefined, checks: ifAny(checks) },
      rows: rows.map(({ covers: _, ...row }) => row),
      ...{ "not-checked": ifAny(notChecked), allow: ifAny(allow), "max-cost": DEFAULT_CAP },
    },
    { aliasDuplicateObjects: false },
  );
  document.commentBefore = HEAD;
  const written = document.get("rows");
  for (const [at, { covers }] of rows.entries()) {
    const item = isSeq<{ commentBefore?: string }>(written) ? written.items[at] : undefined;
    const lines = covers.map((what) => ` The agent says that this covers: ${oneLine(what)}`);
    if (item && lines.length > 0) item.commentBefore = lines.join("\n");
  }
  return document.toString({ lineWidth: 0 });
}
