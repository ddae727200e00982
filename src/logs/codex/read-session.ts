import { statSync } from "node:fs";
import { chunksOf, splitLines } from "../lines.js";
import { parseRecord, salvage } from "../salvage.js";
import type { Session } from "../session.js";
import { unpacked } from "./compressed.js";
import type { Copied } from "./conversation.js";
import { Digester } from "./digester.js";
import { sessionIdOf } from "./files.js";

/** A compaction repeats the history, images included, and only its time is used. */
const COMPACTED = /^\{"timestamp":"([^"]+)",(?:"ordinal":\d+,)?"type":"compacted",/;
const LARGE_BYTES = 1024 * 1024;

function readLine(digester: Digester, line: Buffer | null): void {
  if (digester.isSubagent()) return;
  if (line === null) {
    digester.skipLine("overlongLines");
    return;
  }
  const start = line.length > LARGE_BYTES ? line.toString("latin1", 0, 100) : "";
  const timestamp = COMPACTED.exec(start)?.[1];
  if (timestamp !== undefined) {
    digester.read({ timestamp, type: "compacted", payload: {} });
    return;
  }
  const source = line.toString("utf8");
  const record = parseRecord(source);
  const { records, lost } = record ? { records: [record], lost: false } : salvage(source);
  for (const each of records) digester.read(each);
  if (lost) digester.skipLine("damagedLines");
}

function digest(path: string, copied: Copied): Digester {
  const digester = new Digester(sessionIdOf(path), copied, Math.round(statSync(path).mtimeMs));
  // Subagents' logs can be most of the bytes on the disk, and only their first record is needed.
  function* needed(): Generator<Buffer> {
    for (const chunk of path.endsWith(".zst") ? unpacked(chunksOf(path)) : chunksOf(path)) {
      yield chunk;
      if (digester.isSubagent()) return;
    }
  }
  splitLines(needed(), (line) => readLine(digester, line));
  return digester;
}

/** Reads a log into a digest. It throws for one that would otherwise pass for an empty session. */
export function readSession(path: string): Session {
  if (path.endsWith(".json")) throw new Error("it is from a Codex before its logs were JSON lines");
  const first = digest(path, new Set());
  const copied = first.withOnlyCopies();
  const session = (copied.size > 0 ? digest(path, copied) : first).finish();
  const { records, unknownTypes } = session.counts;
  const unknown = Object.values(unknownTypes).reduce((sum, each) => sum + each, 0);
  if (session.events.length === 0 && unknown > 0 && 2 * unknown >= records)
    throw new Error("its records are of unknown types, perhaps from a newer Codex");
  return session;
}
