import { type Command, Option } from "commander";
import { decisionOn, isDecided, visitShowing } from "../audit/advice/decisions.js";
import type { DecisionEntry } from "../audit/advice/entries.js";
import type { AdviceItem } from "../audit/advice/item.js";
import { startOfDay } from "../audit/filter.js";
import { messageOf, UsageError, UserError } from "../lib/errors.js";
import { dayOf } from "../lib/text/days.js";
import { inert, oneLine } from "../lib/text/terminal.js";
import { adviceJson } from "../show/export/json.js";
import { statusText } from "../show/report/advice-text.js";
import { firstItems, renderAdvice } from "../show/report/terminal.js";
import type { Workspace } from "../workspace/workspace.js";
import type { ApplyOptions } from "./advise-apply.js";
import { backendOption, type ModelOptions, modelOptions } from "./model-options.js";
import { filterOf, openFromCli, warn } from "./open.js";
import { type LogOptions, parseDay, withLogOptions } from "./options.js";

/** Each takes the id of an item. */
const ACTIONS = {
  apply: "show the change that this item's draft makes, and ask to make it",
  done: "record that you made this change by hand",
  dismiss: "hear no more of this item",
  reopen: "take back --apply, --done or --dismiss; no file changes",
} as const;

type Action = keyof typeof ACTIONS;

interface Options
  extends LogOptions,
    ApplyOptions,
    Omit<ModelOptions, "with">,
    Partial<Record<Action, string>> {
  readonly with?: ModelOptions["with"];
  readonly json?: boolean;
  readonly all?: boolean;
  readonly on?: string;
}

const STATUSES: Readonly<Record<Exclude<Action, "apply">, DecisionEntry["status"]>> = {
  done: "done",
  dismiss: "dismissed",
  reopen: "open",
};

function checkOptions(options: Options): void {
  if (options.on !== undefined && options.done === undefined)
    throw new UsageError("--on goes with --done: it is the day on which you made the change.");
  if (options.on !== undefined && options.on > dayOf(Date.now()))
    throw new UsageError(`--on ${options.on} is in the future.`);
  if ((options.folder ?? options.allowHook) !== undefined && options.apply === undefined)
    throw new UsageError("--folder and --allow-hook go with --apply.");
}

function findItem(workspace: Workspace, id: string, options: Options): AdviceItem {
  const { advice } = workspace.audit({ ...filterOf(options), since: undefined });
  const item = advice.find((each) => each.id === id.trim().toLowerCase());
  if (item) return item;
  throw new UserError(
    `There is no item "${oneLine(id)}" in these logs. \`steerlog advise\` lists the ids; give it the same paths and --agent.`,
  );
}

/** Records a decision that changes no file, and says what it was. */
function decide(
  workspace: Workspace,
  item: AdviceItem,
  status: DecisionEntry["status"],
  { on, dryRun, demo }: Options,
): string {
  const what = `${item.id} (${oneLine(item.title, 60)})`;
  // Marking it again would move the day from which the effect is counted.
  const staysDone = status === "done" && item.effect !== null && on === undefined;
  if (
    status === "open"
      ? !isDecided(item)
      : staysDone || (status === "dismissed" && item.status === status)
  )
    return `${what} is ${statusText(item)}, so nothing was changed.`;
  const at = on === undefined ? Date.now() : startOfDay(on);
  const outcome =
    status === "done" ? `done on ${dayOf(at)}` : status === "open" ? "open again" : status;
  if (dryRun || demo) return `${what} would be ${outcome}. Nothing was changed.`;
  if (!workspace.lasting)
    throw new UserError("Nothing was recorded, as that needs a store that can be written.");
  workspace.appendAdvice([decisionOn(item, status, at)]);
  const after =
    status !== "open"
      ? ` \`--reopen ${item.id}\` takes that back.`
      : item.status === "applied"
        ? ` What was added to ${item.remedy.file} is still there.`
        : "";
  return `${what} is ${outcome}.${after}`;
}

/** An item that has been shown keeps its id, whatever logs come later. */
function recordShown(workspace: Workspace, items: readonly AdviceItem[]): void {
  const visit = visitShowing(items, workspace.adviceEntries(), Date.now());
  try {
    if (workspace.lasting && visit.shown.length > 0) workspace.appendAdvice([visit]);
  } catch (error) {
    warn(messageOf(error));
  }
}

function list(workspace: Workspace, options: Options): void {
  const { advice, demo } = workspace.audit(filterOf(options));
  if (options.json) {
    process.stdout.write(adviceJson(advice, process.stdout.isTTY ? 2 : 0));
  } else {
    process.stdout.write(renderAdvice(advice, { demo, all: options.all === true }));
  }
  if (!options.dryRun)
    recordShown(workspace, options.json || options.all ? advice : firstItems(advice));
}

async function run(paths: string[], options: Options): Promise<void> {
  checkOptions(options);
  if (options.with !== undefined) {
    const { adviseWithModel } = await import("./advise-with.js");
    const asking = { ...options, with: options.with };
    return adviseWithModel(paths, asking, (workspace) => list(workspace, asking));
  }
  const workspace = await openFromCli(paths, options);
  const stream = options.json ? process.stderr : process.stdout;
  if (options.apply !== undefined) {
    const { applyItem } = await import("./advise-apply.js");
    await applyItem(workspace, findItem(workspace, options.apply, options), options, stream);
  }
  let acted = options.apply !== undefined;
  for (const action of ["done", "dismiss", "reopen"] as const) {
    const id = options[action];
    if (id === undefined) continue;
    const item = findItem(workspace, id, options);
    stream.write(`${inert(decide(workspace, item, STATUSES[action], options))}\n`);
    acted = true;
  }
  if (options.json || !acted) list(workspace, options);
}

export function define(command: Command): void {
  withLogOptions(command)
    .option("--json", "print every item as JSON")
    .option("--all", "list every item, and not only the first ten");
  for (const [action, help] of Object.entries(ACTIONS)) {
    const others = Object.keys(ACTIONS).filter((other) => other !== action);
    command.addOption(new Option(`--${action} <id>`, help).conflicts(others));
  }
  command
    .option("--on <day>", "with --done, the local day of the change (default: now)", parseDay)
    .option("--folder <path>", "with --apply, the project's folder, if the logs do not lead to it")
    .option("--allow-hook", "with --apply and --yes, also agree to the command that a hook runs")
    .option("--dry-run", "show what would change or be sent, and stop")
    .option("-y, --yes", "do not ask first");

  // One --yes must not agree both to sending and to writing a draft that nobody has seen.
  const backend = backendOption("have your claude program, or an OpenAI-style server, find items");
  const withModel = modelOptions({ usual: 100, most: 500 });
  for (const option of [backend.conflicts(Object.keys(ACTIONS)), ...withModel])
    command.addOption(option);
  command.action((paths: string[], options: Options) => {
    const given = withModel.find(
      (option) => command.getOptionValueSource(option.attributeName()) === "cli",
    );
    if (given && options.with === undefined) throw new UsageError(`${given.long} needs --with.`);
    return run(paths, options);
  });
}
