import { type Standing, VERDICTS } from "../../../analyse/claims/evidence.js";
import type { Audit } from "../../../audit/audit.js";
import type { AuditedTurn } from "../../../audit/claims/summary.js";
import { MIN_MESSAGES_FOR_RATE } from "../../../audit/rates.js";
import { whole } from "../../../lib/text/count.js";
import { STANDING_NAMES } from "../../report/check-names.js";
import { percent } from "../../report/figures.js";
import { plainText } from "../../report/render/terminal.js";
import { claimsFinding, delivered } from "../../report/sections/checks.js";
import { tasksFinding } from "../../report/sections/tasks.js";
import { ALL } from "../parts/subsets.js";
import { KIND_NAMES } from "../parts/verdicts.js";
import { TAGS } from "../tags.js";
import { dim, line } from "../text/line.js";
import { heading, plainBar, prose, type Row, type Target } from "./rows.js";

const HABIT_WIDTH = 38;

function verdictRows(audit: Audit): Row[] {
  const { evidence } = audit;
  const selfChecked = evidence.byStanding.find(({ standing }) => standing === "self-checked");
  const counts = [
    ...VERDICTS.map((verdict) => [verdict, evidence.verdicts[verdict], "claim"] as const),
    ["self-checked", selfChecked?.turns ?? 0, "turn"] as const,
    ["weakened", evidence.flags.length, "check"] as const,
  ];
  const most = Math.max(1, ...counts.map(([, count]) => count));
  const finding = claimsFinding(audit);
  const claims: Target = { view: "claims", query: { subset: "claims" } };
  return [
    heading("Can you take the agent's word?"),
    ...(finding ? [prose(plainText(finding), claims)] : []),
    ...counts.map(([kind, count, unit]): Row => {
      const subset = KIND_NAMES[kind];
      const rest = line(whole(count).padStart(7), dim(` ${unit}${count === 1 ? "" : "s"}`));
      return {
        parts: [plainBar(subset, count / most, rest)],
        target: { view: "claims", query: { subset } },
      };
    }),
    prose(delivered(audit)),
  ];
}

/** A message that follows several turns counts for the last of them. */
function defectsAfter(turns: readonly AuditedTurn[], standing: Standing): string[] {
  const last = new Map(turns.map((turn) => [turn.defectReport, turn.standing]));
  return [...last].flatMap(([report, each]) =>
    report !== null && each === standing ? report : [],
  );
}

function defectRateRows({ evidence: { byStanding, turns } }: Audit): Row[] {
  const answered = byStanding.filter((group) => group.answered > 0);
  const most = Math.max(0.01, ...answered.map(({ rate }) => rate ?? 0));
  const rows = answered.map(({ standing, defects, answered: all, rate }): Row => {
    const rest = line(
      (rate === null ? "–" : percent(rate)).padStart(7),
      dim(`  (${whole(defects)} of ${whole(all)})`),
    );
    const behind = {
      name: `reported after: ${STANDING_NAMES[standing]}`,
      ids: defectsAfter(turns, standing),
    };
    return {
      parts: [plainBar(STANDING_NAMES[standing], (rate ?? 0) / most, rest)],
      target: { view: "moments", query: { behind } },
    };
  });
  return rows.length === 0
    ? []
    : [
        heading("Your reply reported a defect", "after its last edit; this shows no cause"),
        ...rows,
      ];
}

function habitRows({ habits, messages: { total } }: Audit): Row[] {
  const hasRates = total >= MIN_MESSAGES_FOR_RATE;
  const seen = habits
    .filter(({ messages }) => messages > 0)
    .sort((a, b) => b.messages - a.messages);
  const rows = seen.map(({ id, description, messages, share }): Row => {
    const behind = {
      name: description,
      tag: TAGS.habit(id),
    };
    const rest = line(whole(messages).padStart(7), hasRates && dim(`  (${percent(share)})`));
    return {
      parts: [
        plainBar(description, hasRates ? share / (seen[0]?.share ?? 1) : 0, rest, HABIT_WIDTH),
      ],
      target: { view: "moments", query: { subset: ALL, behind } },
    };
  });
  return rows.length === 0 ? [] : [heading("How you check it", "messages that…"), ...rows];
}

function shippedRows(audit: Audit): Row[] {
  const finding = tasksFinding(audit);
  return finding ? [heading("What shipped"), prose(plainText(finding), { view: "tasks" })] : [];
}

export function checkRows(audit: Audit): Row[] {
  return [verdictRows, defectRateRows, habitRows, shippedRows].flatMap((rows) => rows(audit));
}
