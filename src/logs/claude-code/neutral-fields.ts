import { remember } from "../../lib/once.js";
import type { Session, SessionEvent, StoredEvent, StoredSession, ToolKind } from "../session.js";
import { asksPerson } from "./answers.js";

const KINDS: readonly (readonly [ToolKind, RegExp])[] = [
  ["shell", /^(?:Bash|PowerShell)$/],
  ["edit", /^(?:Edit|MultiEdit|Write|NotebookEdit)$/],
  // Editors and servers offer shells and editing tools of their own.
  [
    "shell",
    /^mcp__.*__(?:bash|powershell|shell|(?:run|exec(?:ute)?)_(?:in_)?(?:shell_|terminal_)?(?:command|cmd|terminal)|start_process)$/i,
  ],
  [
    "edit",
    /^mcp__(?!.*git(?:hub|lab)).*__(?:(?:multi_?)?edit|write|str_replace\w*|apply_(?:patch|diff)|edit_block|(?:edit|write|create|patch|move|delete)_(?:new_|text_)?file\w*|(?:replace|insert|rename|delete)_\w*(?:symbol|lines?|regex|content|in_file|refactoring)\w*)$/i,
  ],
  ["read", /^(?:Read|NotebookRead|Grep|Glob|LS|WebFetch|WebSearch|TaskOutput|BashOutput)$/],
  ["delegation", /^(?:Task|Agent|SendMessage|Workflow)$/],
  ["plan", /^ExitPlanMode$/],
  ["diagnostics", /^LSP$/],
  ["browser", /^mcp__.*(?:playwright|puppeteer|chrome|browser|preview|computer|simulator)/i],
  ["external", /^(?:mcp__|Monitor$)/],
];

export const toolKind: (name: string) => ToolKind = remember((name) =>
  asksPerson(name) ? "question" : (KINDS.find(([, pattern]) => pattern.test(name))?.[0] ?? "other"),
);

function numberIn(text: string, pattern: RegExp): number | undefined {
  const digits = pattern.exec(text)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

function completeEvent(event: StoredEvent): SessionEvent {
  switch (event.type) {
    case "tool": {
      const { name, output = "" } = event;
      return {
        ...event,
        kind: toolKind(name),
        // A server's tools are named `mcp__<server>__<action>`.
        action: name.includes("__") ? name.slice(name.lastIndexOf("__") + 2) : undefined,
        exitCode: numberIn(output, /<exit_code>(\d+)</),
      };
    }
    case "typed":
      return event.about === undefined || event.channel === "command"
        ? event
        : { ...event, aboutKind: toolKind(event.about) };
    case "task":
      return { ...event, exitCode: numberIn(event.summary, /exit code (\d+)\)?$/) };
    case "command":
      return /^<persisted-output>/m.test(event.output) ? { ...event, outputSaved: true } : event;
    default:
      return event;
  }
}

/**
 * Says in neutral terms what Claude Code's tool names and markers mean. It needs nothing but the
 * digest, so a session whose log is gone gets the same fields as one that was just read.
 */
export function withNeutralFields(session: StoredSession): Session {
  return {
    ...session,
    agent: "claude-code",
    events: session.events.map(completeEvent),
    subagents: session.subagents.map(({ id, events }) => ({
      id,
      events: events.map(completeEvent),
    })),
  };
}
