import { existsSync } from "node:fs";
import { type Command, Option } from "commander";
import { UsageError, UserError } from "../lib/errors.js";
import {
  type Commit,
  commitOf,
  findCommit,
  findRepository,
  isAncestor,
  type Repository,
} from "../lib/git/repository.js";
import { counted } from "../lib/text/count.js";
import { oneLine } from "../lib/text/terminal.js";
import type { PanelRequest } from "../live/panel/brief.js";
import { casesToOffer } from "../live/panel/kept.js";
import { readPanelLog } from "../live/panel/log.js";
import { CASE_SECONDS, isDocsOnly, runPanel } from "../live/panel/panel.js";
import { caseRunner } from "../live/panel/sandbox.js";
import { statsOf } from "../live/panel/stats.js";
import { requireApproval } from "../live/receipt/approval.js";
import type { Receipt } from "../live/receipt/receipt.js";
import { masked } from "../live/receipt/runner/printed.js";
import { defaultFile, openSubject } from "../live/receipt/subject.js";
import { changeUnderReview } from "../live/reviewing/change.js";
import { panelPage, statsPage } from "../show/reviews/panel-page.js";
import { hasTerminal } from "./confirm.js";
import { upTo } from "./model-options.js";
import { warn } from "./open.js";
import { collect } from "./options.js";
import { render } from "./page-output.js";
import {
  describeCommands,
  dismissCase,
  isIntended,
  mayRun,
  offerToKeep,
  type Permissions,
} from "./panel-questions.js";
import { pastDefectsOf } from "./past-defects.js";
import { note } from "./receipt-options.js";
import {
  pathInRepository,
  printResult,
  type ReviewOptions,
  refuseEmpty,
  refuseRange,
  setupOf,
  withReviewer,
  withReviewOptions,
} from "./review-run.js";

interface Options extends ReviewOptions, Permissions {
  readonly task?: string;
  readonly setup?: string;
  readonly receipt?: string | false;
  readonly leaveOut?: readonly string[];
  readonly history: boolean;
  readonly caseTimeout: number;
  readonly stats?: boolean;
  readonly keep?: boolean;
  readonly dismiss?: string;
}

/** The receipt and its base, if it is approved as it reads and the commit is built on that base. */
function approvedReceipt(
  repository: Repository,
  commit: Commit,
  named: Options["receipt"],
): { readonly receipt: Receipt; readonly base: Commit } | null {
  if (named === false || (named === undefined && !existsSync(defaultFile(repository)))) return null;
  try {
    const subject = openSubject(named);
    const base = findCommit(repository, requireApproval(subject).base);
    if (base && base.hash !== commit.hash && isAncestor(repository, base, commit))
      return { receipt: subject.receipt, base };
    throw new UserError(`${subject.path} was not approved for work that this commit holds.`);
  } catch (error) {
    if (named !== undefined || !(error instanceof UserError)) throw error;
    warn(`The receipt is not used. ${error.message.replace(" Nothing was run.", "")}`);
    return null;
  }
}

function requestOf(revision: string, options: Options): PanelRequest {
  const repository = findRepository(".");
  refuseRange(repository, revision, (base, end) => `steerlog panel ${end} --base ${base}`);
  const commit = commitOf(repository, revision);
  const { receipt, base = null } = approvedReceipt(repository, commit, options.receipt) ?? {};
  const since = options.base === undefined ? base : commitOf(repository, options.base);
  return {
    change: changeUnderReview(repository, commit, since),
    task: options.task ?? receipt?.task,
    approved: receipt?.rows,
    setup: setupOf(options.setup) ?? receipt?.setup,
    leaveOut: options.leaveOut?.map((path) => pathInRepository(repository, path)),
    caseSeconds: options.caseTimeout,
    pastDefects: options.history ? pastDefectsOf(repository, "skeptics") : undefined,
  };
}

async function review(revision: string, options: Options): Promise<void> {
  const request = requestOf(revision, options);
  const { change, task, setup = null } = request;
  const { repository } = change;
  if (options.dryRun && change.changes.length > 0 && isDocsOnly(change))
    return void process.stdout.write(
      "Dry run: only docs changed, so the panel would be skipped.\n",
    );

  const plan = (): Record<string, string> => ({
    Task: oneLine(masked(task ?? ""), 200),
    ...describeCommands({ setup, notSandboxed: caseRunner(repository).notSandboxed }, options),
  });
  const canAsk = hasTerminal() && !options.yes;
  let isInterrupted = false;
  const result = await withReviewer(change, options, plan, async (reviewer) => {
    const { signal } = reviewer;
    return runPanel(request, {
      ...reviewer,
      mayRun: (proposal) => mayRun(proposal, options, signal),
      isIntended: canAsk ? (disputed) => isIntended(disputed, signal) : undefined,
    }).finally(() => {
      isInterrupted = signal?.aborted ?? false;
    });
  });
  if (result === null) return;

  printResult(panelPage(result), result, options);
  for (const { number, id, outcome } of result.cases)
    if (outcome === "regression" || outcome === "disputed")
      note(`If what case ${number} shows is intended, say so with: steerlog panel --dismiss ${id}`);
  const fixed = result.cases.some(({ outcome }) => outcome === "fixed");
  const offers = fixed && !isInterrupted ? casesToOffer(repository).length : 0;
  if (offers === 0) return;
  if (canAsk) await offerToKeep(repository, false);
  else note(`${counted(offers, "fixed case")} can be kept with: steerlog panel --keep`);
}

function showStats(options: Options): void {
  if (options.format === "trailer") throw new UsageError("--stats has no trailer.");
  const log = readPanelLog();
  for (const file of log.missing) warn(`${file} cannot be read, so its run is not counted.`);
  const stats = statsOf(log);
  process.stdout.write(render(statsPage(stats), stats, options));
}

async function run(revision: string | undefined, options: Options): Promise<void> {
  const { stats, keep, dismiss, base, task, setup } = options;
  refuseEmpty({ "--base": base, "--task": task, "--setup": setup });
  for (const path of options.leaveOut ?? []) refuseEmpty({ "--leave-out": path });
  if (revision !== undefined && (stats || keep || dismiss !== undefined))
    throw new UsageError("--stats, --keep and --dismiss take no commit.");
  if (stats) return showStats(options);
  if (keep) return offerToKeep(findRepository("."), options.yes ?? false);
  if (dismiss !== undefined) return dismissCase(findRepository("."), dismiss);
  return review(revision ?? "HEAD", options);
}

export function define(command: Command): void {
  const instead = (flags: string, help: string, ...others: string[]): Option =>
    new Option(flags, help).conflicts(["base", "dryRun", "task", "setup", ...others]);
  command.argument("[rev]", "the commit to review (default: HEAD)");
  withReviewOptions(
    command,
    "the approved receipt's base, or else the parent",
    "send without asking, and run the skeptics' commands if there is a sandbox",
  )
    .option(
      "--unsandboxed",
      "run the setup, and commands where there is no sandbox, as you and without asking",
    )
    .option("--task <text>", "what was asked for (default: the receipt's task, or the messages)")
    .option(
      "--setup <command>",
      "prepares each copy, as you, such as npm ci (default: the receipt's)",
    )
    .option(
      "--receipt <file>",
      "an approved receipt (default: receipt.yaml in the root, if approved)",
    )
    .option("--no-receipt", "use no receipt")
    .option(
      "--leave-out <path>",
      "a file, folder or pattern whose diff is not to be read; repeat it for more",
      collect,
    )
    .option("--no-history", "do not read your logs for past defects in the changed files")
    .option(
      "--case-timeout <seconds>",
      "the limit for a skeptic's command",
      upTo(3600),
      CASE_SECONDS,
    )
    .addOption(instead("--stats", "show what each lens has caught", "keep", "dismiss"))
    .addOption(instead("--keep", "offer the cases that were fixed as lasting rows", "dismiss"))
    .addOption(instead("--dismiss <case>", "say that what a case objects to is intended"))
    .action(run);
}
