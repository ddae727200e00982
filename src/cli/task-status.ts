import { gitOrNull } from "../lib/git/git.js";
import { findRepository } from "../lib/git/repository.js";
import { evidenceOf } from "../live/task/evidence.js";
import { listTasks } from "../live/task/status.js";
import { evidencePage } from "../show/task/evidence-page.js";
import { statusPage } from "../show/task/status-page.js";
import { type FormatOptions, render } from "./page-output.js";
import { note } from "./receipt-options.js";
import { taskWithId } from "./task-find.js";

export function runStatus(
  id: string | undefined,
  options: FormatOptions & { readonly all?: boolean },
): void {
  if (id !== undefined) {
    const evidence = evidenceOf(taskWithId(id));
    return void process.stdout.write(render(evidencePage(evidence), evidence, options));
  }
  const ofAll = options.all || gitOrNull(".", ["rev-parse", "--show-toplevel"]) === null;
  const list = listTasks(ofAll ? undefined : findRepository(".").gitFolder);
  for (const warning of list.warnings) note(`steerlog: ${warning}`);
  process.stdout.write(render(statusPage(list.tasks, ofAll), list, options));
}
