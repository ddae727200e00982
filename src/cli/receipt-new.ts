import { existsSync, lstatSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { stringify } from "yaml";
import type { Episode } from "../audit/episodes/episode.js";
import { isOwnTitle } from "../audit/episodes/title.js";
import { UsageError, UserError } from "../lib/errors.js";
import { findRepository } from "../lib/git/repository.js";
import { counted } from "../lib/text/count.js";
import { template } from "../live/receipt/file/template.js";
import { defaultFile } from "../live/receipt/subject.js";
import type { LogOptions } from "./options.js";
import { pastDefectsOf } from "./past-defects.js";
import { note, type ReceiptOptions } from "./receipt-options.js";
import type { ReviewOptions } from "./review-run.js";
import { runDraft } from "./task-draft.js";

interface Options extends ReceiptOptions, LogOptions, ReviewOptions {
  readonly fromEpisode?: string;
  readonly draft?: boolean;
  readonly history: boolean;
}

const MAX_TASK = 20_000;

async function findEpisode(id: string, paths: string[], options: LogOptions): Promise<Episode> {
  const { filterOf, openFromCli } = await import("./open.js");
  const { episodes } = (await openFromCli(paths, options)).audit(filterOf(options));
  const episode = episodes.find((each) => each.id === id.trim().toLowerCase());
  if (episode) return episode;
  throw new UserError(`There is no episode "${id}". \`steerlog export episodes\` lists their ids.`);
}

/** The words after `new` are the task, unless they name logs for `--from-episode`. */
function taskIn(words: readonly string[], { fromEpisode }: Options): string | null {
  if (fromEpisode !== undefined || words.length === 0) return null;
  const task = words.join(" ").trim();
  if (existsSync(task) || /^\S+\.ya?ml$/.test(task))
    throw new UsageError("Paths name logs, for --from-episode. Name the receipt with --file.");
  if (task.length > MAX_TASK)
    throw new UsageError(`A task can have ${counted(MAX_TASK, "character")} at most.`);
  return task || null;
}

function taskOfEpisode({ title }: Episode): string | null {
  return isOwnTitle(title) ? `Fix, and keep fixed: ${title}` : null;
}

function writeNew(file: string, text: string): void {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text, { flag: "wx" });
}

export async function runNew(words: string[], options: Options): Promise<void> {
  const { fromEpisode, draft } = options;
  const given = taskIn(words, options);
  if (!draft && options.dryRun) throw new UsageError("A dry run needs --draft.");
  const file = options.file ?? defaultFile(findRepository("."));
  if (lstatSync(file, { throwIfNoEntry: false }))
    throw new UserError(`${file} exists already. Remove it, or name another with --file.`);
  const episode = fromEpisode === undefined ? null : await findEpisode(fromEpisode, words, options);

  if (draft) {
    const task = episode ? taskOfEpisode(episode) : given;
    if (task === null) throw new UsageError('Give the task: steerlog receipt new "TASK" --draft');
    const repository = findRepository(".");
    const logs = episode ? words : [];
    const pastDefects = options.history
      ? pastDefectsOf(repository, "drafting agents", logs, options)
      : undefined;
    const target = { file, write: (text: string): void => writeNew(file, text) };
    return runDraft({ repository, task, pastDefects }, target, options);
  }
  const filled = (line: string): string => (given ? stringify({ task: given }).trim() : line);
  writeNew(file, template(episode).replace(/^task:$/m, filled));
  note(`Wrote ${file}. Fill it in, then approve it with \`steerlog receipt approve\`.`);
  if (episode) note("It quotes your messages, so read it before you commit it.");
}
