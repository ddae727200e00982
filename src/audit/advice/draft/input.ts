import type { Evidence, Item } from "../../../analyse/claims/evidence.js";
import { isForAllProjects, type PlacedRuleEdit } from "../../../analyse/rule-edits.js";
import { groupBy } from "../../../lib/group-by.js";
import { oncePer } from "../../../lib/once.js";
import type { InstructionFiles, InstructionKind, Reader } from "../../../logs/reader.js";
import { DEFAULT_READER, readerOf } from "../../../logs/readers.js";
import type { Agent } from "../../../logs/session.js";
import type { SessionInfo } from "../../corpus/session-info.js";
import { conversationFinder } from "../../episodes/conversations.js";
import type { Episode } from "../../episodes/episode.js";
import type { LabelledMessage } from "../../labels/label.js";
import { byAnyId } from "../../labels/replay.js";

/** One of the files through which a project instructs its agent, as it stands today. */
export interface ProjectFile {
  /** From the project's root, with forward slashes. */
  readonly file: string;
  readonly kind: InstructionKind;
  /** With secrets masked. For settings, the commands of their hooks, one a line. */
  readonly text: string;
  /** Epoch milliseconds. */
  readonly changedAt: number;
}

/** Reads a project's files. It gives `null` where the project's folder is not there to be read. */
export type ProjectFileReader = (project: string) => readonly ProjectFile[] | null;

export interface DraftInput {
  /** The counted messages of whole projects. */
  readonly messages: readonly LabelledMessage[];
  readonly sessions: ReadonlyMap<string, SessionInfo>;
  readonly episodes: readonly Episode[];
  readonly evidence: Evidence;
  readonly ruleEdits: readonly PlacedRuleEdit[];
  readonly projectFiles?: ProjectFileReader;
}

/** The part of the input that belongs to one project. */
export interface Project extends Omit<Evidence, "deliveries"> {
  readonly name: string;
  readonly messages: readonly LabelledMessage[];
  readonly episodes: readonly Episode[];
  readonly ruleEdits: readonly PlacedRuleEdit[];
  /** Those of the agent that got most of its messages. */
  readonly instructions: InstructionFiles;
  /** The same project, with the instructions of the agent that got most of these messages. */
  forAgentOf(ids: readonly string[]): Project;
  /** They are read on first need, so a project with no advice costs nothing. */
  files(): readonly ProjectFile[] | null;
  /** The messages with these ids, each once and the earliest first. */
  messagesOf(ids: readonly (string | null)[]): LabelledMessage[];
  /** A fork counts with the session that it continues. */
  countSessions(items: readonly { readonly session: string }[]): number;
  cwdOf(session: string): string | null;
}

/** The files that this agent reads, each once. What only another agent is told is as good as unwritten. */
function readBy(
  { projectPaths, rulesFile, rulesFileAmong }: InstructionFiles,
  files: readonly ProjectFile[] | null,
): readonly ProjectFile[] | null {
  // An override hides the usual file of rules.
  const isHidden = rulesFileAmong(files?.map(({ file }) => file) ?? []) !== rulesFile;
  const own = files?.filter(
    ({ file }) =>
      projectPaths.some((path) => `${file}/`.startsWith(`${path}/`)) &&
      !(isHidden && file === rulesFile),
  );
  return own ? [...new Map(own.map((each) => [`${each.file} ${each.text}`, each])).values()] : null;
}

// Findings, drafts and the tracker all ask for the same projects.
export const projectsOf = oncePer(splitByProject);

function splitByProject(input: DraftInput): ReadonlyMap<string, Project> {
  const { sessions, evidence, projectFiles } = input;
  const known = byAnyId(input.messages);
  const rootOf = conversationFinder(sessions);
  const lastAt = input.messages.reduce((last, { at }) => Math.max(last, at), 0);
  // The messages may end at a filter's last day. Work that answers the last of them still counts.
  const split = <Each extends Item>(items: readonly Each[]): Map<string | undefined, Each[]> =>
    groupBy(items, ({ message, session, at }) => {
      const project = known.get(message ?? "")?.project;
      return project ?? (at <= lastAt ? sessions.get(session)?.project : undefined);
    });
  const [claims, turns] = [split(evidence.claims), split(evidence.turns)];
  const [flags, routines] = [split(evidence.flags), split(evidence.routines)];
  const episodes = groupBy(input.episodes, ({ project }) => project);
  const edits = groupBy(input.ruleEdits, (edit) => (isForAllProjects(edit) ? null : edit.project));

  const messagesOf = (ids: readonly (string | null)[]): LabelledMessage[] =>
    [...new Set(ids.flatMap((id) => known.get(id ?? "") ?? []))].sort((a, b) => a.at - b.at);
  const mainAgent = (messages: readonly LabelledMessage[]): Agent | undefined => {
    const groups = groupBy(messages, ({ session }) => sessions.get(session)?.agent);
    return [...groups].sort(([, a], [, b]) => b.length - a.length)[0]?.[0];
  };

  const projects = new Map<string, Project>();
  for (const [name, messages] of groupBy(input.messages, ({ project }) => project)) {
    const last = messages.reduce((a, b) => (b.at > a.at ? b : a));
    const usualAgent = mainAgent(messages) ?? DEFAULT_READER.agent;
    const common = {
      name,
      messages,
      claims: claims.get(name) ?? [],
      turns: turns.get(name) ?? [],
      flags: flags.get(name) ?? [],
      routines: routines.get(name) ?? [],
      episodes: (episodes.get(name) ?? []).filter(({ at }) => at <= last.at),
      ruleEdits: [...(edits.get(name) ?? []), ...(edits.get(null) ?? [])],
    };
    const forReader = oncePer(({ instructions }: Reader): Project => {
      let files: readonly ProjectFile[] | null | undefined;
      return {
        ...common,
        instructions,
        forAgentOf: (ids) => forReader(readerOf(mainAgent(messagesOf(ids)) ?? usualAgent)),
        files() {
          if (files === undefined) files = readBy(instructions, projectFiles?.(name) ?? null);
          return files;
        },
        messagesOf,
        countSessions: (items) => new Set(items.map(({ session }) => rootOf(session))).size,
        cwdOf: (session) => sessions.get(session)?.cwd ?? null,
      };
    });
    projects.set(name, forReader(readerOf(usualAgent)));
  }
  return projects;
}
