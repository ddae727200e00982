import { quote } from "shell-quote";
import type { Cluster } from "./clusters.js";
import type { Saying } from "./keys.js";
import type { Remedy, RepeatStatus } from "./repeat.js";
import { asSentence, type Wording } from "./wording.js";

const INSTRUCTIONS = "CLAUDE.md";
const SETTINGS = ".claude/settings.json";
const FACTS = 3;
const FEATURE_BRANCH = /\b(?:feature|new|separate|fresh|own) branch|\bbranch (?:off|out)\b/i;
const OFF_MAIN = /\b(?:commit|push|work|write|edit).{0,30}\b(?:main|master)\b/i;
const REVIEW_COMMENTS =
  /\b(?:pr|review|pull request)\b.{0,30}\bcomment|\bcomment.{0,30}\b(?:pr|pull request)\b/i;

const BRANCH_GUARD = `case "$(git branch --show-current)" in main|master) echo 'Create a feature branch first.' >&2; exit 2;; esac`;
const REVIEW_STEPS = `Fetch every review comment on this branch's pull request, from people and from bots:
\`gh pr view --comments\` and \`gh api --paginate repos/{owner}/{repo}/pulls/NUMBER/comments\`.
Check each against the code. Fix those that are right, and say why the others are not.
Then reply to each comment with what was done. $ARGUMENTS`;

function hook(event: string, matcher: string | undefined, command: string, advice: string): Remedy {
  const settings = { hooks: { [event]: [{ matcher, hooks: [{ type: "command", command }] }] } };
  return { kind: "hook", advice, file: SETTINGS, text: JSON.stringify(settings, null, 2) };
}

function command(name: string, text: string): Remedy {
  const advice =
    "Save it as a command, so that it takes one word and is done the same way each time.";
  return { kind: "command", advice, file: `.claude/commands/${name}.md`, text };
}

function fact({ ranked }: Wording): Remedy {
  const statements = ranked.filter(
    ({ clause }) => clause.mood === "statement" && clause.terms.some(({ name }) => name === "host"),
  );
  const lines = new Set(
    (statements.length > 0 ? statements : ranked).map((saying) => `- ${asSentence(saying)}.`),
  );
  const advice = "Record the fact, so that each session starts out knowing it.";
  return { kind: "fact", advice, file: INSTRUCTIONS, text: [...lines].slice(0, FACTS).join("\n") };
}

function ruleText({ key }: Cluster, { title, ranked }: Wording): string {
  const isOrder = ranked.some(({ clause }) => clause.mood === "order");
  const file = key.terms.length === 1 && key.terms[0].name === "file";
  if (ranked[0]?.clause.forbids) return `${title}.`;
  if (!isOrder) return `I keep having to say "${title}". See to it without being told.`;
  return file ? `${title} before you call a change done.` : `${title}, without being asked.`;
}

/** A chore is asked for by itself. A rule rides on other requests, or comes as a correction. */
function isChore(sayings: readonly Saying[]): boolean {
  const alone = sayings.filter(
    ({ clause, message }) =>
      !message.moment && !clause.forbids && message.ownWords.length < 2 * clause.sentence.length,
  );
  return alone.length > sayings.length / 2;
}

export function draftRemedy(cluster: Cluster, wording: Wording, status: RepeatStatus): Remedy {
  const { key, sayings } = cluster;
  const { title } = wording;
  const names = key.terms.map(({ name }) => name);
  const forbids = sayings.some(({ clause }) => clause.forbids);
  if (names.includes("host")) return fact(wording);
  if (!forbids && (names.includes("bot") || REVIEW_COMMENTS.test(title)))
    return command("review-comments", REVIEW_STEPS);
  if ((forbids ? OFF_MAIN : FEATURE_BRANCH).test(title))
    return hook(
      "PreToolUse",
      "Edit|Write",
      BRANCH_GUARD,
      "Add a hook that refuses edits on the main branch.",
    );

  const rule = ruleText(cluster, wording);
  if (!names.includes("file") && isChore(sayings)) {
    const name = key.terms.map(({ word }) => word.replace(/[^\p{L}\p{N}]+/gu, "-")).join("-");
    return command(name, `${title}. $ARGUMENTS`);
  }
  if (status === "came-back") {
    const advice = "The rule did not hold. Add a hook that says it again with every prompt.";
    return hook("UserPromptSubmit", undefined, quote(["printf", "%s\\n", rule]), advice);
  }
  return {
    kind: "rule",
    advice: "Add it as a standing rule.",
    file: INSTRUCTIONS,
    text: `- ${rule}`,
  };
}
