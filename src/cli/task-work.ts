import { UserError } from "../lib/errors.js";
import { BUILDER_VARIABLE } from "../lib/models/backend.js";
import { type ClaudeOptions, claudeBackend } from "../lib/models/claude.js";
import { dollars } from "../lib/models/spending.js";
import { once } from "../lib/once.js";
import { oneLine } from "../lib/text/terminal.js";
import { masked } from "../live/receipt/runner/printed.js";
import { build, requireBuildable } from "../live/task/build/loop.js";
import { type Crew, spentUnderCap } from "../live/task/crew.js";
import { markDone } from "../live/task/done.js";
import { evidenceOf } from "../live/task/evidence.js";
import type { TaskState } from "../live/task/state.js";
import { type ApprovedTask, reread } from "../live/task/task.js";
import { capOf, commandsOf, MAX_ROUNDS } from "../live/task/terms.js";
import { evidencePage } from "../show/task/evidence-page.js";
import { agreeToSend, type Consent } from "./model-run.js";
import { namedLines } from "./model-text.js";
import { finish, render } from "./page-output.js";
import { pastDefectsOf } from "./past-defects.js";
import { note, type ReceiptOptions } from "./receipt-options.js";
import { approvedTask } from "./task-find.js";

export interface WorkOptions extends ReceiptOptions, ClaudeOptions, Consent {
  readonly timeout: number;
  readonly history: boolean;
}

/** Variables that show a hook or a builder to be the caller. Git sets its own for aliases too. */
const CALLERS = {
  CLAUDE_PROJECT_DIR: "a hook of Claude Code",
  GIT_PREFIX: "a hook or an alias of git",
  [BUILDER_VARIABLE]: "another build",
};

/** A hook runs with nobody watching, and could start builds without end. */
function refuseHook(): void {
  const found = Object.entries(CALLERS).find(([name]) => process.env[name] !== undefined);
  if (!found) return;
  const [name, caller] = found;
  throw new UserError(
    `A build is never started from ${caller} (${name} is set). Start it yourself.`,
  );
}

function describe(task: ApprovedTask, options: WorkOptions, withBuilder: boolean): string {
  const { receipt } = task.approval;
  const defects = options.history ? ", and your words on past defects in the changed files" : "";
  const spent = spentUnderCap(task).costUsd;
  return namedLines({
    Task: oneLine(masked(receipt.task), 200),
    To: claudeBackend(options).destination,
    Text: `the receipt, the diff, what failing commands print${defects}. The models may read any committed file. Secrets in these files are not masked`,
    Builder: withBuilder
      ? `up to ${MAX_ROUNDS} rounds, with your own settings. It may run: ${masked(commandsOf(receipt).join(", "))}`
      : "",
    Reviews: "the panel and the verifier, once the rows pass",
    Cost: `cap ${dollars(capOf(receipt))}, which an agent can pass by its last turn${spent ? `; ${dollars(spent)} is spent` : ""}`,
  });
}

function crewFor(task: ApprovedTask, options: WorkOptions, agree: () => Promise<unknown>): Crew {
  return {
    backend: claudeBackend(options),
    timeout: options.timeout,
    agreeToSend: once(async () => void (await agree())),
    onProgress: note,
    pastDefects: options.history ? pastDefectsOf(task.repository, "skeptics") : undefined,
  };
}

function printEvidence(task: ApprovedTask, wanted: TaskState, options: WorkOptions): void {
  const evidence = evidenceOf(reread(task));
  finish(render(evidencePage(evidence), evidence, options), evidence.state === wanted);
}

export async function runBuild(id: string | undefined, options: WorkOptions): Promise<void> {
  refuseHook();
  const task = approvedTask(id, options.file);
  requireBuildable(task);
  if (!(await agreeToSend(describe(task, options, true), () => "", options))) return;
  await build(
    task,
    crewFor(task, options, () => Promise.resolve()),
  );
  printEvidence(task, "passed", options);
}

export async function runDone(
  id: string | undefined,
  options: WorkOptions & { readonly into?: string },
): Promise<void> {
  const task = approvedTask(id, options.file);
  // Only a review that is still missing sends anything.
  const agree = (): Promise<boolean> =>
    agreeToSend(describe(task, options, false), () => "", options);
  await markDone(task, crewFor(task, options, agree), options.into);
  printEvidence(task, "done", options);
}
