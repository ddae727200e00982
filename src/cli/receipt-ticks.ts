import { type Commit, short } from "../lib/git/repository.js";
import { type Approval, saveTicks, type Tick } from "../live/receipt/approval.js";
import { numbered } from "../live/receipt/receipt.js";
import { takeScreenshots } from "../live/receipt/runner/screenshot.js";
import { type Subject, uncommittedWork } from "../live/receipt/subject.js";
import { field, previewRow } from "../show/receipt/preview.js";
import { note, onProgress } from "./receipt-options.js";
import { requirePerson, withPerson } from "./receipt-prompts.js";

const TICKING = "Ticking a live row";

/** Asks the person about each live row. The answers replace earlier ones for this commit. */
export async function tickLiveRows(
  subject: Subject,
  approval: Approval,
  commit: Commit,
): Promise<void> {
  const live = numbered(subject.receipt).filter((row) => row.kind === "live");
  if (live.length === 0) return;
  const without = uncommittedWork(subject).length > 0 ? ", without your uncommitted changes" : "";
  const question = `Did you try this on commit ${short(commit)}${without}, and does it hold?`;
  const aboutPicture = `Did you open this picture of commit ${short(commit)}, and does the row hold?`;
  const ticks: Tick[] = [];
  requirePerson(TICKING);
  // No question is open meanwhile, so Ctrl-C stops the commands.
  const screenshots = await takeScreenshots(subject, commit, onProgress);
  await withPerson(TICKING, async (ask) => {
    for (const row of live) {
      const screenshot = screenshots.find((each) => each.row === row.number);
      if (screenshot?.path === null) {
        note(`Row ${row.number} cannot be ticked without its screenshot. ${screenshot.why}`);
        continue;
      }
      const isTicked = screenshot
        ? await ask(`${previewRow(row)}\n${field("open", screenshot.path)}`, aboutPicture)
        : await ask(previewRow(row), question);
      if (isTicked) ticks.push({ row: row.number, at: new Date().toISOString(), screenshot });
    }
  });
  saveTicks(subject, approval, commit, ticks);
}
