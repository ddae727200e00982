import { pathsOf } from "../../lib/git/changes.js";
import { SUBMODULE } from "../../lib/git/repository.js";
import { counted } from "../../lib/text/count.js";
import { some } from "../receipt/not-checked.js";
import { demandOf, type Receipt, type Row } from "../receipt/receipt.js";
import type { ChangeUnderReview } from "../reviewing/change.js";
import type { PastDefect } from "./past-defects.js";
import { shownDiff } from "./shown-diff.js";

const MAX_TASK = 20_000;
const MAX_LISTED_FILES = 500;
const MAX_EARLIER_CASES = 20;

export interface PanelRequest {
  readonly change: ChangeUnderReview;
  /** What the change is meant to do. The default is its commit messages. */
  readonly task?: string;
  /** The rows that the person approved for this task. */
  readonly approved?: readonly Row[];
  /** Prepares each copy. It is the person's own command, and runs as them, outside the sandbox. */
  readonly setup?: Receipt["setup"];
  /** Files, folders or patterns, from the repository's root, whose diff is not to be read. */
  readonly leaveOut?: readonly string[];
  /** The time limit of a skeptic's command. */
  readonly caseSeconds?: number;
  /**
   * Makes it a replay of past work, at this time in epoch milliseconds. The panel then knows nothing
   * younger, logs nothing, and shows no model what a command printed.
   */
  readonly asOf?: number;
  /** Called only if the panel is not skipped, as reading the logs takes a while. */
  pastDefects?(paths: readonly string[]): Promise<readonly PastDefect[]>;
}

/** What the skeptics are told. */
export interface Brief {
  /** The task with its approved rows, in words that a referee can quote. */
  readonly task: string;
  /** The input for each part of the diff. */
  readonly parts: readonly object[];
  readonly contents: readonly string[];
  /** How many changed files are in no part. */
  readonly unread: number;
  readonly notChecked: readonly string[];
}

function described(row: Row): string {
  const command = row.kind === "live" ? "" : ` The command \`${row.run}\` ${demandOf(row)}.`;
  return `Given ${row.given}, expect ${row.expect}.${command}`;
}

/** Today's command could name a file that is younger than a replayed change. */
function setupAsTold({ setup, asOf }: PanelRequest): string | null {
  if (!setup) return null;
  return asOf === undefined ? setup.run : "the project's own";
}

export async function briefFor(request: PanelRequest, earlier: readonly Row[]): Promise<Brief> {
  const { changes, messages } = request.change;
  const { parts, leftOut, unfit } = shownDiff(request.change, request.leaveOut ?? []);
  const unread = [...leftOut, ...unfit];
  const paths = pathsOf(changes);
  const submodules = pathsOf(changes.filter(({ after }) => after?.mode === SUBMODULE));
  const wholeTask = request.task ?? messages.map(({ text }) => text).join("\n\n");

  const common = {
    task: wholeTask.slice(0, MAX_TASK),
    approvedRows: (request.approved ?? []).map(described),
    setup: setupAsTold(request),
    changedFiles: some(paths, MAX_LISTED_FILES),
    leftOutOfTheDiff: some(unread, MAX_LISTED_FILES),
    pastDefects: (await request.pastDefects?.(paths)) ?? [],
    earlierCases: earlier.slice(0, MAX_EARLIER_CASES).map(described),
  };
  const { pastDefects, earlierCases, approvedRows } = common;
  return {
    task: [common.task, ...approvedRows].join("\n"),
    parts: parts.map((part, at) => ({
      ...common,
      part: `${at + 1} of ${parts.length}`,
      diff: part.map(({ path, text }) => ({ path, patch: text })),
    })),
    contents: [
      request.task === undefined ? counted(messages.length, "commit message") : "the task",
      approvedRows.length > 0 && counted(approvedRows.length, "approved row"),
      `the diff of ${counted(changes.length - unread.length, "file")}`,
      pastDefects.length > 0 &&
        `your words on ${counted(pastDefects.length, "past defect")} in them`,
      earlierCases.length > 0 && counted(earlierCases.length, "earlier case"),
    ].filter((text) => text !== false),
    unread: unread.length,
    notChecked: [
      leftOut.length > 0 && `Left out of the diff, as you asked: ${some(leftOut)}.`,
      unfit.length > 0 &&
        `Left out of the diff, as not text, generated or over 2 MB: ${some(unfit)}.`,
      submodules.length > 0 && `What changed inside these submodules: ${some(submodules)}.`,
      parts.length > 1 &&
        `The diff was too large to read whole. It was read in ${parts.length} parts, so a fault between them is easier to miss.`,
      wholeTask.length > MAX_TASK && `The task was cut after ${counted(MAX_TASK, "character")}.`,
      request.task === undefined &&
        "Whether this is what you asked for: the task was taken from the commit messages.",
    ].filter((text) => text !== false),
  };
}
