import { isForAllProjects, type PlacedRuleEdit } from "../../analyse/rule-edits.js";
import { groupBy } from "../../lib/group-by.js";
import { oneLine } from "../../lib/text/terminal.js";
import { conversationFinder } from "../episodes/conversations.js";
import { createShortIds } from "../episodes/short-ids.js";
import { wordsOf } from "../episodes/words.js";
import { type Memo, NO_MEMO } from "../memo.js";
import type { Drafter } from "./draft/drafter.js";
import { candidatesOf } from "./find/candidates.js";
import { type FindInput, type ProjectInput, projectsIn, type Said } from "./find/history.js";
import { tally } from "./find/likeness.js";
import { createTermReader, isWeak, type TermReader } from "./find/terms.js";
import type { Candidate } from "./item.js";
import type { Example, Repeat } from "./repeat.js";
import { activityOf, historyOf, ruleLinesOf } from "./status.js";

/** What the search of one project gave. */
export interface Search {
  readonly project: string;
  readonly candidates: readonly Candidate[];
  /** For each candidate that is a repeat, how it was worded. */
  readonly wordings: readonly (Wording | null)[];
}

interface Wording {
  readonly examples: readonly Example[];
  /** The one or two terms that say what it is about, and a word that has each. */
  readonly terms: readonly string[];
  readonly words: readonly string[];
}

export interface RepeatInput extends FindInput {
  readonly ruleEdits: readonly PlacedRuleEdit[];
  readonly draft: Drafter;
  /** What `searchProjects` gave for these same messages, if it has been asked already. */
  readonly searches?: readonly Search[];
}

const EXAMPLES = 3;
const EXAMPLE_LENGTH = 160;

/** The sentences of typical clauses, from different sessions and in different words, the earliest first. */
function examplesOf({ clauses }: Candidate, byId: ReadonlyMap<string, Said>): Example[] {
  const chosen = new Map<string, Example>();
  for (const clause of clauses) {
    const said = byId.get(clause.message);
    if (!said || chosen.has(said.conversation)) continue;
    const start = clause.text.slice(1, -1);
    const sentence = said.sayings.find(({ text }) => oneLine(text).includes(start))?.sentence;
    const text = oneLine(sentence ?? clause.text, EXAMPLE_LENGTH);
    if ([...chosen.values()].some((example) => example.text === text)) continue;
    chosen.set(said.conversation, { ...clause, text });
    if (chosen.size === EXAMPLES) break;
  }
  return [...chosen.values()].sort((a, b) => a.at - b.at);
}

/** The one or two terms that say what a candidate is about, each with a word that has it. */
function subjectWords({ title, clauses }: Candidate, termsOf: TermReader): Map<string, string> {
  const counts = tally(clauses.flatMap(({ text }) => termsOf(text)));
  const count = (term: string): number => (counts.get(term) ?? 0) - (isWeak(term) ? 0.5 : 0);
  const inTitle = termsOf(title);
  const [first = "", second = ""] = inTitle.toSorted((a, b) => count(b) - count(a));
  const chosen = 2 * count(second) >= count(first) ? [first, second] : [first];
  const words = wordsOf(title);
  return new Map(
    inTitle
      .filter((term) => chosen.includes(term))
      .map((term) => [term, words.find((word) => termsOf(word).includes(term)) ?? term]),
  );
}

function search(input: ProjectInput): Search {
  const history = input.history();
  const byId = new Map(history.said.map((said) => [said.message.id, said]));
  const candidates = candidatesOf(history);
  const wordings = candidates.map((candidate) => {
    if (candidate.kind !== "repeat") return null;
    const words = subjectWords(candidate, history.termsOf);
    const examples = examplesOf(candidate, byId);
    return { examples, terms: [...words.keys()], words: [...words.values()] };
  });
  return { project: input.project, candidates, wordings };
}

/** Searches each project for repeats, themes and rules. This is the slowest part of an audit. */
export function searchProjects(input: FindInput, memo: Memo = NO_MEMO): Search[] {
  return projectsIn(input).map((own) =>
    memo({
      name: "search",
      messages: own.messages,
      also: own.episodes,
      make: () => search(own),
    }),
  );
}

function byRank(a: Repeat, b: Repeat): number {
  const quiet = Number(a.status === "quiet") - Number(b.status === "quiet");
  return quiet || b.sessions - a.sessions || b.count - a.count || b.lastAt - a.lastAt;
}

/** What the person keeps having to say, by distinct sessions, with the quiet items last. */
export function findRepeats({ ruleEdits, searches, draft, ...input }: RepeatInput): Repeat[] {
  const shortId = createShortIds();
  const rootOf = conversationFinder(input.sessions);
  const termsOf = createTermReader();
  const byProject = groupBy(input.messages, ({ project }) => project);

  return (searches ?? searchProjects(input))
    .filter(({ wordings }) => wordings.some(Boolean))
    .flatMap(({ project, candidates, wordings }) => {
      const own = byProject.get(project) ?? [];
      const byId = new Map(own.map((message) => [message.id, message]));
      const edits = ruleEdits.filter((edit) => edit.project === project || isForAllProjects(edit));
      const lines = ruleLinesOf(edits, termsOf);
      const activity = activityOf(own, rootOf);

      return candidates.flatMap((candidate, index): Repeat | [] => {
        const wording = wordings[index];
        if (!wording) return [];
        const { terms, words, examples } = wording;
        const messages = candidate.messages.flatMap((id) => byId.get(id) ?? []);
        const sessions = new Set(messages.map(({ session }) => rootOf(session))).size;
        return {
          id: shortId([project, ...terms.toSorted()].join()),
          title: candidate.title,
          subject: words.join(" "),
          project,
          count: messages.length,
          ...historyOf({ messages, sessions, terms }, lines, activity),
          messages: candidate.messages,
          examples,
          remedy: draft(candidate).remedy,
        };
      });
    })
    .sort(byRank);
}
