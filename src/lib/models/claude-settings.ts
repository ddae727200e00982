import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { z } from "zod";
import { jsonIn } from "./backend.js";

/** The settings that choose the provider, the model and the way to sign in. */
const connectionSchema = z.object({
  env: z.record(z.string(), z.coerce.string()).catch({}),
  model: z.string().optional().catch(undefined),
  apiKeyHelper: z.string().optional().catch(undefined),
  awsAuthRefresh: z.string().optional().catch(undefined),
  awsCredentialExport: z.string().optional().catch(undefined),
  gcpAuthRefresh: z.string().optional().catch(undefined),
});

const rules = z.array(z.string()).catch([]);
const guardSchema = z.object({
  permissions: z.object({ deny: rules, ask: rules }).catch({ deny: [], ask: [] }),
  hooks: z.record(z.string(), z.array(z.unknown())).catch({}),
});

function settingsIn<T>(file: string, schema: z.ZodType<T>): T | null {
  try {
    return schema.parse(jsonIn(readFileSync(file, "utf8")));
  } catch {
    return null;
  }
}

/** `--restricted` drops the user's own settings too, and the text could go to another provider. */
export function connectionSettings(): z.infer<typeof connectionSchema> {
  const folder = process.env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude");
  return settingsIn(join(folder, "settings.json"), connectionSchema) ?? { env: {} };
}

/** One slash starts a path at the settings' own project. On a command line that takes two, and the folder. */
function anchoredAt(folders: readonly string[], rule: string): string[] {
  const [, tool, path] = /^(Read|Edit|Write)\(\/(?!\/)(.*)\)$/s.exec(rule) ?? [];
  return tool ? folders.map((folder) => `${tool}(/${folder}/${path})`) : [rule];
}

/** A checkout's hooks and deny rules. A worktree has only those that its branch has committed. */
export function guardSettings(
  checkout: string,
  worktree: string,
): Partial<z.infer<typeof guardSchema>> {
  const all = ["settings.json", "settings.local.json"].flatMap(
    (name) => settingsIn(join(checkout, ".claude", name), guardSchema) ?? [],
  );
  if (all.length === 0) return {};
  const events = new Set(all.flatMap(({ hooks }) => Object.keys(hooks)));
  const hooksFor = (event: string): unknown[] => all.flatMap(({ hooks }) => hooks[event] ?? []);
  const rulesFor = (kind: "deny" | "ask"): string[] =>
    all
      .flatMap(({ permissions }) => permissions[kind])
      .flatMap((rule) => anchoredAt([worktree, checkout], rule));
  return {
    permissions: { deny: rulesFor("deny"), ask: rulesFor("ask") },
    hooks: Object.fromEntries([...events].map((event) => [event, hooksFor(event)])),
  };
}
