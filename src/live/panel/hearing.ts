import type { AgentReply } from "../../lib/models/agent.js";
import type { Numbered, Receipt, RunnableRow } from "../receipt/receipt.js";
import { type SetupOutcome, shownRow } from "../receipt/runner/outcomes.js";
import type { Reviewer } from "../reviewing/reviewer.js";
import type { PanelRequest } from "./brief.js";
import {
  type Case,
  type CaseResult,
  canBeShown,
  type Finding,
  isRunnable,
  isVote,
  keyOf,
  maskedRow,
  OUTCOMES,
  rowToStore,
} from "./cases.js";
import { logDecision } from "./log.js";
import { askReferee } from "./referee.js";
import { caseRunner } from "./sandbox.js";
import { tryCases } from "./trial.js";

/** Commands that the panel wants to run. Secrets in them are masked. */
export interface Proposal {
  readonly cases: readonly (Pick<Case, "id" | "origin" | "lenses"> & {
    readonly row: Numbered<RunnableRow>;
  })[];
  readonly setup: Receipt["setup"];
  /** Why there is no sandbox, or `null` if there is one. */
  readonly notSandboxed: string | null;
}

/** The panel's questions to the person, besides whether it may send. */
export interface PanelReviewer extends Reviewer {
  /** The ids of the cases that may run. */
  mayRun(proposal: Proposal): Promise<readonly string[]>;
  /** Whether a disputed difference is intended. `null`, or no such function, leaves that open. */
  isIntended?(disputed: CaseResult): Promise<boolean | null>;
}

/** What is known before the cases are heard. */
export interface Background {
  readonly request: PanelRequest;
  readonly task: string;
  /** A folder for the referee. */
  readonly cwd: string;
  readonly dismissed: ReadonlySet<string>;
  /** The keys of the kept rows that the change removes. */
  readonly removed: ReadonlySet<string>;
}

export interface Hearing {
  readonly cases: readonly CaseResult[];
  readonly setups: readonly SetupOutcome[];
  readonly notChecked: readonly string[];
  readonly sandboxed: boolean | null;
  readonly replies: readonly AgentReply<unknown>[];
}

export type Tried = Pick<Hearing, "setups" | "notChecked" | "sandboxed"> & {
  readonly findings: ReadonlyMap<string, Finding>;
};

const NOT_TRIED: Tried = { findings: new Map(), setups: [], notChecked: [], sandboxed: null };

export async function tryAgreed(
  cases: readonly Case<RunnableRow>[],
  { change, setup = null, approved = [] }: PanelRequest,
  reviewer: PanelReviewer,
): Promise<Tried> {
  if (cases.length === 0 || reviewer.signal?.aborted) return NOT_TRIED;
  const runner = caseRunner(change.repository, reviewer.signal);
  const { notSandboxed } = runner;
  const shown = cases.map(({ id, origin, lenses, row }) => ({
    id,
    origin,
    lenses,
    row: maskedRow(row),
  }));
  const ids = await reviewer.mayRun({ cases: shown, setup, notSandboxed });
  const agreed = cases.filter(({ id }) => ids.includes(id));
  if (agreed.length === 0 || reviewer.signal?.aborted) return NOT_TRIED;

  const trial = {
    ...change,
    setup,
    runner,
    approved: approved.filter((row) => row.kind !== "live"),
  };
  const tried = await tryCases(agreed, trial, reviewer).catch((error: unknown) => {
    if (reviewer.signal?.aborted) return NOT_TRIED;
    throw error;
  });
  const notChecked = [
    ...(notSandboxed ? [`The commands were not sandboxed: ${notSandboxed}.`] : []),
    ...(setup ? ["The setup ran as you, outside any sandbox."] : []),
  ];
  return { ...tried, notChecked, sandboxed: notSandboxed === null };
}

function findingFor(each: Case, tried: Tried, known: Background, { signal }: Reviewer): Finding {
  const finding = tried.findings.get(each.id);
  const isRemoved = finding?.outcome === "regression" && known.removed.has(keyOf(each.row));
  if (isRemoved)
    return { ...finding, outcome: "disputed", why: "The change removes this kept row." };
  if (finding) return finding;
  if (!isRunnable(each)) return { outcome: "unproven", why: "No command can show it." };
  if (!canBeShown(each.row))
    return {
      outcome: "not-run",
      why: "Masking a secret would hide a part of what its command does.",
    };
  if (signal?.aborted) return { outcome: "not-run", why: "The panel was interrupted." };
  const orSetup = known.request.setup ? ", or to the setup" : "";
  return { outcome: "not-run", why: `Nobody agreed to its command${orSetup}.` };
}

async function settle(
  disputed: CaseResult,
  { change }: PanelRequest,
  reviewer: PanelReviewer,
): Promise<CaseResult> {
  const intended = (await reviewer.isIntended?.(disputed)) ?? null;
  if (intended === null) return disputed;
  if (!intended) return { ...disputed, outcome: "regression", why: disputed.onChange?.why ?? "" };
  // A store that cannot be written is told of when the run is logged.
  logDecision(change.repository, "dismissed", disputed.id);
  return { ...disputed, outcome: "dismissed" };
}

/** Runs the cases that the person agrees to, and sorts out those that the task may ask for. */
export async function hearCases(
  cases: readonly Case[],
  known: Background,
  reviewer: PanelReviewer,
): Promise<Hearing> {
  const { request, task, cwd, dismissed } = known;
  const runnable = cases.filter(isRunnable).filter(({ row }) => canBeShown(row));
  const tried = await tryAgreed(runnable, request, reviewer);
  const found = cases.map((each): CaseResult => {
    const { id, origin, lenses, base } = each;
    const finding = findingFor(each, tried, known, reviewer);
    const isDismissed = dismissed.has(id) && (isVote(finding) || finding.outcome === "disputed");
    return {
      ...{ id, origin, lenses, base: base?.hash ?? null },
      ...shownRow(each.row),
      ...finding,
      outcome: isDismissed ? "dismissed" : finding.outcome,
      row: isRunnable(each) ? rowToStore(each) : null,
    };
  });

  const broken = found.filter(({ outcome }) => outcome === "regression");
  // The referee reads what the commands printed, and in a replay they can reach the later commits.
  const needsReferee = broken.length > 0 && request.asOf === undefined;
  const referee = needsReferee ? await askReferee(broken, task, cwd, reviewer) : null;
  const results: CaseResult[] = [];
  for (const each of found) {
    const why = broken.includes(each) && referee?.disputes.get(each.number);
    const heard: CaseResult = why ? { ...each, outcome: "disputed", why } : each;
    results.push(heard.outcome === "disputed" ? await settle(heard, request, reviewer) : heard);
  }
  const failure = referee?.reply.failure;
  const unheard = failure ? [`Whether the task asks for a regression: ${failure.reason}.`] : [];
  return {
    cases: results.sort((a, b) => OUTCOMES.indexOf(a.outcome) - OUTCOMES.indexOf(b.outcome)),
    setups: tried.setups,
    notChecked: [...tried.notChecked, ...unheard],
    sandboxed: tried.sandboxed,
    replies: referee ? [referee.reply] : [],
  };
}
