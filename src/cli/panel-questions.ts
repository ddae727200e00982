import { UserError } from "../lib/errors.js";
import type { Repository } from "../lib/git/repository.js";
import { counted } from "../lib/text/count.js";
import { type CaseResult, maskedRow } from "../live/panel/cases.js";
import type { Proposal } from "../live/panel/hearing.js";
import { casesToOffer, KEPT_FILE, settleOffer } from "../live/panel/kept.js";
import { logDecision, readPanelLog } from "../live/panel/log.js";
import { masked } from "../live/receipt/runner/printed.js";
import type { DraftProposal } from "../live/replay/drafted.js";
import { previewDraft } from "../show/receipt/draft-preview.js";
import { pageAsText } from "../show/receipt/page.js";
import { previewRow, previewSetup } from "../show/receipt/preview.js";
import { caseParts, sourceOf } from "../show/reviews/panel-page.js";
import { hasTerminal, withConfirm } from "./confirm.js";
import { note } from "./receipt-options.js";
import { withPerson } from "./receipt-prompts.js";

export interface Permissions {
  readonly yes?: boolean;
  readonly unsandboxed?: boolean;
}

type Place = Pick<Proposal, "setup" | "notSandboxed">;

/** `--yes` covers only what runs in the sandbox, and the setup never does. */
function questionsFor(
  { setup, notSandboxed }: Place,
  { yes, unsandboxed }: Permissions,
): { readonly asksOfCases: boolean; readonly asksOfSetup: boolean } {
  return {
    asksOfCases: !(notSandboxed === null ? yes : unsandboxed),
    asksOfSetup: setup !== null && !unsandboxed,
  };
}

/** The flags without which no command can run, as there is no terminal to ask on. */
export function missingFlags(place: Place, permissions: Permissions): string[] {
  if (hasTerminal()) return [];
  const { asksOfCases, asksOfSetup } = questionsFor(place, permissions);
  const isSandboxed = place.notSandboxed === null;
  return [
    ...(asksOfCases && isSandboxed ? ["--yes"] : []),
    ...(asksOfSetup || (asksOfCases && !isSandboxed) ? ["--unsandboxed"] : []),
  ];
}

/** What will become of the skeptics' commands, for the person to know before they pay. */
export function describeCommands(place: Place, permissions: Permissions): Record<string, string> {
  const { setup, notSandboxed } = place;
  const { asksOfCases, asksOfSetup } = questionsFor(place, permissions);
  const where =
    notSandboxed === null
      ? "in a sandbox with no network"
      : `as you and not sandboxed, because ${notSandboxed}`;
  const flags = missingFlags(place, permissions);
  const how = asksOfCases ? "shown to you first, and then run" : "run without a question,";
  const asked = asksOfSetup ? "if you agree" : "without a question";
  return {
    Commands:
      flags.length > 0
        ? `none is run, as there is no terminal to ask on. With ${flags.join(" and ")} they are run ${where}`
        : `${how} ${where}`,
    Setup: setup
      ? `${masked(setup.run)} (runs on the change's code, as you and not sandboxed, ${asked})`
      : "",
  };
}

function howRun(notSandboxed: string | null): string {
  return notSandboxed === null ? "in the sandbox" : "as you, not sandboxed";
}

function setupQuestion(setup: NonNullable<Place["setup"]>): string {
  const question = "First run this setup on the change's code, as you and not sandboxed?";
  return `\n${previewSetup(setup)}\n\n${question}`;
}

/** Shows each command, and gives the ids of those that may run. */
export async function mayRun(
  { cases, setup, notSandboxed }: Proposal,
  permissions: Permissions,
  signal?: AbortSignal,
): Promise<string[]> {
  const shown = (some: Proposal["cases"]): string =>
    some
      .map((each) => `\n${previewRow(each.row, "Case")}\n  source   ${sourceOf(each)}\n`)
      .join("");
  const idsOf = (some: Proposal["cases"]): string[] => some.map(({ id }) => id);
  const { asksOfCases, asksOfSetup } = questionsFor({ setup, notSandboxed }, permissions);
  if ((asksOfCases || asksOfSetup) && !hasTerminal()) return [];
  if (!asksOfCases) process.stderr.write(`${shown(cases)}\n`);
  if (!asksOfCases && !asksOfSetup) return idsOf(cases);

  const how = howRun(notSandboxed);
  const kept = cases.filter(({ origin }) => origin === "kept");
  const others = cases.filter((each) => !kept.includes(each));
  const groups = [...others.map((each) => [each]), ...(kept.length > 0 ? [kept] : [])];
  return withConfirm(async (confirm) => {
    const agreed = asksOfCases ? [] : idsOf(cases);
    for (const group of asksOfCases ? groups : []) {
      const what = group.length === 1 ? "this" : `these ${group.length}`;
      if (!signal?.aborted && (await confirm(`${shown(group)}\nRun ${what} ${how}?`)))
        agreed.push(...idsOf(group));
    }
    if (!setup || !asksOfSetup || agreed.length === 0 || signal?.aborted) return agreed;
    return (await confirm(setupQuestion({ ...setup, run: masked(setup.run) }))) ? agreed : [];
  }, signal);
}

/** Shows a drafted receipt with its tests, and asks about it as a whole. */
export async function mayRunDraft(
  { receipt, tests, notSandboxed }: DraftProposal,
  permissions: Permissions,
  signal?: AbortSignal,
): Promise<boolean> {
  const { setup } = receipt;
  const { asksOfCases, asksOfSetup } = questionsFor({ setup, notSandboxed }, permissions);
  if (signal?.aborted || ((asksOfCases || asksOfSetup) && !hasTerminal())) return false;
  const shown = `\n${previewDraft(receipt, tests)}\n\n`;
  // A mask could hide a part of what the person agrees to, so it is used only where nobody is asked.
  if (!asksOfCases) process.stderr.write(masked(shown));
  if (!asksOfCases && !asksOfSetup) return true;
  return withConfirm(async (confirm) => {
    if (asksOfCases && !(await confirm(`${shown}Run these ${howRun(notSandboxed)}?`))) return false;
    return !setup || !asksOfSetup || confirm(setupQuestion(setup));
  }, signal);
}

export async function isIntended(
  disputed: CaseResult,
  signal?: AbortSignal,
): Promise<boolean | null> {
  if (signal?.aborted) return null;
  const question = `${pageAsText(caseParts(disputed), false)}\nIs this difference intended?`;
  const yes = await withConfirm((confirm) => confirm(question), signal);
  return signal?.aborted ? null : yes;
}

/** Offers the cases that went from red to green. With `yes`, all are kept. */
export async function offerToKeep(repository: Repository, yes: boolean): Promise<void> {
  const offers = casesToOffer(repository);
  if (offers.length === 0) return note("No fixed case is waiting to be kept.");
  let kept = 0;
  async function settleAll(
    ask: (shown: string, question: string) => Promise<boolean>,
  ): Promise<void> {
    for (const [at, offer] of offers.entries()) {
      const shown = `\n${previewRow({ ...offer.row, number: at + 1 }, "Case")}`;
      const keep = await ask(shown, `This failed and now passes. Keep it in ${KEPT_FILE}?`);
      settleOffer(repository, offer, keep);
      if (keep) kept++;
    }
  }
  await (yes
    ? settleAll(async () => true)
    : withPerson("Without --yes, keeping a case", settleAll));
  if (kept > 0)
    note(
      `Added ${counted(kept, "row")} to ${KEPT_FILE}. Commit that file to keep it with the project.`,
    );
}

/** No flag skips this question, so that an agent cannot dismiss the case against its own work. */
export async function dismissCase(repository: Repository, given: string): Promise<void> {
  const id = given.trim().toLowerCase();
  const cases = readPanelLog(repository).runs.flatMap((run) => run.cases);
  const found = cases.findLast((each) => each.id === id);
  if (!found) throw new UserError(`The panel has logged no case "${given}" in this repository.`);
  const shown = found.row
    ? previewRow({ ...maskedRow(found.row), number: 1 }, "Case")
    : `Case ${id}`;
  const question = "Is the behaviour intended, so that this case should count for nothing?";
  if (!(await withPerson("Dismissing a case", (ask) => ask(shown, question))))
    throw new UserError("Nothing was dismissed.");
  const problem = logDecision(repository, "dismissed", id);
  if (problem) throw new UserError(`Nothing was dismissed: ${problem}.`);
  note(`Dismissed case ${id}.`);
}
