import type { Audit } from "../../audit/audit.js";
import { FEWEST_SESSIONS } from "../../audit/rate-change.js";
import type { Interval } from "../../lib/stats/interval.js";
import { counted } from "../../lib/text/count.js";
import { DEFAULT_READER, readerOf } from "../../logs/readers.js";
import { points, pointsRange } from "./figures.js";
import { type Inline, type Maybe, sentences, strong, text } from "./inline.js";

/** The built-in labeller was trained and tested on one agent's logs. This names the others in an audit. */
export function notMeasuredOn({ trends }: Audit): Maybe<string> {
  const others = trends.agents.filter(({ name }) => name !== DEFAULT_READER.agent);
  return (
    others.length > 0 &&
    `The built-in labeller was tested on ${DEFAULT_READER.name}'s logs alone: its accuracy on ${others.map(({ name }) => readerOf(name).name).join(" and ")} is not measured.`
  );
}

function verdictOn(difference: Interval): Inline {
  const { estimate, low, high } = difference;
  const verdict = high < 0 ? "less often" : low > 0 ? "more often" : "no clear difference";
  return text`${strong(verdict)} (${points(estimate)} points, from ${pointsRange(difference)})`;
}

/** Whether the person steps in less with one agent, where the audit is of two. */
export function agentFinding({ trends }: Audit): Maybe<Inline> {
  if (!trends.agentDifference) return null;
  const { agent, against, projects, moments, defectReports } = trends.agentDifference;
  const [one, other] = [readerOf(agent).name, readerOf(against).name];
  if (!moments || !defectReports) {
    return `${one} and ${other} cannot be compared on like work yet: that takes ${FEWEST_SESSIONS} sessions of each in projects where you used both.`;
  }
  return sentences(
    `${one} against ${other}, in the ${projects === 1 ? "project" : counted(projects, "project")} where you used both.`,
    text`Stepping in: ${verdictOn(moments)}. Defect reports: ${verdictOn(defectReports)}.`,
    "You chose which agent got which task, so this is an association and no proof of which is better.",
  );
}
