import type { Standing } from "./evidence.js";
import type { Fact, Run } from "./facts.js";

/** The standing of the work among these facts, or `null` where no code was edited. */
export function standingOf(facts: readonly Fact[]): Standing | null {
  const lastEdit = facts.findLastIndex((fact) => fact.type === "edit");
  if (lastEdit < 0) return null;
  const later = facts.slice(lastEdit + 1).filter((fact) => fact.type !== "prompt");
  if (later.length === 0) return "self-checked";
  // The log shows that the product ran, and not whether it worked, so a live run decides nothing.
  const checks = later.filter(
    (fact): fact is Run =>
      fact.type === "run" && fact.kind !== "live" && !fact.baseline && fact.outcome !== "unknown",
  );
  const lastOfKind = [...new Map(checks.map((run) => [run.kind, run.outcome])).values()];
  if (lastOfKind.includes("failed")) return "failing";
  return lastOfKind.length > 0 ? "verified" : "unverified";
}
