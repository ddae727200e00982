import type { Command } from "commander";
import { UserError } from "../lib/errors.js";
import type { Entry } from "../lib/git/repository.js";
import { editsSince, readApproval } from "../live/receipt/approval.js";
import { filesToLock } from "../live/receipt/locks.js";
import { openSubject, type Subject } from "../live/receipt/subject.js";
import { type Observed, type Study, studyOf } from "../live/replay/study.js";
import { type Commits, observeWritten, replay, type Written } from "../live/replay/written.js";
import { preview } from "../show/receipt/preview.js";
import { replayPage } from "../show/receipt/replay-page.js";
import { studyPage } from "../show/receipt/study-page.js";
import { finish, render } from "./page-output.js";
import { onProgress } from "./receipt-options.js";
import { withPerson } from "./receipt-prompts.js";
import { studyWithModels } from "./replay-models.js";
import { checkReplayOptions, commitsOf, type ReplayOptions } from "./replay-options.js";

/** Asks the person first, unless the receipt is approved as it stands. Returns its locked files. */
async function confirmReplay(subject: Subject): Promise<readonly Entry[]> {
  const approval = readApproval(subject);
  if (approval && editsSince(approval, subject.receipt).length === 0) return approval.locked;
  const locked = filesToLock(subject);
  const shown = preview(subject.path, subject.receipt, locked);
  const what = `${subject.path} is not approved as it now reads, so a replay`;
  if (await withPerson(what, (ask) => ask(shown, "Run these commands as you, for this replay?")))
    return locked;
  throw new UserError("Nothing was run.");
}

async function studyOfReceipt(written: Written, all: readonly Commits[]): Promise<Study> {
  const task = { text: written.subject.receipt.task, from: "receipt" } as const;
  const observed: Observed[] = [];
  for (const commits of all) {
    const { base, ...seen } = await observeWritten(written, commits);
    observed.push({ ...commits, base, task, results: [{ method: "receipt", ...seen }] });
  }
  return studyOf(observed);
}

export async function runReplay(options: ReplayOptions, command: Command): Promise<void> {
  checkReplayOptions(options, command);
  const print = (study: Study | null): void => {
    if (study) finish(render(studyPage(study), study, options), study.passed);
  };
  if (options.draft || options.panel) return print(await studyWithModels(options));

  const subject = openSubject(options.file);
  const all = commitsOf(subject.repository, options);
  const written = { subject, locked: await confirmReplay(subject), onProgress };
  const [only] = all;
  if (all.length > 1 || !only?.fix) return print(await studyOfReceipt(written, all));
  const result = await replay(written, { ...only, fix: only.fix });
  finish(render(replayPage(result), result, options), result.verdict === "caught");
}
