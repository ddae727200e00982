import { short } from "../../lib/git/repository.js";
import { describeUsage, dollars } from "../../lib/models/spending.js";
import { counted } from "../../lib/text/count.js";
import type { Evidence, RoundSummary } from "../../live/task/evidence.js";
import { failuresOfRun } from "../../live/task/failures.js";
import { type PagePart, part } from "../receipt/page.js";
import { resultPage } from "../receipt/result-page.js";
import { caseParts, panelPage } from "../reviews/panel-page.js";
import { items, section } from "../reviews/parts.js";
import { claimParts, verifyPage } from "../reviews/verify-page.js";
import { STATES } from "./states.js";
import { duration, effortOf } from "./status-page.js";

const CI: Readonly<Record<Evidence["ci"], string>> = {
  missing: "missing",
  "not-asked": "not asked yet",
  passed: "passed",
  failed: "has not passed",
  "could-not-run": "could not be asked",
};

/** Only the task has a verdict of its own here. That of a part of it is a plain line. */
function verdictLine(name: string, page: readonly PagePart[]): PagePart[] {
  return page.flatMap((each) =>
    each.type === "verdict"
      ? part("item", `${name}: ${each.label.toLowerCase()}; ${each.text}`)
      : [],
  );
}

function reviewParts({ panel, verify }: Evidence): PagePart[] {
  const open = verify?.claims.filter(({ verdict }) => verdict !== "verified") ?? [];
  return [
    ...section("The panel's cases", panel?.cases.flatMap(caseParts) ?? []),
    ...section(
      "Claims that are not verified",
      verify ? open.flatMap((claim) => claimParts(claim, verify.commit)) : [],
    ),
  ];
}

function mergeLine({ merge }: Evidence): string {
  if (!merge) return "Merge: not checked yet";
  return `Merge: in ${merge.into}, as ${merge.how === "ancestor" ? "an ancestor" : "an equal patch"}`;
}

function roundLine(round: RoundSummary, at: number): string {
  const { commit, seconds, interrupted, saidDone, failures } = round;
  const said = saidDone ? 'the builder said "done"' : 'the builder did not say "done"';
  const back = failures.length > 0 ? `; sent back with ${counted(failures.length, "failure")}` : "";
  return `Round ${at + 1}: ${short({ hash: commit })} after ${duration(seconds)}; ${interrupted ? "cut short" : said}${back}`;
}

/** The same parts in the same order for every task, so that what is missing shows. */
export function evidencePage(evidence: Evidence): PagePart[] {
  const { id, task, state, why, next, run, panel, verify, ci, ciOutput, maxCost, branch } =
    evidence;
  const { glyph, label, tone } = STATES[state];
  const ofRun = run ? resultPage({ ...run, notChecked: [] }) : [];
  const byRun = run ? failuresOfRun(run).map(({ what }) => what) : [];
  const verdict: PagePart = {
    type: "verdict",
    label: `${glyph} ${label.toUpperCase()}`,
    tone,
    text: why,
  };
  const cap = maxCost === null ? "" : `; the cap on building and reviewing is ${dollars(maxCost)}`;
  return [
    part("title", `Task ${id}: ${task}`),
    ...section("Not checked", items(evidence.notChecked)),
    ...section("Gaps, on the builder's own word", items(evidence.buildersGaps)),
    ...section("The gate", [
      ...verdictLine("Checks and rows", ofRun),
      ...verdictLine("Panel", panel ? panelPage(panel) : []),
      ...verdictLine("Verifier", verify ? verifyPage(verify) : []),
      ...items([mergeLine(evidence), `CI: ${CI[ci]}`]),
      ...(ciOutput ? [part("code", ciOutput)] : []),
    ]),
    ...section(
      "Sent back by the reviews",
      items(evidence.failures.filter((each) => !byRun.includes(each))),
    ),
    ...ofRun.filter(({ type }) => type !== "title" && type !== "verdict"),
    ...reviewParts(evidence),
    ...section(
      "Rounds, time and cost",
      items([
        ...evidence.history.map(roundLine),
        `In all: ${effortOf(evidence)}`,
        `Used: ${describeUsage(evidence.spent)}${cap}`,
        ...(branch ? [`Branch: ${branch}`] : []),
      ]),
    ),
    // The page is long, and a terminal shows its end.
    verdict,
    ...(next ? [part("text", `Next: ${next}`)] : []),
  ];
}
