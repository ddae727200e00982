import { commitOf } from "../../lib/git/repository.js";
import type { PanelRequest } from "../panel/brief.js";
import { type CaseResult, isReproduced, isVote } from "../panel/cases.js";
import type { PanelReviewer } from "../panel/hearing.js";
import { runPanel } from "../panel/panel.js";
import { caseRunner } from "../panel/sandbox.js";
import type { RowOutcome } from "../receipt/runner/outcomes.js";
import { neverRan, oncePerCommit, outcomeFrom, tryOn } from "./cases.js";
import { NOTHING_OBSERVED, type Observation, type ReplayedRow, replayedRow } from "./result.js";
import type { PastWork } from "./work.js";

export type PanelSettings = Pick<
  PanelRequest,
  "pastDefects" | "setup" | "leaveOut" | "caseSeconds"
>;

/** A kept row that fails on the base too is no objection to the change. */
function failsOnChange(each: CaseResult): boolean {
  const isOldFailure = each.outcome === "unmet" && each.lenses.length === 0;
  return (isReproduced(each) && !isOldFailure) || each.outcome === "disputed";
}

/** What is measured is the gate, so a vote counts only if the panel sent the change back. */
function replayedCase(
  each: CaseResult,
  onFix: RowOutcome | null,
  isSentBack: boolean,
): ReplayedRow {
  const { outcome, onChange } = each;
  const lone = isVote(each) && !isSentBack ? "lone-vote" : undefined;
  if (failsOnChange(each)) return replayedRow(each, outcomeFrom(each, "mismatched"), onFix, lone);
  if (outcome === "could-not-run" || outcome === "not-run")
    return replayedRow(each, outcomeFrom(each, "could-not-run"), null);
  if (outcome === "unproven") return replayedRow(each, null, null, lone ?? "unproven");
  const done = onChange ? outcomeFrom(each, onChange.status) : null;
  return replayedRow(each, done, null, done?.status === "matched" ? "passes" : "no-vote");
}

/**
 * Has the panel review past work, and runs each case that fails there on the fix. Nothing is logged.
 * It gives `null`, and has done nothing, if `maySend` says no.
 */
export async function observePanel(
  work: PastWork,
  settings: PanelSettings,
  reviewer: PanelReviewer,
): Promise<Observation | null> {
  const { change, fix, task, doneAt } = work;
  const { repository } = change;
  const words = task.from === "messages" ? undefined : task.text;
  const result = await runPanel({ ...settings, change, task: words, asOf: doneAt }, reviewer);
  if (result === null) return null;

  const cases = result.cases.filter(failsOnChange).flatMap(({ id, number, row, base }) => {
    const comparedWith = base === null ? null : commitOf(repository, base);
    return row ? { id, row: { ...row, number }, base: comparedWith } : [];
  });
  const runner = caseRunner(repository, reviewer.signal);
  const onFix = await tryOn(fix, work, { cases, setup: settings.setup ?? null, runner }, reviewer);
  const notRepeated = fix && neverRan("It seems to hold a secret, so it was not run again.");
  return {
    ...NOTHING_OBSERVED,
    rows: result.cases.map((each) =>
      replayedCase(
        each,
        onFix.outcomes.get(each.id) ?? notRepeated,
        result.verdict === "sent-back",
      ),
    ),
    setups: oncePerCommit([...result.setups, ...onFix.setups]),
    gaps: result.skeptics.flatMap(({ lens, failure }) =>
      failure ? `The ${lens} skeptic gave no verdict: ${failure.reason}.` : [],
    ),
    panelVerdict: result.verdict,
    sandboxed: result.sandboxed,
    failures: result.failures,
    spent: result.spent,
  };
}
