import { short } from "../../lib/git/repository.js";
import { counted, whole } from "../../lib/text/count.js";
import type { Screenshot } from "../../live/receipt/approval.js";
import type { CheckResult } from "../../live/receipt/checks.js";
import type { ReceiptFlag } from "../../live/receipt/flags.js";
import { some } from "../../live/receipt/not-checked.js";
import type {
  Budget,
  ReceiptVerdict,
  Result,
  RowResult,
  Status,
} from "../../live/receipt/result.js";
import { type PagePart, part, type Tone } from "./page.js";
import { revisionParts } from "./revision-parts.js";
import {
  checkHeading,
  failedSetups,
  inSeconds,
  rowHeading,
  testCounts,
  transcript,
  utc,
} from "./rows.js";

const MAX_ITEMS = 30;

const VERDICTS: Readonly<Record<ReceiptVerdict, readonly [string, Tone]>> = {
  passed: ["PASSED", "good"],
  failed: ["FAILED", "bad"],
  incomplete: ["INCOMPLETE", "open"],
  "self-checked": ["SELF-CHECKED", "open"],
};

const STATUSES: Readonly<Record<Status, readonly [string, Tone]>> = {
  matched: ["Matched", "good"],
  mismatched: ["MISMATCHED", "bad"],
  "could-not-run": ["COULD NOT RUN", "bad"],
  "checked-off": ["Checked off", "open"],
  "not-checked": ["NOT CHECKED", "open"],
  "not-run": ["NOT RUN", "open"],
};

const CHECK_STATUSES: Readonly<Record<CheckResult["status"], readonly [string, Tone]>> = {
  passed: ["Passed", "good"],
  failed: ["FAILED", "bad"],
  "could-not-run": STATUSES["could-not-run"],
  "not-run": STATUSES["not-run"],
};

function summary({ counts, checks }: Result): string {
  const { matched, mismatched, couldNotRun, checkedOff, notChecked, flagged, notRun = 0 } = counts;
  const runnable = matched + mismatched + couldNotRun + notRun;
  const none = checks.length > 0 ? "no row has a command" : "no script checked this work";
  return [
    checks.length > 0 && `${counts.checksPassed} of ${counted(checks.length, "check")} passed`,
    runnable > 0 ? `${matched} of ${counted(runnable, "runnable row")} matched` : none,
    mismatched > 0 && `${mismatched} mismatched`,
    couldNotRun > 0 && `${couldNotRun} could not run`,
    notRun > 0 && `${notRun} not run`,
    checkedOff + notChecked > 0 &&
      `${checkedOff} of ${counted(checkedOff + notChecked, "live row")} checked off`,
    flagged > 0 ? counted(flagged, "flag") : "nothing flagged",
  ]
    .filter((phrase) => phrase !== false)
    .join(", ");
}

function rowParts(row: RowResult): PagePart[] {
  const heading = rowHeading(row, ...STATUSES[row.status]);
  if (row.checkedOffAt !== null)
    return [heading, part("text", `A person said that this holds, on ${utc(row.checkedOffAt)}.`)];
  if (row.kind === "live")
    return [
      heading,
      part(
        "text",
        row.why === null
          ? "Try it, then tick it with: steerlog receipt run --tick"
          : "It cannot be ticked without its screenshot.",
      ),
    ];
  if (row.status === "not-run") return [heading];
  const note = row.why ?? `As agreed, the command ${row.demand}.`;
  const counts = row.seconds === null ? [] : testCounts(row.tests, row.testsOnBase);
  return [heading, part("text", note), ...counts, ...transcript(row, row)];
}

function checkParts(check: CheckResult): PagePart[] {
  const { why, failedOnBase, seconds, tests, testsOnBase } = check;
  const before = failedOnBase ? " It did not pass on the base either." : "";
  return [
    checkHeading(check, ...CHECK_STATUSES[check.status]),
    ...(why === null ? [] : [part("text", why + before)]),
    ...(seconds === null ? [] : testCounts(tests, testsOnBase)),
    ...transcript(check, check),
  ];
}

function budgetLine({ row, status, max, value, onBase, change, unit }: Budget): string {
  const amount = (number: number): string => `${number} ${unit}`.trim();
  const now =
    value === null
      ? `${status === "not-run" ? "not run" : "no number"}, against a budget of ${amount(max)}`
      : `${amount(value)}, ${value > max ? "OVER" : "within"} the budget of ${amount(max)}`;
  const step = change === null ? "" : ` (${change > 0 ? "+" : ""}${change || "no change"})`;
  const before =
    onBase === null ? "The base gave no number" : `On the base: ${amount(onBase)}${step}`;
  return `Row ${row}: ${now}. ${before}.`;
}

function screenshotParts(screenshot: Screenshot): PagePart[] {
  const { row, path, why } = screenshot;
  const text = `Row ${row}: ${path ?? `no picture. ${why}`}`;
  return [part("item", text), ...transcript(screenshot, screenshot)];
}

function flagLine({ message, path, line, remedy }: ReceiptFlag): string {
  const found = `${message}${path ? `: ${path}` : ""}${line ? ` (${line})` : ""}`;
  return remedy ? `${found}. ${remedy}` : `${found}${path ? "" : "."}`;
}

function alertLines({ alerts, scanFailures }: Result): string[] {
  if (alerts === null) return [];
  const lines = alerts.map(({ path, line, kind, level, message, tool, rule }) => {
    const about = [tool, rule ?? [], kind === "fail" ? level : kind].flat().join(", ");
    return `${path}${line ? `, line ${line}` : ""}: ${message} (${about})`;
  });
  return scanFailures.length + lines.length > 0 ? [...scanFailures, ...lines] : ["None."];
}

function section(heading: string, parts: readonly PagePart[]): PagePart[] {
  return parts.length > 0 ? [part("heading", heading), ...parts] : [];
}

function list(heading: string, items: readonly string[], most: number = MAX_ITEMS): PagePart[] {
  const rest = items.length - most;
  const more = rest > 0 ? [`And ${whole(rest)} more, which the JSON form lists.`] : [];
  return section(
    heading,
    [...items.slice(0, most), ...more].map((item) => part("item", item)),
  );
}

function facts(result: Result): string[] {
  const { commit, base, locked, setups } = result;
  return [
    `Commit: ${short(commit)} (${commit.subject})`,
    `Base: ${short(base)} (${base.subject})`,
    `Scope: ${some(result.scope, 10)}`,
    `Locked: ${some(locked, 10) || "nothing"}`,
    ...setups.map((each) => `Setup on ${short({ hash: each.commit })}: ${inSeconds(each.seconds)}`),
    `Approved on ${utc(result.approvedAt)}. Run on ${utc(result.startedAt)}, in ${inSeconds(result.seconds)}.`,
  ];
}

export function resultPage(result: Result): PagePart[] {
  const [label, tone] = VERDICTS[result.verdict];
  return [
    part("title", `Receipt: ${result.task}`),
    ...list("Not checked", result.notChecked, result.notChecked.length),
    { type: "verdict", label, tone, text: `${summary(result)}.` },
    ...list("Flagged", result.flags.map(flagLine)),
    ...list("Worth a look, but not flagged", result.notes.map(flagLine)),
    ...result.revisions.flatMap(revisionParts),
    ...list("Files changed", result.changed.length > 0 ? result.changed : ["None."]),
    ...failedSetups(result.setups),
    ...section("Checks", result.checks.flatMap(checkParts)),
    ...section("Rows", result.rows.flatMap(rowParts)),
    ...list("Budgets", result.budgets.map(budgetLine)),
    ...section("Screenshots", result.screenshots.flatMap(screenshotParts)),
    ...list("Scanner alerts on changed files", alertLines(result)),
    ...list("What was run", facts(result)),
  ];
}
