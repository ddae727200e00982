import { short } from "../../lib/git/repository.js";
import { describeUsage } from "../../lib/models/spending.js";
import { counted } from "../../lib/text/count.js";
import { oneLine } from "../../lib/text/terminal.js";
import type { PanelVerdict } from "../../live/panel/result.js";
import { type BugVerdict, type ControlVerdict, isObjection } from "../../live/replay/result.js";
import type { Judged, Share, Study, Totals } from "../../live/replay/study.js";
import { percent } from "../report/figures.js";
import { items, section } from "../reviews/parts.js";
import { type PagePart, part } from "./page.js";
import { BUG_VERDICTS, namesOf, rowsParts } from "./replay-page.js";
import { failedSetups } from "./rows.js";

type Replayed = Judged<BugVerdict | ControlVerdict>;
type Result = Replayed["results"][number];

const METHODS: Readonly<Record<Totals["method"], string>> = {
  receipt: "The receipt",
  draft: "The draft",
  panel: "The panel",
  together: "Both together",
};

const VERDICTS = {
  ...BUG_VERDICTS,
  "false-alarm": { label: "FALSE ALARM", tone: "bad" },
  "no-alarm": { label: "NO ALARM", tone: "good" },
} as const;

const PANEL_SAID: Readonly<Record<PanelVerdict, string>> = {
  accepted: "The panel accepted the change.",
  skipped: "The panel was skipped, as only docs changed.",
  "sent-back": "The panel sent the change back.",
  incomplete: "The panel's review was incomplete.",
  "needs-you": "The panel left the decision to you.",
};

/** It gives no single percentage, which would be quoted without its interval. */
function shareText({ count, of, inconclusive, rate }: Share, noun: string): string {
  if (rate === null) return `not known, with ${counted(inconclusive, `inconclusive ${noun}`)}`;
  const interval = `95% interval ${percent(rate.low)} to ${percent(rate.high)}`;
  const share = `${count} of ${counted(of, noun)} (${interval})`;
  if (inconclusive === 0) return share;
  // An error can hide a miss and not a catch, so leaving these out can flatter the share.
  const range = `${count} to ${count + inconclusive} of ${of + inconclusive}`;
  return `${share}. With the ${inconclusive} inconclusive, it is ${range}`;
}

function totalsParts({ method, catches, otherObjections, falseAlarms, spent }: Totals): PagePart[] {
  const lines = [
    `Catches: ${shareText(catches, "bug")}`,
    otherObjections > 0 &&
      `Objected for another reason, which is no catch: ${counted(otherObjections, "bug")}`,
    `False alarms: ${falseAlarms ? shareText(falseAlarms, "control") : "not measured"}`,
    `Cost: ${method === "receipt" ? "none, as no model was asked" : describeUsage(spent)}`,
  ];
  return section(METHODS[method], items(lines.filter((line) => line !== false)));
}

function summary(result: Result, isControl: boolean): string {
  const { method, gaps, panelVerdict } = result;
  const noun = method === "panel" ? "Case" : "Row";
  const about = (isWanted: Parameters<typeof namesOf>[1], rest: string): string => {
    const names = namesOf(result, isWanted, noun);
    return names && `${names} ${rest}.`;
  };
  const ifNothingElse = `No row failed on ${isControl ? "the control" : '"done"'}.`;
  const sentences = [
    about(({ caught }) => caught, 'failed on "done" and passed on the fix'),
    isControl && about(isObjection, "objected"),
    about(({ fate }) => fate === "fails-on-both", "failed on the fix too, which is no catch"),
    !isControl && about(({ fate }) => fate === "unproven", "had no command, so is no catch"),
    about(({ fate }) => fate === "lone-vote", "had one skeptic's vote, which holds up no change"),
    about(({ fate }) => fate === "could-not-run", "could not run"),
    ...gaps,
    panelVerdict && PANEL_SAID[panelVerdict],
  ];
  return sentences.filter(Boolean).join(" ") || ifNothingElse;
}

function resultParts(result: Result, isControl: boolean): PagePart[] {
  const { method, verdict, tests, setups, spent } = result;
  const { label, tone } = VERDICTS[verdict];
  const text = summary(result, isControl);
  const paths = tests.map(({ path }) => path).join(", ");
  return [
    { type: "verdict", label: `${METHODS[method]}, ${label}`, tone, text },
    ...(method === "receipt" ? [] : [part("text", `Used: ${describeUsage(spent)}.`)]),
    ...(tests.length > 0 ? [part("text", `Drafted tests: ${paths}.`)] : []),
    ...rowsParts(result, isControl ? "the control" : undefined),
    ...failedSetups(setups),
  ];
}

function commitParts({ done, fix, base, task, results }: Replayed, at: number): PagePart[] {
  return [
    part("heading", `${fix ? "Bug" : "Control"} ${at + 1}: ${short(done)} (${done.subject})`),
    ...items([
      ...(fix ? [`Fix: ${short(fix)} (${fix.subject})`] : []),
      ...(base ? [`Base: ${short(base)} (${base.subject})`] : []),
      `Task: ${oneLine(task.text, 200)}`,
    ]),
    ...results.flatMap((result) => resultParts(result, fix === null)),
  ];
}

export function studyPage({ notChecked, totals, bugs, controls }: Study): PagePart[] {
  const commits = `${counted(bugs.length, "bug")} and ${counted(controls.length, "control")}`;
  return [
    part("title", `Replay of ${commits}`),
    ...totals.flatMap(totalsParts),
    ...section("Not checked", items(notChecked)),
    ...bugs.flatMap(commitParts),
    ...controls.flatMap(commitParts),
  ];
}
