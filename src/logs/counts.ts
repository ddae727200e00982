import type { ReadCounts } from "./session.js";

export function addCounts(all: readonly ReadCounts[]): ReadCounts {
  const total = (key: Exclude<keyof ReadCounts, "unknownTypes">): number =>
    all.reduce((sum, counts) => sum + counts[key], 0);
  const unknownTypes = new Map<string, number>();
  for (const [type, records] of all.flatMap((counts) => Object.entries(counts.unknownTypes))) {
    unknownTypes.set(type, (unknownTypes.get(type) ?? 0) + records);
  }
  return {
    records: total("records"),
    damagedLines: total("damagedLines"),
    overlongLines: total("overlongLines"),
    undatedRecords: total("undatedRecords"),
    unknownTypes: Object.fromEntries([...unknownTypes].sort()),
  };
}
