import type { AdviceEntry } from "../../audit/advice/entries.js";
import type { SessionInfo } from "../../audit/corpus/session-info.js";
import type { MomentEstimates } from "../../audit/estimates/moment-estimates.js";
import type { Filter } from "../../audit/filter.js";
import type { DrawProgress } from "../../audit/labels/draw.js";
import type { Identified } from "../../audit/labels/replay.js";
import type { Session } from "../../logs/session.js";
import type { Opened } from "./auditor/auditor.js";
import type { Dealt } from "./auditor/cards.js";
import type { Catalogue } from "./auditor/catalogue.js";
import type { Lists } from "./auditor/lists.js";
import type { Messages } from "./messages.js";

/** The reviewer's way through the draw's cards in the filter. */
export interface Review extends Dealt, DrawProgress<Identified> {}

/** What the views read. The Overview alone does without it. */
export interface Data extends Pick<Opened, "taxonomy" | "reviewer" | "demo"> {
  readonly catalogue: Catalogue;
  readonly messages: Messages;
  readonly lists: Lists;
  /** The filter that `lists` were made for. */
  readonly listsFilter: Filter;
  /** Something was saved since `lists` were made. */
  readonly stale: boolean;
  /** `null` until it is first worked out. */
  readonly estimate: MomentEstimates | null;
  readonly estimateStale: boolean;
  /** `null` before the first draw. */
  readonly review: Review | null;
  /** The decisions on advice, the earliest first. */
  readonly decisions: readonly AdviceEntry[];
  digest(session: SessionInfo): Session | null;
}
