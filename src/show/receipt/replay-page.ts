import { short } from "../../lib/git/repository.js";
import { rowNames } from "../../live/receipt/not-checked.js";
import type { RowOutcome } from "../../live/receipt/runner/outcomes.js";
import type { BugVerdict, ReplayedRow, RowFate, Seen } from "../../live/replay/result.js";
import type { Replay } from "../../live/replay/written.js";
import { type PagePart, part, type Tone } from "./page.js";
import { failedSetups, rowHeading, transcript } from "./rows.js";

export const BUG_VERDICTS: Readonly<Record<BugVerdict, { label: string; tone: Tone }>> = {
  caught: { label: "CAUGHT", tone: "good" },
  "not-caught": { label: "NOT CAUGHT", tone: "bad" },
  inconclusive: { label: "INCONCLUSIVE", tone: "open" },
};

const FATES: Readonly<Record<RowFate, string>> = {
  caught: "Caught it",
  "fails-on-both": "Fails on both",
  "fails-on-fix-only": "Fails on the fix only",
  "passes-on-both": "Passes on both",
  fails: "Fails",
  passes: "Passes",
  "could-not-run": "Could not run",
  live: "Live, so not replayed",
  unproven: "Unproven, as no command can show it",
  "lone-vote": "A lone vote",
  "no-vote": "No vote",
};

type Rows = Pick<Seen, "rows" | "checks">;

/** Such as "Check 1 and Rows 2, 3". It is empty if none is wanted. */
export function namesOf(
  { checks, rows }: Rows,
  isWanted: (row: ReplayedRow) => boolean,
  noun: string = "Row",
): string {
  return [
    { found: checks.filter(isWanted), name: "Check" },
    { found: rows.filter(isWanted), name: noun },
  ]
    .flatMap(({ found, name }) => (found.length > 0 ? rowNames(found, name) : []))
    .join(" and ");
}

/** Each check and row, with what it printed on `place` and on the fix. */
export function rowsParts({ checks, rows }: Rows, place: string = '"done"'): PagePart[] {
  const toneOf = ({ caught }: ReplayedRow): Tone => (caught ? "good" : "open");
  const side = (row: ReplayedRow, name: string, outcome: RowOutcome | null): PagePart[] =>
    outcome
      ? [part("text", `On ${name}: ${outcome.why ?? "It matched."}`), ...transcript(row, outcome)]
      : [];
  const sides = (row: ReplayedRow): PagePart[] => [
    ...side(row, place, row.done),
    ...side(row, "the fix", row.fix),
  ];
  return [
    ...checks.flatMap((check): PagePart[] => {
      const label = `Check ${check.number}. ${FATES[check.fate]}`;
      const text = check.command ?? "";
      return [{ type: "row", label, tone: toneOf(check), text }, ...sides(check)];
    }),
    ...rows.flatMap((row) => [rowHeading(row, FATES[row.fate], toneOf(row)), ...sides(row)]),
  ];
}

function verdictPart(replay: Replay): PagePart {
  const { verdict, done, fix } = replay;
  const catchers = namesOf(replay, ({ caught }) => caught) || "No row";
  const change = `failed on ${short({ hash: done })} and passed on ${short({ hash: fix })}.`;
  const text = `${catchers} ${change}${verdict === "inconclusive" ? " Not all could run." : ""}`;
  return { type: "verdict", ...BUG_VERDICTS[verdict], text };
}

export function replayPage(replay: Replay): PagePart[] {
  const { base } = replay;
  return [
    part("title", `Replay: ${replay.task}`),
    verdictPart(replay),
    ...failedSetups(replay.setups),
    part("heading", base ? `Rows, with ${short({ hash: base })} as the base` : "Rows"),
    ...rowsParts(replay),
  ];
}
