import type { TaskState } from "../../live/task/state.js";
import type { Tone } from "../receipt/page.js";

export interface StateLook {
  readonly glyph: string;
  readonly label: string;
  readonly tone: Tone;
}

/** Only what a script and the reviews have passed is green. */
export const STATES: Readonly<Record<TaskState, StateLook>> = {
  drafted: { glyph: "·", label: "drafted", tone: "open" },
  approved: { glyph: "○", label: "approved", tone: "open" },
  building: { glyph: "▸", label: "building", tone: "open" },
  interrupted: { glyph: "‖", label: "interrupted", tone: "open" },
  stale: { glyph: "~", label: "stale", tone: "open" },
  failed: { glyph: "✗", label: "failed", tone: "bad" },
  "needs-you": { glyph: "!", label: "needs you", tone: "bad" },
  "self-checked": { glyph: "◇", label: "self-checked", tone: "open" },
  "checked-off": { glyph: "◆", label: "checked off", tone: "open" },
  "rows-passed": { glyph: "◐", label: "rows passed", tone: "open" },
  passed: { glyph: "●", label: "passed", tone: "good" },
  done: { glyph: "✓", label: "done", tone: "good" },
};
