import {
  decisionOn,
  inverseOf,
  isDecided,
  isTakenCareOf,
} from "../../../audit/advice/decisions.js";
import type { DecisionEntry } from "../../../audit/advice/entries.js";
import type { AdviceItem, AdviceStatus, ChangeVerdict } from "../../../audit/advice/item.js";
import { whole } from "../../../lib/text/count.js";
import { inert, oneLine } from "../../../lib/text/terminal.js";
import {
  costParts,
  effectDetail,
  isQuotation,
  statusText,
  titleOf,
} from "../../report/advice-text.js";
import { WITH_QUOTES } from "../../report/privacy.js";
import { plainText } from "../../report/render/terminal.js";
import type { Answers } from "../auditor/answers.js";
import { browse, ROOMY } from "../parts/browser.js";
import type { Detail } from "../parts/detail.js";
import { ALL, ADVICE_SUBSETS as SUBSETS, subsetOf } from "../parts/subsets.js";
import { type Binding, type Context, open, type Step, say, type View } from "../state.js";
import { select } from "../table.js";
import { shortDay } from "../text/dates.js";
import { bold, dim, fit, type Line, line, type Piece, type Span, span } from "../text/line.js";
import { hang, wrap } from "../text/wrap.js";

const GUTTER = 9;

const STATUSES: Readonly<Record<AdviceStatus, Span>> = {
  open: span("● open", "warn"),
  "not-followed": span("↺ not followed", "bad"),
  quiet: dim("○ quiet"),
  applied: span("✓ applied", "accent"),
  done: span("✓ done", "accent"),
  dismissed: dim("× dismissed"),
};

const VERDICTS: Readonly<Record<ChangeVerdict, Span>> = {
  "less often": span("↓ less often", "good"),
  "more often": span("↑ more often", "bad"),
  "no clear change": span("≈ not clear"),
  "too early": span("… too early", "accent"),
};

function markOf({ status, effect }: AdviceItem): Span {
  return effect ? VERDICTS[effect.verdict] : STATUSES[status];
}

function columnsOf(width: number): string {
  return `sessions status         ${width >= ROOMY ? "kind    " : ""}subject`;
}

function rowOf(item: AdviceItem, width: number): Line {
  return line(
    `${whole(item.sessions).padStart(8)} `,
    fit(markOf(item), 15),
    width >= ROOMY && fit(dim(item.kind), 8),
    item.model !== null && dim("[model] "),
    oneLine(item.title),
  );
}

function detailOf(item: AdviceItem, width: number): Detail {
  const { id, project, title, model, examples, written, remedy, effect } = item;
  const row = (name: Span, piece: Piece): Line[] => hang(name, GUTTER, piece, width);
  const next = isDecided(item)
    ? row(dim("draft"), dim(`For ${remedy.file}:`))
    : row(span("try", "key"), line(bold(remedy.advice), dim(` A draft for ${remedy.file}:`)));
  const draft = wrap(span(remedy.text.trimEnd(), "accent"), width - GUTTER - 2);
  return {
    title: line(
      bold(project),
      " · ",
      span(statusText(item), STATUSES[item.status].tone),
      dim(` · ${id}`),
    ),
    body: [
      ...row(dim(item.kind), bold(isQuotation(item) ? `“${title}”` : title)),
      ...(model === null
        ? []
        : row(dim("model"), span(`Worded by ${model}, and counted by steerlog.`, "warn"))),
      ...(effect
        ? row(
            dim("effect"),
            line(span(`${effect.text}.`, markOf(item).tone), ` ${effectDetail(effect)}`),
          )
        : []),
      ...row(dim("cost"), costParts(item).join(", ")),
      ...(written ? row(dim("written"), `${written.file} says: “${written.line}”`) : []),
      ...next,
      ...draft.map((each) => line(" ".repeat(GUTTER), dim("│ "), each)),
      ...examples.flatMap(({ at, text }) => row(dim(shortDay(at)), `“${text}”`)),
    ],
  };
}

function keysOf({ state, data }: Context, item: AdviceItem): Binding[] {
  const { messages, remedy } = item;
  const title = plainText(titleOf(item, WITH_QUOTES, 40));
  const decide = (status: DecisionEntry["status"], what: string): Step => {
    const inverse = inverseOf(item, data.decisions, Date.now());
    const advice = [decisionOn(item, status, Date.now())];
    return {
      effect: { type: "save", entries: [], advice, done: what },
      undo: [...state.undo, { what, entries: [], advice: [inverse] }],
    };
  };
  const undecided: Binding[] = [
    {
      keys: ["a"],
      hint: "apply",
      help: "see the exact change to the project's files, edit it, and apply it",
      run: () =>
        isTakenCareOf(item)
          ? say("It is written already, and has not come up since, so there is nothing to apply.")
          : { effect: { type: "locate", item } },
    },
    {
      keys: ["d"],
      hint: "done",
      help: "record that you have just made the change by hand",
      run: () => decide("done", `Marked ${title} as done`),
    },
    {
      keys: ["x"],
      hint: "dismiss",
      help: "hear no more of it",
      run: () => decide("dismissed", `Dismissed ${title}`),
    },
  ];
  const reopen: Binding = {
    keys: ["o"],
    hint: "reopen",
    help: "take the decision back; no file changes",
    run: () => decide("open", `Reopened ${title}`),
  };
  const behind = { name: `behind ${title}`, ids: messages };
  const keys: Binding[] = [
    ...(isDecided(item) ? [reopen] : undecided),
    {
      keys: ["enter"],
      hint: "messages",
      help: "list the messages behind it",
      run: () => open(state, "moments", { query: { subset: ALL, behind } }),
    },
    {
      keys: ["y"],
      hint: "copy draft",
      help: "copy the draft",
      run: () => ({ effect: { type: "copy", text: inert(remedy.text) } }),
    },
  ];
  return keys.map((key) => ({ ...key, needsCurrent: true }));
}

/** What the person could change, with a draft for each item, and how the changes are doing. */
export function changeView(context: Context, { advice, nothing }: Answers): View {
  const { state } = context;
  const subset = subsetOf(SUBSETS, state.page.query.subset);
  const none =
    subset === SUBSETS[0] ? "Nothing in these logs calls for a change." : "There are none.";
  return browse(context, {
    title: "What to change",
    subsets: SUBSETS,
    items: select(advice, subset.name, state.page.search),
    empty: nothing ?? none,
    columns: columnsOf,
    row: rowOf,
    detail: detailOf,
    keys: (item) => keysOf(context, item),
  });
}
