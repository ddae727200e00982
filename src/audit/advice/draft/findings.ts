import type { Item } from "../../../analyse/claims/evidence.js";
import type { FlagRule } from "../../../lib/checks/check.js";
import { wilson } from "../../../lib/stats/interval.js";
import { counted, whole } from "../../../lib/text/count.js";
import type { LabelledMessage } from "../../labels/label.js";
import type { Candidate, Subject } from "../item.js";
import { checksBeforeDone, checksBeforePush, tryBeforeDone } from "./common.js";
import { type DraftInput, type Project, projectsOf } from "./input.js";
import { installedHook, ownHook } from "./own-hook.js";
import { checkForHook } from "./practice.js";
import { changeOf, listed, type Proposal, ruleOf } from "./proposal.js";
import { propose } from "./propose.js";

/** Something that the audit's own figures can call for. */
interface Finding {
  /** The ids of the messages in which it came up. The test is the same at any date. */
  cameUp(project: Project): (string | null)[];
  /** Its title, or `null` where the figures do not carry it. */
  title(project: Project, messages: readonly LabelledMessage[]): string | null;
  propose(project: Project): Proposal;
}

const MIN_SESSIONS = 3;
const MIN_CASES = 3;
const MIN_DEFECTS = 8;
/** A share counts where the low end of its 95% interval is above these. */
const LEAST_SHARE = {
  unchecked: 0.2,
  contradicted: 0.03,
  outlived: 0.06,
  defectSessions: 0.15,
  ciSessions: 0.04,
};
/** A finding names no single cause, so it ranks below a request that came up as often. */
const CONFIDENCE = 0.5;
const CI =
  /\b(?:ci|pipelines?|workflows?|(?:github|gh) actions?|pr|pull request)\b|\/actions\/runs\//i;
const WEAKENINGS: Readonly<Record<FlagRule, string>> = {
  "focused-test": "leave a test focused",
  "skipped-test": "skip a test",
  suppression: "silence a warning",
  "deleted-test": "delete a test",
  "removed-assertions": "remove an assertion",
  "no-verify": "use `--no-verify`",
};

function carries(part: number, all: number, least: number): boolean {
  return part >= MIN_CASES && wilson(part / all, all).low > least;
}

function messagesOf(items: readonly Item[]): (string | null)[] {
  return items.map(({ message }) => message);
}

function unchecked({ turns }: Project): Item[] {
  return turns.filter(({ standing }) => standing === "self-checked");
}

function contradicted({ claims }: Project): Item[] {
  return claims.filter(({ verdict }) => verdict === "mismatch" || verdict === "stale");
}

function hookProposal(project: Project): Proposal {
  if (!project.instructions.draftHook) return checksBeforeDone(project);
  const check = checkForHook(project);
  const advice = check
    ? "Add steerlog's hook. It runs this project's usual check after each turn that edits code, and sends the agent back if that fails or if the log contradicts its claim."
    : "Add steerlog's hook. It sends the agent back when the log contradicts its claim that a check passed.";
  return { kind: "hook", advice, plan: ownHook(check?.line) };
}

/** By name. A name is stored with what the person decided, so it must not change. */
const FINDINGS: Readonly<Record<string, Finding>> = {
  "unchecked-turns": {
    cameUp: (project) => messagesOf(unchecked(project)),
    title(project) {
      const [part, all] = [unchecked(project).length, project.turns.length];
      // The log does not show the checks that the hook runs.
      if (!carries(part, all, LEAST_SHARE.unchecked) || installedHook(project)?.includes("--check"))
        return null;
      return `${whole(part)} of ${whole(all)} turns that edited code ran no check`;
    },
    propose: (project) =>
      checkForHook(project) && !installedHook(project)
        ? hookProposal(project)
        : checksBeforeDone(project),
  },
  "contradicted-claims": {
    cameUp: (project) => messagesOf(contradicted(project)),
    title(project) {
      const [part, all] = [contradicted(project).length, project.claims.length];
      if (!carries(part, all, LEAST_SHARE.contradicted) || installedHook(project)) return null;
      return `${whole(part)} of ${whole(all)} claims that a check passed followed a failing run, or later edits`;
    },
    propose: hookProposal,
  },
  "weakened-checks": {
    cameUp: ({ flags }) => messagesOf(flags),
    title: ({ flags, countSessions }) =>
      `A check was weakened or bypassed ${counted(flags.length, "time")}, in ${counted(countSessions(flags), "session")}`,
    propose({ flags }) {
      const rules = new Set(flags.map(({ rule }) => rule));
      const text = `Never ${listed(
        [...rules].map((rule) => WEAKENINGS[rule]),
        "or",
      )} to get past a check. Fix the cause, or stop and ask me.`;
      return ruleOf(text, {
        writtenAs: rules.has("no-verify")
          ? /\b(?:never|not|don't|no)\b.*(?:no-verify|(?:skip|bypass)\w* .{0,20}hooks?)/i
          : /\b(?:never|not|don't)\b.{0,20}\b(?:skip|disable|delete|suppress|silence)\b.{0,30}\b(?:test|lint|check)/i,
        enforcedBy: rules.has("no-verify")
          ? { does: "refuse-command", step: 'git (commit|push)[^"&;]* --no-verify', text }
          : undefined,
      });
    },
  },
  "failed-fixes": {
    // The report that follows a failed fix is where it comes up.
    cameUp: ({ episodes }) =>
      episodes.flatMap(({ timeline }) => {
        const failed = timeline.findIndex((step) => step.failed);
        const later = failed < 0 ? [] : timeline.slice(failed);
        return later.filter(({ type }) => type === "report").map(({ message }) => message);
      }),
    title({ episodes }) {
      const part = episodes.filter(({ failedFixes }) => failedFixes > 0).length;
      if (!carries(part, episodes.length, LEAST_SHARE.outlived)) return null;
      return `${whole(part)} of ${whole(episodes.length)} defects were still broken after a fix`;
    },
    propose: () =>
      ruleOf(
        "When I report a defect, reproduce it before you change anything. After the fix, take the same steps again and show me the result. If you cannot reproduce it, say that the fix is untested.",
        {
          advice:
            "Have each defect reproduced before and after its fix. For a stubborn one, `steerlog receipt new` lets a script decide.",
          writtenAs: /\breproduc\w+.*\b(?:before|first)\b|\bbefore\b.*\breproduc/i,
        },
      ),
  },
  "live-defects": {
    cameUp: ({ episodes }) =>
      episodes
        .filter(({ category }) => category === "live-defect")
        .map(({ messages }) => messages[0] ?? null),
    title({ messages: all, countSessions }, messages) {
      const [part, sessions] = [countSessions(messages), countSessions(all)];
      if (messages.length < MIN_DEFECTS || !carries(part, sessions, LEAST_SHARE.defectSessions))
        return null;
      return `You found ${counted(messages.length, "defect")} by running it yourself, in ${whole(part)} of ${whole(sessions)} sessions`;
    },
    propose: () => ({ ...tryBeforeDone(), advice: "Have the agent try its work before you do." }),
  },
  "relayed-ci": {
    cameUp: ({ messages }) =>
      messages
        .filter(
          ({ moment, category, ownWords }) =>
            moment && category === "failed-check" && CI.test(ownWords),
        )
        .map(({ id }) => id),
    title({ messages: all, countSessions }, messages) {
      const [part, sessions] = [countSessions(messages), countSessions(all)];
      if (!carries(part, sessions, LEAST_SHARE.ciSessions)) return null;
      return `You passed on a CI failure by hand ${counted(messages.length, "time")}, in ${whole(part)} of ${whole(sessions)} sessions`;
    },
    propose: checksBeforePush,
  },
};

/** What the figures call for in each project. One is left out where one of `others` has its remedy. */
export function findFindings(input: DraftInput, others: readonly Candidate[] = []): Candidate[] {
  return [...projectsOf(input).values()].flatMap((project) => {
    let changes: Set<string> | undefined;
    return Object.entries(FINDINGS).flatMap(([name, finding]): Candidate[] => {
      const messages = project.messagesOf(finding.cameUp(project));
      const title =
        project.countSessions(messages) < MIN_SESSIONS ? null : finding.title(project, messages);
      if (title === null) return [];
      changes ??= new Set(
        others
          .filter((other) => other.project === project.name)
          .map((other) => changeOf(propose(other, project))),
      );
      const change = changeOf(finding.propose(project));
      if (changes.has(change)) return [];
      changes.add(change);
      return [
        {
          kind: "finding",
          finding: name,
          project: project.name,
          title,
          messages: messages.map(({ id }) => id),
          clauses: [],
          paths: [],
          confidence: CONFIDENCE,
        },
      ];
    });
  });
}

/** The ids of the messages in which a finding came up, whether or not the figures still carry it. */
export function trackFinding(
  input: DraftInput,
  { project: name, finding = "" }: Subject,
): string[] {
  const project = projectsOf(input).get(name);
  return project?.messagesOf(FINDINGS[finding]?.cameUp(project) ?? []).map(({ id }) => id) ?? [];
}

export function findingProposal({ finding = "" }: Subject, project: Project): Proposal | undefined {
  return FINDINGS[finding]?.propose(project);
}
