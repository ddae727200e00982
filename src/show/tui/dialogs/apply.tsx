import type { AdviceItem } from "../../../audit/advice/item.js";
import type { Remedy } from "../../../audit/advice/repeat.js";
import type { Change } from "../../../live/apply/change.js";
import { LinePainter } from "../components/line-painter.js";
import { Pane } from "../components/pane.js";
import { clamp, inner } from "../layout.js";
import { moveKeys, scrollNote } from "../parts/moving.js";
import { notice } from "../parts/notice.js";
import type { Binding, Dialog, Step } from "../state.js";
import { bold, dim, type Line, line, padded, span, type Tone } from "../text/line.js";
import { hang, wrap } from "../text/wrap.js";

/** A text that the person has to read to its end before they can say yes. */
interface Question {
  readonly title: Line;
  lines(width: number): Line[];
  /** What `y` agrees to, for the hint line. */
  readonly hint: string;
  readonly yes: Step;
  readonly edit: Binding;
}

const TONES: Readonly<Record<string, Tone>> = { "+": "good", "-": "bad", " ": "plain" };

const CANCEL: Binding = {
  keys: ["esc", "n", "q"],
  shown: "esc",
  hint: "cancel",
  help: "change nothing",
  run: () => ({ dialog: null }),
};

function editKey(item: AdviceItem, folder: string | null, remedy: Remedy): Binding {
  return {
    keys: ["e"],
    hint: "edit",
    help: "edit the draft in your editor",
    run: () => ({ effect: { type: "preview", item, folder, remedy, editFirst: true } }),
  };
}

function ask(question: Question, top: number = 0): Dialog {
  return ({ size }) => {
    const { width, height } = inner(size);
    const lines = question.lines(width);
    const last = Math.max(0, lines.length - height);
    const first = Math.min(top, last);
    const scroll = (by: number): Step => ({ dialog: ask(question, clamp(first + by, 0, last)) });
    const agree: Binding =
      first < last
        ? { keys: ["y"], hint: "read on", help: "read on", run: () => scroll(height - 1) }
        : { keys: ["y"], hint: question.hint, help: question.hint, run: () => question.yes };
    return {
      body: (
        <Pane size={size} title={question.title} foot={scrollNote(first, last - first, "j/k")}>
          <LinePainter lines={padded(lines.slice(first, first + height))} />
        </Pane>
      ),
      bindings: [
        agree,
        question.edit,
        ...(last > 0 ? moveKeys("scroll", height, scroll) : []),
        CANCEL,
      ],
    };
  };
}

/** Asks about each command of a hook by itself, and then makes the change. */
function afterYes(item: AdviceItem, change: Change, allowed: number): Step {
  const next = change.commands[allowed];
  if (!next) return { dialog: null, effect: { type: "apply", item, change } };
  const warning = `At each ${next.event} event, Claude Code would run this command, with your rights and without asking:`;
  return {
    dialog: ask({
      title: line(span("Allow this command?", "warn")),
      lines: (width) => [
        ...wrap(warning, width),
        [],
        ...hang("", 2, span(next.command, "accent"), width),
      ],
      hint: "allow it",
      yes: afterYes(item, change, allowed + 1),
      edit: editKey(item, change.folder, change.remedy),
    }),
  };
}

/** Shows the exact change, whole, and asks. */
export function changeDialog(item: AdviceItem, change: Change): Dialog {
  const { folder, target, diff, remedy } = change;
  const notes = [
    line(bold(target.path), target.content === null && dim(" (a new file)")),
    item.model !== null && span(`This draft is worded by a model, ${item.model}.`, "warn"),
    folder === null && dim("The demo's projects are invented, so nothing will be written."),
  ];
  return ask({
    title: line(bold("Make this change?")),
    lines: (width) => [
      ...notes.flatMap((note) => (note ? wrap(note, width) : [])),
      ...diff.flatMap((row) => {
        const tone = TONES[row.charAt(0)];
        return tone
          ? hang(span(row.charAt(0), tone), 2, span(row.slice(1), tone), width)
          : [line(dim(row))];
      }),
    ],
    hint: "apply",
    yes: afterYes(item, change, 0),
    edit: editKey(item, folder, remedy),
  });
}

/** Says why a text cannot be written, and keeps it for another edit. */
export function refusalDialog(
  item: AdviceItem,
  folder: string | null,
  remedy: Remedy,
  why: string,
): Dialog {
  return (context) =>
    notice(context, line(span("✗ Not applied", "bad")), why, [
      editKey(item, folder, remedy),
      CANCEL,
    ]);
}
