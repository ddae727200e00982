import { short } from "../../lib/git/repository.js";
import { type CaseResult, isVote } from "../panel/cases.js";
import type { Result } from "../receipt/result.js";
import type { ClaimResult } from "../verify/examine.js";

/** One reason why work goes back to the builder. All of its text is masked. */
export interface GateFailure {
  /** One line, for the person too. */
  readonly what: string;
  readonly command?: string | null;
  readonly demand?: string | null;
  readonly output?: string | null;
}

export function failuresOfRun({ setups, checks, rows, screenshots, flags }: Result): GateFailure[] {
  const broken = setups.filter(({ failed }) => failed);
  return [
    ...flags.map(({ message, path, line }) => ({
      what: `${message}${path ? `: ${path}` : "."}`,
      output: line,
    })),
    ...broken.map(({ commit, output }) => ({
      what: `The setup failed on ${short({ hash: commit })}.`,
      output,
    })),
    ...checks
      .filter(({ status }) => status === "failed" || status === "could-not-run")
      .map(({ number, why, command, output }) => ({
        what: `Check ${number}: ${why}`,
        command,
        output,
      })),
    ...screenshots
      .filter(({ path, seconds }) => path === null && seconds !== null)
      .map(({ row, why, command, output }) => ({
        what: `Row ${row} has no screenshot. ${why}`,
        command,
        output,
      })),
    ...rows
      .filter(({ status }) => status === "mismatched" || status === "could-not-run")
      .map(({ number, given, expect, why, command, demand, output }) => ({
        what: `Row ${number} (given ${given}, expect ${expect}): ${why}`,
        ...{ command, demand, output },
      })),
  ];
}

export function failuresOfCases(cases: readonly CaseResult[]): GateFailure[] {
  return cases.filter(isVote).map(({ id, given, expect, why, command, demand, onChange }) => ({
    what: `The panel's case ${id} (given ${given}, expect ${expect}): ${why}`,
    ...{ command, demand, output: onChange?.output },
  }));
}

export function failuresOfClaims(claims: readonly ClaimResult[]): GateFailure[] {
  return claims
    .filter(({ verdict }) => verdict === "mismatch")
    .map(({ document, quotation, why, sources }) => ({
      what: `A claim in ${document} is wrong: "${quotation}". ${why}`.trim(),
      output: sources.map((source) => `${source.path}: ${source.quotation}`).join("\n"),
    }));
}
