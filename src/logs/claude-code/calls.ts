import { excerpt } from "../excerpt.js";
import { type Fields, fields, list, tagged, text, textOf } from "../json.js";
import type { CallState, CommandEvent, StoredEvent, TaskEvent } from "../session.js";
import { headline, shorten } from "../shorten.js";
import { changeOf, writesWhole } from "./edits.js";
import { toolKind } from "./neutral-fields.js";
import { isRefusal } from "./result-words.js";

/** A tool call that waits for its result. */
export interface Call {
  readonly id: string;
  readonly name: string;
  readonly input: Fields;
  readonly at: number;
}

/** A `tool_result` block, with the record that holds it. */
export interface Result {
  readonly block: Fields;
  readonly record: Fields;
  readonly at: number;
}

const TASK_READERS = new Set(["TaskOutput", "BashOutput"]);

const NEVER_RAN =
  /^(?:<tool_use_error>|Hook PreToolUse|PreToolUse:|Permission (?:to use|for this)|Claude requested permissions|This (?:Bash )?command (?:requires approval|contains multiple operations)|\[Request interrupted)/;

function readsOutput({ name, input }: Call): boolean {
  return (
    TASK_READERS.has(name) ||
    (name === "Read" && /\.(?:output|log)$|tool-results/.test(text(input.file_path)))
  );
}

/** Whether the digest keeps any text of this call's result. */
export function keepsResult(call: Call): boolean {
  const kind = toolKind(call.name);
  return kind === "shell" || (kind === "edit" && writesWhole(call.input)) || readsOutput(call);
}

/** The file that a call names. Servers' tools have several names for it. */
function pathOf(input: Fields): string {
  const { file_path, notebook_path, relative_path, path, filePath, pathInProject } = input;
  return text(file_path ?? notebook_path ?? relative_path ?? path ?? filePath ?? pathInProject);
}

export function targetOf({ input }: Call): string {
  const questions = list(input.questions).map((question) => text(question.question));
  const { file_path, url, command, plan, skill, description, to, recipient } = input;
  const named = file_path ?? url ?? command ?? plan ?? skill ?? description ?? to ?? recipient;
  return headline(questions.join(" ") || text(named), 240);
}

function stateOf(result: Result | null): CallState {
  if (!result) return "unknown";
  const { block, record } = result;
  if (block.is_error === true) {
    if (isRefusal(block)) return "refused";
    const blocked = record.toolDenialKind !== undefined || NEVER_RAN.test(textOf(block.content));
    return blocked ? "not-run" : "failed";
  }
  const outcome = fields(record.toolUseResult);
  if (outcome.staged === true) return "not-run";
  const launched = outcome.status === "async_launched" || outcome.status === "teammate_spawned";
  return launched || outcome.backgroundTaskId ? "background" : "ok";
}

/** A server's shell tool succeeds whatever its command does, so only its text tells the exit code. */
function serverEnding(output: string): Pick<CommandEvent, "state" | "exitCode"> {
  const digits = /^Exit(?:ed with)? code:? (\d+)|"(?:return|exit)_?code": ?(\d+)/i.exec(output);
  if (!digits) return { state: "unknown" };
  const exitCode = Number(digits[1] ?? digits[2]);
  return exitCode === 0 ? { state: "ok" } : { state: "failed", exitCode };
}

export function callEvent(call: Call, result: Result | null): StoredEvent {
  const { id, at, name, input } = call;
  const kind = toolKind(name);
  const state = stateOf(result);
  const endedAt = result?.at ?? at;
  const outcome = fields(result?.record.toolUseResult);

  const fromServer = name.startsWith("mcp__");
  const isTrial = input.dryRun === true || input.dry_run === true;
  if (kind === "edit" && state === "ok" && !isTrial && (!fromServer || pathOf(input) !== "")) {
    return { type: "edit", id, at, ...changeOf({ ...input, file_path: pathOf(input) }, outcome) };
  }
  const taskId = text(outcome.backgroundTaskId ?? input.task_id ?? input.bash_id) || undefined;
  if (kind === "shell" && (!fromServer || text(input.command) !== "")) {
    const output = state === "refused" ? "" : textOf(result?.block.content);
    const code = state === "failed" ? /^Exit code (\d+)\n?/.exec(output) : null;
    return {
      type: "command",
      id,
      at,
      endedAt,
      command: shorten(text(input.command), 1500, 700),
      ...(fromServer && state === "ok"
        ? serverEnding(output)
        : { state, exitCode: code ? Number(code[1]) : undefined }),
      output: excerpt(output.slice(code?.[0].length)),
      taskId,
      hiddenFailure: text(outcome.hiddenRunFailure) || undefined,
    };
  }
  return {
    type: "tool",
    id,
    at,
    endedAt,
    name,
    state: isTrial && kind === "edit" ? "not-run" : state,
    target: targetOf(call) || undefined,
    agentId: text(outcome.agentId ?? outcome.agent_id) || undefined,
    taskId,
    output: result && readsOutput(call) ? excerpt(textOf(result.block.content)) : undefined,
  };
}

export function taskEvent(notification: string, at: number): TaskEvent {
  return {
    type: "task",
    at,
    taskId: headline(tagged(notification, "task-id"), 80) || undefined,
    callId: headline(tagged(notification, "tool-use-id"), 80) || undefined,
    status: headline(tagged(notification, "status"), 40) || undefined,
    summary: headline(tagged(notification, "summary"), 400),
  };
}

/** A command that the person ran with `!`. The log does not say how it ended. */
export function personCommand(id: string, at: number, input: string, reply: string): CommandEvent {
  const output = `${tagged(reply, "bash-stdout")}\n${tagged(reply, "bash-stderr")}`.trim();
  return {
    type: "command",
    id,
    at,
    endedAt: at,
    command: shorten(tagged(input, "bash-input"), 1500, 700),
    state: "unknown",
    output: excerpt(output),
    byPerson: true,
  };
}
