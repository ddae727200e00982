import { type Fields, fields, text } from "../json.js";
import { headline } from "../shorten.js";

/** What the first record of a log says of its session. */
export interface Header {
  readonly cwd: string | null;
  readonly branch: string | null;
  /** Who sends its prompts. */
  readonly sender: "person" | "script" | "agent";
  /** When it was forked from another session, whose turns it then replays. */
  readonly forkedAt: number | null;
  /** Its earlier turns are in another file. */
  readonly continues: boolean;
}

const UUID_V7 = /^([\da-f]{8})-([\da-f]{4})-7[\da-f]{3}-/;
const SCRIPTED_SOURCES = new Set(["exec", "mcp"]);
/** Programs that drive Codex through the server that its own apps use. */
const SCRIPTED_ORIGINATOR = /^(?:codex_exec|codex_sdk\w*|Claude Code)$/;

/** The time at which an id was made. Those of sessions and turns begin with it. */
export function timeOfId(id: string): number | null {
  const [, high, low] = UUID_V7.exec(id) ?? [];
  return high === undefined ? null : Number.parseInt(high + low, 16);
}

function senderOf({ source, originator }: Fields): Header["sender"] {
  if ("subagent" in fields(source) || "internal" in fields(source)) return "agent";
  const isScripted =
    SCRIPTED_SOURCES.has(text(source)) || SCRIPTED_ORIGINATOR.test(text(originator));
  return isScripted ? "script" : "person";
}

export function branchOf({ git }: Fields): string | null {
  return headline(text(fields(git).branch), 200) || null;
}

export function readHeader(meta: Fields, at: number): Header {
  const continues = "end_ordinal_exclusive" in fields(meta.history_base);
  return {
    cwd: text(meta.cwd) || null,
    branch: branchOf(meta),
    sender: senderOf(meta),
    forkedAt: meta.forked_from_id && !continues ? (timeOfId(text(meta.id)) ?? at) : null,
    continues,
  };
}
