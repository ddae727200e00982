import type { Audit } from "../../../audit/audit.js";
import type { AgentRate } from "../../../audit/by-agent.js";
import type { LabelledMessage } from "../../../audit/labels/label.js";
import { MIN_MESSAGES_FOR_RATE, modelOf, type Rate } from "../../../audit/rates.js";
import { type Interval, scaled } from "../../../lib/stats/interval.js";
import { counted, whole } from "../../../lib/text/count.js";
import { readerOf } from "../../../logs/readers.js";
import type { Agent } from "../../../logs/session.js";
import { agentFinding, notMeasuredOn } from "../agent-text.js";
import { withMessages } from "../behind.js";
import { type Block, blocks, heading, note, paragraph, table } from "../blocks.js";
import { bounds, MIN_MESSAGES_TO_RANK } from "../figures.js";
import {
  aside,
  bar,
  type Inline,
  type Maybe,
  name,
  type Range,
  sentences,
  text,
} from "../inline.js";
import type { Privacy } from "../privacy.js";
import { comparisonBlocks } from "./comparison.js";
import { overTime, per100, RATE_NOTE } from "./over-time.js";

const ROWS_SHOWN = 8;

type GroupRate = Rate & Partial<Pick<AgentRate, "momentShare" | "defectShare">>;

/** One way to group the messages, with the rate of each group. */
interface Grouping {
  readonly noun: string;
  readonly rates: readonly GroupRate[];
  readonly groupOf: (message: LabelledMessage) => string | null;
  readonly show: (name: string) => Inline;
  readonly withDates?: boolean;
}

function rangeOf(share: Interval | null | undefined): Range | null {
  return share ? scaled(share, 100) : null;
}

function intervalOf(share: Interval | null | undefined): Maybe<Inline> {
  return share && aside(bounds(scaled(share, 100)));
}

/** A table that compares the groups, where at least two are large enough for a rate. */
function rateTable(
  { noun, rates, groupOf, show, withDates }: Grouping,
  audit: Audit,
  privacy: Privacy,
): Block[] {
  const shown = rates.filter((row) => row.momentsPer100 !== null).slice(0, ROWS_SHOWN);
  if (shown.length < 2) return [];
  const rate = (row: Rate): Inline =>
    withMessages(per100(row.momentsPer100), audit, privacy, {
      title: text`Where you stepped in: ${show(row.name)}`,
      note: RATE_NOTE,
      test: (message) => message.moment && groupOf(message) === row.name,
    });
  return blocks(
    heading(`By ${noun}`, 3),
    table(shown, [
      { title: noun, cell: (row) => show(row.name) },
      { title: "", cell: (row) => bar(row.momentsPer100 ?? 0, 100, 20, rangeOf(row.momentShare)) },
      { title: "dates", cell: (row) => withDates && `${row.from} to ${row.to}`, under: true },
      { title: "messages", cell: (row) => whole(row.messages), alignRight: true },
      {
        title: "stepped in per 100",
        cell: (row) => sentences(rate(row), intervalOf(row.momentShare)),
        alignRight: true,
      },
      {
        title: "defect reports per 100",
        cell: (row) => sentences(per100(row.defectsPer100), intervalOf(row.defectShare)),
        alignRight: true,
      },
    ]),
    rates.length > shown.length &&
      note(
        `Not shown: ${counted(rates.length - shown.length, `smaller ${noun}`)}. A rate takes ${MIN_MESSAGES_FOR_RATE} messages.`,
      ),
  );
}

function byAgent(audit: Audit, privacy: Privacy): Block[] {
  const { trends: rates, details } = audit;
  const finding = agentFinding(audit);
  if (!finding) return [];
  const nameOf = (agent: Agent | undefined): string | null => (agent ? readerOf(agent).name : null);
  const grouping: Grouping = {
    noun: "agent",
    rates: rates.agents.map((rate) => ({ ...rate, name: readerOf(rate.name).name })),
    groupOf: ({ session }) => nameOf(details.sessions.get(session)?.agent),
    show: name,
    withDates: true,
  };
  const figures = rateTable(grouping, audit, privacy);
  return blocks(
    figures.length > 0 ? figures : heading("By agent", 3),
    paragraph(finding),
    note(
      sentences(
        "The 95% intervals allow for the messages of a session being alike, but not for wrong labels.",
        rates.by === null && notMeasuredOn(audit),
      ),
    ),
  );
}

export function trends(audit: Audit, privacy: Privacy): Block[] {
  const { trends: rates, messages, moments, comparison, details } = audit;
  const title = heading("Trends");
  const compared =
    comparison &&
    blocks(
      heading("Before and since", 3),
      comparisonBlocks(comparison, details.taxonomy.categories, "all"),
    );
  if (messages.total < MIN_MESSAGES_TO_RANK) {
    const tooFew = paragraph(`Under ${MIN_MESSAGES_TO_RANK} messages are too few for trends.`);
    return blocks(title, tooFew, compared);
  }
  const groupings: Grouping[] = [
    {
      noun: "project",
      rates: rates.projects,
      groupOf: ({ project }) => project,
      show: privacy.project,
    },
    { noun: "model", rates: rates.models, groupOf: modelOf, show: name, withDates: true },
  ];
  const labeller = rates.by === null ? "the built-in labeller" : name(rates.by);
  const differs = rates.by === null && moments.labelled.builtIn < messages.total;
  return blocks(
    title,
    paragraph(
      sentences(
        "The work differs from one week, project or model to the next, so a difference here shows no cause.",
        text`To keep them comparable, all go by ${labeller}${differs ? ", and need not match the totals above" : ""}.`,
      ),
    ),
    overTime(audit, privacy),
    ...groupings.map((grouping) => rateTable(grouping, audit, privacy)),
    byAgent(audit, privacy),
    compared,
  );
}
