import type { ReplyEvent, StoredEvent } from "./session.js";
import { shorten } from "./shorten.js";

interface Speech {
  readonly slot: number;
  readonly id: string;
  readonly replyId: string;
  readonly at: number;
  readonly text: string;
  /** What the reply's own record says of the turn: over, going on, or nothing. */
  readonly stopReason: string;
}

function toEvent({ id, at, text }: Speech, closing: boolean): ReplyEvent {
  const kept = closing ? shorten(text, 6000, 4000) : shorten(text, 400, 600);
  return { type: "reply", id, at, text: kept, closing };
}

export interface SavedTimeline {
  readonly slots: readonly (StoredEvent | null)[];
  readonly actedSinceSpeech: boolean;
  readonly spokeSinceMessage: boolean;
}

/** Collects events in order, and keeps only those of the agent's words that the digest needs. */
export class Timeline {
  private readonly slots: (StoredEvent | null)[] = [];
  /** The agent's latest words, until it is known whether they are kept. */
  private speech: Speech | null = null;
  private actedSinceSpeech = false;
  private spokeSinceMessage = false;

  /** Whether it holds no words that wait to be masked. */
  isAtRest(): boolean {
    return this.speech === null;
  }

  save(): SavedTimeline {
    const { slots, actedSinceSpeech, spokeSinceMessage } = this;
    return { slots: [...slots], actedSinceSpeech, spokeSinceMessage };
  }

  restore(saved: SavedTimeline): void {
    Object.assign(this, { ...saved, slots: [...saved.slots] });
  }

  /** Returns the slot, through which the event can be replaced. */
  add(event: StoredEvent | null): number {
    return this.slots.push(event) - 1;
  }

  replace(slot: number, event: StoredEvent | null): void {
    this.slots[slot] = event;
  }

  say(words: Omit<Speech, "slot">): void {
    const last = this.actedSinceSpeech ? null : this.speech;
    if (last && last.replyId === words.replyId) {
      this.speech = { slot: last.slot, ...words, text: `${last.text}\n\n${words.text}` };
      return;
    }
    // Two replies with no call between them: the first one ended a turn.
    if (last) this.endTurn();
    else if (!this.spokeSinceMessage) this.keepSpeech(false);
    this.speech = { slot: this.add(null), ...words };
    this.actedSinceSpeech = false;
  }

  /** The agent called a tool, so its latest words did not end the turn. */
  act(): void {
    this.actedSinceSpeech = true;
  }

  endTurn(): void {
    if (!this.actedSinceSpeech) this.keepSpeech(this.speech?.stopReason !== "tool_use");
  }

  /** An interrupt or an API error: words before it close the turn only if they say so. */
  breakTurn(): void {
    if (this.speech?.stopReason === "end_turn") this.endTurn();
    this.act();
  }

  /** The person speaks. The agent's latest words are their context. */
  hear(): void {
    this.keepSpeech(false);
    this.spokeSinceMessage = false;
  }

  finish(): StoredEvent[] {
    this.endTurn();
    this.keepSpeech(false);
    return this.slots.filter((event) => event !== null);
  }

  private keepSpeech(closing: boolean): void {
    if (!this.speech) return;
    this.replace(this.speech.slot, toEvent(this.speech, closing));
    this.speech = null;
    this.spokeSinceMessage = true;
  }
}
