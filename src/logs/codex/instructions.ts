import { homedir } from "node:os";
import { join } from "node:path";
import type { Draft, InstructionFiles, InstructionKind } from "../reader.js";

const KINDS: readonly (readonly [InstructionKind, RegExp])[] = [
  ["rule", /(?:^|\/)AGENTS(?:\.override)?\.md$/i],
  ["command", /\.(?:agents|codex)\/skills\//],
];
const IN_HOME =
  /^(?:~|\/root|(?:[A-Za-z]:)?[\\/](?:Users|home)[\\/][^\\/]+)[\\/]\.(?:codex|agents)[\\/](?!worktrees[\\/])/;
const SKILL_NAME = /\.(?:agents|codex)\/skills\/([^/]+)\/SKILL\.md$/;
const OVERRIDE = "AGENTS.override.md";

export function codexHome(): string {
  return process.env.CODEX_HOME || join(homedir(), ".codex");
}

/** Codex keeps a saved prompt as a skill, and loads none that lacks a name or a description. */
function draftCommand(name: string, prompt: string): Draft {
  const description = `The saved steps for ${name}. Use it when asked for by name.`;
  const text = `---\nname: ${name}\ndescription: ${description}\n---\n\n${prompt}`;
  return { file: `.agents/skills/${name}/SKILL.md`, text };
}

export const instructions: InstructionFiles = {
  kindOf: (path) => KINDS.find(([, pattern]) => pattern.test(path))?.[0] ?? null,
  isForAllProjects: (path) => IN_HOME.test(path),
  rulesFile: "AGENTS.md",
  // Where there is an override, Codex does not read AGENTS.md.
  rulesFileAmong: (files) => (files.includes(OVERRIDE) ? OVERRIDE : "AGENTS.md"),
  projectPaths: ["AGENTS.md", OVERRIDE, ".agents/skills", ".codex/skills"],
  userFolders: () => [join(codexHome(), "skills"), join(homedir(), ".agents")],
  commandName: (path) => SKILL_NAME.exec(path)?.[1] ?? null,
  commandPrefix: "$",
  hookCommands: () => [],
  draftCommand,
  draftHook: null,
};
