import { counted } from "../../../lib/text/count.js";
import type {
  CommandEvent,
  EditEvent,
  Mark,
  Session,
  SessionEvent,
  ToolEvent,
  TypedEvent,
} from "../../../logs/session.js";
import { KEYS } from "../auditor/catalogue.js";
import type { Data } from "../data.js";
import { itemsWithKey } from "../table.js";
import { dayAndTime } from "../text/dates.js";
import { brief, clip, dim, dotted, type Line, line, type Piece, span } from "../text/line.js";
import { hang } from "../text/wrap.js";
import { labelLine } from "./label.js";
import { agentWords, GUTTER, mannerOf, verdictsOf } from "./message.js";
import { verdictLine } from "./verdicts.js";

/** One of the person's messages and all that followed it. Only a session's first can lack the message. */
export interface Passage {
  readonly typed: TypedEvent | null;
  readonly events: SessionEvent[];
}

type Call = CommandEvent | EditEvent | ToolEvent;

const MARKS: Readonly<Record<Mark, string>> = {
  interrupt: "you interrupted",
  "api-error": "API error",
  compaction: "the context was compacted",
  "plan-accepted": "you accepted the plan",
  "slash-command": "you ran",
  "machine-prompt": "a machine's prompt",
};

export function passagesOf({ events }: Session): Passage[] {
  const passages: Passage[] = [];
  for (const event of events) {
    if (event.type === "usage") continue;
    const last = passages.at(-1);
    if (event.type === "typed") passages.push({ typed: event, events: [] });
    else if (last) last.events.push(event);
    else passages.push({ typed: null, events: [event] });
  }
  return passages;
}

function callLine(call: Call): Line {
  if (call.type === "edit")
    return line(span(call.created ? "+ " : "± ", "accent"), dim(brief(call.path)));
  const state =
    call.state !== "ok" && span(`${call.state} `, call.state === "failed" ? "bad" : "warn");
  if (call.type === "command") return line(span("$ ", "accent"), state, dim(brief(call.command)));
  return line(dim("· "), state, dim(`${call.name} ${brief(call.target ?? "")}`));
}

function summaryOf(calls: readonly Call[]): Line {
  const files = new Set(
    calls.flatMap((call) => (call.type === "edit" ? call.path.split(/[\\/]/).slice(-1) : [])),
  );
  const commands = calls.filter(({ type }) => type === "command").length;
  const text = dotted(
    counted(calls.length, "tool call"),
    commands > 0 && counted(commands, "command"),
    files.size > 0 && `edited ${[...files].join(", ")}`,
  );
  return line(dim(`⋯ ${text}`));
}

function typedLines(typed: TypedEvent, data: Data, width: number): Line[] {
  const message = data.messages.find(typed.id);
  const label = message?.resendOf
    ? dim("sent again below, and counted there")
    : message && labelLine(message, data.taxonomy);
  const manner = mannerOf(typed);
  const field = (name: Piece, text: Piece): Line[] => (text ? hang(name, GUTTER, text, width) : []);
  return [
    ...field(span("you", "key"), line(dim(`${dayAndTime(typed.at)}  `), label)),
    ...field("", manner && span(manner, "accent")),
    ...field("", typed.text && span(typed.text, "bold")),
    ...field(dim("pasted"), typed.paste && dim(typed.paste)),
  ];
}

/** With `everyCall`, each tool call has a line. Else a run of them has one. */
export function passageLines(
  { typed, events }: Passage,
  data: Data,
  width: number,
  everyCall: boolean,
): Line[] {
  const aside = (text: Line): Line => clip(line(" ".repeat(GUTTER), text), width);
  const blocks: Line[][] = [typed ? typedLines(typed, data, width) : []];
  let calls: Call[] = [];
  const endCalls = (): void => {
    blocks.push(
      (everyCall || calls.length < 2 ? calls.map(callLine) : [summaryOf(calls)]).map(aside),
    );
    calls = [];
  };
  for (const event of events) {
    if (event.type === "command" || event.type === "edit" || event.type === "tool")
      calls.push(event);
    else endCalls();
    if (event.type === "task") blocks.push([aside(line(dim(`· ${brief(event.summary)}`)))]);
    if (event.type === "mark")
      blocks.push([aside(line(span(`— ${MARKS[event.mark]} ${event.name ?? ""}`, "warn")))]);
    if (event.type === "reply") {
      const verdicts = verdictsOf(data, [event.id]).flatMap((each) =>
        hang("", GUTTER, each, width),
      );
      blocks.push(hang(dim("agent"), GUTTER, agentWords(event.text), width), verdicts);
    }
  }
  endCalls();
  const flags = typed ? itemsWithKey(data.catalogue.evidence, KEYS.after(typed.id)) : [];
  return [...blocks.flat(), ...flags.map((flag) => aside(verdictLine(flag))), []];
}
