import type { LeftOut, ReadCounts } from "./session.js";

function addLeftOut(all: readonly LeftOut[]): LeftOut {
  const total = (key: keyof LeftOut): number => all.reduce((sum, each) => sum + each[key], 0);
  return {
    subagentLogs: total("subagentLogs"),
    importedPrompts: total("importedPrompts"),
    replayedPrompts: total("replayedPrompts"),
    clientPrompts: total("clientPrompts"),
  };
}

export function addCounts(all: readonly ReadCounts[]): ReadCounts {
  const total = (key: Exclude<keyof ReadCounts, "unknownTypes" | "leftOut">): number =>
    all.reduce((sum, counts) => sum + counts[key], 0);
  const unknownTypes = new Map<string, number>();
  for (const [type, records] of all.flatMap((counts) => Object.entries(counts.unknownTypes))) {
    unknownTypes.set(type, (unknownTypes.get(type) ?? 0) + records);
  }
  const leftOut = all.flatMap((counts) => counts.leftOut ?? []);
  return {
    records: total("records"),
    damagedLines: total("damagedLines"),
    overlongLines: total("overlongLines"),
    undatedRecords: total("undatedRecords"),
    unknownTypes: Object.fromEntries([...unknownTypes].sort()),
    ...(leftOut.length > 0 && { leftOut: addLeftOut(leftOut) }),
  };
}
