import type { Words } from "./user-text.js";

export interface Queued {
  /** `<sessionId>:<timestamp>` of its `enqueue`. */
  readonly id: string;
  readonly at: number;
  /** `null` for machine text, which takes its turn in the queue too. */
  readonly words: Words | null;
}

interface Delivered {
  readonly text: string;
  readonly slot: number;
}

// A script can queue thousands of entries and never take one off.
const MAX_WAITING = 200;

/**
 * Follows messages typed mid-turn. Old logs hold them in the queue alone. Newer ones repeat them
 * as an attachment or a prompt, before or after the `remove`, and then that record is the message.
 */
export class Queue {
  private waiting: Queued[] = [];
  private delivered: Delivered[] = [];
  private dequeued = 0;

  enqueue(entry: Queued): void {
    this.waiting.push(entry);
    if (this.waiting.length > MAX_WAITING) this.waiting.shift();
  }

  /** An entry leaves to become a prompt. Only that prompt's text tells which one. */
  dequeue(): void {
    this.dequeued++;
  }

  /** The entry that went into the running turn: the one with this text, or else the oldest. */
  remove(words: Words | null | undefined): Queued | null {
    this.settle();
    const index =
      words === undefined ? 0 : this.waiting.findIndex((each) => each.words?.text === words?.text);
    return index < 0 ? null : (this.waiting.splice(index, 1)[0] ?? null);
  }

  /** The person pulled the queue back to edit it. */
  popAll(): void {
    this.waiting = this.waiting.filter((entry) => entry.words === null);
  }

  markDelivered(text: string, slot: number): void {
    this.delivered.push({ text, slot });
  }

  /** A record holds this text. Returns the slot of the queue's own copy, if one was added. */
  supersede(text: string): number | null {
    const copy = this.delivered.findIndex((each) => each.text === text);
    if (copy >= 0) return this.delivered.splice(copy, 1)[0]?.slot ?? null;

    const index = this.waiting.findIndex((each) => each.words?.text === text);
    const entry = this.waiting[index];
    if (entry && this.dequeued === 0) this.waiting[index] = { ...entry, words: null };
    else if (entry) {
      this.waiting.splice(index, 1);
      this.dequeued--;
    }
    return null;
  }

  /** The turn is over, so the same words from now on are a new message. */
  endTurn(): void {
    this.delivered = [];
  }

  /** The agent replies: whatever was dequeued and not named by a prompt is gone too. */
  settle(): void {
    if (this.dequeued > 0) this.waiting.splice(0, this.dequeued);
    this.dequeued = 0;
  }
}
