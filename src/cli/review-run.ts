import { realpathSync } from "node:fs";
import { relative, resolve } from "node:path";
import { type Command, Option } from "commander";
import { UsageError } from "../lib/errors.js";
import { findCommit, type Repository, short, uncommittedPaths } from "../lib/git/repository.js";
import { asSent } from "../lib/models/as-sent.js";
import { createAsk, type Limits } from "../lib/models/ask.js";
import type { Failure } from "../lib/models/backend.js";
import { type ClaudeOptions, claudeBackend } from "../lib/models/claude.js";
import { dollars, guessInputTokens, NOTHING_SPENT } from "../lib/models/spending.js";
import { isInside } from "../lib/paths.js";
import { onSignal } from "../lib/process/signals.js";
import { counted, whole } from "../lib/text/count.js";
import { oneLine } from "../lib/text/terminal.js";
import { some } from "../live/receipt/not-checked.js";
import type { Receipt } from "../live/receipt/receipt.js";
import { masked } from "../live/receipt/runner/printed.js";
import type { ChangeUnderReview } from "../live/reviewing/change.js";
import type { Reviewer, Sending } from "../live/reviewing/reviewer.js";
import type { PagePart } from "../show/receipt/page.js";
import { mapTexts } from "../workspace/store/masking.js";
import { agentOptions, explainFailure } from "./model-options.js";
import { agreeToSend, type Consent } from "./model-run.js";
import { namedLines, showPrompts } from "./model-text.js";
import { type FormatOptions, finish, render, withFormat } from "./page-output.js";
import { note } from "./receipt-options.js";

/** What `panel` and `verify` both take. */
export interface ReviewOptions extends ClaudeOptions, Consent, FormatOptions {
  readonly base?: string;
  readonly maxCost?: number;
  readonly timeout: number;
}

const RETRIES = 1;
const SETUP_SECONDS = 600;

export function withReviewOptions(command: Command, base: string, yes: string): Command {
  command.option("--base <rev>", `the commit before the work (default: ${base})`);
  withFormat(command, "trailer")
    .option("-y, --yes", yes)
    .addOption(new Option("--dry-run", "say what would be sent, and send nothing"));
  for (const option of agentOptions()) command.addOption(option);
  return command;
}

/** An empty value, as of a variable that is not set, must not fall back to a default in silence. */
export function refuseEmpty(values: Readonly<Record<string, string | undefined>>): void {
  const empty = Object.keys(values).find((flag) => values[flag]?.trim() === "");
  if (empty) throw new UsageError(`${empty} was given an empty value.`);
}

/** The command of `--setup`, with its time limit. */
export function setupOf(run: string | undefined): Receipt["setup"] {
  return run ? { run, timeoutSeconds: SETUP_SECONDS } : null;
}

/** The two ends of `BASE..REV`, or `null` for any other revision. */
export function rangeOf(
  repository: Repository,
  revision: string,
): { readonly base: string; readonly end: string } | null {
  const [, base, end] = /^(.+?)\.{2,3}(.*)$/.exec(revision) ?? [];
  return base && findCommit(repository, base) ? { base, end: end || "HEAD" } : null;
}

/** People write a range as they would for git. `instead` is the command that means the same here. */
export function refuseRange(
  repository: Repository,
  revision: string,
  instead: (base: string, end: string) => string,
): void {
  const range = rangeOf(repository, revision);
  if (range)
    throw new UsageError(`${revision} is a range. Write: ${instead(range.base, range.end)}`);
}

/** A file's path from the repository's root, or as given if it lies outside. */
export function pathInRepository({ root }: Repository, file: string): string {
  const path = resolve(realpathSync("."), file);
  return isInside(path, root) ? relative(root, path) || "." : file;
}

function describe(
  { prompts, contents }: Sending,
  { maxCost }: Pick<ReviewOptions, "maxCost">,
): Record<string, string> {
  const requests = Object.values(prompts).flat();
  const tokens = requests.reduce((sum, prompt) => sum + guessInputTokens(prompt), 0);
  const cap =
    maxCost === undefined
      ? "no cap (--max-cost)"
      : `cap ${dollars(maxCost)}, which each agent can pass by its last turn`;
  return {
    Text: `${contents.join(", ")}. The model may read any committed file. Secrets in these files are not masked`,
    Size: `${counted(requests.length, "request")} to start with, of about ${whole(tokens)} tokens in all`,
    Cost: `not known until claude reports it; ${cap}`,
  };
}

function shownPrompts({ prompts }: Sending): string {
  const passes = Object.entries(prompts).map(([role, each]) => [
    role,
    each.map((prompt) => {
      const data = JSON.stringify(mapTexts(JSON.parse(prompt.data), masked), null, 1);
      return { prompt: asSent({ ...prompt, data }) };
    }),
  ]);
  return showPrompts(Object.fromEntries(passes));
}

/** Names the flag that could mend a failure. The page gives the failures themselves. */
function hint(failures: readonly Failure[], limits: Limits): void {
  const hints = failures
    .filter(({ cause }) => cause !== undefined && cause !== "too-long")
    .map((failure) =>
      failure.cause === "timeout"
        ? `${failure.reason} (see --timeout)`
        : explainFailure(failure, limits),
    );
  for (const text of new Set(hints)) note(`steerlog: ${text}.`);
}

type Commits = Pick<ChangeUnderReview, "repository" | "commit" | "base">;

function describeChange({ repository, commit, base }: Commits): Record<string, string> {
  const uncommitted = oneLine(some(uncommittedPaths(repository)));
  return {
    Change: `${short(commit)} (${oneLine(masked(commit.subject), 80)})${base ? `, since ${short(base)}` : ""}`,
    Note: uncommitted && `the commit lacks your changes to ${uncommitted}`,
  };
}

/**
 * Gives a check the user's `claude`, their consent, a budget, progress and Ctrl-C. With no `change`,
 * `morePlan` has to name what is checked.
 */
export async function withReviewer<Result extends { readonly failures: readonly Failure[] }>(
  change: Commits | null,
  options: Omit<ReviewOptions, "base">,
  morePlan: () => Record<string, string>,
  check: (reviewer: Reviewer) => Promise<Result | null>,
): Promise<Result | null> {
  const backend = claudeBackend(options);
  const limits = { retries: RETRIES, timeout: options.timeout, maxCost: options.maxCost };
  const stop = new AbortController();
  const { signal } = stop;
  const onRetry = ({ reason }: Failure, waitMs: number): void =>
    note(`Trying again in ${Math.ceil(waitMs / 1000)} s: ${reason}`);
  const ask = createAsk({ backend, limits, pause: signal, abort: signal, onRetry }, NOTHING_SPENT);

  let stopListening = (): void => {};
  async function maySend(sending: Sending): Promise<boolean> {
    const plan = namedLines({
      ...(change ? describeChange(change) : { Change: "" }),
      To: backend.destination,
      ...describe(sending, options),
      ...morePlan(),
    });
    const agreed = await agreeToSend(plan, () => shownPrompts(sending), options);
    // Half a review is of no use, so the first Ctrl-C ends it.
    if (agreed) stopListening = onSignal(() => stop.abort());
    return agreed;
  }
  try {
    const result = await check({ ask, maySend, signal, onProgress: (step) => note(`${step}…`) });
    hint(result?.failures ?? [], limits);
    return result;
  } finally {
    stopListening();
  }
}

export function printResult(
  page: readonly PagePart[],
  result: { readonly verdict: string; readonly trailer: string },
  options: ReviewOptions,
): void {
  const output =
    options.format === "trailer" ? `${result.trailer}\n` : render(page, result, options);
  finish(output, result.verdict === "accepted" || result.verdict === "skipped");
}
