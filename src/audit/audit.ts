import type { LabellerCard } from "../analyse/labeller/card.js";
import type { Taxonomy } from "../analyse/taxonomy/taxonomy.js";
import type { Channel } from "../logs/session.js";
import type { AdviceItem } from "./advice/item.js";
import type { Repeat } from "./advice/repeat.js";
import type { ByAgent } from "./by-agent.js";
import type { EvidenceSummary } from "./claims/summary.js";
import type { Comparison } from "./comparison.js";
import type { Reading } from "./corpus/corpus.js";
import type { SessionInfo } from "./corpus/session-info.js";
import type { Episode } from "./episodes/episode.js";
import type { EpisodeSummary } from "./episodes/summary.js";
import type { MomentEstimates } from "./estimates/moment-estimates.js";
import type { Filter } from "./filter.js";
import type { Habit } from "./habits.js";
import type { Agreement } from "./labels/agreement.js";
import type { LabelledMessage } from "./labels/label.js";
import type { Trends } from "./rates.js";
import type { Shipped } from "./shipped.js";
import type { SessionEnd } from "./visits.js";

export interface MessageCounts {
  /** Resent copies are not counted. */
  readonly total: number;
  /** Those that match a keyword family. */
  readonly matched: number;
  readonly resends: number;
  readonly withImages: number;
  /** In a language that the built-in labeller does not know. */
  readonly foreign: number;
  readonly channels: Readonly<Record<Channel, number>>;
  /** How many messages each family matched, the most first. */
  readonly families: readonly { readonly id: string; readonly messages: number }[];
  readonly sessions: number;
  readonly projects: number;
  /** The first and the last local day, or `null` with no message. */
  readonly from: string | null;
  readonly to: string | null;
}

/** All the work that followed the messages, with sessions that ran side by side counted once. */
export interface Effort {
  readonly activeHours: number;
  /** The part of `activeHours` up to the agent's last act after each message. */
  readonly agentHours: number;
  readonly outputTokens: number;
  readonly cacheTokens: number;
  /** True if over a tenth of the agent's turns log fewer output tokens than their work must have taken. */
  readonly tokensTooLow: boolean;
}

/** The messages behind the figures. `audit --json` leaves them out; `export` prints them. */
export interface Details {
  /** The counted messages in scope, session by session. */
  readonly messages: readonly LabelledMessage[];
  /** Every message, resent copies and those out of scope included. */
  readonly all: readonly LabelledMessage[];
  readonly sessions: ReadonlyMap<string, SessionInfo>;
  /** Of all counted messages, whatever the filter's days and project. */
  readonly sessionEnds: readonly SessionEnd[];
  readonly taxonomy: Taxonomy;
}

/** All that the report and the TUI show. Times are epoch milliseconds. */
export interface Audit {
  /** It is of the bundled, invented samples. */
  readonly demo: boolean;
  readonly filter: Filter;
  /** What was read, before the filter. */
  readonly reading: Reading;
  readonly messages: MessageCounts;
  readonly labeller: LabellerCard;
  readonly moments: MomentEstimates;
  readonly effort: Effort;
  readonly agreement: Agreement;
  /** Those that began in scope, the worst first. */
  readonly episodes: readonly Episode[];
  readonly episodeSummary: EpisodeSummary;
  readonly habits: readonly Habit[];
  readonly evidence: EvidenceSummary;
  /** What to change, the best first. An item covers its whole project, up to the filter's last day. */
  readonly advice: readonly AdviceItem[];
  /** The repeated requests among the messages in scope. `advice` has more kinds, and lasting ids. */
  readonly repeats: readonly Repeat[];
  readonly trends: Trends & ByAgent;
  readonly comparison: Comparison | null;
  readonly tasks: Shipped;
  readonly details: Details;
}

/** The part of an audit that is counted from the messages and their labels alone. It is plain JSON. */
export type Figures = Omit<Audit, "advice" | "repeats" | "tasks" | "details">;
