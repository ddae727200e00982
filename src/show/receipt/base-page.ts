import { short } from "../../lib/git/repository.js";
import type { BaseCheck, Proposal } from "../../live/receipt/approve.js";
import { rowNames } from "../../live/receipt/not-checked.js";
import { type PagePart, part } from "./page.js";
import { checkHeading, failedSetups, rowHeading, testCounts, transcript } from "./rows.js";

function rowParts(row: BaseCheck["rows"][number]): PagePart[] {
  const why = [part("text", row.why ?? ""), ...testCounts(row.tests), ...transcript(row, row)];
  if (row.status === "could-not-run") return [rowHeading(row, "Could not run", "bad"), ...why];
  if (row.kind !== "unchanged") {
    if (row.status === "mismatched") return [rowHeading(row, "Does not pass yet", "good"), ...why];
    const note = "It can show that nothing broke, but not that the work was done.";
    return [
      rowHeading(row, "Already passes", "open"),
      part("text", note),
      ...testCounts(row.tests),
      ...(row.measure ? transcript(row, row) : []),
    ];
  }
  if (row.status === "matched") return [rowHeading(row, "Prints the same twice", "good")];
  return [rowHeading(row, "Does not match itself on a second run", "bad"), ...why];
}

function checkParts(check: BaseCheck["checks"][number]): PagePart[] {
  if (check.status === "passed")
    return [checkHeading(check, "Passes", "good"), ...testCounts(check.tests)];
  const label = check.status === "failed" ? "Already fails" : "Could not run";
  const note = `${check.why} Unless the work mends this, the receipt cannot pass.`;
  return [
    checkHeading(check, label, "bad"),
    part("text", note),
    ...testCounts(check.tests),
    ...transcript(check, check),
  ];
}

/** Shows what each check and row does on the base commit, before the work. */
export function basePage(
  { base }: Proposal,
  { refusals, checks, rows, setups }: BaseCheck,
): PagePart[] {
  const showsWork = rows.some(({ kind, status }) => kind !== "unchanged" && status !== "matched");
  const warning =
    rows.length === 0
      ? "No row has a command, so this receipt can only be self-checked. "
      : "No row fails on the base, so none can show that the work was done. ";
  const stuck = rows.filter(({ status }) => status === "could-not-run");
  const caution =
    stuck.length > 0
      ? `${rowNames(stuck)} could not run. Unless the work mends that, the receipt cannot pass. `
      : "";
  const next =
    "Next, `steerlog receipt build` has an agent do the work. For work of your own, commit it and run `steerlog receipt run`.";
  return [
    part("title", `On the base commit, ${short(base)}`),
    ...failedSetups(setups),
    ...(setups.some(({ failed }) => failed)
      ? []
      : [...checks.flatMap(checkParts), ...rows.flatMap(rowParts)]),
    refusals.length > 0
      ? {
          type: "verdict",
          label: "Not approved",
          tone: "bad",
          text: `${refusals.join(" ")} Nothing was recorded.`,
        }
      : {
          type: "verdict",
          label: "Approved",
          tone: "open",
          text: (showsWork ? "" : warning) + caution + next,
        },
  ];
}
