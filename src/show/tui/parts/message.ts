import type { Match } from "../../../analyse/taxonomy/taxonomy.js";
import { counted } from "../../../lib/text/count.js";
import type { Channel } from "../../../logs/session.js";
import type { ShownMessage } from "../auditor/catalogue.js";
import type { Data } from "../data.js";
import { itemsWithKey } from "../table.js";
import { dayAndTime } from "../text/dates.js";
import {
  bold,
  brief,
  clip,
  dim,
  dotted,
  fit,
  type Line,
  line,
  type Piece,
  type Span,
  span,
} from "../text/line.js";
import { wrap } from "../text/wrap.js";
import type { Detail } from "./detail.js";
import { verdictLine } from "./verdicts.js";

export const GUTTER = 7;
/** Of the rest of a message. The conversation shows all of it. */
const MAX_REST = 8000;

const CHANNELS: Readonly<Record<Channel, string | null>> = {
  prompt: null,
  queued: "typed while the agent worked",
  rejection: "on refusing",
  approval: "on approving",
  answer: "answering",
  command: "with the command",
};

export type TextRange = Pick<Match, "start" | "end">;

interface SpeakerLine {
  readonly name: Span;
  readonly text: Line;
  readonly isFirst: boolean;
}

export function gistOf({ ownWords, pastedError, text, images }: ShownMessage): string {
  return brief(ownWords || pastedError || text) || (images > 0 ? "[image]" : "[pasted text]");
}

export function verdictsOf({ catalogue }: Data, replies: readonly string[]): Line[] {
  return replies.flatMap((id) => itemsWithKey(catalogue.evidence, id)).map(verdictLine);
}

function highlighted(text: string, highlights: readonly TextRange[]): Line {
  let reached = 0;
  const pieces = highlights
    .toSorted((a, b) => a.start - b.start)
    .flatMap(({ start, end }): Piece[] => {
      if (end <= reached) return [];
      const [from, to] = [reached, Math.max(start, reached)];
      reached = end;
      return [text.slice(from, to), span(text.slice(to, end), "chosen")];
    });
  return line(...pieces, text.slice(reached));
}

/** The agent's Markdown, with its bold shown as bold and no blank lines. */
export function agentWords(text: string): Line {
  const parts = text
    .trim()
    .replace(/\n{2,}/g, "\n")
    .split(/\*\*([\p{L}\p{N}`][^*\n]{0,200})\*\*/u);
  return parts.map((part, at) => span(part, at % 2 === 1 ? "bold" : "plain"));
}

/** How a message was sent, where that was not as a plain prompt. */
export function mannerOf(sent: {
  readonly channel: Channel;
  readonly about?: string | null;
  readonly target?: string | null;
  readonly images?: number;
}): string {
  const { channel, about, target, images = 0 } = sent;
  const how = CHANNELS[channel];
  const what = [how, about && `${about}${target ? `: ${brief(target)}` : ""}`].filter(Boolean);
  const manner = dotted(images > 0 && counted(images, "image"), how && what.join(" "));
  return manner && `[${manner}]`;
}

function workOf({ before, position }: ShownMessage): string {
  if (position === 0 && before.tools === 0) return "(this message opens the session)";
  return dotted(
    before.edits > 0 && counted(before.edits, "edit"),
    before.commands > 0 && counted(before.commands, "command"),
    before.interrupted ? "interrupted" : !before.finished && before.tools > 0 && "still at work",
    before.apiError && "API error",
  );
}

/** What was sent besides the person's prose. */
function restOf({ text, ownWords, pastedError, pastedLines }: ShownMessage): string {
  const own = new Set(ownWords.split("\n").map((each) => each.trim()));
  const rest = text
    .slice(0, MAX_REST)
    .replace(/\[Image #\d+\]/g, "")
    .split("\n")
    .filter((each) => each.trim() !== "" && !own.has(each.trim()));
  if (text.length > MAX_REST) rest.push("[…] The conversation has all of it.");
  if (rest.length > 0 || pastedLines === 0) return rest.join("\n");
  return dotted(`[${counted(pastedLines, "line")}]`, pastedError);
}

/**
 * The agent's last turn, then the person's words. With `highlights` to highlight come the verdicts
 * on the agent's claims. Without, it shows nothing that a machine has judged, as a review needs.
 */
export function exchangeOf(
  message: ShownMessage,
  data: Data,
  width: number,
  highlights: readonly TextRange[] | null,
): Detail {
  const { at, project, branch, previousReply, before, ownWords, pastedLines } = message;
  const block = (name: Span, ...pieces: readonly Piece[]): SpeakerLine[] =>
    pieces
      .flatMap((piece) => (piece ? wrap(piece, width - GUTTER) : []))
      .map((text, row) => ({ name, text, isFirst: row === 0 }));
  const [work, manner, rest] = [workOf(message), mannerOf(message), restOf(message)];
  const verdicts = highlights ? verdictsOf(data, before.closingIds) : [];
  const agent = block(
    dim("agent"),
    previousReply && agentWords(previousReply),
    work && dim(work),
    ...verdicts.map((verdict) => clip(verdict, width - GUTTER)),
  );
  const words = ownWords ? highlighted(ownWords, highlights ?? []) : rest;
  const rows = [
    ...agent,
    ...block(span("you", "key"), manner && clip([span(manner, "accent")], width - GUTTER), words),
    ...block(dim(pastedLines > 0 ? "pasted" : "more"), ownWords && rest && dim(rest)),
  ];
  const lineOf = ({ name, text }: SpeakerLine, named: boolean): Line =>
    line(fit(named && name, GUTTER), text);
  return {
    title: line(bold(dayAndTime(at)), ` · ${dotted(project, branch)}`),
    focus: agent.length,
    body: rows.map((row) => lineOf(row, row.isFirst)),
    atTop: (row) => rows[row] && lineOf(rows[row], true),
  };
}
