import type { Timeline } from "../timeline.js";
import { type Call, callEvent } from "./calls.js";

type Result = NonNullable<Parameters<typeof callEvent>[1]>;

/** The tool calls that wait for a result. Each holds its place in the timeline meanwhile. */
export class OpenCalls {
  private readonly waiting = new Map<string, { call: Call; slot: number }>();
  /** Calls that a prompt overtook, and that were saved as if no result would come. */
  private readonly abandoned = new Set<string>();
  /** An abandoned call has had its result after all, so the events are wrong. */
  isMisled = false;

  constructor(private readonly timeline: Timeline) {}

  has(id: string): boolean {
    return this.waiting.has(id) || this.abandoned.has(id);
  }

  get(id: string): Call | undefined {
    return this.waiting.get(id)?.call;
  }

  hasAnyAfter(slot: number): boolean {
    return [...this.waiting.values()].some((each) => each.slot > slot);
  }

  open(call: Call): void {
    this.waiting.set(call.id, { call, slot: this.timeline.add(null) });
  }

  /** Returns the call that waited for this result, if one did. */
  close(id: string, result: Result): Call | undefined {
    this.isMisled ||= this.abandoned.has(id);
    const found = this.waiting.get(id);
    if (found) this.timeline.replace(found.slot, callEvent(found.call, result));
    this.waiting.delete(id);
    return found?.call;
  }

  /** A result that still comes takes this event's place. */
  noteUnanswered(): void {
    for (const { call, slot } of this.waiting.values())
      this.timeline.replace(slot, callEvent(call, null));
  }

  save(): string[] {
    return [...this.abandoned, ...this.waiting.keys()];
  }

  restore(ids: readonly string[]): void {
    for (const id of ids) this.abandoned.add(id);
  }
}
