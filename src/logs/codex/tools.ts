import { isInside } from "../../lib/paths.js";
import { shellWord } from "../../lib/text/shell-word.js";
import { type Fields, list, text } from "../json.js";
import type { ToolKind } from "../session.js";

const KINDS: readonly (readonly [ToolKind, RegExp])[] = [
  ["shell", /^(?:exec_command|shell|shell_command|local_shell|container\.exec|write_stdin|exec)$/],
  ["edit", /^apply_patch$/],
  ["question", /^request_user_input$/],
  [
    "read",
    /^(?:view_image|read_file|list_dir|grep_files|web_search|web__run|(?:list|read)_mcp_resource\w*)$/,
  ],
  [
    "delegation",
    /(?:^|__)(?:spawn_agents?\w*|send_input|send_message|followup_task|resume_agent|wait_agent)$/,
  ],
  ["browser", /^mcp__.*(?:playwright|puppeteer|chrome|browser|preview|computer|simulator)/i],
  [
    "other",
    /(?:^|__)(?:update_plan|(?:create|get|update)_goal|(?:close|interrupt|list)_agents?|request_permissions|load_workspace_dependencies|sleep|wait|imagegen)$/,
  ],
];
const SHELL = /(?:^|[\\/])(?:(?:ba|z|da)?sh|pwsh|powershell|cmd)(?:\.exe)?$/i;
const SHELL_PATCH = /^(?:cd \S+ && )?apply_?patch\s[^\n]*\n?\*\*\* Begin Patch/;

/** A tool that is not known may have done anything, so it counts as external. */
export function toolKind(name: string): ToolKind {
  const kind = KINDS.find(([, pattern]) => pattern.test(name))?.[0] ?? "external";
  return name.startsWith("mcp__") && kind !== "browser" ? "external" : kind;
}

/** A server's tools are named `mcp__<server>__<action>`, which newer logs give in two parts. */
export function toolName({ name, namespace }: Fields): string {
  const server = text(namespace).replace(/_+$/, "");
  return server.startsWith("mcp__") ? `${server}__${text(name).replace(/^_/, "")}` : text(name);
}

export function targetOf(input: Fields): string {
  const questions = list(input.questions).map(({ question }) => text(question));
  const { path, file_path, url, query, task_name, message, chars, title } = input;
  const named = path ?? file_path ?? url ?? query ?? task_name ?? message ?? chars ?? title;
  return questions.join(" ") || text(named);
}

/** The line that a shell tool was given, as a string or as the words that start a shell. */
export function commandLine({ cmd, command = cmd }: Fields): string {
  if (!Array.isArray(command)) return text(command);
  const words = command.map(text);
  const isScript =
    SHELL.test(words[0] ?? "") && /^(?:-l?c|-Command|\/c)$/i.test(words.at(-2) ?? "");
  if (isScript) return words.at(-1) ?? "";
  return words[0] === "apply_patch" ? words.join(" ") : words.map(shellWord).join(" ");
}

/** Codex takes a patch that is sent to the shell, and applies it itself. */
export function isPatchCommand(line: string): boolean {
  return SHELL_PATCH.test(line);
}

/** Codex names a command's folder apart from it. The same line in another folder is another run. */
export function inFolder(line: string, input: Fields, cwd: string | null): string {
  const folder = text(input.workdir ?? input.working_directory).replace(/(?<=.)[\\/]$/, "");
  if (folder === "" || folder === "." || cwd === null || folder === cwd) return line;
  return `cd ${shellWord(isInside(folder, cwd) ? folder.slice(cwd.length + 1) : folder)} && ${line}`;
}
