import type { HookPlan } from "../../../logs/reader.js";
import type { LabelledMessage } from "../../labels/label.js";
import type { Candidate } from "../item.js";
import type { Drafted } from "../list.js";
import type { Remedy } from "../repeat.js";
import { findingProposal } from "./findings.js";
import { guardFor } from "./guards.js";
import { type DraftInput, type Project, projectsOf } from "./input.js";
import { harmless, leans } from "./instruction.js";
import { code, type Lines, type Proposal, ruleOf } from "./proposal.js";
import { propose } from "./propose.js";
import { createWrittenFinder, type Written, type WrittenFinder } from "./written.js";

/** Drafts a remedy, or takes a model's, in the light of what the project has written already. */
export type Drafter = (candidate: Candidate, proposed?: Remedy) => Drafted;

/** `unknown`: its file has changed since it last came up, so the line may be newer than that. */
type Following = "broken" | "held" | "unknown";

const HOOKS: Readonly<{ [Does in HookPlan["does"]]: string }> = {
  remind: "a hook that says it again with every prompt",
  "refuse-command": "a hook that refuses the command",
  "refuse-commit-on-main": "a hook that refuses commits on the main branch",
  "refuse-edit": "a hook that refuses edits to the file",
  "run-at-stop": "steerlog's hook, which runs the check after each turn that edits code",
};
const ENFORCING: Readonly<{ [Each in Following]: string }> = {
  broken: "It is written already, and is not being followed. Add",
  unknown:
    "It is written already, though perhaps only since it last came up. If it is not followed, add",
  held: "It is written already, and has not come up since. If it does, add",
};
/** For an agent that has no hooks. */
const REWORDING: Readonly<{ [Each in Following]: string }> = {
  broken: "It is written already, and is not being followed. Put this wording in its place.",
  unknown:
    "It is written already, though perhaps only since it last came up. If it is not followed, put this wording in its place.",
  held: "It is written already, and has not come up since.",
};
const CANNOT_ENFORCE =
  "It is written already, and is not being followed. Move it to the top of the file, or have a git hook or CI check it.";

function followingOf(written: Written, messages: readonly LabelledMessage[]): Following {
  // A session that is under way has not read the new line.
  if (messages.some(({ at, session }) => at > written.by && session !== written.session))
    return "broken";
  return written.session === null ? "unknown" : "held";
}

function rulesFileOf({ instructions, files }: Project): string {
  return instructions.rulesFileAmong((files() ?? []).map(({ file }) => file));
}

function remedyOf(proposal: Proposal, project: Project): Remedy {
  const { instructions } = project;
  const { kind, advice } = proposal;
  if (proposal.kind === "hook") {
    if (!instructions.draftHook) throw new Error(`No hook can be drafted for ${project.name}.`);
    return { kind, advice, ...instructions.draftHook(proposal.plan) };
  }
  if (proposal.kind === "command")
    return { kind, advice, ...instructions.draftCommand(proposal.name, proposal.text) };
  const text = proposal.lines.map((line) => `- ${line}`).join("\n");
  return { kind, advice, file: rulesFileOf(project), text };
}

/** A model's remedy as a proposal, so that it can be looked for in the project's files. */
function proposalOf({ kind, advice, file, text }: Remedy, project: Project): Proposal | null {
  if (kind === "hook") return null;
  if (kind === "command")
    return { kind, advice, text, name: project.instructions.commandName(file) ?? "" };
  const lines = text
    .split("\n")
    .map((line) => line.replace(/^[-*] +/, ""))
    .filter(Boolean);
  return { kind, advice, lines, wordings: lines, enforcedBy: guardFor(lines.join(" ")) };
}

function enforce(
  proposal: Lines,
  candidate: Candidate,
  project: Project,
  finder: WrittenFinder,
): Drafted | null {
  const found = finder.rule(proposal);
  if (!found) return null;
  const messages = project.messagesOf(candidate.messages);
  let following = followingOf(found, messages);
  // Our own line, or a rule that was dictated, was most likely written down in answer.
  if (following === "unknown" && (found.exact || candidate.kind === "rule")) following = "held";

  const written = { file: found.file, line: found.line };
  if (!project.instructions.draftHook) {
    const advice = following === "broken" && found.exact ? CANNOT_ENFORCE : REWORDING[following];
    const remedy = remedyOf({ ...proposal, advice }, project);
    return { remedy, written, held: following === "held" };
  }
  const reminder: HookPlan = { does: "remind", text: proposal.lines.join(" ") };
  const plan = proposal.enforcedBy ?? reminder;
  const remedy = remedyOf(
    { kind: "hook", advice: `${ENFORCING[following]} ${HOOKS[plan.does]}.`, plan },
    project,
  );
  const [command = ""] = project.instructions.hookCommands(remedy.text);
  const hook = finder.hook(command);
  if (!hook) return { remedy, written, held: following === "held" };
  return {
    remedy: { ...remedy, advice: "It is written already, and this hook is in place." },
    written,
    held: followingOf(hook, messages) !== "broken",
  };
}

/** The person has the command and still types the request, so the agent should reach for it. */
function pointToCommand(
  found: Written,
  candidate: Candidate,
  project: Project,
  finder: WrittenFinder,
): Drafted {
  const [name = ""] = found.line.split(":", 1);
  const asked = candidate.clauses.find(({ text }) => !leans(text))?.text ?? candidate.title;
  const rule = ruleOf(
    harmless(`When I ask for something like “${asked}”, follow the ${code(name)} command.`),
    {
      advice:
        "You have a command for this already. Call it, or add a rule that points the agent to it.",
    },
  );
  const typed = project
    .messagesOf(candidate.messages)
    .filter(({ channel }) => channel !== "command");
  return {
    remedy: remedyOf(rule, project),
    written: { file: found.file, line: found.line },
    held: followingOf(finder.rule(rule) ?? found, typed) !== "broken",
  };
}

export function createDrafter(input: DraftInput): Drafter {
  const finders = new Map<Project, WrittenFinder>();

  function ifWritten(proposal: Proposal, candidate: Candidate, project: Project): Drafted | null {
    if (proposal.kind === "hook") return null;
    const finder = finders.get(project) ?? createWrittenFinder(project);
    finders.set(project, finder);
    const isCommand = proposal.kind === "command";
    const name = isCommand ? proposal.name : proposal.commandName;
    const found =
      name === undefined ? null : finder.command(name, isCommand ? proposal.writtenAs : undefined);
    if (found) return pointToCommand(found, candidate, project, finder);
    return isCommand ? null : enforce(proposal, candidate, project, finder);
  }

  return (candidate, proposed) => {
    const project = projectsOf(input).get(candidate.project)?.forAgentOf(candidate.messages);
    if (!project) throw new Error(`No message belongs to the project ${candidate.project}.`);
    if (proposed) {
      const proposal = proposalOf(proposed, project);
      const file =
        proposed.file === project.instructions.rulesFile ? rulesFileOf(project) : proposed.file;
      return (
        (proposal && ifWritten(proposal, candidate, project)) ?? {
          remedy: { ...proposed, file },
          written: null,
        }
      );
    }
    const proposal = findingProposal(candidate, project) ?? propose(candidate, project);
    return (
      ifWritten(proposal, candidate, project) ?? {
        remedy: remedyOf(proposal, project),
        written: null,
      }
    );
  };
}
