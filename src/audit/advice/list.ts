import { min } from "simple-statistics";
import { coveredHours } from "../../analyse/messages/spans.js";
import { groupBy } from "../../lib/group-by.js";
import { oneLine } from "../../lib/text/terminal.js";
import type { SessionInfo } from "../corpus/session-info.js";
import { conversationFinder } from "../episodes/conversations.js";
import type { LabelledMessage } from "../labels/label.js";
import { byAnyId } from "../labels/replay.js";
import { effectOf } from "./effect.js";
import type { AdviceEntry, DecisionEntry, ProposalEntry } from "./entries.js";
import { coverSameMessages, idsOf, type Listed, seedOf } from "./ids.js";
import type { AdviceItem, AdviceStatus, Candidate, Subject, WrittenRule } from "./item.js";
import type { Example, Remedy } from "./repeat.js";

/** A remedy, and what the project's own files say of its subject already. */
export interface Drafted {
  readonly remedy: Remedy;
  readonly written: WrittenRule | null;
  /** It is written already, and has not come up since, so nothing needs doing yet. */
  readonly held?: boolean;
}

export interface ListInput {
  /** The counted messages of whole projects: an item must not change with the days that are shown. */
  readonly messages: readonly LabelledMessage[];
  readonly sessions: ReadonlyMap<string, SessionInfo>;
  readonly entries: readonly AdviceEntry[];
  readonly candidates: readonly Candidate[];
  /** Drafts a remedy, or takes a model's, in the light of what is written already. */
  draft(candidate: Candidate, proposed?: Remedy): Drafted;
  /** The ids of the messages in which a subject came up, by one test before and after any date. */
  track(subject: Subject): readonly string[];
  /** Whether a subject with these messages, in this many sessions, has stopped coming up by itself. */
  isQuiet(messages: readonly LabelledMessage[], sessions: number): boolean;
}

const EXAMPLES = 3;
const EXAMPLE_LENGTH = 200;
const TITLE_LENGTH = 100;
/** The person or a model has judged a stored item real, so it ranks as a sure one does. */
const STORED_CONFIDENCE = 1;
const STATUS_ORDER: Readonly<Record<AdviceStatus, number>> = {
  open: 0,
  "not-followed": 0,
  applied: 1,
  done: 1,
  quiet: 2,
  dismissed: 3,
};

type Costed = Omit<AdviceItem, "id" | "model" | "written" | "remedy" | "status" | "effect">;
/** A stored entry as it stands in these logs, with the messages in which it came up. */
type Restored<Entry> = Entry & Candidate & { readonly cameUp: ReadonlySet<string> };

function isSameSubject(a: Subject, b: Subject): boolean {
  if (a.project !== b.project) return false;
  return a.finding === undefined ? coverSameMessages(a, b) : a.finding === b.finding;
}

function lastById<Entry extends { readonly id: string }>(entries: readonly Entry[]): Entry[] {
  return [...new Map(entries.map((entry) => [entry.id, entry])).values()];
}

function exampleOf({ id, at, ownWords }: LabelledMessage): Example {
  return { message: id, at, text: oneLine(ownWords, EXAMPLE_LENGTH) };
}

/** A title may differ from what was said in its case and its punctuation. */
export function isSaidIn(messages: readonly LabelledMessage[], title: string): boolean {
  const letters = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");
  const wanted = letters(title);
  return wanted !== "" && messages.some(({ ownWords }) => letters(ownWords).includes(wanted));
}

/** All advice, the most costly first: what was decided, what a model proposed, and what was found. */
export function listAdvice(input: ListInput): Listed {
  const { entries, draft, track } = input;
  const known = byAnyId(input.messages);
  const rootOf = conversationFinder(input.sessions);
  const byProject = groupBy(input.messages, ({ project }) => project);
  const conversationOf = ({ session }: LabelledMessage): string => rootOf(session);
  const messagesOf = (ids: readonly string[]): LabelledMessage[] =>
    [...new Set(ids.flatMap((id) => known.get(id) ?? []))].sort((a, b) => a.at - b.at);

  function costOf(subject: Subject, clauses: readonly Example[]): Costed {
    const { kind, project, title, finding } = subject;
    const messages = messagesOf(subject.messages);
    const bySession = groupBy(clauses, ({ message }) => rootOf(known.get(message)?.session ?? ""));
    return {
      kind,
      project,
      title,
      titleIsQuote: isSaidIn(messages, title),
      finding,
      messages: messages.map(({ id }) => id),
      sessions: new Set(messages.map(conversationOf)).size,
      activeHours: coveredHours(messages.flatMap(({ after }) => after.spans)),
      firstAt: messages[0]?.at ?? 0,
      lastAt: messages.at(-1)?.at ?? 0,
      examples: [...bySession.values()].flatMap(([first]) => first ?? []).slice(0, EXAMPLES),
    };
  }

  /** A stored subject as it stands in these logs, or none if it belongs to others. */
  function restored<Entry extends Subject>(entry: Entry): Restored<Entry>[] {
    const stored = messagesOf(entry.messages);
    // A project can be renamed, and its messages go with it.
    const project = stored[0]?.project ?? entry.project;
    if (stored.length === 0 && !(entry.kind === "finding" && byProject.has(project))) return [];
    // `forget` takes the words out of a decision that it leaves other messages of.
    const title = entry.title || oneLine(stored[0]?.ownWords ?? "", TITLE_LENGTH);
    const latest = stored.at(-1)?.at ?? 0;
    const tracked = track({ ...entry, project, title });
    const since = messagesOf(tracked).filter(({ at }) => at > latest);
    const messages = [...stored, ...since].map(({ id }) => id);
    const clauses =
      entry.kind === "finding" ? [] : stored.map(exampleOf).filter(({ text }) => text);
    return [
      {
        ...entry,
        project,
        title,
        messages,
        clauses,
        paths: [],
        confidence: STORED_CONFIDENCE,
        cameUp: new Set(tracked),
      },
    ];
  }

  function decidedItem(decision: Restored<DecisionEntry>): AdviceItem {
    const { id, model, status, at, project, clauses, cameUp } = decision;
    const { remedy } = decision.remedy.text === "" ? draft(decision) : decision;
    const sessions = [...groupBy(byProject.get(project) ?? [], conversationOf).values()].map(
      (messages) => ({
        startedAt: min(messages.map((message) => message.at)),
        cameUp: messages.some((message) => cameUp.has(message.id)),
      }),
    );
    const effect = status === "dismissed" ? null : effectOf(at, sessions);
    return { id, ...costOf(decision, clauses), model, written: null, remedy, status, effect };
  }

  function openItem(id: string, candidate: Candidate, proposal?: ProposalEntry): AdviceItem {
    const { remedy, written, held } = draft(candidate, proposal?.remedy);
    const cost = costOf(candidate, candidate.clauses);
    // A rule needs saying only once, so silence afterwards proves nothing.
    const quiet =
      held ||
      (candidate.kind !== "rule" && input.isQuiet(messagesOf(candidate.messages), cost.sessions));
    const status = quiet ? "quiet" : written ? "not-followed" : "open";
    const model = proposal?.model ?? null;
    return { id, ...cost, model, written, remedy, status, effect: null };
  }

  const decisions = lastById(entries.filter((entry) => entry.type === "decision"))
    .filter(({ status }) => status !== "open")
    .flatMap(restored);
  const proposals = lastById(entries.filter((entry) => entry.type === "proposal"))
    .flatMap(restored)
    .filter(
      (proposal) =>
        !decisions.some((each) => each.id === proposal.id || isSameSubject(each, proposal)),
    );
  const stored = [...decisions, ...proposals];
  const found = input.candidates.filter(
    (each) => !stored.some((other) => isSameSubject(other, each)),
  );
  const naming = { stored: stored.map(({ id }) => id), found: found.map(seedOf) };
  const ids = idsOf(naming, []);
  // Other messages can lead to the very draft that the person has decided on.
  const isDraftedAlready = ({ id, project, remedy }: AdviceItem): boolean =>
    !decisions.some((each) => each.id === id) &&
    decisions.some((each) => each.project === project && each.remedy.text === remedy.text);

  const items = [
    ...decisions.map((each) => ({ item: decidedItem(each), weight: each.confidence })),
    ...proposals.map((each) => ({ item: openItem(each.id, each, each), weight: each.confidence })),
    ...found.map((each, at) => ({ item: openItem(ids[at] ?? "", each), weight: each.confidence })),
  ]
    .filter(({ item }) => !isDraftedAlready(item))
    .map(({ item, weight }) => ({
      item,
      cost: weight * (item.sessions + Math.log1p(item.activeHours)),
    }))
    .sort((a, b) => STATUS_ORDER[a.item.status] - STATUS_ORDER[b.item.status] || b.cost - a.cost)
    .map(({ item }) => item);
  return { items, ...naming };
}
