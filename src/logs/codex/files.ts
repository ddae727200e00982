import { basename } from "node:path";
import { startOf } from "../lines.js";
import type { FileRole } from "../reader.js";

/** A thread that was reverted goes on in a new file, whose name adds an id of its own. */
const ROLLOUT_NAME = /^rollout-.*?([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})(?:_[\w-]+)?$/;
const EXTENSION = /\.json(?:l(?:\.zst)?)?$/;
const HEAD_BYTES = 512;
/** The start of a record's envelope, whatever the order of its keys. */
const ENVELOPE = /^\uFEFF?\s*\{[^{]*"payload"\s*:\s*\{/;
/** The first line of a log from before there were envelopes. */
const FLAT_HEADER = /^\{"id": ?"[^"]+", ?"timestamp": ?"[^"]+"(?:\}|, ?"(?:instructions|git)")/;
const CLAUDE_KEY = /"(?:parentUuid|sessionId|uuid)"\s*:/;

function stemOf(path: string): string {
  return basename(path).replace(EXTENSION, "");
}

/** It goes by the name alone, so that it stays the same when the log is archived or deleted. */
export function sessionIdOf(log: string): string {
  return ROLLOUT_NAME.exec(stemOf(log))?.[1] ?? stemOf(log);
}

/** A file's first record decides. Its name counts where that is compressed, damaged or gone. */
export function recognise(path: string): FileRole | null {
  if (basename(path) === "session_index.jsonl") return "other";
  if (!EXTENSION.test(path)) return null;
  const isNamed = ROLLOUT_NAME.test(stemOf(path));
  if (!path.endsWith(".jsonl")) return isNamed || path.endsWith(".zst") ? "session" : null;
  const [line = ""] = startOf(path, HEAD_BYTES).split("\n", 1);
  if (CLAUDE_KEY.test(line)) return null;
  return isNamed || ENVELOPE.test(line) || FLAT_HEADER.test(line) ? "session" : null;
}
