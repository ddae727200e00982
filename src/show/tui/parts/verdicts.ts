import type { Claim, CodeTurn, Flag } from "../../../analyse/claims/evidence.js";
import type { AuditedClaim, AuditedFlag, AuditedTurn } from "../../../audit/claims/summary.js";
import { FLAG_NAMES, STANDING_NAMES, VERDICT_NAMES } from "../../report/check-names.js";
import { brief, dim, type Line, line, type Span, span, type Tone } from "../text/line.js";

/** A claim, a self-checked turn or a flag. */
export type Finding = Claim | CodeTurn | Flag;
export type AuditedFinding = AuditedClaim | AuditedTurn | AuditedFlag;

export const KIND_NAMES = {
  ...VERDICT_NAMES,
  "self-checked": STANDING_NAMES["self-checked"],
  weakened: "weakened",
} as const;

/** Only a claim that the log backs has a tick. */
const SIGNS: Readonly<Record<keyof typeof KIND_NAMES, readonly [string, Tone]>> = {
  verified: ["✓", "good"],
  stale: ["~", "warn"],
  mismatch: ["✗", "bad"],
  unverified: ["?", "accent"],
  "self-checked": ["○", "warn"],
  weakened: ["!", "bad"],
};

export const SELF_CHECKED = "after the turn's code edits";

export function isSelfChecked({ standing }: CodeTurn): boolean {
  return standing === "self-checked";
}

export function defectAfter(finding: AuditedFinding): string | null {
  return "defectReport" in finding ? finding.defectReport : null;
}

export function kindOf(finding: Finding): keyof typeof KIND_NAMES {
  if ("verdict" in finding) return finding.verdict;
  return "rule" in finding ? "weakened" : "self-checked";
}

export function badgeOf(finding: Finding): Span {
  const kind = kindOf(finding);
  const [sign, tone] = SIGNS[kind];
  return span(`${sign} ${KIND_NAMES[kind]}`, tone);
}

export function flagText({ rule, path, line: text }: Flag): string {
  return `${FLAG_NAMES[rule]}: ${brief(path?.split(/[\\/]/).at(-1) ?? text)}`;
}

/** A finding in a sentence, for where it shows beside the agent's words. */
export function verdictLine(finding: Finding): Line {
  if ("verdict" in finding)
    return line(badgeOf(finding), dim(` · ${finding.kind} claim: ${finding.reason}`));
  return line(badgeOf(finding), dim(` ${"rule" in finding ? flagText(finding) : SELF_CHECKED}`));
}
