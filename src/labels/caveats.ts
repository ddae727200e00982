import { counted } from "../text/count.js";
import type { JournalEntry } from "./journal.js";
import type { Reviewer } from "./label.js";
import type { Caveat } from "./moment-estimates.js";
import { CANARY_COUNT, CANARY_PASS, runStatus, runsOf } from "./runs.js";
import { labelsNeeded, MAX_SKIPPED, type Review } from "./sample.js";

type Role = Reviewer["role"];

const STRATUM_NAMES = { matched: "keyword matches", unmatched: "unmatched messages" };

/** Why a role's labels in a draw are not extrapolated, or not all of them. */
export function unusedLabels({ strata }: Review, role: Role): Caveat[] {
  const stray = strata.reduce((sum, stratum) => sum + stratum[role].outOfOrder, 0);
  const caveats: Caveat[] = [];
  if (stray > 0) {
    const text = `The ${role} labelled ${counted(stray, "card")} out of the draw's order, with many before them left blank. Those are no random sample, so each counts for its own message alone until the blanks are filled.`;
    caveats.push({ reason: "out-of-order", role, labels: stray, text });
  }
  if (strata.every((stratum) => stratum[role].labels.size === 0)) return caveats;
  for (const stratum of strata) {
    const [labels, needed] = [stratum[role].labels.size, labelsNeeded(stratum)];
    if (labels >= needed) continue;
    const text = `The ${role}'s sample has ${counted(labels, "label")} among these ${STRATUM_NAMES[stratum.name]}, and it takes ${needed} to extrapolate.`;
    caveats.push({ reason: "too-few-labels", role, stratum: stratum.name, labels, needed, text });
  }
  return caveats;
}

export function manySkipped({ strata }: Review, role: Role): Caveat[] {
  const skipped = strata.reduce((sum, stratum) => sum + stratum[role].skipped, 0);
  const cards = strata.reduce((sum, stratum) => sum + stratum[role].labels.size, skipped);
  if (skipped <= cards * MAX_SKIPPED) return [];
  const text = `The ${role} skipped ${skipped} of ${counted(cards, "card")}, over a tenth. If those differ from the rest, the estimate is off by more than its interval shows.`;
  return [{ reason: "many-skipped", skipped, cards, text }];
}

/** The model runs that labelled some of these messages and are left out. */
export function runsLeftOut(
  journal: readonly JournalEntry[],
  known: ReadonlyMap<string, unknown>,
): Caveat[] {
  return runsOf(journal).flatMap((entry): Caveat[] => {
    const status = runStatus(entry);
    if (status === "passed") return [];
    const { run, model, canary } = entry;
    const labels = journal.filter(
      (label) => label.type === "label" && label.run === run && known.has(label.id),
    ).length;
    if (labels === 0) return [];
    const outcome =
      status === "failed"
        ? `got ${canary.right} of ${canary.asked} check messages right`
        : `stopped after ${canary.asked} of its check messages`;
    const text = `A run of ${model} ${outcome}, and it takes ${CANARY_PASS} right of ${CANARY_COUNT}. What it labelled (${counted(labels, "message")}) is kept but left out.`;
    return [{ reason: `run-${status}`, run, labels, text }];
  });
}

export function earlierDraw(current: string): Caveat {
  const text =
    "These figures come from an earlier draw, until the new one has enough labels to do better.";
  return { reason: "earlier-draw", current, text };
}

export function notYetReviewed(messages: number): Caveat {
  const text = `Not yet reviewed, and counted by the built-in labeller: ${counted(messages, "message")}.`;
  return { reason: "not-yet-reviewed", messages, text };
}
