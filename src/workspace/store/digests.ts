import { rmSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { hash } from "../../lib/text/hash.js";
import { forEachLine, startOf } from "../../logs/lines.js";
import { restoreSession } from "../../logs/readers.js";
import type { Agent, Session, StoredEvent, StoredSession } from "../../logs/session.js";
import { namesIn, writeWhole } from "./files.js";
import { FORMAT, raiseStore, refuseNewer } from "./format.js";

const FOLDER = "sessions";
const EVENTS_A_LINE = 50;
const HEADER_BYTES = 16_384;
/** A release that does not know an agent could neither read its digests nor forget them. */
const FORMATS: Readonly<Record<Agent, number>> = { "claude-code": FORMAT, codex: 2 };

/** Where a digest came from. It is the file's first line, so that it can be read alone. */
export interface DigestSource {
  readonly log: string;
  /** A hash of the log's sizes and times when it was read. */
  readonly stamp: string;
  /** The version of the reader that read it. */
  readonly reader: string;
  /** Names the masking and the forgotten messages that it was last checked against. */
  readonly rules?: string;
  /** Of an earlier digest: the stamp of the session's log when it was last compared with that. */
  readonly follows?: string;
}

export interface Digest {
  readonly source: DigestSource;
  readonly session: Session;
}

type Line =
  | { readonly session: Omit<StoredSession, "events" | "subagents"> }
  | { readonly subagent: string }
  | { readonly events: readonly StoredEvent[] }
  | { readonly end: number };

export function keyOf(log: string): string {
  return hash(log);
}

function nameOf(key: string): string {
  return join(FOLDER, `${key}.jsonl`);
}

export function digestPath(home: string, key: string): string {
  // This runs for each digest in each run, and `join` takes as long as reading its stamp.
  return `${home}${sep}${FOLDER}${sep}${key}.jsonl`;
}

export function storedKeys(home: string): string[] {
  return namesIn(home, FOLDER).flatMap((name) => /^([\da-f]+)\.jsonl$/.exec(name)?.[1] ?? []);
}

/** Changes whenever the digest's file does. */
export function digestStamp(home: string, key: string): string | null {
  try {
    const { size, mtimeMs } = statSync(digestPath(home, key));
    return `${size}@${mtimeMs}`;
  } catch {
    return null;
  }
}

function* linesOf({ events, subagents, ...session }: Session): Generator<Line> {
  yield { session };
  let total = 0;
  for (const agent of [{ id: null, events }, ...subagents]) {
    if (agent.id !== null) yield { subagent: agent.id };
    for (let start = 0; start < agent.events.length; start += EVENTS_A_LINE) {
      yield { events: agent.events.slice(start, start + EVENTS_A_LINE) };
    }
    total += agent.events.length;
  }
  yield { end: total };
}

export function writeDigest(home: string, key: string, { source, session }: Digest): void {
  const format = FORMATS[session.agent];
  raiseStore(home, format);
  function* parts(): Generator<string> {
    yield `${JSON.stringify({ format, ...source })}\n`;
    for (const line of linesOf(session)) yield `${JSON.stringify(line)}\n`;
  }
  writeWhole(home, nameOf(key), parts(), false);
}

/** `null` where the digest is missing, damaged or unreadable. */
export function readSource(home: string, key: string): DigestSource | null {
  let header: Partial<DigestSource> | null;
  try {
    const start = startOf(digestPath(home, key), HEADER_BYTES);
    header = JSON.parse(start.slice(0, start.indexOf("\n") + 1));
  } catch {
    return null;
  }
  refuseNewer(home, header);
  const { log, stamp, reader, rules, follows } = header ?? {};
  return log && stamp && reader ? { log, stamp, reader, rules, follows } : null;
}

/** `null` where the digest is missing, damaged or unreadable. */
export function readDigest(home: string, key: string): Digest | null {
  const source = readSource(home, key);
  if (!source) return null;
  const lines: Line[] = [];
  try {
    forEachLine(digestPath(home, key), (bytes) => lines.push({ ...JSON.parse(String(bytes)) }));
  } catch {
    return null;
  }
  const [, head] = lines;
  const last = lines.at(-1);
  if (!head || !("session" in head) || !last || !("end" in last)) return null;

  const events: StoredEvent[] = [];
  const subagents: { id: string; events: StoredEvent[] }[] = [];
  for (const line of lines) {
    if ("subagent" in line) subagents.push({ id: line.subagent, events: [] });
    else if ("events" in line) (subagents.at(-1)?.events ?? events).push(...line.events);
  }
  const total = subagents.reduce((sum, agent) => sum + agent.events.length, events.length);
  // A file that has lost a whole line still parses, and only the count shows it.
  if (total !== last.end) return null;
  return { source, session: restoreSession({ ...head.session, events, subagents }) };
}

/** Keeps a digest under a new key, as that of a log that is gone. */
export function setAside(home: string, key: string, digest: Digest): void {
  writeDigest(home, hash(key, digest.source.stamp), digest);
}

export function replaceDigestText(home: string, key: string, content: string): void {
  writeWhole(home, nameOf(key), [content], false);
}

export function removeDigest(home: string, key: string): void {
  rmSync(digestPath(home, key), { force: true });
}
