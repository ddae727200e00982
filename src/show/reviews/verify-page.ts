import { type Commit, short } from "../../lib/git/repository.js";
import { counted } from "../../lib/text/count.js";
import { some } from "../../live/receipt/not-checked.js";
import type { Canary } from "../../live/verify/canary.js";
import type { ClaimResult } from "../../live/verify/examine.js";
import type { Source } from "../../live/verify/sources.js";
import type { VerifyResult, VerifyVerdict } from "../../live/verify/verify.js";
import { type PagePart, part, type Tone } from "../receipt/page.js";
import { factsOf, items, section } from "./parts.js";

const VERDICTS: Readonly<Record<VerifyVerdict, readonly [string, Tone]>> = {
  accepted: ["ACCEPTED", "good"],
  skipped: ["SKIPPED", "open"],
  "sent-back": ["SENT BACK", "bad"],
  unverified: ["UNVERIFIED", "open"],
  void: ["VOID", "bad"],
  incomplete: ["INCOMPLETE", "open"],
};

const CLAIMS: Readonly<Record<ClaimResult["verdict"], readonly [string, Tone]>> = {
  verified: ["Verified", "good"],
  mismatch: ["MISMATCH", "bad"],
  unverified: ["UNVERIFIED", "open"],
};

function summary({ verdict, counts, claims, documents }: VerifyResult): string {
  if (verdict === "skipped")
    return documents.length > 0 ? "the model found no claim." : "no model was asked.";
  const { verified, mismatch, unverified, unlisted } = counts;
  const left = unlisted > 0 ? ` The author left ${unlisted} of them unlisted.` : "";
  return `${counted(claims.length, "claim")}: ${verified} verified, ${counted(mismatch, "mismatch", "mismatches")}, ${unverified} unverified.${left}`;
}

function sourceParts({ commit, path, quotation, kind, found }: Source, now: Commit): PagePart[] {
  const what = kind === "source" ? "The source" : "A copy";
  const where = `${path} in ${short({ hash: commit })}${commit === now.hash ? "" : ", before the change"}`;
  return [part("text", `${found ? what : "Not found"}, ${where}:`), part("code", quotation)];
}

export function claimParts(claim: ClaimResult, commit: Commit): PagePart[] {
  const [name, tone] = CLAIMS[claim.verdict];
  const label = claim.unlisted ? `${name}, unlisted` : name;
  return [
    { type: "row", label, tone, text: claim.claim },
    part(
      "text",
      `In ${claim.document}${claim.quotation === claim.claim ? "." : `: "${claim.quotation}"`}`,
    ),
    ...(claim.why === "" ? [] : [part("text", claim.why)]),
    ...claim.sources.flatMap((source) => sourceParts(source, commit)),
  ];
}

function canaryLine({ passed, ranNow, at, model, caught, planted, falseAlarms }: Canary): string {
  const when = ranNow ? "in this run" : `on ${at.slice(0, 10)}`;
  return `Canary: ${model || "the model"} ${passed ? "passed" : "failed"} ${when}, with ${caught} of ${planted} planted errors caught and ${counted(falseAlarms, "false alarm")}`;
}

export function verifyPage(result: VerifyResult): PagePart[] {
  const { canary, documents } = result;
  const [label, tone] = VERDICTS[result.verdict];
  return [
    part("title", `Claims: ${result.commit.subject}`),
    ...section("Not checked", items(result.notChecked)),
    { type: "verdict", label, tone, text: summary(result) },
    ...section(
      "Claims",
      result.claims.flatMap((claim) => claimParts(claim, result.commit)),
    ),
    ...section(
      "What was reviewed",
      items([
        ...factsOf(result),
        ...(documents.length > 0 ? [`Read: ${some(documents, 10)}`] : []),
        ...(canary ? [canaryLine(canary)] : []),
      ]),
    ),
  ];
}
