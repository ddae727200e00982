import type { Analysis } from "../../analyse/analysis.js";
import type { Evidence } from "../../analyse/claims/evidence.js";
import type { GuessedMessage } from "../../analyse/labeller/guess.js";
import type { PlacedRuleEdit } from "../../analyse/rule-edits.js";
import { addCounts } from "../../logs/counts.js";
import { AGENTS, type Agent, type ReadCounts } from "../../logs/session.js";
import { mergeEvidence } from "../claims/merge.js";
import type { CorpusMessage } from "../labels/label.js";
import { type Copies, groupCopies } from "./copies.js";
import { type Aliases, nameProjects } from "./projects.js";
import type { SessionInfo } from "./session-info.js";
import { withFields } from "./words-on-disk.js";

export interface AnalysedLog {
  readonly log: string;
  readonly deleted: boolean;
  readonly analysis: Analysis;
}

/** What was read, before any filter. */
export interface Reading extends ReadCounts {
  /** Those that wrote the logs. */
  readonly agents: readonly Agent[];
  readonly logs: number;
  /** Logs that are gone, and were taken from the store. */
  readonly deletedLogs: number;
  readonly emptyLogs: number;
  readonly unreadableLogs: number;
  /** Messages that resumed and forked sessions repeat. */
  readonly copies: number;
  /** Messages that were left out, as a script or an app seems to have sent them. */
  readonly headless: number;
  /** Prompts of `receipt build`. They are left out with their turns, even with `headless`. */
  readonly builderPrompts: number;
  /** All other messages, each once. Resent copies are included. */
  readonly kept: number;
}

/** Every log together, with each message once. */
export interface Corpus {
  /** Session by session, in the order of each log. Resent copies are included. */
  readonly messages: readonly CorpusMessage[];
  /** The same, less resent copies. */
  readonly counted: readonly CorpusMessage[];
  readonly sessions: ReadonlyMap<string, SessionInfo>;
  readonly evidence: Evidence;
  readonly ruleEdits: readonly PlacedRuleEdit[];
  readonly reading: Reading;
}

export interface CorpusOptions {
  readonly aliases?: Aliases;
  readonly headless?: boolean;
  readonly unreadableLogs?: number;
}

/** Originals come before their forks, and the order never depends on where the files lie. */
function inOrder(logs: readonly AnalysedLog[]): AnalysedLog[] {
  return logs.toSorted(
    ({ analysis: a, deleted: aDeleted }, { analysis: b, deleted: bDeleted }) =>
      (a.startedAt ?? 0) - (b.startedAt ?? 0) ||
      Number(a.messages[0]?.copied ?? false) - Number(b.messages[0]?.copied ?? false) ||
      (a.id === b.id
        ? Number(aDeleted) - Number(bDeleted) || b.counts.records - a.counts.records
        : (a.endedAt ?? 0) - (b.endedAt ?? 0) || (a.id < b.id ? -1 : 1)),
  );
}

/** One log for each session. A folder that was moved or copied gives several. */
function onePerSession(logs: readonly AnalysedLog[]): AnalysedLog[] {
  const best = new Map<string, AnalysedLog>();
  for (const log of logs) {
    const known = best.get(log.analysis.id);
    const fuller =
      known?.deleted === log.deleted && log.analysis.counts.records > known.analysis.counts.records;
    if (!known || fuller || (known.deleted && !log.deleted)) best.set(log.analysis.id, log);
  }
  return [...best.values()];
}

const NO_ALIASES: readonly string[] = [];

type Groups = ReadonlyMap<string, Copies<GuessedMessage>>;

function resolve(
  { original, all }: Copies<GuessedMessage>,
  groups: Groups,
  project: string,
): CorpusMessage {
  if (all.length === 1 && original.resendOf === null)
    return withFields(original, { project, aliases: NO_ALIASES });
  const aliases = [...new Set(all.map((copy) => copy.id))].filter((id) => id !== original.id);
  // The original may stop mid-turn, where the copy goes on.
  const { after } = all.reduce((best, copy) => {
    const further = !best.after.finished && copy.after.outputTokens > best.after.outputTokens;
    return further ? copy : best;
  }, original);
  const resentAs = groups.get(all.find((copy) => copy.resendOf)?.resendOf ?? "")?.original.id;
  const resendOf = resentAs === original.id ? null : (resentAs ?? null);
  return withFields(original, { project, aliases, after, resendOf });
}

/** The session that holds the original of this one's last copied message. */
function continued({ id, messages }: Analysis, groups: Groups): string | null {
  const origins = messages.map((message) => groups.get(message.id)?.original.session);
  return origins.findLast((session) => session !== id) ?? null;
}

export function buildCorpus(given: readonly AnalysedLog[], options: CorpusOptions = {}): Corpus {
  const logs = inOrder(given);
  const distinct = onePerSession(logs);
  const projects = nameProjects(
    distinct.map((log) => log.analysis),
    options.aliases ?? {},
  );
  const projectOf = (session: string): string => projects.get(session) ?? "";
  const isKept = (message: GuessedMessage): boolean =>
    options.headless === true || !message.headless;

  const all = logs.flatMap((log) => log.analysis.messages);
  const groups = groupCopies(all);
  const originals = all.flatMap((message) => {
    const group = groups.get(message.id);
    return group?.original === message ? [group] : [];
  });
  const messages = originals
    .filter((group) => isKept(group.original))
    .map((group) => resolve(group, groups, projectOf(group.original.session)));

  const attended = logs
    .map((log) => log.analysis)
    .filter((each) => each.messages.length === 0 || each.messages.some(isKept));
  const ruleEdits = attended.flatMap(({ id, ruleEdits }) =>
    ruleEdits.map((edit) => ({ project: projectOf(id), session: id, ...edit })),
  );
  const sessions = distinct.map(({ log, deleted, analysis }): SessionInfo => {
    const { id, agent, title, cwd, pullRequests, startedAt } = analysis;
    return {
      id,
      agent,
      project: projectOf(id),
      title,
      cwd,
      log,
      deleted,
      pullRequests,
      startedAt,
      continues: continued(analysis, groups),
    };
  });
  const inDistinct = distinct.reduce((sum, log) => sum + log.analysis.messages.length, 0);

  return {
    messages,
    counted: messages.filter((message) => message.resendOf === null),
    sessions: new Map(sessions.map((session) => [session.id, session])),
    evidence: mergeEvidence(attended.map((each) => each.evidence)),
    ruleEdits,
    reading: {
      agents: AGENTS.filter((agent) => sessions.some((session) => session.agent === agent)),
      logs: distinct.length,
      deletedLogs: distinct.filter((log) => log.deleted).length,
      emptyLogs: distinct.filter((log) => log.analysis.counts.records === 0).length,
      unreadableLogs: options.unreadableLogs ?? 0,
      ...addCounts(distinct.map((log) => log.analysis.counts)),
      copies: Math.max(0, inDistinct - originals.length),
      headless: originals.length - messages.length,
      // A fork repeats them, with their times.
      builderPrompts: new Set(logs.flatMap((log) => log.analysis.builderPrompts)).size,
      kept: messages.length,
    },
  };
}
