import type { Audit } from "../../../audit/audit.js";
import { OPEN_REVIEW } from "../../../audit/estimates/next-step.js";
import type { LabellerName, PairAgreement, RunSummary } from "../../../audit/labels/agreement.js";
import { counted, whole } from "../../../lib/text/count.js";
import { estimateNote } from "../../report/behind.js";
import { MIN_MESSAGES_TO_RANK, withBounds } from "../../report/figures.js";
import { answers, largestFirst } from "../../report/findings.js";
import { WITH_QUOTES } from "../../report/privacy.js";
import { plainText } from "../../report/render/terminal.js";
import { keywordMisses } from "../../report/sections/method.js";
import { grounds, HOW_FAR } from "../../report/trust.js";
import type { Query } from "../page.js";
import { ALL, MISSED } from "../parts/subsets.js";
import { TAGS } from "../tags.js";
import { bold, line, span } from "../text/line.js";
import { heading, paragraph, prose, type Row, singleLine, type Target } from "./rows.js";

const INDENT = 2;

/** The messages behind a figure that may have been extrapolated. */
export function behindEstimate(audit: Audit, query: Query): Target {
  return { view: "moments", query, note: estimateNote(audit) || undefined };
}

/** The report's four answers, each with the page behind it. */
export function findingRows(audit: Audit): Row[] {
  const [phase] = largestFirst(audit.moments.phases);
  const isRanked = audit.messages.total >= MIN_MESSAGES_TO_RANK;
  const targets: Target[] = [
    behindEstimate(audit, {}),
    behindEstimate(audit, isRanked ? { phase: phase?.id } : {}),
    { view: "episodes" },
    { view: "change" },
  ];
  return answers(audit, WITH_QUOTES).map(({ question, headline, detail }, at) => ({
    parts: [
      paragraph(line(span(question, "key"), " ", bold(plainText(headline)))),
      paragraph(plainText(detail), INDENT),
    ],
    target: targets[at],
  }));
}

/** What the answers rest on, and the one step that would improve that. */
export function basisRows(audit: Audit): Row[] {
  const step = audit.moments.nextStep?.text.replace(OPEN_REVIEW, "press 6");
  const parts = [
    singleLine(line(span(HOW_FAR, "warn"))),
    paragraph(plainText(grounds(audit)), INDENT),
  ];
  const target: Target = { view: "review" };
  return [{ parts }, ...(step ? [{ parts: [paragraph(bold(step), INDENT)], target }] : [])];
}

function pairRow({ first, second, moment, category, picked }: PairAgreement): Row {
  const name = ({ role, by }: LabellerName): string => (role === "model" ? `${by} (model)` : by);
  const kappa = moment.kappa && `kappa ${withBounds(moment.kappa, (value) => value.toFixed(2))}`;
  const text = line(
    `${name(first)} and ${name(second)} agree on ${whole(moment.agreed)} of ${counted(moment.compared, "message")}${picked ? " (not all drawn at random)" : ""}: `,
    kappa ? bold(kappa) : "too few, or too alike, for kappa",
    category.kappa && `, and ${category.kappa.estimate.toFixed(2)} on why`,
    ".",
  );
  return prose(text, {
    view: "moments",
    note: "These are all the messages on which the two differ over whether you stepped in, or why.",
    query: {
      subset: ALL,
      behind: {
        name: `${first.by} ≠ ${second.by}`,
        tag: TAGS.differ(first, second),
      },
    },
  });
}

function runRow({ model, canary, status, labels }: RunSummary): Row {
  const outcome =
    status === "passed" ? span("✓ passed", "good") : span(`✗ ${status}, so left out`, "bad");
  const score = `${model} got ${canary.right} of ${canary.asked} hidden check messages right, in a run of ${counted(labels, "label")}: `;
  return prose(line(score, outcome));
}

export function trustRows(audit: Audit): Row[] {
  const { agreement } = audit;
  const checks = agreement.modelChecks.map(
    ({ model, person, compared, falseMoments, missedMoments }) =>
      `On ${counted(compared, "card")} labelled by ${person}, ${model} saw ${counted(falseMoments, "moment")} too many and missed ${whole(missedMoments)}.`,
  );
  const misses = keywordMisses(audit);
  const rows = [
    ...(misses ? [prose(plainText(misses), behindEstimate(audit, { subset: MISSED }))] : []),
    ...agreement.pairs.map((pair) => pairRow(pair)),
    ...checks.map((text) => prose(text)),
    ...agreement.runs.map((run) => runRow(run)),
  ];
  return rows.length > 0 ? [heading("How good the labels are"), ...rows] : [];
}
