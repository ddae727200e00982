import type { Words } from "./user-text.js";

export interface Queued {
  /** `<sessionId>:<timestamp>` of its `enqueue`. */
  readonly id: string;
  readonly at: number;
  readonly words: Words;
}

interface Delivered {
  readonly text: string;
  readonly slot: number;
  readonly answered: boolean;
}

// A script can queue thousands of entries and never take one off.
const MAX_WAITING = 50;

/**
 * Follows messages typed mid-turn. Old logs hold them in the queue alone. Newer ones repeat them
 * as an attachment or a prompt, before or after the `remove`, and then that record is the message.
 * Notifications share the queue, but the person's words go first, so they are not followed.
 */
export class Queue {
  private waiting: Queued[] = [];
  private overdue = new Set<Queued>();
  private delivered: Delivered[] = [];
  private dequeued = false;

  /** Whether it is as good as new. */
  isAtRest(): boolean {
    return this.waiting.length + this.delivered.length === 0 && !this.dequeued;
  }

  enqueue(entry: Queued): void {
    this.waiting = [...this.waiting.slice(1 - MAX_WAITING), entry];
  }

  dequeue(): void {
    this.dequeued = true;
  }

  /** The person pulled the queue back to edit it. */
  popAll(): void {
    this.waiting = [];
  }

  /** The entry that went into the running turn: the one with this text, or with none the oldest. */
  remove(text: string | undefined): Queued | null {
    const entry = this.waiting.find((each) => text === undefined || each.words.text === text);
    this.waiting = this.waiting.filter((each) => each !== entry);
    return entry ?? null;
  }

  markDelivered(text: string, slot: number): void {
    this.delivered.push({ text, slot, answered: false });
  }

  agentReplies(): void {
    this.dequeued = false;
    if (this.delivered.at(-1)?.answered !== false) return;
    this.delivered = this.delivered
      .slice(-MAX_WAITING)
      .map((each) => ({ ...each, answered: true }));
  }

  /** An attachment holds this text. Returns the slots of the queue's own copies of it. */
  attach(text: string): number[] {
    const copy = this.delivered.findLast((each) => each.text === text);
    if (!copy) this.remove(text);
    this.delivered = this.delivered.filter((each) => each !== copy);
    return copy ? [copy.slot] : [];
  }

  /** A prompt holds this text, which may join several entries. Returns slots as `attach` does. */
  prompt(text: string): number[] {
    const holds = (part: string): boolean => `\n${text}\n`.includes(`\n${part}\n`);
    const stillWaiting = this.waiting.filter((each) => !holds(each.words.text));
    // Words that the agent has answered and that are then typed again are a new message.
    const copies = this.delivered.filter(
      (each) => holds(each.text) && (this.dequeued || !each.answered),
    );
    const fromWaiting = stillWaiting.length < this.waiting.length;
    // An entry that two prompts have passed was never sent.
    this.waiting = stillWaiting.filter((each) => !this.overdue.has(each));
    this.overdue = new Set(this.waiting);
    this.delivered = [];
    return fromWaiting ? [] : copies.map((each) => each.slot);
  }
}
