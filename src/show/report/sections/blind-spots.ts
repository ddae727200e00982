import type { Audit } from "../../../audit/audit.js";
import { counted } from "../../../lib/text/count.js";
import { type Block, blocks, bullets, heading } from "../blocks.js";
import { percent } from "../figures.js";
import { type Inline, listed, type Maybe, strong, text } from "../inline.js";
import type { Privacy } from "../privacy.js";
import { warnsOfLanguage } from "../trust.js";

const DOMINANT_SHARE = 0.5;

function dominantProject(
  { trends: { projects }, messages }: Audit,
  privacy: Privacy,
): Maybe<Inline> {
  const [largest] = projects;
  if (!largest || largest.messages < messages.total * DOMINANT_SHARE) return null;
  const share = projects.length === 1 ? "All" : percent(largest.messages / messages.total);
  return text`${strong("One project.")} ${share} of the messages are from ${privacy.project(largest.name)}, so the figures may not hold for other work.`;
}

function skipped({ reading }: Audit): Maybe<Inline> {
  const unknown = Object.values(reading.unknownTypes).reduce((sum, records) => sum + records, 0);
  const parts = [
    reading.unreadableLogs > 0 && counted(reading.unreadableLogs, "unreadable file"),
    reading.emptyLogs > 0 &&
      counted(reading.emptyLogs, "log with no record", "logs with no record"),
    reading.damagedLines > 0 && counted(reading.damagedLines, "damaged line"),
    reading.overlongLines > 0 && counted(reading.overlongLines, "overlong line"),
    unknown > 0 && counted(unknown, "record of an unknown type", "records of unknown types"),
    reading.headless > 0 &&
      counted(reading.headless, "prompt that a script sent", "prompts that a script sent"),
    reading.builderPrompts > 0 &&
      `${counted(reading.builderPrompts, "prompt")} that steerlog sent to a task's builder`,
  ].filter((part) => part !== false);
  return parts.length > 0 && text`${strong("Skipped:")} ${listed(parts)}.`;
}

function leftOutOfCodex({ reading: { leftOut } }: Audit): Maybe<Inline> {
  if (!leftOut) return null;
  const { subagentLogs, importedPrompts, replayedPrompts, clientPrompts } = leftOut;
  const parts = [
    subagentLogs > 0 &&
      `${counted(subagentLogs, "log of a subagent", "logs of subagents")} (so their edits and tokens are missing)`,
    importedPrompts > 0 && `${counted(importedPrompts, "prompt")} imported from another agent`,
    replayedPrompts > 0 && `${counted(replayedPrompts, "prompt")} that a fork replays`,
    clientPrompts > 0 && `${counted(clientPrompts, "prompt")} that the client wrote`,
  ].filter((part) => part !== false);
  return parts.length > 0 && text`${strong("Left out of Codex's logs:")} ${listed(parts)}.`;
}

export function blindSpots(audit: Audit, privacy: Privacy): Block[] {
  const { messages, reading, evidence } = audit;
  const delegated = evidence.claims.filter((claim) => claim.doubt === "delegated").length;
  return blocks(
    heading("Blind spots"),
    bullets([
      dominantProject(audit, privacy),
      delegated > 0 &&
        text`${strong("Delegated work.")} ${counted(delegated, "claim")} could rest on another agent's work that is not in these logs.`,
      messages.withImages > 0 &&
        text`${strong("Images.")} ${counted(messages.withImages, "message")} had one, and steerlog does not look at them.`,
      messages.foreign > 0 &&
        !warnsOfLanguage(audit) &&
        text`${strong("Other languages.")} ${counted(messages.foreign, "message seems", "messages seem")} not to be in English, which the built-in labeller reads best.`,
      skipped(audit),
      audit.filter.agent !== "claude-code" && leftOutOfCodex(audit),
      reading.undatedRecords > 0 &&
        text`${strong("Times.")} ${counted(reading.undatedRecords, "record")} had no time, and took a neighbour's.`,
      text`${strong("Anything outside the logs:")} what you fixed yourself, defects that nobody noticed, and sessions deleted before steerlog first read them.`,
    ]),
  );
}
