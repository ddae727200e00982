import { createHash } from "node:crypto";

export type Fields = Readonly<Record<string, unknown>>;

const SECOND = 1000;
const MODEL_CHANGE = Date.UTC(2026, 2, 23);

/** Writes one session's records as Claude Code does. Ids, pauses and usage all come from the seed. */
export class Recorder {
  readonly id: string;
  readonly records: Fields[] = [];
  private parent: unknown = null;
  private serial = 0;
  private context = 18_000;

  constructor(
    readonly cwd: string,
    public branch: string,
    private time: number,
    private readonly seed: string = `${cwd} ${time}`,
  ) {
    this.id = this.uuid();
  }

  get timestamp(): string {
    return new Date(this.time).toISOString();
  }

  hex(length: number): string {
    const hash = createHash("sha256").update(`${this.seed} ${this.serial++}`);
    return hash.digest("hex").slice(0, length);
  }

  between(low: number, high: number): number {
    return low + (Number.parseInt(this.hex(8), 16) % (high - low + 1));
  }

  wait(lowSeconds: number, highSeconds: number): void {
    this.time += this.between(lowSeconds * SECOND, highSeconds * SECOND);
  }

  /** Starts as a fork: with a copy of another session's conversation. */
  copy(original: Recorder): void {
    for (const record of original.records.filter(({ uuid }) => uuid)) {
      const forkedFrom = { sessionId: original.id, messageUuid: record.uuid };
      this.records.push({ ...record, sessionId: this.id, forkedFrom });
      this.parent = record.uuid;
    }
    this.context = original.context;
  }

  /** A record outside the conversation's chain. */
  note(type: string, fields: Fields): void {
    this.records.push({ type, sessionId: this.id, ...fields });
  }

  /** Returns the record's `uuid`. */
  add(type: string, fields: Fields): string {
    const uuid = this.uuid();
    const { cwd, timestamp } = this;
    this.note(type, {
      uuid,
      parentUuid: this.parent,
      timestamp,
      cwd,
      gitBranch: this.branch,
      ...fields,
    });
    this.parent = uuid;
    return uuid;
  }

  user(content: unknown, fields: Fields = {}): string {
    return this.add("user", { message: { role: "user", content }, ...fields });
  }

  assistant(block: Fields, outputTokens: number): void {
    this.wait(2 + Math.round(outputTokens / 40), 6 + Math.round(outputTokens / 15));
    const written = outputTokens + this.between(400, 3200);
    const usage = {
      input_tokens: this.between(2, 9),
      cache_creation_input_tokens: written,
      cache_read_input_tokens: this.context,
      output_tokens: outputTokens,
    };
    this.context += written;
    const model = this.time < MODEL_CHANGE ? "demo-model-1" : "demo-model-2";
    const message = {
      id: `msg_${this.hex(12)}`,
      role: "assistant",
      model,
      content: [block],
      usage,
    };
    this.add("assistant", { message });
  }

  /** Returns the id that its result must name. */
  call(name: string, input: Fields, outputTokens: number = this.between(90, 420)): string {
    const id = `toolu_${this.hex(12)}`;
    this.assistant({ type: "tool_use", id, name, input }, outputTokens);
    return id;
  }

  toString(): string {
    return this.records.map((record) => `${JSON.stringify(record)}\n`).join("");
  }

  private uuid(): string {
    return `${this.hex(8)}-${this.hex(4)}-4${this.hex(3)}-a${this.hex(3)}-${this.hex(12)}`;
  }
}

export function result(callId: string, content: string, failed: boolean = false): Fields {
  return { type: "tool_result", tool_use_id: callId, content, ...(failed && { is_error: true }) };
}
