import type { Audit } from "../audit/audit.js";
import type { Filter } from "../audit/filter.js";
import { ofAgent } from "../audit/of-agent.js";
import { messageOf } from "../lib/errors.js";
import { whole } from "../lib/text/count.js";
import { oneLine } from "../lib/text/terminal.js";
import { openWorkspace } from "../workspace/open.js";
import { recordVisit, resolveFilter } from "../workspace/visits.js";
import type { Progress, Workspace } from "../workspace/workspace.js";
import type { LogOptions } from "./options.js";

const REDRAW_MS = 100;
const WORTH_A_LINE_BYTES = 50e6;

export function warn(notice: string): void {
  process.stderr.write(`steerlog: ${oneLine(notice)}\n`);
}

/** Shows progress on stderr: a line that is redrawn on a terminal, else one line for a long read. */
export async function withProgress<T>(
  task: (onProgress: (progress: Progress) => void) => Promise<T>,
): Promise<T> {
  let drawnAt = 0;
  try {
    return await task(({ files, totalFiles, bytes, totalBytes }) => {
      if (!process.stderr.isTTY) {
        if (files === 0 && totalBytes > WORTH_A_LINE_BYTES)
          warn(`Reading ${whole(totalFiles)} logs (${whole(totalBytes / 1e6)} MB).`);
      } else if (totalFiles > 0 && Date.now() - drawnAt >= REDRAW_MS) {
        drawnAt = Date.now();
        process.stderr.write(
          `\rReading logs: ${whole(files)} of ${whole(totalFiles)}, ${whole(bytes / 1e6)} of ${whole(totalBytes / 1e6)} MB`,
        );
      }
    });
  } finally {
    if (drawnAt > 0) process.stderr.write("\r\u001b[K");
  }
}

export function filterOf({ agent, project, since, until }: Filter): Filter {
  return { agent, project, since, until };
}

/** A visit that cannot be recorded is no reason to withhold the audit. */
export function noteVisit(workspace: Workspace, audit: Audit, at: number = Date.now()): void {
  try {
    recordVisit(workspace, audit, at);
  } catch (error) {
    warn(`This visit was not recorded. ${messageOf(error)}`);
  }
}

/**
 * Opens the logs, with a corpus of the chosen agent's sessions. It also puts the day that `--since`
 * stands for into `options`, for the command to use.
 */
export async function openFromCli(
  paths: readonly string[],
  options: LogOptions,
  onNotice: (notice: string) => void = warn,
): Promise<Workspace> {
  const workspace = await withProgress((onProgress) =>
    openWorkspace({ ...options, paths, onProgress }),
  );
  for (const notice of workspace.notices) onNotice(notice);
  Object.assign(options, resolveFilter(workspace, options));
  return { ...workspace, corpus: ofAgent(workspace.corpus, options) };
}
