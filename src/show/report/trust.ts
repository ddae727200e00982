import type { Audit } from "../../audit/audit.js";
import type { Reviewer } from "../../audit/labels/label.js";
import { counted } from "../../lib/text/count.js";
import { notMeasuredOn } from "./agent-text.js";
import { percent } from "./figures.js";
import { type Inline, listed, name, sentences, strong, text, withCommands } from "./inline.js";

/** Over this share of messages in another language, the built-in figures say little. */
const MANY_FOREIGN = 0.1;

export const HOW_FAR = "How far can you trust this?";

export function warnsOfLanguage({ moments, messages }: Audit): boolean {
  return moments.notReviewed > 0 && messages.foreign >= messages.total * MANY_FOREIGN;
}

function namesOf(reviewers: readonly Reviewer[]): Inline {
  return listed(
    reviewers.map(({ role, by }) => (role === "model" ? text`a model (${name(by)})` : name(by))),
  );
}

function offBy(error: number): string {
  return `${percent(Math.abs(error))} too ${error < 0 ? "low" : "high"}`;
}

function unreviewed(audit: Audit): Inline {
  const {
    labeller: { accuracy },
    moments: { labelled },
    messages,
  } = audit;
  const reviewed = labelled.person + labelled.model;
  const but = reviewed > 0 ? `, but for ${counted(reviewed, "reviewed message")}` : "";
  if (!accuracy)
    return `Only as a hint. Under your taxonomy, keywords alone decide each label${but}. Nobody has measured how often they are right.`;
  const { countError, unread } = accuracy;
  return sentences(
    `Only roughly: the labels are the built-in labeller's guesses${but}.`,
    `Its total can be ${offBy(countError.low)} or ${offBy(countError.high)}; for one person in ten it is further off${messages.total < countError.messages ? ", and more often with so few messages" : ""}.`,
    `It names the right reason ${percent(unread.categoryAccuracy)} of the time.`,
    notMeasuredOn(audit),
  );
}

function basis(audit: Audit): Inline {
  const { basis, reviewers, sample } = audit.moments;
  const [people, models] = (["person", "model"] as const).map((role) =>
    namesOf(reviewers.filter((reviewer) => reviewer.role === role)),
  );
  const drawn = (size: number | undefined): string =>
    size ? `a random sample of ${counted(size, "message")}` : "earlier messages";
  const size = sample ? sample.person + sample.model : undefined;
  switch (basis) {
    case "unreviewed":
      return unreviewed(audit);
    case "person-sample":
      return text`The figures are estimated from ${drawn(size)}, reviewed by ${namesOf(reviewers)}.`;
    case "model-sample":
      return text`The figures are estimated from ${drawn(size)}, reviewed by ${namesOf(reviewers)}. The intervals allow for the luck of the draw, but not for a model being wrong.`;
    case "model-corrected":
      return text`The figures are estimated from ${drawn(sample?.model)}, reviewed by ${models ?? null} and corrected with ${sample ? counted(sample.person, "label") : "labels"} by ${people ?? null}.`;
    case "mostly-reviewed":
      return text`Most messages were reviewed by ${namesOf(reviewers)}. The built-in labeller guessed the rest.`;
    case "all-reviewed":
      return text`Every message was reviewed by ${namesOf(reviewers)}, so the figures are counts and not estimates.`;
  }
}

/** What the findings rest on, with their caveats. */
export function grounds(audit: Audit): Inline {
  const { moments, messages } = audit;
  // With no interval, the number of unreviewed messages stands beside the total.
  const caveats = moments.caveats.filter(
    ({ reason }) => moments.low !== null || reason !== "not-yet-reviewed",
  );
  return sentences(
    basis(audit),
    warnsOfLanguage(audit) &&
      strong(
        `Warning: ${percent(messages.foreign / messages.total)} of the messages are in a language other than English, which the built-in labeller reads less well.`,
      ),
    ...caveats.map((caveat) => name(caveat.text)),
  );
}

/** How far the findings can be trusted, and the step that would improve that. */
export function trust(audit: Audit): Inline {
  const { nextStep } = audit.moments;
  return sentences(strong(HOW_FAR), grounds(audit), nextStep && withCommands(nextStep.text));
}
