import { Notice } from "../components/notice.js";
import type { Binding, Context, Dialog, Screen, View } from "../state.js";
import { bold, type Line, line, span } from "../text/line.js";

/** A view with nothing to list. */
export function notice(
  { size }: Screen,
  title: Line,
  text: string,
  bindings: readonly Binding[] = [],
): View {
  return { body: <Notice size={size} title={title} text={text} />, bindings };
}

/** A dialog about a failure. It ignores every key but the two that dismiss it. */
export function alert(title: string, text: string): Dialog {
  return (context) =>
    notice(context, line(span(`✗ ${title}`, "bad")), text, [
      { keys: ["enter", "esc"], hint: "go back", help: "go back", run: () => ({ dialog: null }) },
    ]);
}

/** A dialog that holds the person's place until the auditor has answered. */
export function waiting(text: string): Dialog {
  return (screen) =>
    notice(screen, line(bold("One moment")), text, [
      {
        keys: ["esc", "q"],
        shown: "esc",
        hint: "cancel",
        help: "cancel",
        run: () => ({ dialog: null }),
      },
    ]);
}

export const WORKING = "Working out the audit…";

/** A dialog that needs the data, and waits for it. */
export function withData(dialog: (context: Context, under: View) => View): Dialog {
  return (screen, under) =>
    screen.data ? dialog({ ...screen, data: screen.data }, under) : waiting(WORKING)(screen, under);
}
