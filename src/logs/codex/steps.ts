import { excerpt } from "../excerpt.js";
import type { CallState, SessionEvent, ToolEvent } from "../session.js";
import { headline, shorten } from "../shorten.js";
import { type FilePatch, patchEvents } from "./patches.js";
import type { Result } from "./results.js";

/** Something that the agent did. What came of it is learnt from later records. */
export interface Step {
  /** Takes in a result of the tool call. */
  learn(result: Result, at: number): void;
  events(): SessionEvent[];
}

/** Of a command that prints without end, this much is held from its start and from its end. */
const HELD_CHARACTERS = 500_000;

function bounded(output: string): string {
  if (output.length <= 2 * HELD_CHARACTERS) return output;
  const start = output.slice(0, output.lastIndexOf("\n", HELD_CHARACTERS) + 1);
  return start + output.slice(output.indexOf("\n", output.length - HELD_CHARACTERS) + 1);
}

/** A shell command. Its output can come in pieces, as the agent polls it. */
export class CommandStep implements Step {
  private result: Result = { state: "unknown", output: "" };
  private endedAt: number;
  private hasEnded = false;
  /** More output may come, so all of it is held, and not yet an excerpt. */
  private canGrow = false;
  private wasStopped = false;

  /** `line` is the command as it was given, and `shown` is that with its folder. */
  constructor(
    private readonly id: string,
    private readonly at: number,
    readonly line: string,
    private readonly shown: string,
    private readonly byPerson?: true,
  ) {
    this.endedAt = at;
  }

  /** The agent pressed Ctrl-C, so the exit code says nothing of what was being checked. */
  stop(): void {
    if (!this.hasEnded) this.wasStopped = true;
  }

  learn(result: Result, at: number): void {
    this.settle({ ...result, output: bounded(this.result.output + result.output) }, at);
  }

  /** Takes a result that holds all of the output. */
  settle(result: Result, at: number): void {
    if (this.hasEnded) return;
    this.hasEnded = result.state !== "unknown" && result.state !== "background";
    this.endedAt = at;
    this.canGrow = !this.hasEnded && (this.canGrow || result.state === "background");
    this.result = this.canGrow ? result : { ...result, output: excerpt(result.output) };
  }

  events(): SessionEvent[] {
    const { id, at, endedAt, byPerson } = this;
    const { state, exitCode, output } = this.result;
    const ending = this.wasStopped && state === "failed" ? {} : { state, exitCode };
    const command = shorten(this.shown, 1500, 700);
    const kept = this.canGrow ? excerpt(output) : output;
    return [
      {
        type: "command",
        id,
        at,
        endedAt,
        command,
        state: "unknown",
        ...ending,
        output: kept,
        byPerson,
      },
    ];
  }
}

export type ToolFacts = Pick<ToolEvent, "id" | "at" | "name" | "kind" | "target" | "taskId">;

/** Any other call. */
export class ToolStep implements Step {
  private event: ToolEvent;

  constructor({ name, target, ...facts }: ToolFacts, state: CallState = "unknown") {
    this.event = {
      type: "tool",
      ...facts,
      endedAt: facts.at,
      name: headline(name, 120),
      action: name.includes("__") ? headline(name.split("__").at(-1) ?? "", 120) : undefined,
      state,
      target: headline(target ?? "", 240) || undefined,
    };
  }

  learn({ state, output }: Result, endedAt: number): void {
    const { kind, taskId } = this.event;
    const agentId = kind === "delegation" ? /"agent_id": ?"([\w-]+)"/.exec(output)?.[1] : undefined;
    const kept = taskId === undefined ? undefined : excerpt(output);
    this.event = { ...this.event, state, endedAt, agentId, output: kept };
  }

  events(): SessionEvent[] {
    return [this.event];
  }
}

/** A patch. It becomes edits once the log shows that it applied. */
export class PatchStep implements Step {
  private readonly call: ToolStep;
  private readonly applied: SessionEvent[] = [];
  /** The client has said what became of it, which outranks the tool's result. */
  isSettled = false;

  /** `files` is empty for a patch that a script puts together. */
  constructor(
    private readonly id: string,
    private readonly at: number,
    private files: readonly FilePatch[],
  ) {
    this.call = new ToolStep({ id, at, name: "apply_patch", kind: "edit", target: files[0]?.path });
  }

  learn(result: Result, at: number): void {
    if (!this.isSettled) this.settle(result.state, [], at);
  }

  /** A script can apply several patches at one place in its text. */
  settle(state: CallState, changed: readonly FilePatch[], at: number): void {
    const id = this.applied.length === 0 ? this.id : `${this.id}+${this.applied.length}`;
    const files = changed.length > 0 ? changed : this.files;
    if (state === "ok") this.applied.push(...patchEvents(id, this.at, files));
    this.call.learn({ state, output: "" }, at);
    this.files = [];
    this.isSettled = true;
  }

  events(): SessionEvent[] {
    return this.applied.length > 0 ? this.applied : this.call.events();
  }
}
