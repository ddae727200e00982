import { readlinkSync } from "node:fs";
import { isInside } from "../paths.js";
import { runSync } from "./run-sync.js";

/** Windows has no process groups. */
export const HAS_GROUPS = process.platform !== "win32";

function kill(id: number): void {
  try {
    process.kill(id, "SIGKILL");
  } catch {
    // It has ended already.
  }
}

/** Only Linux shows where a process works, so elsewhere this is false. */
function worksIn(id: number, folder: string): boolean {
  try {
    return isInside(readlinkSync(`/proc/${id}/cwd`), folder);
  } catch {
    return false;
  }
}

function endAll(group: number | null, privateFolder: string | null): void {
  const columns = ["pid=", "ppid=", "pgid=", "tty="].flatMap((column) => ["-o", column]);
  const { stdout } = runSync("ps", ["-A", ...columns]);
  const all = String(stdout)
    .split("\n")
    .map((line) => {
      const [id, parent, itsGroup, terminal] = line.trim().split(/\s+/);
      return { id: Number(id), parent: Number(parent), group: Number(itsGroup), terminal };
    });
  const tree = new Set(
    all.filter(
      (each) =>
        each.group === group ||
        (privateFolder !== null && each.terminal === "?" && worksIn(each.id, privateFolder)),
    ),
  );
  for (const { id } of tree) for (const each of all) if (each.parent === id) tree.add(each);
  if (group !== null) kill(-group);
  for (const { id } of tree) kill(id);
}

/**
 * Ends a command's process group and every descendant. A daemon leaves both its group and its
 * parent, so it is found by working in the command's `privateFolder` with no terminal.
 */
export function endTree(group: number, privateFolder: string | null): void {
  if (HAS_GROUPS) endAll(group, privateFolder);
  else kill(group);
}

/** Ends what still works in a private folder, with no terminal, after its parent has gone. */
export function endStrays(privateFolder: string): void {
  if (HAS_GROUPS) endAll(null, privateFolder);
}
