import { counted } from "../text/count.js";
import { DEFAULT_SIZE } from "./draw.js";
import type { Caveat, MomentEstimates, NextStep } from "./moment-estimates.js";

const LABEL = "steerlog label --with claude";
const SHEET = "steerlog sample --remaining --format csv";
const REVIEW = "steerlog";

/** A person's labels that are enough to correct a model. */
const CHECK_SIZE = 100;

function step(action: string, command: string): NextStep {
  const where = command === REVIEW ? " and open Review" : "";
  return { text: `${action}: run \`${command}\`${where}.`, command };
}

/** The one step that would most improve trust. `filtered` says that other messages are out of scope. */
export function nextStepFor(
  estimates: Omit<MomentEstimates, "nextStep">,
  filtered: boolean,
): NextStep | null {
  const { basis, labelled, notReviewed, sample, caveats } = estimates;
  const messages = labelled.person + labelled.model + labelled.builtIn;
  const has = (reason: Caveat["reason"], role?: string): boolean =>
    caveats.some((c) => c.reason === reason && (!role || ("role" in c && c.role === role)));

  if (labelled.person === messages) return null;
  if (has("out-of-order", "person")) return step("Fill in the cards that were left blank", SHEET);
  if (has("run-unproven") || has("out-of-order", "model")) {
    return step("Finish the model's run, so that its labels count", LABEL);
  }
  if (has("many-skipped")) return step("Label the cards that were skipped", SHEET);
  if (has("earlier-draw")) return step("Go on with the new draw", REVIEW);
  if (basis === "unreviewed") {
    if (filtered && has("too-few-labels")) {
      return step(
        "Have a model label every message, as few in this filter were drawn",
        `${LABEL} --all`,
      );
    }
    return has("too-few-labels", "person") || has("run-failed")
      ? step("Label a random sample yourself, for a total with an interval", REVIEW)
      : step("Have a model label a random sample, for a total with an interval", LABEL);
  }
  if (notReviewed > messages / 10) {
    const action = `Draw again, to take in the ${counted(notReviewed, "message")} not yet reviewed`;
    return step(action, "steerlog sample --new --remaining --format csv");
  }
  if (sample && sample.person > 0) {
    const enough = basis === "model-corrected" ? CHECK_SIZE : 2 * DEFAULT_SIZE;
    if (!filtered && sample.person + sample.skipped < Math.min(enough, messages - notReviewed)) {
      return step("Label more cards, to narrow the interval", REVIEW);
    }
  } else if (labelled.model > labelled.person) {
    return step(
      `Label ${Math.min(CHECK_SIZE, messages)} cards yourself, to measure and correct the model's error`,
      REVIEW,
    );
  }
  if (labelled.builtIn === 0) return null;
  return step(
    "Have a model label every message, so that episodes rest on reviewed labels too",
    `${LABEL} --all`,
  );
}
