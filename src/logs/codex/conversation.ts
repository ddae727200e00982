import { hash } from "../../lib/text/hash.js";
import { count, type Fields, fields, list, tagged, text } from "../json.js";
import type { Mark, PullRequest, SessionEvent, TypedEvent } from "../session.js";
import { headline, shorten } from "../shorten.js";
import { Timeline } from "../timeline.js";
import { Calls } from "./calls.js";
import type { Header } from "./header.js";
import { readReply } from "./replies.js";
import { readCopy, readPrompt, type UserText, type Words } from "./user-text.js";

/**
 * A message is logged as an event, and again as the model had it, among much that nobody said.
 * These are the speakers for whom that copy is read, as the log has no events of theirs.
 */
export type Copied = ReadonlySet<Speaker>;
type Speaker = "user" | "assistant";

export interface Finished {
  readonly events: SessionEvent[];
  readonly cwd: string | null;
  readonly pullRequests: PullRequest[];
  /** Prompts that the client wrote. */
  readonly clientPrompts: number;
}

type Origin = Pick<TypedEvent, "channel" | "about" | "aboutKind" | "target" | "replaces">;

/** What a reply's phase says of its turn, in the timeline's words. */
const STOP_REASONS = new Map([
  ["commentary", "tool_use"],
  ["final_answer", "end_turn"],
]);
const OLD_FOLDER = /^Current working directory: (.+)/m;

/** Turns the records of a session's own turns into events. */
export class Conversation {
  private readonly timeline = new Timeline();
  private readonly calls: Calls;
  private readonly withEvents = new Set<Speaker>();
  private readonly withCopies = new Set<Speaker>();
  private clientPrompts = 0;
  private readonly idsAt = new Map<string, number>();
  /** The message that opened each turn, for a rollback to count back through. */
  private readonly openers: (string | undefined)[] = [];
  private rolledBack: string | undefined;
  /** A turn is `started` until its first prompt or act. A message after that comes in mid-turn. */
  private turn: "over" | "started" | "under-way" = "over";
  private inReview = false;
  /** The session began with turns that are not read here, and no event says so yet. */
  private hasUnmarkedPast: boolean;
  private cwd: string | null;
  private branch: string | null;
  private planMode = false;
  private model = "";
  private tokensSoFar = 0;

  constructor(
    private readonly sessionId: string,
    private readonly header: Header,
    private readonly copied: Copied,
  ) {
    this.cwd = header.cwd;
    this.branch = header.branch;
    this.hasUnmarkedPast = header.continues;
    this.calls = new Calls(this.timeline, () => this.cwd);
  }

  withOnlyCopies(): Copied {
    return new Set([...this.withCopies].filter((speaker) => !this.withEvents.has(speaker)));
  }

  switchBranch(branch: string | null): void {
    this.branch = branch ?? this.branch;
  }

  /** It keeps no text of another session's turn, which forgetting that session would not reach. */
  inherit(type: string, payload: Fields, at: number): void {
    if (type === "user_message") this.hasUnmarkedPast = true;
    else if (type === "token_count") this.readTokens(payload, at, false);
  }

  /** Returns whether it knows this type of record. */
  read(type: string, payload: Fields, at: number): boolean {
    if (this.hasUnmarkedPast) this.markPast(at);
    switch (type) {
      case "task_started":
      case "turn_started":
        this.timeline.endTurn();
        this.turn = "started";
        break;
      case "turn_context":
        this.cwd ??= text(payload.cwd) || null;
        this.model = headline(text(payload.model), 80) || this.model;
        this.planMode = fields(payload.collaboration_mode).mode === "plan";
        break;
      case "task_complete":
      case "turn_complete":
        if (payload.error) this.mark("api-error", at);
        this.endTurn();
        break;
      case "turn_aborted":
        if (payload.reason === "interrupted") this.mark("interrupt", at);
        else this.timeline.breakTurn();
        this.endTurn();
        break;
      case "error":
        this.mark("api-error", at);
        break;
      case "compacted":
        // It can come in mid-turn, so it ends none.
        this.timeline.add({ type: "mark", at, mark: "compaction" });
        break;
      case "thread_rolled_back":
        this.rollBack(count(payload.num_turns));
        break;
      case "entered_review_mode":
        this.startReview(payload, at);
        break;
      case "exited_review_mode":
        this.inReview = false;
        break;
      case "user_message":
        this.withEvents.add("user");
        if (this.inReview) this.clientPrompts++;
        else this.readUser(readPrompt(payload), at);
        break;
      case "agent_message":
        this.withEvents.add("assistant");
        this.readAssistant(payload, at);
        break;
      case "Plan": {
        const id = this.idAt("plan", at);
        this.calls.note({ id, at, name: "plan", kind: "plan", target: text(payload.text) });
        break;
      }
      case "message":
        this.readCopy(payload, at);
        break;
      case "token_count":
        this.readTokens(payload, at, true);
        break;
      default:
        return this.readCall(type, payload, at);
    }
    return true;
  }

  finish(): Finished {
    const events = this.calls.fillIn(this.timeline.finish());
    const { cwd, calls, clientPrompts } = this;
    return { events, cwd, pullRequests: calls.pullRequests(), clientPrompts };
  }

  /** The earlier turns may hold the runs that a later claim rests on. */
  private markPast(at: number): void {
    this.hasUnmarkedPast = false;
    this.mark("compaction", at);
  }

  private endTurn(): void {
    this.timeline.endTurn();
    this.turn = "over";
    this.inReview = false;
  }

  private carryOn(): void {
    if (this.turn === "started") this.turn = "under-way";
  }

  private rollBack(turns: number): void {
    const [first] = this.openers.splice(Math.max(0, this.openers.length - turns));
    this.rolledBack = first ?? this.rolledBack;
  }

  /** Another agent reviews, and its prompt is the client's unless the person gave instructions. */
  private startReview({ target }: Fields, at: number): void {
    const words = text(fields(target).instructions).trim();
    if (words === "") this.mark("slash-command", at, "review");
    else this.readUser({ kind: "words", text: words, command: "/review" }, at);
    this.calls.note({ id: this.idAt("review", at), at, name: "review", kind: "delegation" });
    this.inReview = true;
  }

  private readUser(found: UserText, at: number): void {
    if (found.kind === "noise") return;
    this.timeline.endTurn();
    const isMidTurn = this.turn === "under-way";
    this.carryOn();
    if (found.kind === "mark") {
      this.clientPrompts++;
      this.mark(found.mark, at, found.name);
      this.openers.push(undefined);
      return;
    }
    const channel = found.command ? "command" : isMidTurn ? "queued" : "prompt";
    const origin: Origin = { channel, about: found.command, replaces: this.rolledBack };
    this.openers.push(this.hear(found, origin, at));
    this.rolledBack = undefined;
  }

  private readAssistant(message: Fields, at: number): void {
    const { words, pullRequests } = readReply(message);
    this.carryOn();
    this.calls.findPullRequests(pullRequests, at);
    if (words !== "") this.say(words, text(message.phase), at);
  }

  private readCopy(message: Fields, at: number): void {
    if (message.role === "assistant") {
      this.withCopies.add("assistant");
      if (this.copied.has("assistant")) this.readAssistant(message, at);
    } else if (message.role === "user") {
      this.readContext(text(list(message.content)[0]?.text), at);
      const found = readCopy(message.content);
      if (found.kind === "words") this.withCopies.add("user");
      if (this.copied.has("user")) this.readUser(found, at);
    }
  }

  /** What the client tells the model in the person's seat. No event repeats it. */
  private readContext(context: string, at: number): void {
    if (context.startsWith("<user_shell_command>"))
      this.calls.readPersonCommand(this.idAt("shell", at), context, at);
    else if (context.startsWith("<hook_prompt")) this.mark("machine-prompt", at);
    else if (context.startsWith("<environment_context>"))
      this.cwd ??= tagged(context, "cwd") || (OLD_FOLDER.exec(context)?.[1] ?? null);
  }

  private readCall(type: string, payload: Fields, at: number): boolean {
    const answer = this.calls.answerIn(type, payload);
    if (!this.calls.read(type, payload, at)) return false;
    if (type.endsWith("_call")) this.carryOn();
    if (answer) {
      const { words, about, target } = answer;
      this.hear({ text: words }, { channel: "answer", about, aboutKind: "question", target }, at);
    }
    return true;
  }

  /** The client repeats its last count when only the rate limits have changed. */
  private readTokens({ info }: Fields, at: number, isOwn: boolean): void {
    const total = count(fields(fields(info).total_token_usage).total_tokens);
    if (total === 0 || total === this.tokensSoFar) return;
    this.tokensSoFar = total;
    if (!isOwn) return;
    const last = fields(fields(info).last_token_usage);
    const cacheRead = count(last.cached_input_tokens);
    const cacheWrite = count(last.cache_write_input_tokens);
    this.timeline.add({
      type: "usage",
      id: this.idAt("usage", at),
      at,
      model: this.model,
      // Codex counts the cached tokens among the input.
      input: Math.max(0, count(last.input_tokens) - cacheRead - cacheWrite),
      output: count(last.output_tokens),
      cacheRead,
      cacheWrite,
    });
  }

  private say(words: string, phase: string, at: number): void {
    const id = this.idAt("reply", at);
    const stopReason = STOP_REASONS.get(phase) ?? "";
    this.timeline.say({ id, replyId: id, at, text: words, stopReason });
  }

  private mark(mark: Mark, at: number, name?: string): void {
    if (mark === "interrupt" || mark === "api-error") this.timeline.breakTurn();
    else this.timeline.endTurn();
    this.timeline.add({ type: "mark", at, mark, name: name && headline(name, 80) });
  }

  private hear(words: Words, origin: Origin, at: number): string {
    const id = this.idAt("typed", at);
    this.timeline.hear();
    this.timeline.add({
      type: "typed",
      id,
      at,
      ...origin,
      text: shorten(words.text, 400_000, 100_000),
      paste: words.paste ? shorten(words.paste, 1500, 500) : undefined,
      images: words.images || undefined,
      branch: this.branch ?? undefined,
      planMode: this.planMode || undefined,
      headless: this.header.sender === "script" || undefined,
    });
    return id;
  }

  /**
   * Records have no ids, so one is made from the session and the time. Labels are stored under it:
   * it must never change.
   */
  private idAt(kind: string, at: number): string {
    const key = `${kind} ${at}`;
    const earlier = this.idsAt.get(key) ?? 0;
    this.idsAt.set(key, earlier + 1);
    return hash(`${this.sessionId} ${key} ${earlier}`);
  }
}
