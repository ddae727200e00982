import { homedir } from "node:os";
import { join } from "node:path";
import { shellWord } from "../../lib/text/shell-word.js";
import { fields, list, text } from "../json.js";
import type { Draft, HookPlan, InstructionFiles, InstructionKind } from "../reader.js";

const KINDS: readonly (readonly [InstructionKind, RegExp])[] = [
  [
    "rule",
    /(?:^|\/)(?:CLAUDE|AGENTS)(?:\.local)?\.md$|\.claude\/rules\/|\/projects\/[^/]+\/memory\//i,
  ],
  ["command", /\.claude\/(?:commands|skills)\//],
  ["hook", /\.claude\/(?:hooks\/|hookify\.|settings(?:\.local)?\.json$)/],
];
const IN_HOME =
  /^(?:~|\/root|(?:[A-Za-z]:)?[\\/](?:Users|home)[\\/][^\\/]+)[\\/]\.claude[\\/](?!projects[\\/])/;
const COMMAND_NAME = /\.claude\/(?:commands\/(?:.+\/)?([^/]+)|skills\/([^/]+)\/SKILL)\.md$/;
const SETTINGS = ".claude/settings.json";
const LOCAL_SETTINGS = ".claude/settings.local.json";

function userFolders(): string[] {
  const usual = [join(homedir(), ".claude"), join(homedir(), ".config", "claude")];
  return process.env.CLAUDE_CONFIG_DIR ? [process.env.CLAUDE_CONFIG_DIR, ...usual] : usual;
}

/** Claude Code reads AGENTS.md only where it finds no CLAUDE.md, so a new one would hide it. */
function rulesFileAmong(files: readonly string[]): string {
  const own = ["CLAUDE.md", ".claude/CLAUDE.md"].find((file) => files.includes(file));
  const onlyShared = files.includes("AGENTS.md") && !files.includes("CLAUDE.local.md");
  return own ?? (onlyShared ? "AGENTS.md" : "CLAUDE.md");
}

function hookCommands(settings: string): string[] {
  try {
    return Object.values(fields(fields(JSON.parse(settings)).hooks))
      .flatMap(list)
      .flatMap((group) => list(group.hooks).map(({ command }) => text(command)));
  } catch {
    return [];
  }
}

function draftCommand(name: string, prompt: string): Draft {
  // The client would put an argument in the place of "$5".
  const text = `${prompt.replace(/\$(?=\d|ARGUMENTS|\{)/g, "$ ")}\n\n$ARGUMENTS`;
  return { file: `.claude/commands/${name}.md`, text };
}

function settingsDraft(file: string, event: string, command: string, matcher?: string): Draft {
  const hooks = { [event]: [{ matcher, hooks: [{ type: "command", command }] }] };
  return { file, text: JSON.stringify({ hooks }) };
}

/**
 * Prints a call's command up to a step that begins as `step`. The call comes as JSON, and the match
 * ends at the first quote, so it never reaches another field or a quoted mention.
 */
function upToStep(step: string): string {
  return `grep -Eo ${shellWord(String.raw`"command": ?"([^"]*(&&|;|\\n) *)?${step}`)}`;
}

/** Exit code 2 refuses the call, and hands the agent what was printed to stderr. */
function guard(tools: string, tests: readonly string[], reason: string): Draft {
  const script = `${tests.join(" && ")} || exit 0; printf '%s\\n' ${shellWord(reason)} >&2; exit 2`;
  return settingsDraft(SETTINGS, "PreToolUse", script, tools);
}

function draftHook(plan: HookPlan): Draft {
  switch (plan.does) {
    case "remind":
      return settingsDraft(SETTINGS, "UserPromptSubmit", `printf '%s\\n' ${shellWord(plan.text)}`);
    case "refuse-command":
      return guard("Bash", [`${upToStep(plan.step)} | grep -Eqv "<<|'"`], plan.text);
    case "refuse-commit-on-main": {
      // After a change of folder or branch, the commit lands somewhere that the hook cannot see.
      const commits = `${upToStep('git commit[ "]')} | grep -Eqv "<<|'|cd |checkout|switch"`;
      const onMain = "git branch --show-current | grep -Eqx 'main|master'";
      return guard("Bash", [commits, onMain], plan.text);
    }
    case "refuse-edit": {
      const name = plan.fileName.replaceAll(".", "[.]");
      const path = String.raw`"file_path": ?"([^"]*[/\\])?${name}"`;
      return guard("Edit|MultiEdit|Write", [`grep -Eiq ${shellWord(path)}`], plan.text);
    }
    case "run-at-stop":
      return settingsDraft(LOCAL_SETTINGS, "Stop", plan.command);
  }
}

export const instructions: InstructionFiles = {
  kindOf: (path) => KINDS.find(([, pattern]) => pattern.test(path))?.[0] ?? null,
  isForAllProjects: (path) => IN_HOME.test(path),
  rulesFile: "CLAUDE.md",
  rulesFileAmong,
  projectPaths: [
    "CLAUDE.md",
    "CLAUDE.local.md",
    "AGENTS.md",
    ".claude/CLAUDE.md",
    SETTINGS,
    LOCAL_SETTINGS,
    ".claude/rules",
    ".claude/commands",
    ".claude/skills",
  ],
  userFolders,
  commandName: (path) => COMMAND_NAME.exec(path)?.slice(1).find(Boolean) ?? null,
  commandPrefix: "/",
  hookCommands,
  draftCommand,
  draftHook,
};
