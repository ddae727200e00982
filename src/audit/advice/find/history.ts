import { groupBy } from "../../../lib/group-by.js";
import { oncePer } from "../../../lib/once.js";
import type { SessionInfo } from "../../corpus/session-info.js";
import { conversationFinder } from "../../episodes/conversations.js";
import type { Episode } from "../../episodes/episode.js";
import type { LabelledMessage } from "../../labels/label.js";
import { type Clause, clausesOf } from "./clauses.js";
import { foreignAmong } from "./other-languages.js";
import { createTermReader, type TermReader } from "./terms.js";

export interface FindInput {
  /** The counted messages, grouped by session and in log order. */
  readonly messages: readonly LabelledMessage[];
  readonly sessions: ReadonlyMap<string, SessionInfo>;
  readonly episodes: readonly Episode[];
}

/** A message, read clause by clause. */
export interface Said {
  readonly message: LabelledMessage;
  /** The session that its conversation began in. A fork is the same conversation. */
  readonly conversation: string;
  /** It is in another language than English, so the mood of its clauses is not known. */
  readonly foreign: boolean;
  readonly sayings: readonly Saying[];
}

/** A clause, and where it was said. */
export interface Saying extends Clause {
  readonly terms: readonly string[];
  readonly said: Said;
}

/** All that the person said in one project, the earliest first. */
export interface History {
  readonly project: string;
  readonly sessions: ReadonlyMap<string, SessionInfo>;
  readonly said: readonly Said[];
  readonly conversations: number;
  readonly episodes: readonly Episode[];
  readonly byTerm: ReadonlyMap<string, readonly Saying[]>;
  readonly termsOf: TermReader;
  /** The inverse document frequency of a term. */
  rarity(term: string): number;
}

export const MIN_SESSIONS = 3;
/** A word or two after a saved command only say what it is to work on. */
const ARGUMENTS = /^\S*(?: \S+)?$/;

export function countConversations(said: Iterable<Said>): number {
  return new Set(Array.from(said, ({ conversation }) => conversation)).size;
}

export function saidOf(sayings: readonly Saying[]): Said[] {
  return [...new Set(sayings.map(({ said }) => said))];
}

export function sessionsOf(sayings: readonly Saying[]): number {
  return countConversations(saidOf(sayings));
}

/** In a long history, three sessions touch on anything. This many may do so by chance. */
export function byChance({ conversations }: History): number {
  return Math.floor(Math.sqrt(conversations) / 2);
}

/** The project's files that the agent edited in answer, from the project's root. */
export function filesOf({ message }: Said, { sessions }: History): string[] {
  const root = `${sessions.get(message.session)?.cwd?.replaceAll("\\", "/").replace(/\/$/, "")}/`;
  return message.after.paths.flatMap((written) => {
    const path = written.replaceAll("\\", "/");
    if (path.startsWith(root)) return [path.slice(root.length)];
    return /^(?:[/~]|\w:|\.\.)/.test(path) ? [] : [path];
  });
}

export function byTime({ message: a }: Said, { message: b }: Said): number {
  return a.at - b.at || a.position - b.position || (a.id < b.id ? -1 : 1);
}

function readHistory(project: string, { messages, sessions, episodes }: FindInput): History {
  const rootOf = conversationFinder(sessions);
  const termsOf = createTermReader();
  const read = (message: LabelledMessage, foreign: boolean): Said => {
    const sayings: Saying[] = [];
    const said = { message, conversation: rootOf(message.session), foreign, sayings };
    if (message.channel === "command" && ARGUMENTS.test(message.ownWords)) return said;
    for (const { text, mood, forbids, sentence } of clausesOf(message.ownWords)) {
      const terms = termsOf(text, foreign);
      if (terms.length > 0) sayings.push({ text, mood, forbids, sentence, terms, said });
    }
    return said;
  };

  const foreign = foreignAmong(messages.map(({ ownWords }) => ownWords));
  const said = messages.map((message, at) => read(message, foreign[at] ?? false)).sort(byTime);
  const sayings = said.flatMap((each) => each.sayings);
  const byTerm = new Map<string, Saying[]>();
  for (const saying of sayings)
    for (const term of saying.terms) byTerm.get(term)?.push(saying) ?? byTerm.set(term, [saying]);
  const rarities = new Map<string, number>();
  for (const [term, { length }] of byTerm)
    rarities.set(term, Math.log(1 + sayings.length / length));
  return {
    project,
    sessions,
    said,
    conversations: countConversations(said),
    episodes,
    byTerm,
    termsOf,
    rarity: (term) => rarities.get(term) ?? Math.log(1 + sayings.length),
  };
}

/** The part of the input that is one project's. */
export interface ProjectInput extends FindInput {
  readonly project: string;
  history(): History;
}

// The search and the tracker ask for the same projects.
export const projectsIn = oncePer(splitByProject);

function splitByProject({ messages, sessions, episodes }: FindInput): ProjectInput[] {
  const episodesOf = groupBy(episodes, ({ project }) => project);
  // A history takes several times the memory of its messages, so only the last one is held.
  let last: History | undefined;
  return [...groupBy(messages, ({ project }) => project)].map(([project, own]) => {
    const input = { messages: own, sessions, episodes: episodesOf.get(project) ?? [] };
    const history = (): History => {
      if (last?.project !== project) last = readHistory(project, input);
      return last;
    };
    return { project, history, ...input };
  });
}
