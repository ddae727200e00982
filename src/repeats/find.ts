import type { LabelledMessage } from "../labels/label.js";
import type { SessionInfo } from "../messages/session-info.js";
import { oneLine } from "../text/terminal.js";
import type { Repeat } from "./repeat.js";
import type { PlacedRuleEdit } from "./rule-edits.js";

export interface RepeatInput {
  /** The counted messages that a filter has left, grouped by session and in log order. */
  readonly messages: readonly LabelledMessage[];
  readonly ruleEdits: readonly PlacedRuleEdit[];
  readonly sessions: ReadonlyMap<string, SessionInfo>;
}

/** What the person keeps having to say, by distinct sessions, with the quiet items last. */
export function findRepeats({ messages }: RepeatInput): Repeat[] {
  const groups = new Map<string, [LabelledMessage, ...LabelledMessage[]]>();
  for (const message of messages.toSorted((a, b) => a.at - b.at)) {
    if (message.ownWords.length < 25) continue;
    const key = `${message.project}\n${message.ownWords.toLowerCase()}`;
    if (!groups.get(key)?.push(message)) groups.set(key, [message]);
  }
  return [...groups.values()]
    .map((group): Repeat => {
      const [first] = group;
      const title = oneLine(first.ownWords, 100);
      return {
        id: first.id,
        title,
        subject: title,
        project: first.project,
        count: group.length,
        sessions: new Set(group.map(({ session }) => session)).size,
        firstAt: first.at,
        lastAt: (group.at(-1) ?? first).at,
        messages: group.map(({ id }) => id),
        examples: [{ message: first.id, at: first.at, text: title }],
        status: "still-happening",
        statusText: "still happening",
        rule: null,
        remedy: { kind: "rule", advice: "Add a rule.", file: "CLAUDE.md", text: `- ${title}` },
      };
    })
    .filter(({ sessions }) => sessions >= 3)
    .sort((a, b) => b.sessions - a.sessions);
}
