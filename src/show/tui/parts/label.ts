import type { Judgement } from "../../../analyse/labeller/guess.js";
import type { Taxonomy } from "../../../analyse/taxonomy/taxonomy.js";
import type { Episode } from "../../../audit/episodes/episode.js";
import type { Label } from "../../../audit/labels/label.js";
import { counted } from "../../../lib/text/count.js";
import { duration, percent } from "../../report/figures.js";
import type { ShownMessage } from "../auditor/catalogue.js";
import { confirmedByKey } from "../auditor/lists.js";
import type { Data } from "../data.js";
import { type Binding, type Context, open } from "../state.js";
import { itemsWithKey } from "../table.js";
import { dim, dotted, type Line, line, span } from "../text/line.js";
import { hang } from "../text/wrap.js";
import { patternOf } from "./browser.js";
import type { Detail } from "./detail.js";
import { judgementText, reasonText } from "./label-chooser.js";
import { exchangeOf, GUTTER } from "./message.js";

function nameOf({ by, role }: Label): string {
  return role === "model" ? `${by} (model)` : by;
}

export function labelLine(message: ShownMessage, taxonomy: Taxonomy): Line {
  const [label] = message.labels;
  const who = label ? `by ${nameOf(label)}` : "built-in, unreviewed";
  return line(
    span(judgementText(message, taxonomy), message.moment ? "key" : "plain"),
    dim(`  ${who}`),
  );
}

/** The built-in labeller's grounds, and what those who were overruled said. */
function whyOf({ guess, labels, matches }: ShownMessage, taxonomy: Taxonomy): string {
  const short = (judgement: Judgement): string => reasonText(judgement, taxonomy);
  const chance = guess.probability !== null && `${percent(guess.probability)} likely a moment`;
  const families = [...new Set(matches.map(({ family }) => family))];
  const reasons = labels.length === 0 && guess.probability !== null && guess.reasons.join(", ");
  return dotted(
    ...labels.slice(1).map((label) => `${nameOf(label)} said ${short(label)}`),
    labels.length > 0
      ? `built-in said ${short(guess)}`
      : [chance, reasons].filter(Boolean).join(": "),
    families.length > 0 ? `keywords: ${families.join(", ")}` : "no keyword matched",
  );
}

export function costOf({ turns, activeHours, failedFixes, outcome }: Episode): string {
  return dotted(
    counted(turns, "turn"),
    `${duration(activeHours)} active`,
    failedFixes > 0 && counted(failedFixes, "failed fix", "failed fixes"),
    outcome.replace("-", " "),
  );
}

function episodeLine({ id }: ShownMessage, { lists, stale }: Data): string {
  const [reported] = itemsWithKey(lists.episodes, id);
  const confirmed = itemsWithKey(lists.episodes, confirmedByKey(id));
  // A label can change any episode of its project.
  if (stale) return reported ? "its defect is still to be worked out again" : "";
  return dotted(
    ...confirmed.map((episode) => `confirms the fix of ${episode.id}`),
    reported && `defect ${reported.id}: ${costOf(reported)}`,
  );
}

/** A message in its context, with its label, who gave it and why. */
export function messageDetail(
  message: ShownMessage,
  { state, data }: Context,
  width: number,
): Detail {
  const { search } = state.page;
  const found = search === "" ? [] : [...message.ownWords.matchAll(patternOf(search, "g"))];
  const highlights = found.map(({ index }) => ({ start: index, end: index + search.length }));
  const episode = episodeLine(message, data);
  return {
    ...exchangeOf(message, data, width, found.length > 0 ? highlights : message.matches),
    pinned: [
      ...hang(dim("label"), GUTTER, labelLine(message, data.taxonomy), width),
      ...(episode ? hang("", GUTTER, episode, width) : []),
      ...hang(dim("why"), GUTTER, dim(whyOf(message, data.taxonomy)), width),
    ],
  };
}

export function conversationKey(
  { state }: Context,
  session: string,
  message: string | null,
): Binding {
  return {
    keys: ["enter"],
    hint: "open",
    help: "open the conversation at this point",
    run: () => open(state, "conversation", { ids: [session], follow: message }),
  };
}
