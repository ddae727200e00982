import type { ShownMessage } from "../auditor/catalogue.js";
import { cardView } from "../parts/card.js";
import { earlierReports, offeredKinds } from "../parts/earlier-reports.js";
import { judgementText } from "../parts/label-chooser.js";
import { exchangeOf } from "../parts/message.js";
import { withData } from "../parts/notice.js";
import type { Binding, Dialog } from "../state.js";
import { bold, dim, line } from "../text/line.js";

const CANCEL: Binding = {
  keys: ["esc", "q"],
  shown: "esc",
  hint: "cancel",
  help: "leave the label as it is",
  run: () => ({ dialog: null, draft: null }),
};

function relabel(message: ShownMessage): Dialog {
  return withData((context) => {
    const { id, phase, guess, matches } = message;
    const view = cardView(context, {
      question: {
        id,
        phase: phase ?? guess.likelyPhase,
        kinds: offeredKinds(id, context.data),
        draw: null,
        describe: (judgement) => `Labelled it ${judgementText(judgement, context.data.taxonomy)}`,
      },
      title: line(
        bold("Relabel"),
        dim(` (it is ${judgementText(message, context.data.taxonomy)})`),
      ),
      detail: (width) => ({
        ...exchangeOf(message, context.data, width, matches),
        pinned: earlierReports(id, context.data, width),
      }),
    });
    return { ...view, bindings: [...view.bindings, CANCEL] };
  });
}

export function relabelKey(message: ShownMessage): Binding {
  return {
    keys: ["l"],
    hint: "relabel",
    help: "relabel this message",
    run: () => ({ dialog: relabel(message) }),
  };
}
