import { runSync } from "./run-sync.js";

/** The command line of a running process, or `null` if there is none with this id. */
export function commandLineOf(pid: number): string | null {
  const { stdout, problem } = runSync("ps", ["-ww", "-o", "args=", "-p", String(pid)]);
  return problem === null ? String(stdout).trim() : null;
}
