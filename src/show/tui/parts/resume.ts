import { quote } from "shell-quote";
import type { SessionInfo } from "../../../audit/corpus/session-info.js";
import { inert } from "../../../lib/text/terminal.js";
import { readerOf } from "../../../logs/readers.js";
import type { Data } from "../data.js";
import { type Binding, say } from "../state.js";
import { type Span, span } from "../text/line.js";

/** An agent finds a session only from the folder in which it began. */
function resumeCommand({ agent, id, cwd }: SessionInfo): string {
  const resume = quote(readerOf(agent).resumeCommand(inert(id)));
  return cwd === null ? resume : `${quote(["cd", inert(cwd)])} && ${resume}`;
}

function obstacleOf({ deleted }: SessionInfo, { demo }: Data): string | null {
  if (deleted) return "Its log is deleted, so it cannot be resumed. This is the store's digest.";
  return demo ? "This session is invented, so it cannot be resumed." : null;
}

export function resumeText(info: SessionInfo, data: Data): Span {
  const obstacle = obstacleOf(info, data);
  return obstacle ? span(obstacle, "warn") : span(resumeCommand(info), "accent");
}

export function resumeKey(info: SessionInfo, data: Data): Binding {
  const obstacle = obstacleOf(info, data);
  return {
    keys: ["y"],
    hint: obstacle ? undefined : "copy resume",
    help: "copy the command that resumes this session",
    run: () => (obstacle ? say(obstacle) : { effect: { type: "copy", text: resumeCommand(info) } }),
  };
}
