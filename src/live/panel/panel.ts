import { UserError } from "../../lib/errors.js";
import { pathsOf } from "../../lib/git/changes.js";
import { textAt } from "../../lib/git/diff.js";
import { requireOutside, short, uncommittedPaths } from "../../lib/git/repository.js";
import { trailerPairs } from "../../lib/git/trailer.js";
import { type AgentReply, promptOf } from "../../lib/models/agent.js";
import { totalOf } from "../../lib/models/spending.js";
import { storeHome } from "../../workspace/store/home.js";
import { some } from "../receipt/not-checked.js";
import { masked } from "../receipt/runner/printed.js";
import { type ChangeUnderReview, shownCommits } from "../reviewing/change.js";
import { copyForReading, withReadingFolder } from "../reviewing/copy.js";
import { isDocs } from "../reviewing/docs.js";
import { isQuotedFrom } from "../reviewing/quotation.js";
import { askReader, failuresOf, type Reviewer } from "../reviewing/reviewer.js";
import { type Brief, briefFor, type PanelRequest } from "./brief.js";
import { type Candidate, idOf, numberCases } from "./cases.js";
import { type Hearing, hearCases, type PanelReviewer } from "./hearing.js";
import { keptRows } from "./kept.js";
import { earlierCases, logRun, openRegressions, readPanelLog, reproducedIn } from "./log.js";
import { countsOf, gapsOf, type PanelResult, type SkepticResult, verdictOf } from "./result.js";
import { LENSES, type Lens, rowOf, type SkepticAnswer, skeptic } from "./skeptics.js";

export const CASE_SECONDS = 120;
const NO_HEARING: Hearing = { cases: [], setups: [], notChecked: [], sandboxed: null, replies: [] };

interface Testimony {
  readonly reply: AgentReply<SkepticAnswer>;
  readonly result: SkepticResult;
  readonly candidate: Candidate | null;
}

/** A case with no command is concrete only if it quotes code that is there, or that the change removed. */
function candidateOf(answer: SkepticAnswer, request: PanelRequest): Candidate | null {
  const { failingCase: failing, refuted, lens } = answer;
  const { repository, commit, base } = request.change;
  if (failing === null) return null;
  if (failing.kind === "live") {
    const texts = [commit, base].map((at) => at && textAt(repository, at, failing.path));
    if (!refuted || !texts.some((text) => isQuotedFrom(failing.quotation, text))) return null;
  }
  const row = rowOf(failing, request.caseSeconds ?? CASE_SECONDS);
  return { row, base, origin: "new", lenses: [lens] };
}

async function hearSkeptic(
  lens: Lens,
  { parts }: Brief,
  request: PanelRequest,
  cwd: string,
  reviewer: Reviewer,
): Promise<Testimony[]> {
  const all: Testimony[] = [];
  for (const [at, data] of parts.entries()) {
    const who = parts.length > 1 ? `${lens}, part ${at + 1}` : lens;
    const place = { cwd, sideBySide: LENSES.length };
    const reply = await askReader(reviewer, who, { role: skeptic(lens), data }, place);
    const { answer, failure, model } = reply;
    const candidate = answer && candidateOf(answer, request);
    const result = {
      ...{ lens, part: at + 1, failure, model },
      refuted: answer?.refuted ?? null,
      confidence: answer?.confidence ?? null,
      reason: answer && masked(answer.reason),
      failingCase: candidate && idOf(candidate),
    };
    all.push({ reply, result, candidate });
  }
  return all;
}

/** Makes the result, and logs it unless it is a replay. With no testimony, the panel was skipped. */
function conclude(
  { change, asOf }: PanelRequest,
  testimonies: readonly Testimony[],
  { cases, setups, sandboxed, ...hearing }: Hearing,
  { notChecked: notes, unread }: Pick<Brief, "notChecked" | "unread">,
  start: number,
): PanelResult {
  const { repository, commit, changes } = change;
  const skeptics = testimonies.map(({ result }) => result);
  const replies = [...testimonies.map(({ reply }) => reply), ...hearing.replies];
  const counts = countsOf({ skeptics, cases }, unread);
  const verdict = skeptics.length === 0 ? "skipped" : verdictOf(counts);
  const pairs = {
    ...(verdict === "skipped" ? { reason: "docs-only" } : counts),
    commit: short(commit),
  };
  const uncommitted = uncommittedPaths(repository);
  const result: PanelResult = {
    notChecked: [
      ...gapsOf({ skeptics, cases }),
      ...hearing.notChecked,
      ...(uncommitted.length > 0 ? [`Uncommitted changes: ${some(uncommitted)}.`] : []),
      ...notes,
    ],
    ...{ verdict, counts, ...shownCommits(change), changed: pathsOf(changes) },
    ...{ skeptics, cases, sandboxed, setups, failures: failuresOf(replies) },
    spent: totalOf(replies.map(({ spent }) => spent)),
    seconds: Math.round(performance.now() - start) / 1000,
    trailer: `Steerlog-Panel: ${verdict} ${trailerPairs(pairs)}`,
  };
  const problem = asOf === undefined ? logRun(repository, result) : null;
  if (problem === null) return result;
  const warning = `This run was not logged, so later runs will not repeat its cases: ${problem}.`;
  return { ...result, notChecked: [warning, ...result.notChecked] };
}

export function isDocsOnly({ changes }: ChangeUnderReview): boolean {
  return changes.every(({ before, after }) =>
    [before, after].every((side) => !side || isDocs(side)),
  );
}

/**
 * Has three skeptics try to refute a change, runs their cases with the earlier and the kept ones, and
 * logs the verdict. It gives `null`, and has done nothing, if `maySend` says no.
 */
export async function runPanel(
  request: PanelRequest,
  reviewer: PanelReviewer,
): Promise<PanelResult | null> {
  const { change } = request;
  const { repository, commit, base, changes } = change;
  requireOutside(repository, storeHome(), "STEERLOG_HOME");
  if (changes.length === 0)
    throw new UserError(`There is nothing to check: ${short(commit)} changes no file.`);
  const log = readPanelLog(repository, request.asOf);
  if (isDocsOnly(change)) {
    const open = openRegressions(log, change);
    const notChecked = [
      ...(open.length > 0 ? [`Earlier regressions that are still open: ${some(open)}.`] : []),
      "Everything: only docs changed. `steerlog verify` checks their claims.",
    ];
    return conclude(request, [], NO_HEARING, { notChecked, unread: 0 }, performance.now());
  }

  const kept = keptRows(request);
  const brief = await briefFor(request, reproducedIn(log, pathsOf(changes)));
  const prompts = Object.fromEntries(
    LENSES.map((lens) => [lens, brief.parts.map((data) => promptOf(skeptic(lens), data))]),
  );
  if (!(await reviewer.maySend({ prompts, contents: brief.contents }))) return null;

  const start = performance.now();
  return withReadingFolder(repository, async (cwd) => {
    copyForReading(repository, commit, cwd);
    const heard = LENSES.map((lens) => hearSkeptic(lens, brief, request, cwd, reviewer));
    const testimonies = (await Promise.all(heard)).flat();
    const cases = numberCases([
      ...earlierCases(log, change),
      ...testimonies.flatMap(({ candidate }) => candidate ?? []),
      ...kept.rows.map((row): Candidate => ({ row, base, origin: "kept", lenses: [] })),
    ]);
    const { dismissed } = log.decided;
    const known = { request, task: brief.task, cwd, dismissed, removed: kept.removed };
    const notChecked = [
      ...(log.missing.length > 0 ? [`Earlier cases in damaged files: ${some(log.missing)}.`] : []),
      ...(base ? [] : ["Regressions: a first commit has nothing to be compared with."]),
      ...brief.notChecked,
      "Whatever the skeptics did not think of. They ran no test of the project's, and as one model they share its blind spots.",
    ];
    const hearing = await hearCases(cases, known, reviewer);
    return conclude(request, testimonies, hearing, { notChecked, unread: brief.unread }, start);
  });
}
