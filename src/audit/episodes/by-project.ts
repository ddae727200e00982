import { groupBy } from "../../lib/group-by.js";
import { byAnyId } from "../labels/replay.js";
import type { Memo } from "../memo.js";
import { type EpisodeInput, findEpisodes, nameEpisodes } from "./build.js";
import { conversationFinder } from "./conversations.js";
import type { Episode } from "./episode.js";

/**
 * Splits the input into parts that no episode can cross. A part is one project, or several where a
 * fork or a reviewer's link ties them together.
 */
function partsOf({ messages, sessions, links, taxonomy }: EpisodeInput): EpisodeInput[] {
  const tiedTo = new Map<string, string>();
  const partOf = (project: string): string => {
    const other = tiedTo.get(project);
    return other === undefined ? project : partOf(other);
  };
  const tie = (a: string, b: string): void => {
    if (partOf(a) !== partOf(b)) tiedTo.set(partOf(a), partOf(b));
  };

  const rootOf = conversationFinder(sessions);
  for (const conversation of groupBy(messages, ({ session }) => rootOf(session)).values())
    for (const { project } of conversation) tie(project, conversation[0].project);
  const known = byAnyId(links.length > 0 ? messages : []);
  for (const { id, other } of links) {
    const [a, b] = [known.get(id), known.get(other ?? "")];
    if (a && b) tie(a.project, b.project);
  }

  const linksOf = groupBy(links, ({ id }) => {
    const message = known.get(id);
    return message && partOf(message.project);
  });
  return [...groupBy(messages, ({ project }) => partOf(project))].map(([part, own]) => ({
    messages: own,
    sessions,
    links: linksOf.get(part) ?? [],
    taxonomy,
  }));
}

/** The same as `buildEpisodes`, a project at a time, so that `memo` can spare those that are unchanged. */
export function episodesByProject(input: EpisodeInput, memo: Memo): Episode[] {
  const found = partsOf(input).flatMap((part) =>
    memo({
      name: "episodes",
      messages: part.messages,
      also: part.links,
      make: () => findEpisodes(part),
    }),
  );
  // Episodes that begin in the same millisecond go by the order of their messages.
  const firstReports = new Map(found.map((episode) => [episode.id, episode]));
  const inOrder = input.messages.flatMap(({ id }) => firstReports.get(id) ?? []);
  return nameEpisodes(inOrder.sort((a, b) => a.at - b.at));
}
