import { counted, whole } from "../../lib/text/count.js";
import type { CheckResult } from "./checks.js";
import type { RowResult } from "./result.js";
import type { Revision } from "./revisions.js";

const MAX_NAMED = 5;

interface Gaps {
  readonly checks: readonly CheckResult[];
  readonly rows: readonly RowResult[];
  /** What the receipt itself says that it leaves out. */
  readonly declared: readonly string[];
  readonly revisions: readonly Revision[];
  readonly uncommitted: readonly string[];
  readonly submodules: readonly string[];
  readonly lockedFiles: number;
  /** `null` where no SARIF file was given. */
  readonly scan: {
    readonly failures: readonly string[];
    /** Alerts that are on no changed file, and those on one that are suppressed. */
    readonly elsewhere: number;
    readonly suppressed: number;
  } | null;
}

/** The first few of some paths. */
export function some(paths: readonly string[], most: number = MAX_NAMED): string {
  const rest = paths.length - most;
  return paths.slice(0, most).join(", ") + (rest > 0 ? ` and ${whole(rest)} more` : "");
}

export function rowNames(
  rows: readonly { readonly number: number }[],
  noun: string = "Row",
): string {
  return `${noun}${rows.length === 1 ? "" : "s"} ${rows.map(({ number }) => number).join(", ")}`;
}

/** What a reader could take as checked, and was not. */
export function notChecked(gaps: Gaps): string[] {
  const { checks, rows, uncommitted, submodules, lockedFiles, scan } = gaps;
  const about = (test: (row: RowResult) => boolean, rest: string): string | false =>
    rows.some(test) && `${rowNames(rows.filter(test))} ${rest}`;
  const aboutChecks = (status: CheckResult["status"], rest: string): string | false => {
    const found = checks.filter((check) => check.status === status);
    return found.length > 0 && `${rowNames(found, "Check")} ${rest}`;
  };
  const relocked = gaps.revisions.flatMap(({ locks }) =>
    locks.filter(({ fate }) => fate !== "added"),
  );
  const skipping = [
    ...checks.map(({ number, tests }) => ({ name: `Check ${number}`, tests })),
    ...rows.map(({ number, tests }) => ({ name: `Row ${number}`, tests })),
  ].map(
    ({ name, tests }) => !!tests?.skipped && `${name} left out ${counted(tests.skipped, "test")}.`,
  );
  const runnable = rows.filter((row) => row.kind !== "live");
  const sentences = [
    uncommitted.length > 0 && `Uncommitted changes are not part of this run: ${some(uncommitted)}.`,
    runnable.length === 0 &&
      (checks.length === 0
        ? "Nothing was run: no row has a command."
        : "No row has a command, and the checks cannot show that the work was done."),
    relocked.length > 0 &&
      `A later approval changed or lifted the lock on: ${some([...new Set(relocked.map(({ path }) => path))])}.`,
    aboutChecks("could-not-run", "could not run."),
    aboutChecks("not-run", "did not run, as an earlier check did not pass."),
    about((row) => row.status === "not-run", "did not run, as a check did not pass."),
    about((row) => row.status === "could-not-run", "could not run."),
    about(
      (row) => row.status === "not-checked",
      "must be tried by a person, and nobody has done so for this commit.",
    ),
    ...gaps.declared.map((gap) => `The receipt says that it leaves out: ${gap}`),
    ...skipping,
    about((row) => row.status === "checked-off", "had only a person's word, and no script."),
    about(
      (row) => row.passedOnBase && row.status === "matched",
      "already matched before the work, and cannot show that it was done.",
    ),
    runnable.length > 0 &&
      runnable.every((row) => row.passedOnBase || row.kind === "unchanged") &&
      "No row that ran shows any difference from before the work.",
    submodules.length > 0 && `Submodules were left empty: ${some(submodules)}.`,
    runnable.length > 0 && lockedFiles === 0 && "No test is locked, so any could be rewritten.",
    ...(scan?.failures ?? []),
    scan !== null && "The scanner's alerts are shown as given, and decide nothing.",
    !!scan?.elsewhere && `Left out, as not on a changed file: ${counted(scan.elsewhere, "alert")}.`,
    !!scan?.suppressed &&
      `Left out, as suppressed: ${counted(scan.suppressed, "alert")} on changed files.`,
    "Anything that the rows below do not mention.",
  ];
  return sentences.filter((sentence) => sentence !== false);
}
