import { short } from "../../lib/git/repository.js";
import type { Result } from "../../live/receipt/result.js";
import type { Relock } from "../../live/receipt/revisions.js";
import { type PagePart, part } from "./page.js";
import { utc } from "./rows.js";

const FATES: Readonly<Record<Relock["fate"], string>> = {
  changed: "is no longer as it was locked",
  unlocked: "is no longer locked",
  added: "is now locked, and differs from the earlier base",
};

export function relockWords({ path, fate }: Relock): string {
  return `${path} ${FATES[fate]}`;
}

/** What one later approval of the task changed. */
export function revisionParts(revision: Result["revisions"][number]): PagePart[] {
  const { approvedAt, baseWas, edits, diff, locks } = revision;
  const code = (text: string): PagePart[] => (text === "" ? [] : [part("code", text)]);
  const moved =
    baseWas &&
    `The base was ${short({ hash: baseWas })}. What lies between the two is not checked.`;
  const changes = [
    ...(moved ? [part("item", moved)] : []),
    ...(edits.length > 0 ? [part("item", `Edited: ${edits.join(", ")}.`), ...code(diff)] : []),
    ...locks.flatMap((lock) => [part("item", `${relockWords(lock)}.`), ...code(lock.diff)]),
  ];
  return [
    part("heading", `Approved again on ${utc(approvedAt)}`),
    ...(changes.length > 0 ? changes : [part("item", "Nothing changed.")]),
  ];
}
