import { type Fields, list, text } from "../json.js";
import type { Mark } from "../session.js";

export interface Words {
  readonly text: string;
  readonly paste?: string;
  readonly images?: number;
  /** The skill or command that the words were given to. */
  readonly command?: string;
}

/** What a piece of text in the person's seat turns out to be. */
export type UserText =
  | ({ readonly kind: "words" } & Words)
  | { readonly kind: "mark"; readonly mark: Mark; readonly name?: string }
  | { readonly kind: "noise" };

/** What the client sends as if it were typed, for a button, a command or another agent. */
const CLIENT_PROMPTS: readonly (readonly [RegExp, Mark, string?])[] = [
  [
    /^(?:Implement the plan\.$|PLEASE IMPLEMENT THIS PLAN:|A previous agent produced the plan below )/,
    "plan-accepted",
  ],
  [
    /^(?:Review the current code changes \(staged, unstaged, |## Code review guidelines:)/,
    "slash-command",
    "review",
  ],
  [/^Generate a file named AGENTS\.md that serves as /, "slash-command", "init"],
  [
    /^(?:<(?:codex_delegation|heartbeat|hook_prompt|subagent_notification)[\s>]|Automation: .*\nAutomation ID: )/,
    "machine-prompt",
  ],
];
/** Context that the client adds for the model. It is one whole element, or the project's rules. */
const INJECTED =
  /^(?:# AGENTS\.md instructions\b|<(?:environment_context|user_instructions|INSTRUCTIONS)>)/;
const ONE_ELEMENT = /^<([\w-]+)[^>]*>(?:[\s\S]*<\/\1>)?$|^<\/image>$/;
/** An editor or the app puts its context above this heading, and the person's words below it. */
const REQUEST_HEADING = /^## My request(?: for Codex)?:/gm;
/** Of that context, these sections are what the person pointed at. */
const QUOTED_SECTION =
  /^#{1,2} (?:Review findings|Failing PR checks|Selected text|Active selection of the file):/m;
/** The app lists what the person wrote on lines of a diff, or on parts of a page. */
const COMMENT = /^Comment:\r?\n([\s\S]*?)(?=^#{1,2} |(?![\s\S]))/gm;
/** The app's caption for each image that it attaches to such a comment. */
const CAPTIONS = /The next image (?:shows|is untrusted) [\s\S]*/;
const SKILL_LINK = /\[(\$[\w:.-]+)\]\([^)\n]*\)/g;

function unwrap(source: string): Pick<Words, "text" | "paste"> {
  // The context may quote an earlier prompt, with its heading.
  const heading = /^[#<]/.test(source) ? [...source.matchAll(REQUEST_HEADING)].at(-1) : null;
  if (!heading) return { text: source };
  const context = source.slice(0, heading.index);
  const comments = [...context.matchAll(COMMENT)].map(([, words = ""]) => words.trim());
  const below = source.slice(heading.index + heading[0].length);
  const request = (comments.length > 0 ? below.replace(CAPTIONS, "") : below).trim();
  const quoted = context.search(QUOTED_SECTION);
  return {
    text: [...comments, request].filter((part) => part !== "").join("\n"),
    paste: quoted < 0 ? undefined : context.slice(quoted).trim(),
  };
}

/** `mentions` are the parts that the client marked. `$name` may also be a variable in code. */
function readText(sent: string, images: number, mentions: readonly string[]): UserText {
  const source = sent.trim();
  const [, mark, name] = CLIENT_PROMPTS.find(([pattern]) => pattern.test(source)) ?? [];
  if (mark) return { kind: "mark", mark, name };
  if (INJECTED.test(source)) return { kind: "noise" };
  const { text: typed, paste } = unwrap(source);
  const skills = [...mentions, ...[...typed.matchAll(SKILL_LINK)].map(([, skill]) => skill)];
  const words = typed.replace(SKILL_LINK, "$1");
  const [first = ""] = words.split(/\s/, 1);
  const command = first.startsWith("$") && skills.includes(first) ? first : undefined;
  const rest = words.slice(command?.length).trim();
  if (rest !== "" || paste || images > 0)
    return { kind: "words", text: rest, paste, images, command };
  return command ? { kind: "mark", mark: "slash-command", name: command } : { kind: "noise" };
}

function lengthOf(value: unknown): number {
  return Array.isArray(value) ? value.length : 0;
}

function countImages(parts: readonly Fields[]): number {
  return parts.filter(({ type }) => /image$/i.test(text(type))).length;
}

/** Reads the event of a prompt. Newer logs give it as a list of parts. */
export function readPrompt(event: Fields): UserText {
  const parts = list(event.content);
  const sent = text(event.message) + parts.map((part) => text(part.text)).join("");
  const images = lengthOf(event.images) + lengthOf(event.local_images) + countImages(parts);
  const mentions = [event, ...parts]
    .flatMap((each) => list(each.text_elements))
    .map(({ placeholder }) => text(placeholder));
  return readText(sent, images, mentions);
}

/** Reads the copy of a prompt that the model was sent. It stands among much that nobody typed. */
export function readCopy(content: unknown): UserText {
  const parts = list(content);
  const texts = parts
    .map((part) => text(part.text).trim())
    .filter((each) => !INJECTED.test(each) && !ONE_ELEMENT.test(each));
  return readText(texts.join("\n"), countImages(parts), []);
}

/** What the person typed in answer to the question tool, less the options that the agent offered. */
export function answerWords(input: Fields, answers: readonly Fields[]): string {
  const options = list(input.questions).flatMap((question) =>
    list(question.options).map(({ label }) => text(label)),
  );
  return answers
    .flatMap((each) => (Array.isArray(each.answers) ? each.answers.map(text) : []))
    .filter((answer) => !options.includes(answer) && answer !== "None of the above")
    .map((answer) => answer.replace(/^user_note: /, "").trim())
    .filter((answer) => answer !== "")
    .join("\n");
}
