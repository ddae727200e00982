import { hash } from "../../lib/text/hash.js";
import { mask } from "../../lib/text/mask.js";
import { blocks, count, type Fields, fields, text, textOf } from "../json.js";
import type { Mark, StoredEvent, TypedEvent, UsageEvent } from "../session.js";
import { headline, shorten } from "../shorten.js";
import { type SavedTimeline, Timeline } from "../timeline.js";
import { asksPerson } from "./answers.js";
import { withAttendance } from "./attendance.js";
import { keepsResult, personCommand, targetOf, taskEvent } from "./calls.js";
import { OpenCalls } from "./open-calls.js";
import { Queue } from "./queue.js";
import { wordsInResult } from "./result-words.js";
import { type Sender, type SentEvent, saysMachine, saysTyped, senderOf } from "./sender.js";
import { isBareCommand, planFeedback, readUserText, toWords, type Words } from "./user-text.js";

type Origin = Pick<TypedEvent, "id" | "at" | "channel" | "about" | "target" | "replaces">;

export interface SavedTranscript {
  readonly timeline: SavedTimeline;
  readonly usage: readonly (readonly [id: string, slot: number])[];
  readonly promptByParent: readonly (readonly [string, string])[];
  readonly scheduledPrompts: readonly string[];
  /** The ids of calls that a prompt overtook. They are saved as calls that never got a result. */
  readonly abandoned: readonly string[];
  readonly scheduledBy: string | null;
  readonly branch: string;
  readonly planMode: boolean;
  readonly sender: Sender;
}

/** With these tools the agent writes a prompt that the client sends to it later. */
const SCHEDULING_TOOLS = new Set(["ScheduleWakeup", "CronCreate"]);

/** Turns the records of one agent, the main one or a subagent, into events. */
export class Transcript {
  private readonly timeline = new Timeline();
  private readonly queue = new Queue();
  private readonly calls = new OpenCalls(this.timeline);
  private readonly usage = new Map<string, { event: UsageEvent; slot: number }>();
  private readonly promptByParent = new Map<string, string>();
  /** Their hashes. */
  private readonly scheduledPrompts = new Set<string>();
  private promptSlot = -1;
  private shell: { id: string; input: string; slot: number } | null = null;
  private scheduledBy: string | null = null;
  private branch = "";
  private planMode = false;
  /** Of the latest prompt. What is said in its turn comes the same way. */
  private sender: Sender = "person";

  /** `sessionId` is `null` for a subagent, whose prompts are no person's. */
  constructor(private readonly sessionId: string | null) {}

  /** Whether what was restored has turned out to be wrong. */
  get isMisled(): boolean {
    return this.calls.isMisled;
  }

  /** Whether nothing waits for a later record. What waits is not masked yet, so it cannot be saved. */
  isAtRest(): boolean {
    const hasOpenCall = this.calls.hasAnyAfter(this.promptSlot);
    const isWaiting = hasOpenCall || this.shell !== null || !this.queue.isAtRest();
    return !isWaiting && this.timeline.isAtRest() && mask(this.branch) === this.branch;
  }

  save(): SavedTranscript {
    const { scheduledBy, branch, planMode, sender } = this;
    this.calls.noteUnanswered();
    return {
      ...{ scheduledBy, branch, planMode, sender },
      timeline: this.timeline.save(),
      usage: [...this.usage].map(([id, { slot }]) => [id, slot]),
      promptByParent: [...this.promptByParent],
      scheduledPrompts: [...this.scheduledPrompts],
      abandoned: this.calls.save(),
    };
  }

  restore(saved: SavedTranscript): this {
    const { timeline, usage, promptByParent, scheduledPrompts, abandoned, ...plain } = saved;
    this.calls.restore(abandoned);
    this.timeline.restore(timeline);
    for (const [id, slot] of usage)
      this.usage.set(id, { event: timeline.slots[slot] as UsageEvent, slot });
    for (const [parent, id] of promptByParent) this.promptByParent.set(parent, id);
    for (const prompt of scheduledPrompts) this.scheduledPrompts.add(prompt);
    return Object.assign(this, plain);
  }

  /** Whether any text of this tool result is kept. */
  keepsResult(callId: unknown): boolean {
    const call = this.calls.get(text(callId));
    return call !== undefined && (keepsResult(call) || asksPerson(call.name));
  }

  read(record: Fields, at: number): void {
    if (typeof record.permissionMode === "string") this.planMode = record.permissionMode === "plan";
    if (record.type === "assistant") this.readReply(record, at);
    else if (record.type === "user") this.readUser(record, at);
    else if (record.type === "attachment") this.readAttachment(record, at);
    else if (record.type === "queue-operation") this.readQueue(record, at);
    else if (record.type === "system") this.readSystem(record);
  }

  finish(): StoredEvent[] {
    this.calls.noteUnanswered();
    return withAttendance(this.timeline.finish());
  }

  private readReply(record: Fields, at: number): void {
    const message = fields(record.message);
    if (message.model === "<synthetic>" || record.isApiErrorMessage === true) {
      if (textOf(message.content) !== "No response requested.") this.mark("api-error", at);
      return;
    }
    this.queue.agentReplies();
    this.branch = text(record.gitBranch) || this.branch;
    const id = text(record.uuid);
    const replyId = text(message.id) || id;
    this.readUsage(replyId, message, at);
    for (const block of blocks(message.content)) {
      const words = block.type === "text" ? text(block.text).trim() : "";
      if (words !== "" && words !== "(no content)" && this.sessionId !== null) {
        this.timeline.say({ id, replyId, at, text: words, stopReason: text(message.stop_reason) });
      } else if (block.type === "tool_use" && !this.calls.has(text(block.id))) {
        const call = { id: text(block.id), name: text(block.name), input: fields(block.input), at };
        if (SCHEDULING_TOOLS.has(call.name))
          this.scheduledPrompts.add(hash(text(call.input.prompt).trim()));
        this.timeline.act();
        this.calls.open(call);
      }
    }
  }

  /** Each part of a reply repeats its usage, and only the last may be complete. */
  private readUsage(id: string, message: Fields, at: number): void {
    const usage = fields(message.usage);
    const known = this.usage.get(id);
    if (known && known.event.output >= count(usage.output_tokens)) return;
    const event: UsageEvent = {
      type: "usage",
      id,
      at,
      model: text(message.model),
      input: count(usage.input_tokens),
      output: count(usage.output_tokens),
      cacheRead: count(usage.cache_read_input_tokens),
      cacheWrite: count(usage.cache_creation_input_tokens),
    };
    const slot = known?.slot ?? this.timeline.add(null);
    this.timeline.replace(slot, event);
    this.usage.set(id, { event, slot });
  }

  private readUser(record: Fields, at: number): void {
    const content = fields(record.message).content;
    const results = blocks(content).filter((block) => block.type === "tool_result");
    if (results.length === 0) this.readPrompt(record, content, at);

    let heard = false;
    for (const block of results) {
      const call = this.calls.close(text(block.tool_use_id), { block, record, at });
      if (call?.name === "ExitPlanMode" && block.is_error !== true) {
        this.planMode = false;
        this.mark("plan-accepted", at);
      } else if (call?.name === "EnterPlanMode") this.planMode = true;

      const words = heard
        ? null
        : wordsInResult(record, block, call?.name ?? "", fields(call?.input));
      if (!words) continue;
      heard = true;
      const about = call ? { about: call.name, target: targetOf(call) || undefined } : {};
      this.hear(record, words, { id: this.idOf(record, at), at, channel: words.channel, ...about });
    }
  }

  private readPrompt(record: Fields, content: unknown, at: number): void {
    const found = readUserText(content);
    const id = this.idOf(record, at);
    if (found.kind === "noise") return;
    if (found.kind === "mark") {
      this.mark(found.mark, at, found.name);
      const feedback = found.mark === "plan-accepted" ? planFeedback(textOf(content)) : "";
      if (feedback)
        this.hear(record, toWords(feedback), {
          id,
          at,
          channel: "approval",
          about: "ExitPlanMode",
        });
      return;
    }
    this.timeline.endTurn();
    if (found.kind !== "words") {
      this.readNotice(found.kind, found.text, id, at);
      return;
    }
    const sent = found.command ? `${found.command} ${found.text}` : found.text;
    const wasFired = this.scheduledBy !== null && record.parentUuid === this.scheduledBy;
    if (saysMachine(record) || wasFired || this.isScheduled(record, sent)) {
      // The queue holds it too, with no sign of who wrote it.
      this.drop(this.queue.attach(sent));
      if (record.isMeta !== true) this.mark("machine-prompt", at);
      return;
    }
    this.sender = found.fromWindow ? "person" : senderOf(record);
    this.drop(this.queue.prompt(sent));
    const parent = text(record.parentUuid);
    const replaces = this.promptByParent.get(parent);
    if (parent !== "") this.promptByParent.set(parent, id);
    const channel = found.command ? "command" : "prompt";
    this.promptSlot = this.hear(record, found, { id, at, channel, about: found.command, replaces });
  }

  private isScheduled(record: Fields, sent: string): boolean {
    const mayBe = sent !== "" && this.scheduledPrompts.size > 0 && !saysTyped(record);
    return mayBe && this.scheduledPrompts.has(hash(sent));
  }

  private readNotice(kind: string, source: string, id: string, at: number): void {
    if (kind === "task") this.timeline.add(taskEvent(source, at));
    else if (kind === "shell-input") {
      this.shell = {
        id,
        input: source,
        slot: this.timeline.add(personCommand(id, at, source, "")),
      };
    } else if (this.shell) {
      this.timeline.replace(
        this.shell.slot,
        personCommand(this.shell.id, at, this.shell.input, source),
      );
      this.shell = null;
    }
  }

  private readAttachment(record: Fields, at: number): void {
    const attachment = fields(record.attachment);
    if (attachment.type === "plan_mode") this.planMode = true;
    if (attachment.type === "plan_mode_exit") this.planMode = false;
    if (attachment.type !== "queued_command") return;
    const found = readUserText(attachment.prompt);
    if (found.kind === "task") this.timeline.add(taskEvent(found.text, at));
    if (found.kind !== "words") return;
    this.drop(this.queue.attach(found.text));
    if ((attachment.commandMode ?? "prompt") !== "prompt" || saysMachine(attachment)) return;
    if (this.isScheduled(record, found.text)) return;
    if (fields(attachment.origin).kind === "human") this.sender = "person";
    this.hear(record, found, { id: this.idOf(record, at), at, channel: "queued" });
  }

  private readQueue(record: Fields, at: number): void {
    const found = record.content === undefined ? undefined : readUserText(record.content);
    const words = found?.kind === "words" && !isBareCommand(found.text) ? found : null;
    if (record.operation === "enqueue") {
      const id = `${text(record.sessionId) || this.sessionId}:${text(record.timestamp) || at}`;
      if (words) this.queue.enqueue({ id, at, words });
      // In older logs the queue is the only place that tells how a background task ended.
      if (found?.kind === "task") this.timeline.add(taskEvent(found.text, at));
    } else if (record.operation === "dequeue") this.queue.dequeue();
    else if (record.operation === "popAll") this.queue.popAll();
    else if (record.operation === "remove" && (words || !found)) {
      const entry = this.queue.remove(words?.text);
      if (!entry || this.isScheduled(record, entry.words.text)) return;
      const slot = this.hear(record, entry.words, {
        id: entry.id,
        at: entry.at,
        channel: "queued",
      });
      this.queue.markDelivered(entry.words.text, slot);
    }
  }

  private readSystem(record: Fields): void {
    if (record.subtype === "scheduled_task_fire") this.scheduledBy = text(record.uuid) || null;
    if (record.subtype === "turn_duration" || record.subtype === "stop_hook_summary") {
      this.timeline.endTurn();
    }
  }

  private drop(slots: readonly number[]): void {
    for (const slot of slots) this.timeline.replace(slot, null);
  }

  private idOf(record: Fields, at: number): string {
    return text(record.uuid) || `${this.sessionId}:${new Date(at).toISOString()}`;
  }

  private mark(mark: Mark, at: number, name?: string): void {
    if (mark === "interrupt" || mark === "api-error") this.timeline.breakTurn();
    else this.timeline.endTurn();
    this.timeline.add({ type: "mark", at, mark, name: name && headline(name, 80) });
  }

  private hear(record: Fields, words: Words, origin: Origin): number {
    if (this.sessionId === null) return this.timeline.add(null);
    const writtenIn = text(
      fields(record.forkedFrom).sessionId ?? record.session_id ?? record.sessionId,
    );
    const sender = words.looksWrapped && !saysTyped(record) ? "likely-host" : this.sender;
    const event: SentEvent = {
      type: "typed",
      ...origin,
      text: shorten(words.text, 400_000, 100_000),
      paste: words.paste ? shorten(words.paste, 1500, 500) : undefined,
      images: words.images || undefined,
      branch: headline(text(record.gitBranch) || this.branch, 200) || undefined,
      planMode: this.planMode || undefined,
      sender,
      headless: sender !== "person" || undefined,
      copiedFrom: writtenIn !== "" && writtenIn !== this.sessionId ? writtenIn : undefined,
    };
    this.timeline.hear();
    return this.timeline.add(event);
  }
}
