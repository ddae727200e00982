import { isDeepStrictEqual } from "node:util";
import { isDecided } from "../../audit/advice/decisions.js";
import { commandOf } from "../../audit/advice/draft/proposal.js";
import type { Note, ProposalEntry } from "../../audit/advice/entries.js";
import { coverSameMessages } from "../../audit/advice/ids.js";
import type { Remedy } from "../../audit/advice/repeat.js";
import { conversationFinder } from "../../audit/episodes/conversations.js";
import { createShortIds } from "../../audit/episodes/short-ids.js";
import type { InstructionFiles } from "../../logs/reader.js";
import { DEFAULT_READER, readerOf } from "../../logs/readers.js";
import type { AdvicePlan, AdviceSource } from "./plan.js";

type Unnamed = Omit<ProposalEntry, "id">;

/** The least that each kind must rest on, whatever a model calls it. */
const NEEDS: Readonly<
  Record<Note["kind"], { readonly messages: number; readonly sessions: number }>
> = {
  repeat: { messages: 3, sessions: 3 },
  theme: { messages: 3, sessions: 2 },
  rule: { messages: 1, sessions: 1 },
};

function remedyOf({ remedy: kind, name, text }: Note, instructions: InstructionFiles): Remedy {
  if (kind === "command")
    return { kind, advice: commandOf(name, text).advice, ...instructions.draftCommand(name, text) };
  const advice = kind === "rule" ? "Add it as a standing rule." : "Write it down for the agent.";
  return { kind, advice, file: instructions.rulesFile, text: `- ${text}` };
}

/** The notes that meet the definition of their kind, the largest first. */
function qualified(plan: AdvicePlan, { corpus }: AdviceSource): Unnamed[] {
  const rootOf = conversationFinder(corpus.sessions);
  return plan.projects
    .flatMap(({ project, notes }) =>
      notes().flatMap((note): Unnamed[] => {
        const { kind, title } = note;
        const cited = [...new Set(note.messages.flatMap((id) => plan.messageOf(id) ?? []))].sort(
          (a, b) => a.at - b.at,
        );
        const sessions = new Set(cited.map(({ session }) => rootOf(session)));
        if (cited.length < NEEDS[kind].messages || sessions.size < NEEDS[kind].sessions) return [];
        const agent = corpus.sessions.get(cited.at(-1)?.session ?? "")?.agent;
        const remedy = remedyOf(note, (agent ? readerOf(agent) : DEFAULT_READER).instructions);
        const messages = cited.map(({ id }) => id);
        return [{ type: "proposal", kind, project, title, messages, model: plan.by, remedy }];
      }),
    )
    .sort((a, b) => b.messages.length - a.messages.length);
}

/** The entries that bring the stored proposals up to date with the notes. */
export function newProposals(plan: AdvicePlan, source: AdviceSource): ProposalEntry[] {
  const entries = source.adviceEntries().filter((entry) => entry.type === "proposal");
  const stored = [...new Map(entries.map((entry) => [entry.id, entry])).values()];
  const taken = new Set<string>();
  const changed = qualified(plan, source).filter((proposal) => {
    const same = stored.find(({ id, ...rest }) => isDeepStrictEqual(rest, proposal));
    if (same) taken.add(same.id);
    return !same;
  });
  if (changed.length === 0) return [];

  const listed = source.audit({ ...plan.filter, since: undefined }).advice;
  // The person's decision must outlive a new wording, so an item that has one comes first.
  const known = [...listed.filter(isDecided), ...stored, ...listed];
  const shortId = createShortIds();
  const named = changed.map((proposal): ProposalEntry => {
    const covered = known.filter(
      (item) => !taken.has(item.id) && coverSameMessages(item, proposal),
    );
    let id = (covered.find(({ kind }) => kind === proposal.kind) ?? covered[0])?.id;
    for (let tries = 0; id === undefined; tries++) {
      const fresh = shortId(`${proposal.title} ${proposal.messages[0]} ${tries}`);
      if (!taken.has(fresh) && !known.some((item) => item.id === fresh)) id = fresh;
    }
    taken.add(id);
    return { ...proposal, id };
  });
  // Where two items have become one, the other's id is withdrawn. That entry cites no message by
  // which `forget` could find it, so it holds no words.
  const withdrawn = stored
    .filter(
      (old) =>
        !taken.has(old.id) &&
        named.some(
          (each) =>
            coverSameMessages(old, each) ||
            (old.messages.length > 0 && old.messages.every((id) => each.messages.includes(id))),
        ),
    )
    .map((old) => ({
      ...old,
      project: "",
      title: "",
      messages: [],
      remedy: { ...old.remedy, file: "", text: "" },
    }));
  return [...named, ...withdrawn];
}
