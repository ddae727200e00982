import { isDeepStrictEqual } from "node:util";
import { messageOf, UserError } from "../errors.js";
import { type Fields, fields, isFields, list, text } from "../logs/json.js";
import { CHECK_SECONDS } from "./fast-checks.js";

/** The path to the program need not hold its name, so the entry is marked by a shell comment. */
const MARK = "# steerlog";
const OURS = /# steerlog$|^(?:npx (?:-\S+ )*)?\S*steerlog(?:@\S+)? hook stop(?: |$)/;
const OWN_SECONDS = 30;

export interface SettingsChange {
  /** The new content of the file, or `null` where nothing changes. */
  readonly content: string | null;
  readonly removed: readonly Fields[];
}

function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** `program` is the words that start steerlog without the help of `PATH`. */
export function hookEntry(program: readonly string[], checks: readonly string[]): Fields {
  const words = [...program, "hook", "stop", ...checks.flatMap((check) => ["--check", check])];
  return {
    type: "command",
    command: `${words.map(shellWord).join(" ")} ${MARK}`,
    timeout: OWN_SECONDS + CHECK_SECONDS * checks.length,
  };
}

function isOurs(hook: unknown): boolean {
  return OURS.test(text(fields(hook).command));
}

function parseSettings(
  source: string,
  file: string,
): { settings: Fields; groups: readonly unknown[] } {
  const refusal = (cause: string): UserError =>
    new UserError(`${file} was left as it is: ${cause}.`);
  let settings: unknown;
  try {
    settings = JSON.parse(source.trim() || "{}");
  } catch (error) {
    throw refusal(`it is not valid JSON (${messageOf(error)})`);
  }
  if (!isFields(settings)) throw refusal("it does not hold a JSON object");
  if (!isFields(settings.hooks ?? {})) throw refusal('"hooks" is not an object');
  const groups = fields(settings.hooks).Stop ?? [];
  if (!Array.isArray(groups)) throw refusal('"hooks.Stop" is not a list');
  return { settings, groups };
}

function withoutOurs(group: unknown): unknown[] {
  if (!isFields(group) || !Array.isArray(group.hooks) || !group.hooks.some(isOurs)) return [group];
  const hooks = group.hooks.filter((hook) => !isOurs(hook));
  return hooks.length > 0 ? [{ ...group, hooks }] : [];
}

/** Makes `entry` steerlog's only entry in a settings file, or with `null` removes it. */
export function setEntry(source: string, file: string, entry: Fields | null): SettingsChange {
  const { settings, groups } = parseSettings(source, file);
  const removed = list(groups).flatMap((group) => list(group.hooks).filter(isOurs));
  if (isDeepStrictEqual(removed, entry ? [entry] : [])) return { content: null, removed: [] };

  const stop = [...groups.flatMap(withoutOurs), ...(entry ? [{ hooks: [entry] }] : [])];
  const hooks = { ...fields(settings.hooks), Stop: stop.length > 0 ? stop : undefined };
  const empty = Object.values(hooks).every((value) => value === undefined);
  const indent = /^[ \t]+(?=")/m.exec(source)?.[0] ?? 2;
  const content = `${JSON.stringify({ ...settings, hooks: empty ? undefined : hooks }, null, indent)}\n`;
  return { content: source.includes("\r\n") ? content.replaceAll("\n", "\r\n") : content, removed };
}
