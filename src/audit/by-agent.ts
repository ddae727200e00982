import { groupBy } from "../lib/group-by.js";
import { clusteredRate } from "../lib/stats/clustered.js";
import type { Interval } from "../lib/stats/interval.js";
import { AGENTS, type Agent } from "../logs/session.js";
import type { SessionInfo } from "./corpus/session-info.js";
import { conversationFinder } from "./episodes/conversations.js";
import type { LabelledMessage } from "./labels/label.js";
import { FEWEST_SESSIONS, judgeRate } from "./rate-change.js";
import type { Rate, SingleLabellerRates } from "./rates.js";

export interface AgentRate extends Rate {
  readonly name: Agent;
  readonly sessions: number;
  /** Shares from 0 to 1, with sessions as the unit. `null` with no rate, or under five sessions. */
  readonly momentShare: Interval | null;
  readonly defectShare: Interval | null;
}

/** One agent's shares less another's, within projects. It is an association, and no effect. */
export interface AgentDifference {
  readonly agent: Agent;
  readonly against: Agent;
  /** The projects in which both worked. No other counts. */
  readonly projects: number;
  /** From −1 to 1. `null` unless each agent has five sessions in those projects. */
  readonly moments: Interval | null;
  readonly defectReports: Interval | null;
}

export interface ByAgent {
  readonly agents: readonly AgentRate[];
  /** `null` unless the messages are of two agents. */
  readonly agentDifference: AgentDifference | null;
}

/** One session, with its forks. */
interface Tally extends Rate {
  readonly agent: Agent | undefined;
  readonly project: string;
}

type Counted = "moments" | "defectReports";

/** The two differences share one chance of a false verdict. */
const DIFFERENCES = 2;

function differenceOf(tallies: readonly Tally[], agent: Agent, against: Agent): AgentDifference {
  const between = (key: Counted): Interval | null => {
    const counts = tallies.map((each) => ({
      session: each.name,
      project: each.project,
      isAfter: each.agent === agent,
      hits: each[key],
      total: each.messages,
    }));
    return judgeRate(counts, DIFFERENCES).change;
  };
  const shared = [...groupBy(tallies, ({ project }) => project).values()].filter((own) =>
    own.some((each) => each.agent !== own[0].agent),
  );
  return {
    agent,
    against,
    projects: shared.length,
    moments: between("moments"),
    defectReports: between("defectReports"),
  };
}

/** How often the person stepped in with each agent. */
export function byAgent(
  messages: readonly LabelledMessage[],
  rates: SingleLabellerRates,
  sessions: ReadonlyMap<string, SessionInfo>,
): ByAgent {
  const rootOf = conversationFinder(sessions);
  const agentOf = ({ session }: LabelledMessage): Agent | undefined => sessions.get(session)?.agent;
  const tallies = [...groupBy(messages, ({ session }) => rootOf(session))].map(
    ([root, own]): Tally => ({
      agent: agentOf(own[0]),
      project: own[0].project,
      ...rates.rate(root, own),
    }),
  );
  const grouped = groupBy(messages, agentOf);
  const agents = AGENTS.filter((agent) => grouped.has(agent)).map((name): AgentRate => {
    const rate = rates.rate(name, grouped.get(name) ?? []);
    const own = tallies.filter(({ agent }) => agent === name);
    const share = (key: Counted): Interval | null =>
      rate.momentsPer100 === null || own.length < FEWEST_SESSIONS
        ? null
        : clusteredRate(own.map((each) => ({ hits: each[key], total: each.messages })));
    return {
      ...rate,
      name,
      sessions: own.length,
      momentShare: share("moments"),
      defectShare: share("defectReports"),
    };
  });
  const [first, second] = agents;
  const agentDifference = first && second ? differenceOf(tallies, second.name, first.name) : null;
  return { agents, agentDifference };
}
