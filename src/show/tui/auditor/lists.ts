import type { Audit } from "../../../audit/audit.js";
import type { Corpus } from "../../../audit/corpus/corpus.js";
import type { SessionInfo } from "../../../audit/corpus/session-info.js";
import type { Episode } from "../../../audit/episodes/episode.js";
import type { LabelledMessage } from "../../../audit/labels/label.js";
import { groupBy } from "../../../lib/group-by.js";
import type { Agent } from "../../../logs/session.js";
import { ALL, EPISODE_SUBSETS, FINDING_SUBSETS, subsetsWith } from "../parts/subsets.js";
import { type AuditedFinding, isSelfChecked } from "../parts/verdicts.js";
import { type Table, writeTable } from "../table.js";
import { newestFirst } from "./catalogue.js";

const MOMENTS_NAMED = 100;

/** A session, as far as its counted messages are in the filter. */
export interface SessionRow {
  readonly info: SessionInfo;
  readonly first: Pick<LabelledMessage, "id" | "at" | "branch">;
  readonly messages: number;
  readonly moments: number;
  /** The ids of its first moments. */
  readonly named: readonly string[];
}

/** The lists of one audit. */
export interface Lists {
  /** Why every list is empty, if the filter holds no message. */
  readonly nothing: string | null;
  readonly tokensTooLow: boolean;
  /** The agents whose logs were read. */
  readonly agents: readonly Agent[];
  /** The projects in which the filter's agent has messages, the one with the most sessions first. */
  readonly projects: readonly { readonly name: string; readonly sessions: number }[];
  /** The time of that agent's newest message. */
  readonly latest: number;
  /** The rows of the catalogue's messages that are counted and in the filter. */
  readonly inFilter: Uint32Array;
  /** The worst first. Its keys are the ids of its reports, and `confirmedByKey`. */
  readonly episodes: Table<Episode>;
  /** Newest first, as the sessions are. */
  readonly findings: Table<AuditedFinding>;
  readonly sessions: Table<SessionRow>;
}

export function confirmedByKey(message: string): string {
  return `confirmed by ${message}`;
}

export function inProjectTag(project: string): string {
  return `in ${project}`;
}

export function whyNothing(
  { messages, reading }: Audit,
  notices: readonly string[],
): string | null {
  if (messages.total > 0) return null;
  if (reading.kept > 0)
    return "No message is in this project and these dates. Press f to change the filter.";
  return notices.at(-1) ?? "These logs hold no messages.";
}

function textOf(finding: AuditedFinding): string | null {
  if ("verdict" in finding) return finding.quote;
  return "rule" in finding ? `${finding.path ?? ""} ${finding.line}` : finding.caveat;
}

function findingsOf({ evidence: { claims, turns, flags } }: Audit): Table<AuditedFinding> {
  const findings = [...claims, ...turns.filter(isSelfChecked), ...flags].sort(newestFirst);
  return writeTable(findings, (item) => ({
    item,
    tags: subsetsWith(FINDING_SUBSETS, item),
    words: [textOf(item)],
  }));
}

function sessionsOf({ details }: Audit): Table<SessionRow> {
  const sessions = [...groupBy(details.messages, ({ session }) => session)]
    .flatMap(([id, messages]) => {
      const info = details.sessions.get(id);
      return info ? [{ info, messages, at: messages[0].at }] : [];
    })
    .sort(newestFirst);
  return writeTable(sessions, ({ info, messages }) => {
    const [{ id, at, branch, ownWords }] = messages;
    const first = { id, at, branch };
    const moments = messages.filter(({ moment }) => moment).map(({ id }) => id);
    const named = moments.slice(0, MOMENTS_NAMED);
    return {
      item: { info, first, messages: messages.length, moments: moments.length, named },
      tags: [ALL],
      words: [info.title, info.project, info.id, branch, ownWords],
    };
  });
}

function projectsOf({ details }: Audit): Lists["projects"] {
  const spoken = new Set(details.all.map(({ session }) => session));
  const sessions = [...details.sessions.values()].filter(({ id }) => spoken.has(id));
  return [...groupBy(sessions, ({ project }) => project)]
    .map(([name, { length }]) => ({ name, sessions: length }))
    .sort((a, b) => b.sessions - a.sessions);
}

/** The catalogue holds the corpus's messages in this same order. */
function rowsOf(messages: readonly LabelledMessage[], corpus: Corpus): Uint32Array {
  const ids = new Set(messages.map(({ id }) => id));
  const ordered = corpus.messages.toSorted(newestFirst);
  return Uint32Array.from(ordered.flatMap(({ id }, row) => (ids.has(id) ? row : [])));
}

export function listsOf(audit: Audit, corpus: Corpus, notices: readonly string[]): Lists {
  return {
    nothing: whyNothing(audit, notices),
    tokensTooLow: audit.effort.tokensTooLow,
    agents: audit.reading.agents,
    projects: projectsOf(audit),
    latest: audit.details.all.reduce((most, { at }) => Math.max(most, at), 0),
    inFilter: rowsOf(audit.details.messages, corpus),
    episodes: writeTable(audit.episodes, (item) => ({
      item,
      keys: [...item.messages, ...(item.confirmedBy ? [confirmedByKey(item.confirmedBy)] : [])],
      tags: [...subsetsWith(EPISODE_SUBSETS, item), inProjectTag(item.project)],
      words: [item.id, item.project, ...item.timeline.map(({ text }) => text)],
    })),
    findings: findingsOf(audit),
    sessions: sessionsOf(audit),
  };
}
