import { statSync } from "node:fs";
import { forEachLine } from "../lines.js";
import { parseRecord, salvage } from "../salvage.js";
import type { Session } from "../session.js";
import type { PromptSource } from "./conversation.js";
import { Digester } from "./digester.js";
import { sessionIdOf } from "./files.js";

function readLine(digester: Digester, line: Buffer | null): void {
  if (digester.isSubagent()) return;
  if (line === null) {
    digester.skipLine("overlongLines");
    return;
  }
  const source = line.toString("utf8");
  const record = parseRecord(source);
  const { records, lost } = record ? { records: [record], lost: false } : salvage(source);
  for (const each of records) digester.read(each);
  if (lost) digester.skipLine("damagedLines");
}

function digest(path: string, prompts: PromptSource): Digester {
  const digester = new Digester(sessionIdOf(path), prompts, Math.round(statSync(path).mtimeMs));
  forEachLine(path, (line) => readLine(digester, line));
  return digester;
}

/** Reads a log into a digest. It throws for one that would otherwise pass for an empty session. */
export function readSession(path: string): Session {
  if (path.endsWith(".zst")) throw new Error("it is compressed; unpack it with zstd -d");
  if (path.endsWith(".json")) throw new Error("it is from a Codex before its logs were JSON lines");
  const first = digest(path, "events");
  const session = (first.needsCopies() ? digest(path, "copies") : first).finish();
  const { records, unknownTypes } = session.counts;
  const unknown = Object.values(unknownTypes).reduce((sum, each) => sum + each, 0);
  if (session.events.length === 0 && unknown > 0 && 2 * unknown >= records)
    throw new Error("its records are of unknown types, perhaps from a newer Codex");
  return session;
}
