import { projectPath } from "../../lib/checks/code-files.js";
import type { SessionInfo } from "../corpus/session-info.js";
import type { LabelledMessage } from "../labels/label.js";
import type { Episode } from "./episode.js";

/** Of these paths in the repository at `root`, those that the agent edited for a defect. */
export type FixedFiles = (episode: Episode, root: string, paths: readonly string[]) => string[];

export function createFixedFiles(
  all: readonly LabelledMessage[],
  sessions: ReadonlyMap<string, SessionInfo>,
): FixedFiles {
  const messages = new Map(all.map((message) => [message.id, message]));
  return ({ timeline }, root, paths) => {
    const steps = timeline.filter(({ type }) => type !== "confirmation");
    const files = steps.flatMap((step) => {
      const message = messages.get(step.message);
      const cwd = sessions.get(message?.session ?? "")?.cwd ?? null;
      // A session may have worked in a worktree or in a folder below the root.
      const isSame = (edited: string, path: string): boolean =>
        edited === `${root}/${path}` ||
        (`/${edited}`.endsWith(`/${path}`) && `/${path}`.endsWith(`/${projectPath(edited, cwd)}`));
      return (message?.after.paths ?? []).flatMap((edited) =>
        paths.filter((path) => isSame(edited, path)),
      );
    });
    return [...new Set(files)];
  };
}
