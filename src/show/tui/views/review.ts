import type { Judgement } from "../../../analyse/labeller/guess.js";
import type { MomentEstimates } from "../../../audit/estimates/moment-estimates.js";
import { DEFAULT_SIZE, MIN_LABELS } from "../../../audit/labels/draw.js";
import { counted, whole } from "../../../lib/text/count.js";
import { bar, bounds } from "../../report/figures.js";
import type { Cards } from "../auditor/auditor.js";
import type { ShownMessage } from "../auditor/catalogue.js";
import type { Data, Review } from "../data.js";
import { cardView } from "../parts/card.js";
import { earlierReports, offeredKinds } from "../parts/earlier-reports.js";
import { judgementText, reasonText } from "../parts/label-chooser.js";
import { exchangeOf } from "../parts/message.js";
import { notice } from "../parts/notice.js";
import {
  type Binding,
  type Context,
  moveTo,
  narrow,
  type Step,
  save,
  say,
  type View,
} from "../state.js";
import { bold, dim, dotted, type Line, line, span } from "../text/line.js";
import { wrap } from "../text/wrap.js";

const SKIPPED = "skipped";
/** From each stratum. */
const MORE_CARDS = 50;
const CATCHING_UP = "Cards of messages that came after the draw are dealt first.";
const TITLE = line(bold("Review"));

const INTRODUCTION = `Label a random sample of your messages, and steerlog estimates the true total, with an interval.

A moment is a message in which you had to step in: to correct the agent, to check it, or to do a chore for it. Each card takes one key, and the machine's answer stays hidden until you have given yours.

The draw holds up to ${2 * DEFAULT_SIZE} cards, but stop when you like: the interval appears after about ${2 * MIN_LABELS} and narrows as you go. Each answer is saved at once.

Press Enter to draw the cards.`;

/** Until there are enough labels for an interval, how many more cards that takes. */
function basisOf({ basisText, low, caveats }: MomentEstimates): string {
  const lacking = caveats.map((caveat) =>
    caveat.reason === "too-few-labels" && caveat.role === "person"
      ? caveat.needed - caveat.labels
      : 0,
  );
  const cards = lacking.reduce((sum, each) => sum + each, 0);
  return low === null && cards > 0
    ? `unreviewed; about ${counted(cards, "more card")} for an interval`
    : basisText;
}

function estimateOf({ estimate, estimateStale }: Data): Line {
  if (!estimate) return line(dim("Updating…"));
  const range = bounds(estimate);
  const figure = `${counted(estimate.estimate, "moment")}${range ? ` (95%: ${range})` : ""}`;
  if (estimateStale) return line(dim(`Updating… It was ${figure}`));
  return line(bold(figure), dim(` ${basisOf(estimate)}`));
}

function progressText({ done, total, skipped, due }: Review): string {
  return dotted(
    due.length > 0 && `${counted(due.length, "later card")} to go`,
    `${whole(done)} of ${whole(total)} done`,
    skipped.length > 0 && `${whole(skipped.length)} skipped`,
  );
}

function asideOf(data: Data, review: Review, width: number): Line[] {
  const filled = bar(review.done, review.total, width);
  return [
    [],
    line(span(filled, "accent"), dim("·".repeat(width - filled.length))),
    ...(review.due.length > 0 ? wrap(line(span(CATCHING_UP, "accent")), width) : []),
    ...wrap(estimateOf(data), width),
    ...(data.estimateStale ? [] : (data.estimate?.caveats ?? [])).flatMap(({ text }) =>
      wrap(dim(text), width),
    ),
  ];
}

/** Shown only once the person has answered, so that the machine cannot lead them. */
function comparison(card: ShownMessage, data: Data, answer: Judgement): string {
  const model = card.labels.find(({ role }) => role === "model");
  const other = model ?? card.guess;
  const agrees = other.moment === answer.moment && other.category === answer.category;
  const verdict = agrees ? "agreed" : `said ${reasonText(other, data.taxonomy)}`;
  return `Last card: ${judgementText(answer, data.taxonomy)}; ${model ? "the model" : "built-in"} ${verdict}`;
}

function finished(context: Context, review: Review): View {
  const { state, data } = context;
  const { skipped, total, canGrow } = review;
  const again: Binding = {
    keys: ["enter"],
    hint: "skipped cards",
    help: "deal the skipped cards again",
    run: () => narrow(state, { subset: SKIPPED }),
  };
  const more: Binding = {
    keys: ["+"],
    hint: "more cards",
    help: `add up to ${2 * MORE_CARDS} cards to the draw`,
    needsCurrent: true,
    run: () => ({ effect: { type: "draw", more: MORE_CARDS } }),
  };
  const text = [
    total === 0
      ? "No card of the draw is in this filter."
      : `No card is left: ${progressText(review)}.`,
    estimateOf(data)
      .map((each) => each.text)
      .join(""),
    skipped.length > 0 && `Enter deals the ${counted(skipped.length, "skipped card")} again.`,
    canGrow && "+ adds more cards, to narrow the interval.",
    "When new logs arrive, their cards are dealt here.",
  ];
  const bindings = [...(skipped.length > 0 ? [again] : []), ...(canGrow ? [more] : [])];
  return notice(context, TITLE, text.filter(Boolean).join("\n\n"), bindings);
}

export function reviewView(context: Context, { nothing }: Cards): View {
  const { state, data } = context;
  const { review, reviewer } = data;
  if (nothing !== null) return notice(context, TITLE, nothing);
  if (!review) {
    const run = (): Step => ({ effect: { type: "draw", more: 0 } });
    return notice(context, TITLE, INTRODUCTION, [
      { keys: ["enter"], hint: "start", help: "draw the cards", needsCurrent: true, run },
    ]);
  }
  const { cursor, query } = state.page;
  const dealt = review.next ?? (query.subset === SKIPPED ? review.skipped[cursor] : undefined);
  const card = data.messages.find(dealt?.id);
  if (!card) return finished(context, review);

  const { id, guess } = card;
  const { draw } = review.cards.find(({ message }) => message === dealt) ?? review;
  const skip = (): Step => {
    if (dealt !== review.next) return { ...moveTo(state, cursor + 1), ...say("It stays skipped.") };
    const step = save(
      state,
      "Skipped the last card",
      [{ type: "skip", id, ...reviewer, draw }],
      [{ type: "retract", id, ...reviewer }],
    );
    return { ...step, ...moveTo(state, cursor) };
  };
  const view = cardView(context, {
    question: {
      id,
      phase: guess.likelyPhase,
      kinds: offeredKinds(id, data),
      draw,
      describe: (answer) => comparison(card, data, answer),
    },
    title: line(bold("Did you have to step in?"), dim(` ${progressText(review)}`)),
    foot: estimateOf(data),
    detail: (width) => ({
      ...exchangeOf(card, data, width, null),
      pinned: earlierReports(id, data, width),
    }),
    aside: (width) => asideOf(data, review, width),
  });
  const skipKey = {
    keys: ["s"],
    hint: "skip",
    help: "skip this card; many skips bias the estimate",
    run: skip,
  };
  return { ...view, bindings: [skipKey, ...view.bindings] };
}
