import { type Filter, within } from "../../../audit/filter.js";
import { type Card, currentDraw, deal, openDraw, STRATA } from "../../../audit/labels/draw.js";
import type { DrawEntry } from "../../../audit/labels/journal.js";
import type { Identified } from "../../../audit/labels/replay.js";
import { ofAgent } from "../../../audit/of-agent.js";
import type { Workspace } from "../../../workspace/workspace.js";

/** The current draw, as far as it is in the filter. */
export interface Dealt {
  /** Its id. */
  readonly draw: string;
  readonly canGrow: boolean;
  readonly cards: readonly Card<Identified>[];
  /** What takes in the later messages. It is stored with the first answer to one of their cards. */
  readonly unsaved: readonly DrawEntry[];
}

/** `null` before the first draw. */
export function dealtIn(workspace: Workspace, filter: Filter): Dealt | null {
  const { counted } = ofAgent(workspace.corpus, filter);
  const journal = workspace.journal();
  if (!currentDraw(counted, journal)) return null;
  const { draw, entries } = openDraw(counted, journal);
  const inScope = within(filter);
  return {
    draw: draw.draw,
    canGrow: STRATA.some((stratum) => draw.size[stratum] < draw[stratum].length),
    cards: deal(draw, counted)
      .filter(({ message }) => inScope(message))
      .map(({ message: { id, aliases }, ...card }) => ({ message: { id, aliases }, ...card })),
    unsaved: entries,
  };
}

/** Makes the first draw, or lengthens the current one by `more` cards from each stratum. */
export function drawCards(workspace: Workspace, filter: Filter, more: number): void {
  const { counted } = ofAgent(workspace.corpus, filter);
  const current = currentDraw(counted, workspace.journal());
  const size = current ? Math.max(...Object.values(current.size)) + more : undefined;
  workspace.append(openDraw(counted, workspace.journal(), { size }).entries);
}
