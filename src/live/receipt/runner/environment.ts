import { delimiter, isAbsolute } from "node:path";
import { withoutGitVariables } from "../../../lib/git/git.js";
import { isInside } from "../../../lib/paths.js";
import { kindOfName } from "../../../lib/text/mask/names.js";
import { MASK } from "../../../lib/text/mask.js";

const ALWAYS_KEPT = new Set(["HOME", "TMPDIR"]);
const SECRET_NAME = /SECRET|TOKEN|PASSW|CREDENTIAL|_KEY$/i;
const MIN_SECRET = 8;

/**
 * The user's environment, without any path into these working trees. An active virtual
 * environment or a `node_modules/.bin` on the PATH would bring uncommitted code into a run.
 */
export function environmentOutside(...roots: string[]): NodeJS.ProcessEnv {
  const kept = Object.entries(withoutGitVariables()).flatMap(([name, value = ""]) => {
    const parts = value.split(delimiter);
    const outside = parts.filter(
      (part) => !isAbsolute(part) || !roots.some((root) => isInside(part, root)),
    );
    if (outside.length === parts.length || ALWAYS_KEPT.has(name)) return [[name, value]];
    return name.endsWith("PATH") ? [[name, outside.join(delimiter)]] : [];
  });
  // With CI set, test runners neither watch for changes nor write missing snapshots.
  return { ...Object.fromEntries(kept), CI: "1", NO_COLOR: "1", FORCE_COLOR: undefined };
}

function holdsSecret(name: string, value: string): boolean {
  if (SECRET_NAME.test(name)) return true;
  // `PWD` and `SSH_AUTH_SOCK` hold paths.
  return !isAbsolute(value) && (kindOfName(name) ?? "maybe") !== "maybe";
}

/** Commands inherit the user's secrets, which can have any shape. */
export function maskInherited(text: string): string {
  return (
    Object.entries(process.env)
      .filter(([name, value = ""]) => holdsSecret(name, value))
      // A command may print only some lines of a long secret.
      .flatMap(([, value = ""]) => [value, ...value.split(/\r?\n/).map((line) => line.trim())])
      .filter((secret) => secret.length >= MIN_SECRET)
      // One secret may be the start of another.
      .sort((a, b) => b.length - a.length)
      .reduce((masked, secret) => masked.replaceAll(secret, MASK), text)
  );
}
