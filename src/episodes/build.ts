import { createHash } from "node:crypto";
import type { LinkEntry } from "../labels/journal.js";
import type { LabelledMessage } from "../labels/label.js";
import type { SessionInfo } from "../messages/session-info.js";
import { coveredHours, HOUR } from "../messages/spans.js";
import type { Taxonomy } from "../taxonomy/taxonomy.js";
import { oneLine } from "../text/terminal.js";
import { type Episode, worstFirst } from "./episode.js";

export interface EpisodeInput {
  /** The counted messages, grouped by session and in log order. */
  readonly messages: readonly LabelledMessage[];
  readonly sessions: ReadonlyMap<string, SessionInfo>;
  /** In the order of the journal. */
  readonly links: readonly LinkEntry[];
  readonly taxonomy: Taxonomy;
}

type Reports = [LabelledMessage, ...LabelledMessage[]];

function describe(reports: Reports): Episode {
  const [first] = reports;
  const { after } = reports.at(-1) ?? first;
  const spans = reports.flatMap((report) => report.after.spans);
  return {
    id: createHash("sha256").update(first.id).digest("hex").slice(0, 6),
    project: first.project,
    at: first.at,
    endedAt: after.endedAt,
    title: oneLine(first.ownWords || first.text, 80),
    category: first.category ?? "",
    kinds: [...new Set(reports.flatMap(({ kinds }) => kinds))],
    sessions: [first.session],
    messages: reports.map(({ id }) => id),
    reports: reports.length,
    outcome: after.finished ? "moved-on" : "open",
    confirmedBy: null,
    failedFixes: reports.slice(0, -1).filter((report) => report.after.finished).length,
    turns: reports.length,
    elapsedHours: (after.endedAt - first.at) / HOUR,
    activeHours: coveredHours(spans),
    outputTokens: reports.reduce((sum, report) => sum + report.after.outputTokens, 0),
    cacheTokens: reports.reduce((sum, report) => sum + report.after.cacheTokens, 0),
    recurrenceOf: null,
    labelledBy: first.labelledBy,
    timeline: reports.map(({ id, at, session, ownWords, kinds }) => ({
      type: "report",
      at,
      message: id,
      session,
      text: oneLine(ownWords, 200),
      kinds,
      failed: false,
    })),
    spans,
    costs: reports.map(({ id, after: { outputTokens, cacheTokens } }) => ({
      message: id,
      outputTokens,
      cacheTokens,
    })),
  };
}

/** Groups defect reports into episodes and costs them. The worst comes first. */
export function buildEpisodes({ messages, taxonomy }: EpisodeInput): Episode[] {
  const defects = new Set(taxonomy.categories.filter(({ defect }) => defect).map(({ id }) => id));
  const groups: Reports[] = [];
  for (const report of messages.filter(({ category }) => defects.has(category ?? ""))) {
    const latest = groups.at(-1);
    if (latest?.[0].session === report.session && !report.kinds.includes("new"))
      latest.push(report);
    else groups.push([report]);
  }
  return groups.map(describe).sort(worstFirst);
}
