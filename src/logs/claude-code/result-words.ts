import { blocks, type Fields, fields, text, textOf } from "../json.js";
import type { Channel } from "../session.js";
import { answerWords, asksPerson } from "./answers.js";
import { readUserText, toWords, type Words } from "./user-text.js";

const REFUSAL =
  /^(?:The user doesn't want to (?:proceed with this tool use|take this action)|User chose to stay in plan mode|User rejected )/;
const SAID = /the user said:\s|The user provided the following reason for the rejection:/;
const TRAILER = "\n\nNote: The user's next message may contain a correction";
const CANNED = "The user wants to clarify these questions.";

export function isRefusal(result: Fields): boolean {
  return result.is_error === true && REFUSAL.test(textOf(result.content));
}

function refusalWords(record: Fields, result: Fields): string {
  const source = textOf(result.content);
  const marker = SAID.exec(source);
  const said = marker
    ? (source.slice(marker.index + marker[0].length).split(TRAILER)[0] ?? "")
    : "";
  const words = text(record.userFeedback) || said;
  return words.trimStart().startsWith(CANNED) ? "" : words;
}

export interface ResultWords extends Words {
  readonly channel: Channel;
}

/** Words typed on refusing, approving or answering a tool call. `tool` and `input` are the call's. */
export function wordsInResult(
  record: Fields,
  result: Fields,
  tool: string,
  input: Fields,
): ResultWords | null {
  const content = blocks(fields(record.message).content);
  const others = content.filter((block) => block.type !== "tool_result");
  const beside = others.length > 0 ? readUserText(others) : null;
  const images = beside?.kind === "words" ? beside.images : 0;
  const outcome = fields(record.toolUseResult);

  const refused = isRefusal(result);
  // Other servers' tools return fields named `answers` too.
  const answered =
    result.is_error !== true &&
    (asksPerson(tool) || ("answers" in outcome && !tool.startsWith("mcp__")));
  const inside = refused
    ? refusalWords(record, result)
    : answered
      ? answerWords(outcome, result, input)
      : "";
  if (inside.trim() !== "") {
    return { channel: refused ? "rejection" : "answer", ...toWords(inside, images) };
  }
  if (beside?.kind !== "words" || beside.looksWrapped) return null;
  // An image alone beside a result is the tool's, not the person's.
  if (beside.text === "" && beside.paste === "") return null;
  return { channel: refused ? "rejection" : "approval", ...beside };
}
