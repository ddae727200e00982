import { type Fields, text } from "../json.js";
import { timeOfId } from "./header.js";

/** Why a turn is not the session's own. */
export type Inheritance = "imported" | "replayed";

const IMPORTED_TURN = "external-import-turn";
/** A replay is written at once, so a longer pause ends it. */
const REPLAY_PAUSE_MS = 1000;

/**
 * Tells the turns that a log took over from another. They bear the time of the copy, and not their
 * own. A turn's id holds its real time, so a fork can be read without its parent.
 */
export class InheritedTurns {
  private current: Inheritance | null;
  /** The id of the current turn settled the matter. */
  private isCertain = false;

  constructor(
    private readonly forkedAt: number | null,
    private lastAt: number,
  ) {
    this.current = forkedAt === null ? null : "replayed";
  }

  /** Call it with every record, in order. */
  of(type: string, payload: Fields, at: number): Inheritance | null {
    const startsTurn = /^(?:task_started|turn_started|turn_context|entered_review_mode)$/.test(
      type,
    );
    const id = startsTurn ? text(payload.turn_id) : "";
    const madeAt = timeOfId(id);
    if (id.startsWith(IMPORTED_TURN)) this.settle("imported");
    else if (id !== "" && this.current === "imported") this.settle(null);
    else if (this.current === "replayed") {
      if (madeAt !== null) this.settle(madeAt < (this.forkedAt ?? 0) ? "replayed" : null);
      else if (at - this.lastAt > REPLAY_PAUSE_MS && !this.isCertain) this.current = null;
    }
    if (/^(?:task_complete|turn_complete|turn_aborted)$/.test(type)) this.isCertain = false;
    this.lastAt = at;
    return this.current;
  }

  private settle(inheritance: Inheritance | null): void {
    this.current = inheritance;
    this.isCertain = true;
  }
}
