import { basename, delimiter, resolve } from "node:path";
import { z } from "zod";
import { withoutGitVariables } from "../git/git.js";
import { identityVariables } from "../git/identity.js";
import { type Execution, runProcess } from "../process/run.js";
import { withTemporaryFolder } from "../process/temporary-folder.js";
import { escapeJson } from "./as-sent.js";
import {
  type Agent,
  type Backend,
  BUILDER_VARIABLE,
  type Editing,
  FREE,
  jsonIn,
  type Prompt,
  type Reply,
} from "./backend.js";
import { replyIn } from "./claude-result.js";
import { connectionSettings, guardSettings } from "./claude-settings.js";

export interface ClaudeOptions {
  readonly claudePath?: string;
  readonly model?: string;
}

const CLIENT_VARIABLES = {
  // It would otherwise attach any file that the text names after an `@`.
  CLAUDE_CODE_DISABLE_ATTACHMENTS: "1",
  // `ask` does the retrying. The client's own retries would multiply ours.
  CLAUDE_CODE_MAX_RETRIES: "0",
  CLAUDE_CODE_RETRY_WATCHDOG: "0",
};
// An agent makes many requests, and one busy moment should not lose the work that is paid for.
const AGENT_VARIABLES = { ...CLIENT_VARIABLES, CLAUDE_CODE_MAX_RETRIES: "4" };

// No customisations, no saved session and no MCP servers.
const SAFE_FLAGS = ["--safe-mode", "--no-session-persistence", "--strict-mcp-config"];
const READER_FLAGS = [
  ...SAFE_FLAGS,
  // Safe mode alone keeps the allow rules of settings. This drops them, and confines the tools.
  "--restricted",
  ...["--permission-mode", "dontAsk", "--tools", "Read,Grep,Glob"],
];

const toolCallsSchema = z.object({
  message: z.object({
    content: z.array(z.object({ type: z.string(), name: z.string().catch("") })),
  }),
});

/** The user's own settings, hooks and deny rules all apply to an agent that edits. */
function editorFlags({ commands, session, resume }: Editing): string[] {
  const allowed = commands.flatMap((command) => [`Bash(${command})`, `Bash(${command} *)`]);
  return [
    ...["--permission-mode", "acceptEdits", "--tools", "Read,Grep,Glob,Edit,Write,Bash"],
    ...(allowed.length > 0 ? ["--allowedTools", ...allowed] : []),
    ...[resume ? "--resume" : "--session-id", session],
  ];
}

function noResult(program: string, execution: Execution, stdout: string): Reply {
  if (execution.startError !== null) {
    const reason = `cannot start ${program} (${execution.startError})`;
    return { usage: FREE, failure: { kind: "fatal", reason, cause: "no-program" } };
  }
  const stderr = String(execution.stderr).trimEnd();
  if (/unknown option/i.test(stderr)) {
    const reason = `this version of claude lacks a flag that keeps the call safe (${stderr}). Update it`;
    return { usage: FREE, failure: { kind: "fatal", reason } };
  }
  const reason = `claude gave no result (exit code ${execution.endedBySignal ? "none" : execution.exitCode}): ${stderr || stdout || "it printed nothing"}`;
  return { failure: { kind: "unusable", reason } };
}

async function callWithoutTools(
  program: string,
  question: readonly string[],
  { system, data }: Prompt,
  signal: AbortSignal,
): Promise<Reply> {
  const args = [
    ...["-p", "--output-format", "json", ...SAFE_FLAGS, "--tools", ""],
    // The `env` of the user's settings outranks the environment, and this flag outranks both.
    ...["--settings", JSON.stringify({ env: CLIENT_VARIABLES })],
    ...["--system-prompt", system, ...question],
  ];
  const env = { ...process.env, ...CLIENT_VARIABLES };
  const execution = await withTemporaryFolder("steerlog-", (cwd) =>
    runProcess(program, args, { cwd, env, input: data, signal }),
  );
  const stdout = String(execution.stdout).trimEnd();
  return replyIn(jsonIn(stdout)) ?? noResult(program, execution, stdout);
}

async function callAgent(
  program: string,
  question: readonly string[],
  { system, data, agent }: Prompt & { readonly agent: Agent },
  signal: AbortSignal,
): Promise<Reply> {
  const { editing } = agent;
  const { env: ownVariables, ...settings } = editing
    ? {
        ...guardSettings(editing.checkout ?? agent.cwd, agent.cwd),
        env: { ...identityVariables(), [BUILDER_VARIABLE]: "1" },
      }
    : connectionSettings();
  const args = [
    ...["-p", "--output-format", "stream-json", "--verbose"],
    ...(editing ? editorFlags(editing) : READER_FLAGS),
    ...["--settings", JSON.stringify({ ...settings, env: AGENT_VARIABLES })],
    ...["--max-turns", String(agent.maxTurns), "--append-system-prompt", system, ...question],
  ];
  // These may hold keys, which other users could read among the arguments.
  const env: NodeJS.ProcessEnv = { ...withoutGitVariables(), ...ownVariables, ...AGENT_VARIABLES };
  // The working folder holds a stranger's files, where a relative entry would look for programs.
  const PATH = env.PATH?.split(delimiter)
    .map((folder) => resolve(folder))
    .join(delimiter);

  let result: unknown;
  const onLine = (line: string): void => {
    const event = jsonIn(line);
    const type = z.object({ type: z.string() }).safeParse(event).data?.type;
    if (type === "result") result = event;
    if (type !== "assistant") return;
    for (const block of toolCallsSchema.safeParse(event).data?.message.content ?? [])
      if (block.type === "tool_use") agent.onToolCall?.(block.name);
  };
  const options = { cwd: agent.cwd, env: { ...env, PATH }, input: data, signal, onLine };
  const execution = await runProcess(program, args, options);
  return replyIn(result, agent) ?? noResult(program, execution, "");
}

/** The user's own, signed-in `claude` program. */
export function claudeBackend({ claudePath = "claude", model }: ClaudeOptions): Backend {
  // It starts in another folder, where a relative path would lead nowhere.
  const program = basename(claudePath) === claudePath ? claudePath : resolve(claudePath);
  return {
    name: "claude",
    by: model ?? "claude",
    destination: `${model ?? "its default model"}, through your own \`${program}\` program, to Anthropic or the provider that it is set to use`,
    price: () => null,
    send: (prompt: Prompt, signal: AbortSignal, allowance?: number): Promise<Reply> => {
      const { schema, agent } = prompt;
      const question = [
        ...["--json-schema", escapeJson(JSON.stringify(schema))],
        ...(model ? ["--model", model] : []),
        ...(allowance === undefined ? [] : ["--max-budget-usd", allowance.toFixed(4)]),
      ];
      return agent
        ? callAgent(program, question, { ...prompt, agent }, signal)
        : callWithoutTools(program, question, prompt, signal);
    },
  };
}
