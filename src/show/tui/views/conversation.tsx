import { counted, whole } from "../../../lib/text/count.js";
import { LinePainter } from "../components/line-painter.js";
import { Pane } from "../components/pane.js";
import { relabelKey } from "../dialogs/relabel.js";
import { clamp, inner } from "../layout.js";
import { GUTTER } from "../parts/message.js";
import { moveKeys } from "../parts/moving.js";
import { notice } from "../parts/notice.js";
import { resumeKey, resumeText } from "../parts/resume.js";
import { passageLines, passagesOf } from "../parts/transcript.js";
import { type Binding, type Context, changePage, type Step, type View } from "../state.js";
import { itemsWithKey } from "../table.js";
import { bold, brief, dim, dotted, type Line, line, padded, span } from "../text/line.js";
import { hang } from "../text/wrap.js";

const EVERY_CALL = "every call";
/** Longer lines are hard to read. */
const MAX_TEXT_WIDTH = 140;

/** A line of a passage. Only the passages near it are laid out. */
type Place = readonly [passage: number, row: number];

interface Text {
  readonly passages: number;
  linesAt(passage: number): readonly Line[];
}

/** The place that is `by` lines on, or the nearest end. */
function walk({ passages, linesAt }: Text, [from, row]: Place, by: number): Place {
  const last = passages - 1;
  if (!Number.isFinite(by)) return by < 0 ? [0, 0] : [last, linesAt(last).length - 1];
  let [passage, offset] = [from, row + by];
  while (offset < 0 && passage > 0) offset += linesAt(--passage).length;
  while (offset >= linesAt(passage).length && passage < last) offset -= linesAt(passage++).length;
  return [passage, clamp(offset, 0, linesAt(passage).length - 1)];
}

function windowOf(text: Text, [at, row]: Place, height: number): Line[] {
  const bottom = walk(text, [at, row], Math.floor(height / 2));
  const [first, top] = walk(text, bottom, 1 - height);
  const lines: Line[] = [];
  for (let passage = first; passage < text.passages && lines.length < height; passage++) {
    const from = passage === first ? top : 0;
    const shown = text.linesAt(passage).slice(from, from + height - lines.length);
    const markOf = (index: number): string => (from + index === row ? "▸" : "│");
    lines.push(
      ...shown.map((each, index) => line(passage === at ? span(markOf(index), "key") : " ", each)),
    );
  }
  return lines;
}

export function conversationView(context: Context): View {
  const { state, data, size } = context;
  const { page } = state;
  const [info] = itemsWithKey(data.catalogue.sessions, page.ids[0] ?? "");
  const digest = info && data.digest(info);
  const passages = digest ? passagesOf(digest) : [];
  if (!info || passages.length === 0) {
    const why = "Neither this session's log nor its digest can be read any more. Esc goes back.";
    return notice(context, line(bold("Conversation")), why);
  }

  const { width } = inner(size);
  const everyCall = page.query.subset === EVERY_CALL;
  const laidOut = new Map<number, readonly Line[]>();
  const text: Text = {
    passages: passages.length,
    linesAt(at) {
      const passage = passages[at];
      const lines =
        laidOut.get(at) ??
        (passage ? passageLines(passage, data, Math.min(width, MAX_TEXT_WIDTH), everyCall) : []);
      laidOut.set(at, lines);
      return lines;
    },
  };
  const wanted = data.messages.find(page.follow);
  const ids = wanted ? [wanted.id, ...wanted.aliases] : [];
  const followed = passages.findIndex(({ typed }) => typed && ids.includes(typed.id));
  const at = followed >= 0 ? followed : clamp(page.cursor, 0, passages.length - 1);
  const place: Place = [at, clamp(page.scroll, 0, text.linesAt(at).length - 1)];
  const go = ([cursor, scroll]: Place): Step => changePage(state, { cursor, scroll, follow: null });

  const resume = padded(hang(dim("resume"), GUTTER, resumeText(info, data), width)).slice(0, 3);
  const height = inner(size).height - resume.length - 1;
  const lines = windowOf(text, place, height);
  const gap = Array.from({ length: height - lines.length }, (): Line => []);
  const message = data.messages.find(passages[at]?.typed?.id);
  const spoken = (some: typeof passages): number => some.filter(({ typed }) => typed).length;
  const bindings: Binding[] = [
    ...moveKeys("scroll", height - 1, (by) => go(walk(text, place, by))),
    {
      keys: ["n", "p", "right", "left"],
      shown: "n/p",
      hint: "next/previous",
      help: "your next or previous message; → and ← do the same",
      run(key) {
        const by = key === "n" || key === "right" ? 1 : place[1] > 0 ? 0 : -1;
        return go([clamp(at + by, 0, passages.length - 1), 0]);
      },
    },
    {
      keys: ["t"],
      hint: "tools",
      help: "show or fold the tool calls",
      run: () => changePage(state, { query: everyCall ? {} : { subset: EVERY_CALL } }),
    },
    ...(message?.resendOf === null ? [relabelKey(message)] : []),
    resumeKey(info, data),
  ];
  const title = line(
    bold(info.project),
    ` · ${dotted(info.title && brief(info.title), digest?.branch) || info.id}`,
  );
  const position = `${whole(spoken(passages.slice(0, at + 1)))} of ${counted(spoken(passages), "message")}`;
  const body = (
    <Pane size={size} title={title} foot={line(dim(position))}>
      <LinePainter lines={[...lines, ...gap, line(" ", dim("─".repeat(width))), ...resume]} />
    </Pane>
  );
  return { body, bindings };
}
