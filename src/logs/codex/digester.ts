import { type Fields, text } from "../json.js";
import type { Session } from "../session.js";
import { headline } from "../shorten.js";
import { Conversation, type Copied } from "./conversation.js";
import { branchOf, type Header, readHeader } from "./header.js";
import { InheritedTurns } from "./inherited.js";
import { entryOf, UNUSED_TYPES } from "./records.js";

const LATEST = Date.UTC(2200, 0);

/** What reads a log's records, once its first one is known. */
interface Started {
  readonly header: Header;
  readonly inherited: InheritedTurns;
  readonly conversation: Conversation;
}

/** Builds the digest of one log from its records. */
export class Digester {
  private readonly unknownTypes = new Map<string, number>();
  private readonly counts = { records: 0, damagedLines: 0, overlongLines: 0, undatedRecords: 0 };
  private readonly inheritedPrompts = { imported: 0, replayed: 0 };
  private started: Started | null = null;
  private title: string | null = null;

  /** `time` dates the records before the first that has a time. */
  constructor(
    private readonly id: string,
    private readonly copied: Copied,
    private time: number,
  ) {}

  /** Nobody types in a subagent's log, so only its first record is read. */
  isSubagent(): boolean {
    return this.started?.header.sender === "agent";
  }

  /** The speakers whose messages the log holds only as the model had them. */
  withOnlyCopies(): Copied {
    return this.started?.conversation.withOnlyCopies() ?? new Set();
  }

  skipLine(reason: "damagedLines" | "overlongLines"): void {
    this.counts[reason]++;
  }

  read(record: Fields): void {
    this.counts.records++;
    const { type, payload } = entryOf(record);
    const at = this.timeOf(record, type);
    const { inherited, conversation } = this.start(type === "session_meta" ? payload : {}, at);
    const inheritance = inherited.of(type, payload, at);
    if (inheritance !== null) {
      if (type === "user_message") this.inheritedPrompts[inheritance]++;
      conversation.inherit(type, payload, at);
    } else if (type === "session_meta") conversation.switchBranch(branchOf(payload));
    else if (type === "thread_name_updated")
      this.title = headline(text(payload.thread_name), 200) || this.title;
    else if (!UNUSED_TYPES.has(type) && !conversation.read(type, payload, at)) {
      const name = headline(type, 40) || "(none)";
      this.unknownTypes.set(name, (this.unknownTypes.get(name) ?? 0) + 1);
    }
  }

  finish(): Session {
    const { header, conversation } = this.start({}, this.time);
    const { events, cwd, pullRequests, clientPrompts } = conversation.finish();
    return {
      agent: "codex",
      id: this.id,
      title: this.title,
      cwd,
      branch: header.branch,
      worktreeOrigin: null,
      pullRequests,
      events,
      subagents: [],
      counts: {
        ...this.counts,
        unknownTypes: Object.fromEntries(this.unknownTypes),
        leftOut: {
          subagentLogs: Number(this.isSubagent()),
          importedPrompts: this.inheritedPrompts.imported,
          replayedPrompts: this.inheritedPrompts.replayed,
          clientPrompts,
        },
      },
    };
  }

  /** The first record names the session. Later headers are a resumed run's, or a parent's. */
  private start(meta: Fields, at: number): Started {
    if (this.started) return this.started;
    const header = readHeader(meta, at);
    this.started = {
      header,
      inherited: new InheritedTurns(header.forkedAt, at),
      conversation: new Conversation(this.id, header, this.copied),
    };
    return this.started;
  }

  private timeOf(record: Fields, type: string): number {
    const at = Date.parse(text(record.timestamp));
    const isDated = at > 0 && at < LATEST;
    if (!isDated && (type === "message" || type === "user_message")) this.counts.undatedRecords++;
    // One millisecond on, so that two undated messages are never taken for copies.
    this.time = isDated ? at : this.time + 1;
    return this.time;
  }
}
