import type { Command } from "commander";
import type { Corpus } from "../audit/corpus/corpus.js";
import type { Filter } from "../audit/filter.js";
import { onlyAgent } from "../audit/of-agent.js";
import { UsageError, UserError } from "../lib/errors.js";
import { counted } from "../lib/text/count.js";
import { readerOf } from "../logs/readers.js";
import {
  checkStoreIsOpen,
  findDamaged,
  recordForgotten,
  removeDamaged,
  selectToForget,
  withDamaged,
} from "../workspace/forget.js";
import { openWorkspace } from "../workspace/open.js";
import { resolveFilter } from "../workspace/visits.js";
import { confirm } from "./confirm.js";
import { warn, withProgress } from "./open.js";
import { collect, withFilter } from "./options.js";

interface Options extends Filter {
  readonly session?: readonly string[];
  readonly dryRun?: boolean;
  readonly yes?: boolean;
}

function findSession(corpus: Corpus, start: string): string {
  const ids = [...corpus.sessions.keys()].filter((id) => start !== "" && id.startsWith(start));
  if (corpus.sessions.has(start)) return start;
  if (ids[0] !== undefined && ids.length === 1) return ids[0];
  throw new UserError(
    ids.length === 0
      ? `There is no session "${start}".`
      : `${ids.length} sessions start with "${start}". Give more of the id.`,
  );
}

async function run(paths: string[], options: Options): Promise<void> {
  const { project, session, since, until, agent } = options;
  if ((project ?? session ?? since ?? until ?? onlyAgent(options)) === null) {
    throw new UsageError(
      "Say what to forget, with --project, --session, --since, --until or --agent.",
    );
  }
  const everything = { paths, agent, headless: true, wholeStore: true };
  const workspace = await withProgress((onProgress) =>
    openWorkspace({
      ...everything,
      wholeStore: paths.length === 0,
      readOnly: options.dryRun,
      onProgress,
    }),
  );
  if (!workspace.lasting && !options.dryRun)
    throw new UserError(`Nothing was forgotten. ${workspace.notices.join(" ")}`);
  checkStoreIsOpen();
  for (const notice of workspace.notices) warn(notice);
  const damaged = findDamaged(workspace.corpus, paths);
  const corpus = withDamaged(workspace.corpus, damaged);
  const filter = resolveFilter(workspace, options, corpus);
  if (filter.since !== options.since)
    process.stdout.write(`--since ${options.since} means from ${filter.since} on.\n`);

  const named = (options.session ?? []).map((start) => findSession(corpus, start));
  const selection = selectToForget(corpus, filter, named, damaged);
  const sessions = new Set([
    ...selection.sessions,
    ...selection.messages.map((message) => message.session),
  ]);
  if (sessions.size + selection.damaged.length === 0)
    throw new UserError("Nothing matches, so nothing was forgotten.");
  const alsoDamaged =
    selection.damaged.length > 0
      ? `, and ${counted(selection.damaged.length, "damaged digest")} that may hold matching text`
      : "";
  const what = `${counted(selection.messages.length, "message")} in ${counted(sessions.size, "session")}, with their labels${alsoDamaged}`;

  if (options.dryRun) {
    process.stdout.write(`Would forget ${what}.\n`);
    return;
  }
  if (!options.yes && !process.stdin.isTTY) {
    throw new UsageError(
      `This would forget ${what}, for good. With no terminal to ask on, add --yes.`,
    );
  }
  if (!options.yes && !(await confirm(`Forget ${what}, for good?`))) {
    throw new UserError("Nothing was forgotten.");
  }
  recordForgotten(selection);
  const after = await withProgress((onProgress) => openWorkspace({ ...everything, onProgress }));
  removeDamaged(selection);
  if (!after.lasting)
    throw new UserError(
      `They are out of every audit, but the store could not be cleared of them. The next run that can write to it does that. ${after.notices.join(" ")}`,
    );
  const agents = new Set([...sessions].flatMap((id) => corpus.sessions.get(id)?.agent ?? []));
  const whose = [...agents].sort().map((each) => `${readerOf(each).name}'s`);
  process.stdout.write(
    `Forgot ${what}. ${whose.join(" and ") || "The agent's"} own logs are untouched.\n`,
  );
}

export function define(command: Command): void {
  withFilter(command)
    .argument("[paths...]", "only sessions under these (default: the whole store)")
    .option("--session <id>", "this session; the start of its id is enough (repeatable)", collect)
    .option("--dry-run", "say what would be forgotten, and stop")
    .option("-y, --yes", "do not ask first")
    .action(run);
}
