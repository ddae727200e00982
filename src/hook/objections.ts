import type { Claim } from "../evidence/evidence.js";
import { oneLine } from "../text/terminal.js";

/** Whether the log speaks against a claim. A claim that it cannot judge is let through. */
export function objectsTo({ verdict, doubt }: Claim): boolean {
  return verdict === "mismatch" || verdict === "stale" || doubt === "no-run";
}

/** The evidence against a claim, in words for the agent. */
export function objectionTo({ quote, reason, evidence }: Claim): string {
  const lines = [`You wrote "${quote}", but ${reason}.`];
  if (evidence) {
    const { command, at, line, laterEdits } = evidence;
    lines.push(`  command: ${command}`, `  time: ${new Date(at).toISOString()}`);
    if (line) lines.push(`  result: ${oneLine(line)}`);
    if (laterEdits.length > 0) lines.push(`  edited since: ${oneLine(laterEdits.join(", "))}`);
  }
  return lines.join("\n");
}
