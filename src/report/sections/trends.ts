import type { Audit } from "../../audit/audit.js";
import type { Comparison, Period } from "../../audit/comparison.js";
import { MIN_MESSAGES_FOR_RATE, type Rate } from "../../audit/rates.js";
import { counted, whole } from "../../text/count.js";
import { blocks, type Column, type Maybe, sentences, table } from "../blocks.js";
import { bar } from "../figures.js";
import { MIN_MESSAGES_TO_RANK, type Voice } from "../voice.js";

const HEADING = "## By week, project and model";
const WEEKS_SHOWN = 12;
const OTHERS_SHOWN = 8;

function rate(per100: number | null): string {
  return per100 === null ? "–" : whole(per100);
}

function rateTable(
  title: string,
  all: readonly Rate[],
  shown: readonly Rate[],
  name: (text: string) => string,
  dated: boolean,
): Maybe {
  const hidden = all.length - shown.length;
  const columns: Column<Rate>[] = [
    { title, cell: (row) => name(row.name) },
    { title: "dates", cell: (row) => (dated ? `${row.from} to ${row.to}` : "") },
    { title: "messages", cell: (row) => whole(row.messages), right: true },
    { title: "moments", cell: (row) => rate(row.momentsPer100), right: true },
    { title: "", cell: (row) => bar(row.momentsPer100 ?? 0, 100, 20) },
    { title: "defect reports", cell: (row) => rate(row.defectsPer100), right: true },
  ];
  if (shown.length === 0)
    return `No ${title.replace(" of", "")} has ${MIN_MESSAGES_FOR_RATE} messages.`;
  return blocks(
    table(shown, columns),
    hidden > 0 &&
      `Not shown: ${counted(hidden, `smaller${dated || title === "project" ? "" : " or earlier"} ${title.replace(" of", "")}`)}.`,
  );
}

/** Before a day against from that day on, as sentences that suit a terminal too. */
export function comparisonOf({ day, before, after }: Comparison): string {
  const both = (show: (period: Period) => string): string =>
    `${show(before)} before, ${show(after)} since`;
  const per100 = (count: number, value: number | null, { messages }: Period): string =>
    `${whole(count)} of ${whole(messages)}${value === null ? "" : ` (${rate(value)} per 100)`}`;
  return sentences(
    `Before and since ${day}.`,
    `Moments among messages: ${both((period) => per100(period.moments, period.momentsPer100, period))}.`,
    `Defect reports: ${both((period) => per100(period.defectReports, period.defectsPer100, period))}.`,
    `Mismatched or stale claims: ${both((period) => `${whole(period.contradictedClaims)} of ${whole(period.claims)}`)}.`,
    `Self-checked turns: ${both((period) => `${whole(period.selfChecked)} of ${whole(period.codeTurns)}`)}.`,
    "The work differed too, so this is an association and no proof of an effect.",
  );
}

export function trends({ trends: rates, messages, comparison }: Audit, voice: Voice): string {
  const compared = comparison && comparisonOf(comparison);
  if (messages.total < MIN_MESSAGES_TO_RANK) {
    return blocks(
      HEADING,
      `Under ${MIN_MESSAGES_TO_RANK} messages are too few for trends.`,
      compared,
    );
  }
  const large = (rows: readonly Rate[]): Rate[] => rows.filter((row) => row.momentsPer100 !== null);
  const labeller = rates.by === null ? "the built-in labeller" : voice.name(rates.by);
  return blocks(
    HEADING,
    `Rates per 100 messages, by ${labeller} throughout, and only on ${MIN_MESSAGES_FOR_RATE} messages or more. The work differs from row to row, so a difference is no cause.`,
    compared,
    rateTable("week of", rates.weeks, large(rates.weeks).slice(-WEEKS_SHOWN), voice.name, false),
    rates.projects.length > 1 &&
      rateTable(
        "project",
        rates.projects,
        large(rates.projects).slice(0, OTHERS_SHOWN),
        voice.project,
        false,
      ),
    rateTable("model", rates.models, large(rates.models).slice(0, OTHERS_SHOWN), voice.name, true),
  );
}
