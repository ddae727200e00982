import { createReadStream, statSync } from "node:fs";
import { basename } from "node:path";
import { text } from "node:stream/consumers";
import { type Bookmarks, readFromBookmark } from "../bookmarks.js";
import { addCounts } from "../counts.js";
import type { Fields } from "../json.js";
import { forEachLine } from "../lines.js";
import { parseOutline } from "../outline.js";
import { parseRecord, salvage } from "../salvage.js";
import type { Session } from "../session.js";
import { Digester, type SavedDigester } from "./digester.js";
import { subagentFiles } from "./subagent-files.js";
import { unusedType } from "./unused.js";

/** A shorter line is parsed whole, as that is quicker than a look at its outline first. */
const OUTLINE_FROM_BYTES = 3000;

/** A line's record, with no more of its text than the digest may keep. */
function recordOf(digester: Digester, line: Buffer): Fields | null {
  const isLong = line.length >= OUTLINE_FROM_BYTES;
  // Latin-1 is a plain copy and gives the same structure, so a line pays for UTF-8 only if it must.
  const source = line.toString(isLong ? "latin1" : "utf8");
  const type = unusedType(source);
  if (type !== null) return { type };
  if (!isLong) return parseRecord(source);
  const outline = parseOutline(source);
  return outline && digester.keepsText(outline) ? parseRecord(line.toString("utf8")) : outline;
}

function readLine(digester: Digester, line: Buffer | null): void {
  if (line === null) {
    digester.skipLine("overlongLines");
    return;
  }
  const whole = recordOf(digester, line);
  if (whole) {
    digester.read(whole);
    return;
  }
  const { records, lost } = salvage(line.toString("utf8"));
  for (const record of records) digester.read(record);
  if (lost) digester.skipLine("damagedLines");
}

export function sessionIdOf(log: string): string {
  return basename(log, ".jsonl");
}

function startedAgents({ events }: Session): string[] {
  return events.flatMap((event) => (event.type === "tool" && event.agentId) || []);
}

function digesterOf(path: string, bookmarks: Bookmarks | undefined): Digester {
  const digester = new Digester(sessionIdOf(path));
  const read = (line: Buffer | null): void => readLine(digester, line);
  if (!bookmarks) {
    forEachLine(path, read);
    return digester;
  }
  readFromBookmark<SavedDigester>(path, bookmarks, {
    read,
    save: () => digester.save(),
    restore: (saved) => digester.restore(saved),
  });
  if (!digester.isMisled()) return digester;
  delete bookmarks[path];
  return digesterOf(path, bookmarks);
}

function readFile(path: string, bookmarks?: Bookmarks): Session {
  return digesterOf(path, bookmarks).finish(Math.round(statSync(path).mtimeMs));
}

/** A subagent's file that cannot be read costs its own evidence, never the session. */
function readSubagentFile(path: string, bookmarks?: Bookmarks): Session[] {
  try {
    return [readFile(path, bookmarks)];
  } catch {
    return [];
  }
}

/** Reads a main log, with its subagents' files, into a digest. */
export function readSession(path: string, bookmarks?: Bookmarks): Session {
  const main = readFile(path, bookmarks);
  const children = subagentFiles(path, startedAgents(main)).flatMap((file) =>
    readSubagentFile(file, bookmarks),
  );
  return {
    ...main,
    subagents: [main, ...children].flatMap((file) => file.subagents),
    counts: addCounts([main, ...children].map((file) => file.counts)),
  };
}

/** The digest of a log's last `bytes`, with what its subagents did in that time. */
export async function readLogEnd(path: string, bytes: number): Promise<Session> {
  const { size, mtimeMs } = statSync(path);
  const digester = new Digester("");
  const lines = (await text(createReadStream(path, { start: size - bytes }))).split("\n");
  // The first line is the end of a record.
  for (const line of lines.slice(1).filter((each) => each.trim() !== "")) {
    const record = parseRecord(line);
    if (record) digester.read(record);
    else digester.skipLine("damagedLines");
  }
  const session = digester.finish(mtimeMs);
  const start = session.events[0]?.at ?? mtimeMs;
  const agents = subagentFiles(path, startedAgents(session))
    .filter((file) => statSync(file).mtimeMs >= start)
    .flatMap((file) => readSession(file).subagents)
    .map(({ id, events }) => ({ id, events: events.filter(({ at }) => at >= start) }));
  return { ...session, subagents: [...session.subagents, ...agents] };
}
