import type { CitedRun } from "../../../analyse/claims/evidence.js";
import { timeOf } from "../../../lib/text/days.js";
import { FLAG_NAMES } from "../../report/check-names.js";
import type { Data } from "../data.js";
import { browse } from "../parts/browser.js";
import type { Detail } from "../parts/detail.js";
import { conversationKey } from "../parts/label.js";
import { agentWords, gistOf } from "../parts/message.js";
import { FINDING_SUBSETS as SUBSETS, subsetOf } from "../parts/subsets.js";
import {
  type AuditedFinding,
  badgeOf,
  defectAfter,
  flagText,
  SELF_CHECKED,
} from "../parts/verdicts.js";
import type { Context, View } from "../state.js";
import { itemsWithKey, select } from "../table.js";
import { dayAndTime, shortDay } from "../text/dates.js";
import { bold, brief, dim, fit, type Line, line, type Piece, span } from "../text/line.js";
import { hang } from "../text/wrap.js";

const GUTTER = 9;

function rowOf(finding: AuditedFinding, data: Data): Line {
  const words = (): Piece => {
    if ("verdict" in finding) return line(dim(`${finding.kind}: `), brief(finding.quote));
    if ("rule" in finding) return flagText(finding);
    const asked = data.messages.find(finding.message);
    return asked ? line(dim("asked: "), gistOf(asked)) : dim(SELF_CHECKED);
  };
  const mark = defectAfter(finding) !== null && line(span("→ defect", "bad"), dim(" · "));
  return line(dim(shortDay(finding.at)), " ", fit(badgeOf(finding), 15), mark, words());
}

type Field = readonly [name: string, text: Piece];

function runFields({ command, at, outcome, line: output, by, laterEdits }: CitedRun): Field[] {
  const how = outcome === "unknown" ? "outcome unreadable" : outcome;
  return [
    [
      "ran",
      line(span(`$ ${brief(command)}`, "accent"), dim(`  ${timeOf(at)}, by the ${by}, ${how}`)),
    ],
    ["output", output],
    ["edited", laterEdits.length > 0 && line(laterEdits.join(", "), dim(" after the run"))],
  ];
}

function fieldsOf(finding: AuditedFinding, data: Data): Field[] {
  if ("rule" in finding) {
    return [
      ["flag", line(badgeOf(finding), `: the agent ${FLAG_NAMES[finding.rule]}`)],
      ["file", finding.path],
      ["line", span(finding.line, "accent")],
      ["", dim("It makes a check easier to pass. It may be justified.")],
    ];
  }
  const next = data.messages.find(finding.answeredBy);
  const followed = finding.defectReport ? span("→ defect: ", "bad") : false;
  const ending: Field[] = [
    ["caveat", finding.caveat],
    ["then you", next ? line(followed, gistOf(next)) : dim("said no more in this session")],
  ];
  if (!("verdict" in finding)) {
    const [closing] = itemsWithKey(data.catalogue.closings, finding.id);
    return [
      ["verdict", line(badgeOf(finding), ` ${SELF_CHECKED}`)],
      ...ending,
      ["agent", closing && agentWords(closing)],
    ];
  }
  const limit = "The log shows that it ran the product, not that it looked at the right thing.";
  return [
    ["claim", agentWords(finding.quote)],
    ["verdict", line(badgeOf(finding), `: ${finding.reason}`)],
    ...(finding.evidence ? runFields(finding.evidence) : []),
    ["", finding.kind === "live" && finding.verdict === "verified" && dim(limit)],
    ...ending,
  ];
}

function detailOf(finding: AuditedFinding, data: Data, width: number): Detail {
  return {
    title: line(bold(dayAndTime(finding.at)), ` · ${finding.project}`),
    body: fieldsOf(finding, data).flatMap(([name, text]) =>
      text ? hang(dim(name), GUTTER, text, width) : [],
    ),
  };
}

export function claimsView(context: Context): View {
  const { state, data } = context;
  const { findings, nothing } = data.lists;
  const subset = subsetOf(SUBSETS, state.page.query.subset);
  const none =
    findings.length > 0
      ? `Nothing here is “${subset.name}”. ← and → show the rest.`
      : "The agent claimed no passing check here, left no code unchecked and weakened no check.";
  return browse(context, {
    title: "Claims",
    subsets: SUBSETS,
    items: select(findings, subset.name, state.page.search),
    empty: nothing ?? none,
    row: (finding) => rowOf(finding, data),
    detail: (finding, width) => detailOf(finding, data, width),
    keys: (finding) => {
      const next = "answeredBy" in finding ? data.messages.find(finding.answeredBy) : undefined;
      // The claim is just above the message that answers it.
      return [
        conversationKey(context, next?.session ?? finding.session, next?.id ?? finding.message),
      ];
    },
  });
}
