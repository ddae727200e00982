import { type Fields, list, text } from "../json.js";

/** The parts of one of the agent's messages. */
export interface Reply {
  readonly words: string;
  /** Its notes to the app on the pull requests that it opened. */
  readonly pullRequests: string;
}

/** A line with which the agent has the app show a card or a button. */
const DIRECTIVE = /^::[a-z][a-z-]*\{.*\}[ \t]*$/gm;
/** A plan says what will pass, so it must not be read for claims. */
const NOT_SAID = /^<(proposed_plan|oai-mem-citation)>[\s\S]*?(?:<\/\1>|(?![\s\S]))/gm;

export function readReply({ message, content }: Fields): Reply {
  const source = [message, ...list(content).map((part) => part.text)].map(text).join("\n");
  const directives = source.match(DIRECTIVE) ?? [];
  return {
    words: source.replace(NOT_SAID, "").replace(DIRECTIVE, "").trim(),
    pullRequests: directives.filter((line) => line.startsWith("::git-create-pr")).join("\n"),
  };
}
