import { changesBetween } from "../../lib/git/changes.js";
import type { Commit } from "../../lib/git/repository.js";
import { type Case, type Finding, isReproduced } from "../panel/cases.js";
import type { CaseRunner } from "../panel/sandbox.js";
import { tryCases } from "../panel/trial.js";
import type { Receipt, RunnableRow } from "../receipt/receipt.js";
import { NEVER_STARTED, type RowOutcome, type SetupOutcome } from "../receipt/runner/outcomes.js";
import type { Reviewer } from "../reviewing/reviewer.js";
import { INTERRUPTED } from "./result.js";
import type { PastWork } from "./work.js";

/** Commands that a model wrote, and that the person has agreed to. */
export interface Agreed {
  readonly cases: readonly Omit<Case<RunnableRow>, "origin" | "lenses">[];
  readonly setup: Receipt["setup"];
  readonly runner: CaseRunner;
}

export interface Outcomes {
  /** By the cases' ids. */
  readonly outcomes: ReadonlyMap<string, RowOutcome>;
  readonly setups: readonly SetupOutcome[];
}

export function neverRan(why: string): RowOutcome {
  return { status: "could-not-run", why, ...NEVER_STARTED };
}

/** What a case printed, under the status that all of its runs together give it. */
export function outcomeFrom({ why, onChange }: Finding, status: RowOutcome["status"]): RowOutcome {
  return { ...NEVER_STARTED, ...onChange, status, why: status === "matched" ? null : why };
}

function statusOf(finding: Finding): RowOutcome["status"] {
  if (isReproduced(finding)) return "mismatched";
  return finding.outcome === "fixed" ? "matched" : "could-not-run";
}

/**
 * Runs each case twice on a commit, as the panel does. So one that is flaky, or that fails only for
 * want of the network or a package, neither passes nor fails.
 */
export async function tryOn(
  commit: Commit | null,
  { change: { repository, base } }: PastWork,
  { cases, setup, runner }: Agreed,
  reviewer: Reviewer,
): Promise<Outcomes> {
  if (commit === null || cases.length === 0) return { outcomes: new Map(), setups: [] };
  // Only for an earlier case does the finding tell a pass from a flaky run.
  const earlier = cases.map((each) => ({ ...each, origin: "earlier" as const, lenses: [] }));
  try {
    reviewer.signal?.throwIfAborted();
    const changes = changesBetween(repository, base?.hash ?? null, commit.hash);
    const trial = { repository, commit, changes, setup, runner, approved: [] };
    const { findings, setups } = await tryCases(earlier, trial, reviewer);
    const outcomes = [...findings].map(
      ([id, finding]) => [id, outcomeFrom(finding, statusOf(finding))] as const,
    );
    return { outcomes: new Map(outcomes), setups };
  } catch (error) {
    if (!reviewer.signal?.aborted) throw error;
    return { outcomes: new Map(cases.map(({ id }) => [id, neverRan(INTERRUPTED)])), setups: [] };
  }
}

/** Each commit once. Where its setup ran more than once, a failure is what needs showing. */
export function oncePerCommit(setups: readonly SetupOutcome[]): SetupOutcome[] {
  const failedLast = setups.toSorted((a, b) => Number(a.failed) - Number(b.failed));
  return [...new Map(failedLast.map((setup) => [setup.commit, setup])).values()];
}
