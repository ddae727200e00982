import { lstatSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../../lib/errors.js";
import { type Repository, short } from "../../lib/git/repository.js";
import { removeFolder } from "../../lib/process/temporary-folder.js";
import type { PanelRequest } from "../panel/brief.js";
import { type CaseRunner, caseRunner } from "../panel/sandbox.js";
import { checkRows } from "../receipt/checks.js";
import { parseReceipt } from "../receipt/file/read.js";
import { type Numbered, numbered, type Receipt, runnableRows } from "../receipt/receipt.js";
import { shownRow } from "../receipt/runner/outcomes.js";
import { masked } from "../receipt/runner/printed.js";
import type { Reviewer } from "../reviewing/reviewer.js";
import { type Draft, type DraftedTest, receiptText } from "../task/draft/compose.js";
import { draftTask } from "../task/draft/draft.js";
import { doneEvent, readTasks, type Task } from "../task/task.js";
import { neverRan, oncePerCommit, tryOn } from "./cases.js";
import {
  gapIfNothingRan,
  INTERRUPTED,
  NOTHING_OBSERVED,
  type Observation,
  type ReplayedRow,
  replayedRow,
} from "./result.js";
import type { PastWork } from "./work.js";

/** A draft that waits to be run. */
export interface DraftProposal {
  readonly receipt: Receipt;
  readonly tests: readonly DraftedTest[];
  /** Why there is no sandbox, or `null` if there is one. */
  readonly notSandboxed: string | null;
}

export interface DraftReviewer extends Reviewer {
  mayRunDraft(proposal: DraftProposal): Promise<boolean>;
}

/** `setup` replaces the drafted one. */
type DraftSettings = Pick<PanelRequest, "pastDefects" | "setup">;

/** The commit may have a file or a link where the test needs a folder, and a link could lead out. */
function layOver(copy: string, { path, content }: DraftedTest): void {
  let folder = copy;
  for (const name of path.split("/").slice(0, -1)) {
    folder = join(folder, name);
    if (lstatSync(folder, { throwIfNoEntry: false })?.isDirectory()) continue;
    removeFolder(folder);
    mkdirSync(folder);
  }
  removeFolder(join(copy, path));
  writeFileSync(join(copy, path), content, { mode: content.startsWith("#!") ? 0o755 : 0o644 });
}

/** The tests go into each copy after the setup, so no object is added to the person's repository. */
function withTests(runner: CaseRunner, tests: readonly DraftedTest[]): CaseRunner {
  return {
    ...runner,
    run(row, copy) {
      for (const test of tests) layOver(copy, test);
      return runner.run(row, copy);
    },
  };
}

function tasksDoneBefore({ gitFolder }: Repository, time: number): Task[] {
  return readTasks(gitFolder).tasks.filter((task) => {
    const done = doneEvent(task);
    return done !== undefined && Date.parse(done.at) < time;
  });
}

/** The draft as `approve` would read it, or why it would refuse. */
function receiptOf(draft: Draft): Receipt | string {
  try {
    return parseReceipt(receiptText(draft), "The draft");
  } catch (error) {
    if (error instanceof UserError) return masked(error.message);
    throw error;
  }
}

async function tryDraft(
  work: PastWork,
  { receipt, tests }: Omit<DraftProposal, "notSandboxed">,
  reviewer: DraftReviewer,
): Promise<Pick<Observation, "rows" | "checks" | "setups" | "gaps" | "sandboxed">> {
  const { repository, commit, base } = work.change;
  const runner = withTests(caseRunner(repository, reviewer.signal), tests);
  const { notSandboxed } = runner;
  const checks = checkRows(receipt);
  // The runner tells commands apart by their numbers, so the checks are numbered after the rows.
  const afterRows = receipt.rows.length;
  const cases = [
    ...runnableRows(receipt),
    ...checks.map((check) => ({ ...check, number: afterRows + check.number })),
  ].map((row) => ({ id: String(row.number), row, base }));

  const isAgreed =
    cases.length > 0 && (await reviewer.mayRunDraft({ receipt, tests, notSandboxed }));
  const agreed = { cases: isAgreed ? cases : [], setup: receipt.setup, runner };
  const onDone = await tryOn(commit, work, agreed, reviewer);
  const failing = cases.filter(({ id }) => onDone.outcomes.get(id)?.status === "mismatched");
  const onFix = await tryOn(work.fix, work, { ...agreed, cases: failing }, reviewer);

  const refused = `Nobody agreed to run the draft${receipt.setup ? ", or its setup" : ""}.`;
  const why = reviewer.signal?.aborted ? INTERRUPTED : refused;
  const replayed = (row: Numbered, offset: number): ReplayedRow => {
    const id = String(offset + row.number);
    const done = row.kind === "live" ? null : (onDone.outcomes.get(id) ?? neverRan(why));
    return replayedRow(shownRow(row), done, onFix.outcomes.get(id) ?? null);
  };
  const seen = {
    rows: numbered(receipt).map((row) => replayed(row, 0)),
    checks: checks.map((check) => replayed(check, afterRows)),
  };
  return {
    ...seen,
    setups: oncePerCommit([...onDone.setups, ...onFix.setups]),
    gaps: gapIfNothingRan(seen),
    sandboxed: isAgreed ? notSandboxed === null : null,
  };
}

/**
 * Has agents draft rows from the task and the code before the work, and runs those on the work.
 * Nothing is saved. It gives `null`, and has done nothing, if `maySend` says no.
 */
export async function observeDraft(
  work: PastWork,
  { pastDefects, setup }: DraftSettings,
  reviewer: DraftReviewer,
): Promise<Observation | null> {
  const { repository, commit, base } = work.change;
  if (base === null)
    throw new UserError(`${short(commit)} is a first commit, so there is no code to draft from.`);
  const task = work.task.text;
  if (task.trim() === "")
    throw new UserError(`The work up to ${short(commit)} has no message to take a task from.`);
  const earlierTasks = tasksDoneBefore(repository, work.begunAt);
  const request = { repository, commit: base, task, earlierTasks, pastDefects };
  const drafting = await draftTask(request, reviewer);
  if (drafting === null) return null;

  const { draft, failures, spent } = drafting;
  const paid = { ...NOTHING_OBSERVED, failures, spent };
  if (draft === null) return { ...paid, gaps: [`Nothing was drafted: ${failures[0]?.reason}.`] };
  const drafted = receiptOf(draft);
  if (typeof drafted === "string") return { ...paid, gaps: [drafted] };
  const receipt = { ...drafted, setup: setup ?? drafted.setup };
  return {
    ...paid,
    ...(await tryDraft(work, { receipt, tests: draft.tests }, reviewer)),
    tests: draft.tests.map(({ path, content }) => ({ path, content: masked(content) })),
  };
}
