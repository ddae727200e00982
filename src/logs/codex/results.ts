import { type Fields, fields, list, text } from "../json.js";
import { parseRecord } from "../salvage.js";
import type { CallState } from "../session.js";

/** What a tool's result tells of a command. */
export interface Result {
  readonly state: CallState;
  readonly exitCode?: number;
  readonly output: string;
  /** The id under which a command that is still running can be polled. */
  readonly process?: string;
}

const HEADER_START = /^(?:Command|Chunk ID|Wall time|Exit code): /;
const EXIT_CODE = /^(?:Exit code:|Process exited with code) (-?\d+)$/m;
const RUNNING = /^Process running with session ID (\d+)$/m;
const REFUSED =
  /^(?:(?:exec command|patch) rejected by user|user (?:rejected|cancelled) MCP)|Rejected\(\W*(?:exec command )?rejected by user/;
const NEVER_RAN =
  /^(?:Command blocked by |Tool call blocked by |\w+ failed for `|(?:exec command|patch) rejected|apply_patch verification failed|failed to parse function arguments|unsupported (?:custom tool )?call)/;
/** Older releases put this before the result of a command that failed in the sandbox. */
const OLD_FAILURE = /^failed in sandbox/;

export function ended(exitCode: number, output: string): Result {
  // The client gives a negative code where it lost the process, or killed it.
  if (exitCode < 0) return { state: "unknown", output };
  return exitCode === 0 ? { state: "ok", output } : { state: "failed", exitCode, output };
}

/** The texts of a result, which is a string or a list of blocks. */
export function textsOf(output: unknown): string[] {
  if (typeof output === "string") return [output];
  return Array.isArray(output)
    ? list(output).map((block) => text(block.text))
    : [text(fields(output).content)];
}

/** `null` unless the result says that the call was stopped before it ran. */
export function whyNotRun(result: string): CallState | null {
  const start = result.slice(0, 4000);
  if (HEADER_START.test(start) || start.startsWith("{")) return null;
  if (REFUSED.test(start)) return "refused";
  return NEVER_RAN.test(start) ? "not-run" : null;
}

/** Reads the result of a shell or patch tool. Only its header counts, as output can say anything. */
export function readResult(result: string): Result {
  const stopped = whyNotRun(result);
  if (stopped) return { state: stopped, output: stopped === "refused" ? "" : result };
  if (result.startsWith("{")) {
    const { output, metadata } = parseRecord(result) ?? {};
    const exitCode = fields(metadata).exit_code;
    if (typeof exitCode === "number") return ended(exitCode, text(output));
  }
  if (OLD_FAILURE.test(result)) return { state: "unknown", output: "" };
  if (!HEADER_START.test(result)) return { state: "unknown", output: result };

  // Some releases begin with the command, which may hold lines like a header's.
  const start = result.startsWith("Command: ") ? Math.max(0, result.search(/^Chunk ID: /m)) : 0;
  const rest = result.slice(start);
  const end = /^Output:\r?$\n?/m.exec(rest);
  const header = rest.slice(0, end?.index);
  const output = end ? rest.slice(end.index + end[0].length) : "";
  const code = EXIT_CODE.exec(header)?.[1];
  if (code !== undefined) return ended(Number(code), output);
  const process = RUNNING.exec(header)?.[1];
  return { state: process === undefined ? "unknown" : "background", output, process };
}

/** Reads the client's own record of how a command ended. */
export function readEnding(event: Fields): Result {
  const output = text(event.aggregated_output) || text(event.stdout) + text(event.stderr);
  if (event.status === "declined") return { state: whyNotRun(output) ?? "not-run", output: "" };
  return typeof event.exit_code === "number"
    ? ended(event.exit_code, output)
    : { state: "unknown", output };
}
