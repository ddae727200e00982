import { z } from "zod";
import { type Commit, findCommit, isAncestor, type Repository } from "../../lib/git/repository.js";
import { hash } from "../../lib/text/hash.js";
import { appendReviews, readReviews } from "../../workspace/store/reviews.js";
import { type Row, receiptSchema } from "../receipt/receipt.js";
import { type ChangeUnderReview, shownCommits } from "../reviewing/change.js";
import { type Candidate, idOf, isReproduced, ORIGINS, OUTCOMES } from "./cases.js";
import type { PanelResult } from "./result.js";
import { LENSES } from "./skeptics.js";

const MAX_RUNS_BACK = 50;

const caseSchema = z.object({
  id: z.string(),
  origin: z.enum(ORIGINS),
  lenses: z.array(z.enum(LENSES)),
  outcome: z.enum(OUTCOMES),
  base: z.string().nullable(),
  row: receiptSchema.shape.rows.element.nullable(),
});
const common = { at: z.string(), repository: z.string() };
const runSchema = z.object({
  type: z.literal("run"),
  ...common,
  commit: z.object({ hash: z.string(), subject: z.string() }),
  base: z.string().nullable(),
  changed: z.array(z.string()),
  verdict: z.string(),
  costUsd: z.number().nullable(),
  /** The lenses that gave a verdict on the whole change. */
  answered: z.array(z.enum(LENSES)),
  cases: z.array(caseSchema),
});
const decisionSchema = z.object({
  type: z.enum(["kept", "not-kept", "dismissed"]),
  ...common,
  id: z.string(),
});
const entrySchema = z.union([runSchema, decisionSchema]);

export type LoggedRun = z.infer<typeof runSchema>;
export type LoggedCase = z.infer<typeof caseSchema>;
type Decision = z.infer<typeof decisionSchema>["type"];

export interface PanelLog {
  /** The earliest first. */
  readonly runs: readonly LoggedRun[];
  /** The ids of the cases about which the person has said so. */
  readonly decided: Readonly<Record<Decision, ReadonlySet<string>>>;
  /** Files of the log that cannot be read. */
  readonly missing: readonly string[];
}

function commonFields({ gitFolder }: Repository): { at: string; repository: string } {
  return { at: new Date().toISOString(), repository: hash(gitFolder) };
}

/** The log of one repository, or of all. With `before`, as it stood at that time. */
export function readPanelLog(repository?: Repository, before?: number): PanelLog {
  const { entries: all, missing } = readReviews("panel", entrySchema);
  const wanted = repository && commonFields(repository).repository;
  const entries = all
    .filter((entry) => !wanted || entry.repository === wanted)
    .filter(({ at }) => before === undefined || Date.parse(at) < before);
  const ids = (type: Decision): Set<string> =>
    new Set(entries.flatMap((entry) => (entry.type === type ? entry.id : [])));
  return {
    runs: entries.filter((entry) => entry.type === "run"),
    decided: { kept: ids("kept"), "not-kept": ids("not-kept"), dismissed: ids("dismissed") },
    missing,
  };
}

/** Returns why the run could not be logged, or `null`. */
export function logRun(repository: Repository, result: PanelResult): string | null {
  const { skeptics, base, spent } = result;
  const answered = LENSES.filter((lens) => {
    const own = skeptics.filter((each) => each.lens === lens);
    return own.length > 0 && own.every(({ failure }) => failure === null);
  });
  // Parsing drops the rest of the result, such as what the commands printed.
  const run = runSchema.parse({
    ...result,
    ...commonFields(repository),
    ...{ type: "run", base: base?.hash ?? null, costUsd: spent.costUsd, answered },
  });
  return appendReviews("panel", [run]);
}

/** Returns why the decision could not be logged, or `null`. */
export function logDecision(repository: Repository, type: Decision, id: string): string | null {
  return appendReviews("panel", [{ type, ...commonFields(repository), id }]);
}

/** Whether a run was of an earlier commit of this change, of one before it, or of other work. */
function placeOf(run: LoggedRun, change: ChangeUnderReview): "within" | "before" | null {
  const { repository, commit, base } = change;
  const isAmended =
    run.base === (base?.hash ?? null) && run.commit.subject === shownCommits(change).commit.subject;
  if (isAmended || run.commit.hash === base?.hash) return "within";
  if (!isAncestor(repository, run.commit, commit)) return null;
  return base && isAncestor(repository, run.commit, base) ? "before" : "within";
}

/**
 * The cases to try again. A regression follows the branch until it is fixed. Any reproduced case is
 * repeated while the commit that it refuted is part of the change, or is its base.
 */
export function earlierCases({ runs, decided }: PanelLog, change: ChangeUnderReview): Candidate[] {
  const open = new Map<string, LoggedCase & { readonly isWithin: boolean }>();
  const fails = (each: LoggedCase): boolean => isReproduced(each) || each.outcome === "disputed";
  const telling = runs.filter(({ cases }) =>
    cases.some((each) => fails(each) || each.outcome === "fixed"),
  );
  for (const run of telling.slice(-MAX_RUNS_BACK)) {
    const place = placeOf(run, change);
    for (const each of place ? run.cases : []) {
      // A lone vote that was accepted would otherwise be handed on from commit to commit for ever.
      const isWithin = place === "within" && (each.origin === "new" || run.verdict !== "accepted");
      if (each.outcome === "regression" || (fails(each) && isWithin))
        open.set(each.id, { ...each, isWithin });
      else if (each.outcome === "fixed" && !open.get(each.id)?.isWithin) open.delete(each.id);
    }
  }
  const baseOf = (hash: string | null): Commit | null =>
    hash === null ? null : (findCommit(change.repository, hash) ?? change.base);
  return [...open.values()].flatMap(({ id, row, base, lenses }) =>
    row && !decided.dismissed.has(id) ? { row, base: baseOf(base), origin: "earlier", lenses } : [],
  );
}

/** The ids of the earlier cases that were regressions when they were last tried. */
export function openRegressions(log: PanelLog, change: ChangeUnderReview): string[] {
  const tried = log.runs
    .flatMap(({ cases }) => cases)
    .filter(({ outcome }) => outcome !== "not-run" && outcome !== "could-not-run");
  return earlierCases(log, change)
    .map(idOf)
    .filter((id) => tried.findLast((each) => each.id === id)?.outcome === "regression");
}

/** The rows that were reproduced in runs that changed one of these files, the latest first. */
export function reproducedIn({ runs, decided }: PanelLog, paths: readonly string[]): Row[] {
  const wanted = new Set(paths);
  const cases = runs
    .filter(({ changed }) => changed.some((path) => wanted.has(path)))
    .flatMap((run) => run.cases)
    .filter((each) => isReproduced(each) && !decided.dismissed.has(each.id));
  return [...new Map(cases.reverse().map(({ id, row }) => [id, row])).values()].flatMap(
    (row) => row ?? [],
  );
}
