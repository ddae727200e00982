import type { Corpus } from "../audit/corpus/corpus.js";
import { manyHeadless } from "../audit/corpus/left-out.js";
import { counted } from "../lib/text/count.js";
import type { Found } from "../logs/find.js";
import { MAX_LINE_BYTES } from "../logs/lines.js";
import { readerOf } from "../logs/readers.js";
import type { Loaded } from "./load.js";
import type { Sources } from "./sources.js";

function firstFew(items: readonly string[]): string {
  return items.slice(0, 3).join(", ") + (items.length > 3 ? ` and ${items.length - 3} more` : "");
}

export function whyNoLogs({ given, readers }: Sources, found: Found): string {
  const where = given.join(" or ");
  if (found.unreadable.length > 0)
    return `Cannot read ${firstFew(found.unreadable)}. Check its permissions.`;
  const name = readers.map((reader) => reader.name).join(" or ");
  const usualFolder = readers.map((reader) => reader.usualFolder).join(" or ");
  const hint = `Give the folder that holds the sessions, usually ${usualFolder}, or try --demo.`;
  if (found.subagentFiles > 0)
    return `${where} holds only subagents' logs, in which nobody types. ${hint}`;
  if (found.otherFiles > 0) {
    return `${where} holds ${counted(found.otherFiles, "file")}, but no session log (*.jsonl). ${hint}`;
  }
  return `No ${name} logs in ${where}. ${hint}`;
}

function whyNoMessages({ reading }: Corpus, loaded: Loaded): string {
  const unknown = Object.values(reading.unknownTypes).reduce((sum, records) => sum + records, 0);
  if (reading.headless > 0)
    return "a script or an app seems to have sent every prompt; add --headless to count them";
  if (reading.builderPrompts > 0) return "`steerlog receipt build` sent every prompt";
  if (loaded.forgotten > 0) return "the sessions here were removed with `steerlog forget`";
  if (reading.logs === 0) return "the logs cannot be read";
  if (reading.records === 0 && reading.damagedLines + reading.overlongLines > 0)
    return "the files are not JSON lines in UTF-8";
  if (reading.records === 0) return "the logs are empty";
  if (reading.leftOut?.subagentLogs === reading.logs)
    return "these are subagents' logs, in which nobody types";
  if (reading.leftOut && reading.leftOut.importedPrompts + reading.leftOut.replayedPrompts > 0)
    return "the prompts here were imported or replayed from other sessions";
  const names = reading.agents.map((agent) => readerOf(agent).name).join(" or ");
  if (unknown * 2 > reading.records)
    return `the records are of unknown types, so they may be another tool's, or a newer ${names}'s`;
  return "the logs hold only machine text and commands without words";
}

/** What was skipped, and why there is nothing to audit where there is not. */
export function readingNotices(corpus: Corpus, found: Found, loaded: Loaded): string[] {
  const { damagedLines, overlongLines, unknownTypes } = corpus.reading;
  const unreadable = [...found.unreadable, ...loaded.unreadable];
  const unknown = Object.entries(unknownTypes).map(([type, records]) => `${type} (${records})`);
  return [
    unreadable.length > 0 && `Skipped what cannot be read: ${firstFew(unreadable)}.`,
    loaded.damagedDigests.length > 0 &&
      `Skipped ${counted(loaded.damagedDigests.length, "damaged digest")}: ${firstFew(loaded.damagedDigests)}.`,
    damagedLines > 0 && `Skipped the damaged or cut part of ${counted(damagedLines, "line")}.`,
    overlongLines > 0 &&
      `Skipped ${counted(overlongLines, "line")} of over ${MAX_LINE_BYTES / 2 ** 20} MiB.`,
    unknown.length > 0 && `Skipped records of unknown types: ${firstFew(unknown)}.`,
    corpus.messages.length === 0
      ? `Found no messages: ${whyNoMessages(corpus, loaded)}.`
      : manyHeadless(corpus.reading),
  ].filter((notice) => typeof notice === "string");
}
