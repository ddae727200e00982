import { conversationFinder } from "../audit/episodes/conversations.js";
import type { LabelledMessage } from "../audit/labels/label.js";
import type { Memo, ProjectWork } from "../audit/memo.js";
import { groupBy } from "../lib/group-by.js";
import { oncePer } from "../lib/once.js";
import { hash } from "../lib/text/hash.js";
import type { Contents } from "./contents.js";
import type { Kept } from "./store/kept.js";

/** Keeps the work on each project in the store, under a key that no other project's logs change. */
export function createProjectMemo(contents: Contents, kept: Kept): Memo {
  const { corpus, sources, holders, settings } = contents;
  const rootOf = conversationFinder(corpus.sessions);
  const byProject = groupBy(corpus.counted, ({ project }) => project);

  /** A message is made from the logs that hold a copy of it, and from its labels. */
  const describe = oncePer((messages: readonly LabelledMessage[]) => {
    const places = new Set<number>();
    const sessions = new Set<string>();
    const judged = messages.map((message) => {
      const { id, aliases, session, guess, labels } = message;
      for (const each of [id, ...aliases].flatMap((name) => holders.get(name) ?? []))
        places.add(each);
      sessions.add(session);
      return [id, aliases, session, guess, labels];
    });
    const logs = [...places].flatMap((at) => sources[at] ?? []);
    const infos = [...sessions].map((id) => [corpus.sessions.get(id), rootOf(id)]);
    const projects = [...new Set(messages.map(({ project }) => project))].sort();
    const all = projects.reduce((sum, name) => sum + (byProject.get(name)?.length ?? 0), 0);
    return {
      // A filter's results do not take the place of those for the whole project.
      scope: [projects, messages.length === all],
      stamp: hash(JSON.stringify([judged, logs, infos])),
      digests: logs.map(({ key }) => key),
    };
  });

  return <Result>({ name, messages, also, make }: ProjectWork<Result>): Result => {
    const { scope, stamp, digests } = describe(messages);
    const [file, key] = [JSON.stringify([name, scope]), [settings.analysisVersion, stamp, also]];
    const known = kept.recall<Result>(file, key);
    if (known !== undefined) return known;
    const result = make();
    kept.keep(file, key, result, digests);
    return result;
  };
}
