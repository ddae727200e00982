import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import type { Episode } from "../audit/episodes/episode.js";
import { codeOf, UsageError, UserError } from "../lib/errors.js";
import { findRepository } from "../lib/git/repository.js";
import { template } from "../live/receipt/file/template.js";
import { defaultFile } from "../live/receipt/subject.js";
import type { LogOptions } from "./options.js";
import { note, type ReceiptOptions } from "./receipt-options.js";

async function findEpisode(id: string, paths: string[], options: LogOptions): Promise<Episode> {
  const { filterOf, openFromCli } = await import("./open.js");
  const { episodes } = (await openFromCli(paths, options)).audit(filterOf(options));
  const episode = episodes.find((each) => each.id === id.trim().toLowerCase());
  if (episode) return episode;
  throw new UserError(`There is no episode "${id}". \`steerlog export episodes\` lists their ids.`);
}

export async function runNew(
  paths: string[],
  options: ReceiptOptions & LogOptions & { readonly fromEpisode?: string },
): Promise<void> {
  const { fromEpisode } = options;
  if (fromEpisode === undefined && paths.length > 0)
    throw new UsageError("Paths name logs, for --from-episode. Name the receipt with --file.");
  const file = options.file ?? defaultFile(findRepository("."));
  const episode = fromEpisode === undefined ? null : await findEpisode(fromEpisode, paths, options);
  mkdirSync(dirname(file), { recursive: true });
  try {
    writeFileSync(file, template(episode), { flag: "wx" });
  } catch (error) {
    if (codeOf(error) !== "EEXIST") throw error;
    throw new UserError(`${file} exists already. Remove it, or name another with --file.`);
  }
  note(`Wrote ${file}. Fill it in, then approve it with \`steerlog receipt approve\`.`);
  if (episode) note("It quotes your messages, so read it before you commit it.");
}
