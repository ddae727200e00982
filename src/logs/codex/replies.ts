import { list, tagged, text } from "../json.js";

/** The parts of one of the agent's messages. */
export interface Reply {
  readonly words: string;
  /** The plan that it proposes. That says what will pass, so it must not be read for claims. */
  readonly plan: string;
  /** Its notes to the app on the pull requests that it opened. */
  readonly pullRequests: string;
}

/** A line with which the agent has the app show a card or a button. */
const DIRECTIVE = /^::[a-z][a-z-]*\{.*\}[ \t]*$/gm;
const NOT_SAID = /^<(proposed_plan|oai-mem-citation)>[\s\S]*?(?:<\/\1>|(?![\s\S]))/gm;

export function readReply(content: unknown): Reply {
  const source = list(content)
    .map((part) => text(part.text))
    .join("\n");
  const directives = source.match(DIRECTIVE) ?? [];
  return {
    words: source.replace(NOT_SAID, "").replace(DIRECTIVE, "").trim(),
    plan: /^<proposed_plan>/m.test(source) ? tagged(source, "proposed_plan") : "",
    pullRequests: directives.filter((line) => line.startsWith("::git-create-pr")).join("\n"),
  };
}
