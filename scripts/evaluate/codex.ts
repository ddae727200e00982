import { join } from "node:path";
import { examine } from "../../src/analyse/claims/examine.js";
import { groupBy } from "../../src/lib/group-by.js";
import { addCounts } from "../../src/logs/counts.js";
import { loadLogs, type Reference, type ReferenceLog, readRows } from "../reference.js";

/** A row of `labels/codex.jsonl`: a prompt that a simple reader found. */
interface Listed {
  readonly file: string;
  readonly at: string;
  readonly start: string;
}

/** The fields of a log's records that tell why the list and the reader differ. */
interface LogRecord {
  readonly timestamp: string;
  readonly payload: {
    readonly type?: string;
    readonly forked_from_id?: string;
    readonly message?: string;
  };
}

interface Difference {
  readonly side: "listed only" | "found only";
  readonly file: string;
  readonly at: string;
  /** The rule that sets it aside. With none, it counts against the reader. */
  readonly rule: string | null;
}

/** The canned prompts that the reference's own notes name. The reader knows more, and those count. */
const CANNED = /^(?:Implement the plan\.$|Review the current code changes \(staged, unstaged, )/;
const REPLAY_MS = 1000;

function plain(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

/** It goes by the records, and not by the reader, which would then excuse its own mistakes. */
function ruleForListed({ at }: Listed, records: readonly LogRecord[]): string | null {
  const [first] = records;
  const event = records.find(
    (each) => each.timestamp === at && each.payload.type === "user_message",
  );
  if (CANNED.test(event?.payload.message ?? "")) return "a canned prompt of the client";
  const isReplayed =
    first?.payload.forked_from_id && Date.parse(at) - Date.parse(first.timestamp) < REPLAY_MS;
  return isReplayed ? "a prompt that a fork replays" : null;
}

/** A message is a listed prompt if it has that time, and begins with those words. */
function compare(
  { file, messages }: ReferenceLog,
  listed: readonly Listed[],
  records: readonly LogRecord[],
): { same: number; differences: Difference[] } {
  const left = new Set(listed);
  const differences: Difference[] = [];
  for (const { at: time, text, channel, about } of messages.filter((each) => !each.headless)) {
    const at = new Date(time).toISOString();
    const sent = plain(channel === "command" ? `${about} ${text}` : text);
    const twin = [...left].find((row) => row.at === at && sent.startsWith(plain(row.start)));
    const rule = channel === "answer" ? "an answer to a question" : null;
    if (twin) left.delete(twin);
    else differences.push({ side: "found only", file, at, rule });
  }
  for (const row of left)
    differences.push({ side: "listed only", file, at: row.at, rule: ruleForListed(row, records) });
  return { same: listed.length - left.size, differences };
}

function percent(part: number, total: number): string {
  return `${((100 * part) / total).toFixed(2)}% (${part} of ${total})`;
}

function tally(names: readonly string[]): string {
  return [...groupBy(names, (name) => name)]
    .map(([name, all]) => `${all.length} ${name}`)
    .sort()
    .join(", ");
}

function prompts(folder: string, logs: readonly ReferenceLog[]): void {
  const rows = readRows<Listed>(join(folder, "labels/codex.jsonl"));
  const byFile = groupBy(rows, ({ file }) => file);
  const results = logs.map((log) =>
    compare(log, byFile.get(log.file) ?? [], readRows(join(folder, "logs/codex", log.file))),
  );
  const same = results.reduce((sum, each) => sum + each.same, 0);
  const differences = results.flatMap((each) => each.differences);
  const count = (side: Difference["side"], isSetAside: boolean): number =>
    differences.filter((each) => each.side === side && (each.rule !== null) === isSetAside).length;
  const found = same + count("found only", false) + count("found only", true);

  console.log(
    `prompts, nothing set aside: precision ${percent(same, found)}, recall ${percent(same, rows.length)}`,
  );
  console.log(
    `set aside: ${tally(differences.flatMap(({ side, rule }) => (rule ? `× ${rule} (${side})` : [])))}`,
  );
  console.log(
    `prompts, the rest: precision ${percent(same, found - count("found only", true))}, recall ${percent(same, rows.length - count("listed only", true))}`,
  );
  for (const { side, file, at } of differences.filter(({ rule }) => rule === null))
    console.log(`  ${side}: ${file} at ${at}`);
}

export function evaluate({ folder }: Reference): void {
  const logs = loadLogs(join(folder, "logs/codex"));
  prompts(folder, logs);

  const sessions = logs.map(({ session }) => session);
  const { leftOut, unknownTypes } = addCounts(sessions.map(({ counts }) => counts));
  const headless = logs.flatMap(({ messages }) => messages.filter((each) => each.headless)).length;
  console.log(`left out of ${logs.length} logs: ${JSON.stringify({ ...leftOut, headless })}`);
  console.log(`records of unknown types: ${JSON.stringify(unknownTypes)}`);
  const events = sessions.flatMap((session) => session.events);
  console.log(
    `commands: ${tally(events.flatMap((each) => (each.type === "command" ? each.state : [])))}`,
  );
  const closing = events.filter((event) => event.type === "reply" && event.closing).length;
  const claims = sessions.flatMap((session) => examine(session, []).claims);
  console.log(
    `${claims.length} claims in ${closing} closing messages: ${tally(claims.map(({ verdict, doubt }) => (doubt ? `${verdict} (${doubt})` : verdict)))}`,
  );
}
