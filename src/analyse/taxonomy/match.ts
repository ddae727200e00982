import type { Message } from "../messages/message.js";
import { isNegated } from "./negation.js";
import { createFinder, type Hit } from "./phrase.js";
import { SIGNALS } from "./signals.js";
import type { Family, Match, Rule, Taxonomy } from "./taxonomy.js";
import { tokenise } from "./tokens.js";

/** A paste shows what it is early on. */
const PASTE_START = 1500;

function pasteOf({ text, ownWords, pastedLines, pastedError }: Message): string {
  if (pastedLines === 0) return "";
  const lines = text.slice(0, PASTE_START).split("\n");
  return [pastedError ?? "", ...lines.filter((line) => !ownWords.includes(line.trim()))].join("\n");
}

/** Tests one kind of context. Few rules get as far as asking, so its text is read on demand. */
function contextTest(
  rules: readonly Rule[],
  part: "agentSaid" | "pasted",
  textOf: (message: Message) => string,
): (rule: Rule, message: Message) => boolean {
  const find = createFinder(
    rules.flatMap((rule) => rule[part].map((phrase): [string, Rule] => [phrase, rule])),
  );
  const met = new WeakMap<Message, Set<Rule>>();
  return (rule: Rule, message: Message): boolean => {
    if (rule[part].length === 0) return true;
    if (!met.has(message)) {
      const tokens = tokenise(textOf(message));
      const hits = find(tokens).filter((hit) => !isNegated(tokens, hit.from));
      met.set(message, new Set(hits.map((hit) => hit.owner)));
    }
    return met.get(message)?.has(rule) ?? false;
  };
}

function overlap<T>(a: Hit<T>, b: Hit<T>): boolean {
  return a.from <= b.to && b.from <= a.to;
}

/** Gives each family's first match in a message, in the order of the taxonomy. */
export function createMatcher({ families }: Taxonomy): (message: Message) => Match[] {
  const rules = families.flatMap((family) => family.rules);
  // A hit belongs to a rule, or to a family's list of exceptions.
  const find = createFinder<object>([
    ...rules.flatMap((rule) => rule.phrases.map((phrase): [string, object] => [phrase, rule])),
    ...families.flatMap(({ unless }) => unless.map((phrase): [string, object] => [phrase, unless])),
  ]);
  const agentSaid = contextTest(rules, "agentSaid", (message) => message.previousReply);
  const pasted = contextTest(rules, "pasted", pasteOf);

  return (message: Message): Match[] => {
    const tokens = tokenise(message.ownWords);
    const hits = find(tokens);
    const conditionsAreMet = (rule: Rule): boolean =>
      rule.when.every((signal) => SIGNALS[signal](message)) &&
      agentSaid(rule, message) &&
      pasted(rule, message);

    const matchOf = ({ id, rules, unless }: Family): Match | null => {
      const exceptions = hits.filter((hit) => hit.owner === unless);
      const hit = hits.find(
        (hit) =>
          rules.some((rule) => rule === hit.owner && conditionsAreMet(rule)) &&
          !isNegated(tokens, hit.from) &&
          !exceptions.some((exception) => overlap(exception, hit)),
      );
      if (hit)
        return { family: id, start: tokens[hit.from]?.start ?? 0, end: tokens[hit.to]?.end ?? 0 };
      const byStructure = rules.some((rule) => rule.phrases.length === 0 && conditionsAreMet(rule));
      return byStructure && exceptions.length === 0 ? { family: id, start: 0, end: 0 } : null;
    };
    return families.map(matchOf).filter((match) => match !== null);
  };
}
