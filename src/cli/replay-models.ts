import { UsageError } from "../lib/errors.js";
import { findRepository, type Repository, short } from "../lib/git/repository.js";
import { counted } from "../lib/text/count.js";
import { oneLine } from "../lib/text/terminal.js";
import { caseRunner } from "../live/panel/sandbox.js";
import { masked } from "../live/receipt/runner/printed.js";
import type { Study } from "../live/replay/study.js";
import { type ModelReplay, replayWithModels } from "../live/replay/with-models.js";
import { type PastWork, pastWork } from "../live/replay/work.js";
import { hasTerminal } from "./confirm.js";
import { describeCommands, mayRun, mayRunDraft, missingFlags } from "./panel-questions.js";
import { pastDefectsByTime } from "./past-defects.js";
import { commitsOf, type ReplayOptions } from "./replay-options.js";
import { pathInRepository, setupOf, withReviewer } from "./review-run.js";

function requestOf(repository: Repository, options: ReplayOptions): ModelReplay {
  const all = commitsOf(repository, options);
  return {
    works: all.map((commits, at) => pastWork(repository, commits, options.task?.[at])),
    methods: (["draft", "panel"] as const).filter((method) => options[method]),
    setup: setupOf(options.setup),
    leaveOut: options.leaveOut?.map((path) => pathInRepository(repository, path)),
    caseSeconds: options.caseTimeout,
    pastDefectsBefore: options.history ? pastDefectsByTime(repository) : undefined,
  };
}

function describeWork({ change: { commit, base }, fix, task }: PastWork): string {
  const source = task.from === "person" ? "your words" : "its messages";
  const since = base ? ` since ${short(base)}` : "";
  const role = fix ? `fixed by ${short(fix)}` : "a control";
  return `${short(commit)}${since}, ${role}, with ${source} ("${oneLine(masked(task.text), 80)}")`;
}

function describeDrafts({ works, setup }: ModelReplay, options: ReplayOptions): string {
  const more = `${counted(works.length, "more request")}, for drafted rows and tests`;
  if (setup) return more;
  if (!options.unsandboxed && !hasTerminal())
    return `${more}. A draft that names a setup is not run without --unsandboxed`;
  const asked = options.unsandboxed ? "without a question" : "if you agree";
  return `${more}. A setup that a draft names runs as you and not sandboxed, ${asked}`;
}

/** Replays with `--draft` or `--panel`. It gives `null` for a dry run. */
export function studyWithModels(options: ReplayOptions): Promise<Study | null> {
  const repository = findRepository(".");
  const request = requestOf(repository, options);
  const place = { setup: request.setup ?? null, notSandboxed: caseRunner(repository).notSandboxed };
  // The person would pay, and learn nothing. Without --yes, the question of consent refuses.
  if (options.yes && !options.dryRun && missingFlags(place, options).length > 0)
    throw new UsageError(
      `Nothing was sent: there is no terminal to ask on, and ${place.notSandboxed ?? "the setup runs outside the sandbox"}. Add --unsandboxed to run commands as you.`,
    );
  const plan = (): Record<string, string> => ({
    Change: request.works.map(describeWork).join("; "),
    Note: "each change is judged alone, with no later commit or log",
    Then: options.draft ? describeDrafts(request, options) : "",
    ...describeCommands(place, options),
  });
  return withReviewer(null, options, plan, (reviewer) =>
    replayWithModels(request, {
      ...reviewer,
      mayRun: (proposal) => mayRun(proposal, options, reviewer.signal),
      mayRunDraft: (proposal) => mayRunDraft(proposal, options, reviewer.signal),
    }),
  );
}
