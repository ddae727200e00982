import { UserError } from "../lib/errors.js";
import { commitOf, requireOutside } from "../lib/git/repository.js";
import { describeUsage } from "../lib/models/spending.js";
import { counted } from "../lib/text/count.js";
import { shellWord } from "../lib/text/shell-word.js";
import { oneLine } from "../lib/text/terminal.js";
import { masked } from "../live/receipt/runner/printed.js";
import { DEFAULT_FILE, openSubject } from "../live/receipt/subject.js";
import { commitTests } from "../live/task/draft/commit-tests.js";
import { receiptText } from "../live/task/draft/compose.js";
import { type DraftRequest, draftTask } from "../live/task/draft/draft.js";
import { readTasks } from "../live/task/task.js";
import { storeHome } from "../workspace/store/home.js";
import { appendTaskEvent } from "../workspace/store/tasks.js";
import { note } from "./receipt-options.js";
import { type ReviewOptions, withReviewer } from "./review-run.js";

/** Has agents draft a receipt, and hands its text to `write`. Its tests go on a branch of their own. */
export async function runDraft(
  given: Pick<DraftRequest, "repository" | "task" | "pastDefects">,
  { file, write }: { readonly file: string; write(text: string): void },
  options: ReviewOptions,
): Promise<void> {
  const { repository, task } = given;
  const { gitFolder } = repository;
  requireOutside(repository, storeHome(), "STEERLOG_HOME");
  const commit = commitOf(repository, "HEAD");
  const request = { ...given, commit, earlierTasks: readTasks(gitFolder).tasks };
  const plan = (): Record<string, string> => ({
    Change: "",
    Task: oneLine(masked(task), 200),
    Then: "a second request, for the rows and the tests. Nothing is run",
  });
  const drafting = await withReviewer(
    { repository, commit, base: null },
    options,
    plan,
    (reviewer) => draftTask(request, reviewer),
  );
  if (drafting === null) return;
  const { draft, failures, spent, seconds } = drafting;
  const used = `Used: ${describeUsage(spent)}.`;
  if (draft === null) throw new UserError(`Nothing was drafted: ${failures[0]?.reason}. ${used}`);

  const branch = commitTests(repository, commit, draft);
  write(receiptText(draft, branch));
  const { path } = openSubject(file);
  appendTaskEvent(
    { gitFolder, file: path, approval: null },
    { type: "drafted", task: masked(task), branch, spent, seconds },
  );
  const tests = `${counted(draft.tests.length, "test file")} on the branch ${branch}`;
  note(`Wrote ${file}, with ${counted(draft.rows.length, "row")}, and ${tests}. ${used}`);
  note(
    `Next: steerlog receipt approve${path === DEFAULT_FILE ? "" : ` --file ${shellWord(file)}`}`,
  );
}
