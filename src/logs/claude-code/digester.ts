import { blocks, count, type Fields, fields, text } from "../json.js";
import { type PullRequest, type Session, UNNAMED_SUBAGENTS } from "../session.js";
import { headline } from "../shorten.js";
import { withNeutralFields } from "./neutral-fields.js";
import { type SavedTranscript, Transcript } from "./transcript.js";
import { UNUSED_TYPES } from "./unused.js";

const CONVERSATION = new Set(["user", "assistant", "attachment", "system", "queue-operation"]);
const LATEST = Date.UTC(2200, 0);
const TITLES = new Set(["summary", "ai-title", "custom-title"]);

function keyOf({ repository, number }: Omit<PullRequest, "at">): string {
  return `${repository}#${number}`;
}

export interface SavedDigester
  extends Pick<Session, "title" | "cwd" | "branch" | "worktreeOrigin" | "pullRequests" | "counts"> {
  readonly main: SavedTranscript;
  readonly sidechains: readonly (readonly [id: string, SavedTranscript])[];
  readonly seen: readonly string[];
  readonly time: number | null;
}

/** Builds the digest of one log from its records. */
export class Digester {
  private readonly main: Transcript;
  private readonly sidechains = new Map<string, Transcript>();
  private readonly seen = new Set<string>();
  private readonly pullRequests = new Map<string, PullRequest>();
  private readonly unknownTypes = new Map<string, number>();
  private readonly counts = { records: 0, damagedLines: 0, overlongLines: 0, undatedRecords: 0 };
  private undated: Fields[] = [];
  private time: number | null = null;
  private title: string | null = null;
  private cwd: string | null = null;
  private branch: string | null = null;
  private worktreeOrigin: string | null = null;

  constructor(private readonly id: string) {
    this.main = new Transcript(id);
  }

  /** All that it needs to go on later, or `null` while a record waits for a later one. */
  save(): SavedDigester | null {
    const { main, sidechains, time } = this;
    const isAtRest = main.isAtRest() && [...sidechains.values()].every((each) => each.isAtRest());
    if (!isAtRest || this.undated.length > 0) return null;
    return {
      ...this.facts(),
      main: main.save(),
      sidechains: [...sidechains].map(([id, each]) => [id, each.save()]),
      seen: [...this.seen],
      time,
    };
  }

  restore({ main, sidechains, seen, pullRequests, counts, ...plain }: SavedDigester): void {
    const { unknownTypes, ...numbers } = counts;
    this.main.restore(main);
    for (const [id, each] of sidechains)
      this.sidechains.set(id, new Transcript(null).restore(each));
    for (const uuid of seen) this.seen.add(uuid);
    for (const pull of pullRequests) this.pullRequests.set(keyOf(pull), pull);
    for (const [type, records] of Object.entries(unknownTypes))
      this.unknownTypes.set(type, records);
    Object.assign(this.counts, numbers);
    Object.assign(this, plain);
  }

  /** Whether a record has shown that the saved state does not lead to the right digest. */
  isMisled(): boolean {
    return [this.main, ...this.sidechains.values()].some((each) => each.isMisled);
  }

  /** Whether the digest may keep some text of this record. If not, its outline is enough. */
  keepsText(record: Fields): boolean {
    if (UNUSED_TYPES.has(text(record.type))) return false;
    if (this.cwd === null || this.time === null || /[^\0-\x7f]/.test(text(record.gitBranch)))
      return true;
    if (record.type === "system") return false;
    if (record.type === "attachment") return fields(record.attachment).type === "queued_command";
    if (record.type !== "user" && record.type !== "assistant") return true;
    if ("answers" in fields(record.toolUseResult)) return true;
    return blocks(fields(record.message).content).some((block) =>
      block.type === "tool_result"
        ? block.is_error === true || this.transcriptOf(record).keepsResult(block.tool_use_id)
        : block.type !== "thinking",
    );
  }

  skipLine(reason: "damagedLines" | "overlongLines"): void {
    this.counts[reason]++;
  }

  read(record: Fields): void {
    this.counts.records++;
    const type = text(record.type);
    if (UNUSED_TYPES.has(type)) return;
    if (CONVERSATION.has(type)) this.readConversation(record);
    else if (type === "permission-mode") this.main.read(record, this.time ?? 0);
    else if (type === "pr-link") this.readPullRequest(record);
    else if (TITLES.has(type)) {
      const title = text(record.customTitle ?? record.aiTitle ?? record.summary);
      this.title = headline(title, 200) || this.title;
    } else if (type === "worktree-state") {
      this.worktreeOrigin ??= text(fields(record.worktreeSession).originalCwd) || null;
    } else {
      const name = headline(type, 40) || "(none)";
      this.unknownTypes.set(name, (this.unknownTypes.get(name) ?? 0) + 1);
    }
  }

  /** `fallbackTime` dates a log in which no record has a time. */
  finish(fallbackTime: number): Session {
    this.flushUndated(fallbackTime);
    return withNeutralFields({
      id: this.id,
      ...this.facts(),
      events: this.main.finish(),
      subagents: [...this.sidechains].map(([id, each]) => ({ id, events: each.finish() })),
    });
  }

  private facts(): Omit<SavedDigester, "main" | "sidechains" | "seen" | "time"> {
    const { title, cwd, branch, worktreeOrigin } = this;
    return {
      ...{ title, cwd, branch, worktreeOrigin },
      pullRequests: [...this.pullRequests.values()],
      counts: { ...this.counts, unknownTypes: Object.fromEntries(this.unknownTypes) },
    };
  }

  private readConversation(record: Fields): void {
    const uuid = text(record.uuid);
    if (this.seen.has(uuid)) return;
    if (uuid !== "") this.seen.add(uuid);
    this.cwd ??= text(record.cwd) || null;
    if (this.branch === null && record.gitBranch && record.gitBranch !== "HEAD") {
      this.branch = headline(text(record.gitBranch), 200);
    }

    const at = Date.parse(text(record.timestamp));
    if (at > 0 && at < LATEST) {
      this.flushUndated(at);
      this.pass(record, at);
      return;
    }
    if (record.type === "user" || record.type === "assistant") this.counts.undatedRecords++;
    // One millisecond on, so that two undated messages are never taken for copies.
    if (this.time === null) this.undated.push(record);
    else this.pass(record, this.time + 1);
  }

  private flushUndated(next: number): void {
    if (this.undated.length === 0) return;
    const records = this.undated;
    this.undated = [];
    for (const [index, record] of records.entries())
      this.pass(record, next - records.length + index);
  }

  private pass(record: Fields, at: number): void {
    this.time = at;
    this.transcriptOf(record).read(record, at);
  }

  private transcriptOf(record: Fields): Transcript {
    if (record.isSidechain !== true) return this.main;
    const id = text(record.agentId) || UNNAMED_SUBAGENTS;
    const transcript = this.sidechains.get(id) ?? new Transcript(null);
    this.sidechains.set(id, transcript);
    return transcript;
  }

  private readPullRequest(record: Fields): void {
    const repository = headline(text(record.prRepository), 200);
    const number = count(record.prNumber);
    const key = keyOf({ repository, number });
    if (repository === "" || this.pullRequests.has(key)) return;
    const at = Date.parse(text(record.timestamp)) || (this.time ?? 0);
    this.pullRequests.set(key, { repository, number, at });
  }
}
