export const AGENTS = ["claude-code", "codex"] as const;
export type Agent = (typeof AGENTS)[number];

/**
 * The digest of one log. It may outlive the log, so it holds facts and no verdicts.
 * All of its text has secrets masked, and all times are epoch milliseconds.
 */
export interface Session {
  /** The agent that wrote the log. */
  readonly agent: Agent;
  readonly id: string;
  readonly title: string | null;
  /** The folder in which the session began. */
  readonly cwd: string | null;
  /** The first git branch that it was on. With none, its folder is probably no repository. */
  readonly branch: string | null;
  /** The checkout that the log names as the origin of its worktree. */
  readonly worktreeOrigin: string | null;
  readonly pullRequests: readonly PullRequest[];
  /** In the order of the log. */
  readonly events: readonly SessionEvent[];
  readonly subagents: readonly Subagent[];
  readonly counts: ReadCounts;
}

/** An event that may lack what its reader can work out from its other fields. */
export type StoredEvent = Exclude<SessionEvent, ToolEvent> | Omit<ToolEvent, "kind">;

/** A session as any release may have stored it. */
export interface StoredSession extends Omit<Session, "agent" | "events" | "subagents"> {
  readonly agent?: Agent;
  readonly events: readonly StoredEvent[];
  readonly subagents: readonly { readonly id: string; readonly events: readonly StoredEvent[] }[];
}

export interface PullRequest {
  /** `owner/name`. */
  readonly repository: string;
  readonly number: number;
  readonly at: number;
}

/** The id under which a log's subagents are kept together, where it does not tell them apart. */
export const UNNAMED_SUBAGENTS = "inline";

/** Work that the agent delegated, read from the subagent's own records. It holds no messages. */
export interface Subagent {
  readonly id: string;
  readonly events: readonly SessionEvent[];
}

export interface ReadCounts {
  readonly records: number;
  /** Lines of which some part could not be read. */
  readonly damagedLines: number;
  readonly overlongLines: number;
  /** Records with no usable time. They take that of their neighbour. */
  readonly undatedRecords: number;
  readonly unknownTypes: Readonly<Record<string, number>>;
  /** Only Codex's logs have it. */
  readonly leftOut?: LeftOut;
}

/** What a log holds in the person's seat that they did not type there. */
export interface LeftOut {
  /** Logs of subagents. They are not read. */
  readonly subagentLogs: number;
  /** Prompts of another agent's session, which the client imported. */
  readonly importedPrompts: number;
  /** Prompts that a fork repeats from its parent. */
  readonly replayedPrompts: number;
  /** Prompts that the client wrote, for a button, a command or another agent. */
  readonly clientPrompts: number;
}

export type Channel = "prompt" | "queued" | "rejection" | "approval" | "answer" | "command";

/** What a tool does, whatever its agent calls it. */
export type ToolKind =
  | "shell"
  | "edit"
  /** It reads or searches files, pages or a task's output. */
  | "read"
  /** It hands work to another agent. */
  | "delegation"
  /** It asks the person something. */
  | "question"
  /** It asks the person to approve a plan. */
  | "plan"
  /** It asks a language server about the code. */
  | "diagnostics"
  /** It drives a browser, a simulator or the desktop. */
  | "browser"
  /** It acts through another program, so the log does not show what it ran. */
  | "external"
  | "other";

export type SessionEvent =
  | TypedEvent
  | ReplyEvent
  | CommandEvent
  | EditEvent
  | ToolEvent
  | TaskEvent
  | UsageEvent
  | MarkEvent;

/** Words that the person typed. */
export interface TypedEvent {
  readonly type: "typed";
  readonly id: string;
  readonly at: number;
  readonly channel: Channel;
  /** What was sent, less wrappers and marked pastes. */
  readonly text: string;
  /** The start and end of the marked pastes. */
  readonly paste?: string;
  readonly images?: number;
  /** The tool that was refused or approved, or the slash command. */
  readonly about?: string;
  /** The kind of that tool. */
  readonly aboutKind?: ToolKind;
  /** What that call was given: its command, path, question or plan, shortened. */
  readonly target?: string;
  /** The earlier message that this one took the place of, by a rewind or an early Esc. */
  readonly replaces?: string;
  readonly branch?: string;
  readonly planMode?: true;
  /** A script or an app seems to have sent it. */
  readonly headless?: true;
  /** The session that the record names, where it was copied from another. */
  readonly copiedFrom?: string;
}

/** The agent's words: each closing message, and its first and last words between two messages. */
export interface ReplyEvent {
  readonly type: "reply";
  /** The `uuid` of the record, where it has one. */
  readonly id: string;
  readonly at: number;
  readonly text: string;
  /** The agent ended its turn with this. */
  readonly closing: boolean;
}

/** How a tool call ended. `not-run` covers blocked and cancelled calls; `unknown` has no result. */
export type CallState = "ok" | "failed" | "refused" | "not-run" | "background" | "unknown";

/** A shell command. */
export interface CommandEvent {
  readonly type: "command";
  /** The id of the tool call. */
  readonly id: string;
  readonly at: number;
  readonly endedAt: number;
  readonly command: string;
  readonly state: CallState;
  /** Logs give a code for failures only, and old ones not even then. */
  readonly exitCode?: number;
  /** The start, the end, and the lines between them that read like a result. */
  readonly output: string;
  /** The output was so long that the client saved it to a file, and logged only its start. */
  readonly outputSaved?: true;
  /** The id of the background task that it started. */
  readonly taskId?: string;
  /** The client saw a failure that a pipe hid, such as `tests`. */
  readonly hiddenFailure?: string;
  /** The person ran it, with `!`. */
  readonly byPerson?: true;
}

/** An edit that really happened. Refused and failed ones are tool events. */
export interface EditEvent {
  readonly type: "edit";
  readonly id: string;
  readonly at: number;
  readonly path: string;
  /** Lines that the edit added and removed, without those that it kept. */
  readonly added: string;
  readonly removed: string;
  /** A whole file was written, so `added` may hold lines that were there before. */
  readonly wholeFile?: true;
  readonly created?: true;
  /** `added` or `removed` is not complete. */
  readonly cut?: true;
}

/** Any other tool call. */
export interface ToolEvent {
  readonly type: "tool";
  readonly id: string;
  readonly at: number;
  readonly endedAt: number;
  readonly kind: ToolKind;
  /** The agent's own name for the tool. Decide by `kind`, as names differ between agents. */
  readonly name: string;
  /** The name without the server that offers the tool, where it has one. */
  readonly action?: string;
  readonly state: CallState;
  /** The path, address or short description that the call was given. */
  readonly target?: string;
  /** The subagent that it started. */
  readonly agentId?: string;
  /** The background task that it started or looked at. */
  readonly taskId?: string;
  /** Kept for calls that read a background task's output or a saved log. */
  readonly output?: string;
  /** The exit code of the task whose output it read. */
  readonly exitCode?: number;
}

/** A background command or agent has ended. */
export interface TaskEvent {
  readonly type: "task";
  readonly at: number;
  readonly taskId?: string;
  readonly callId?: string;
  readonly status?: string;
  readonly summary: string;
  readonly exitCode?: number;
}

/** The tokens of one model reply, counted once however many records it spans. */
export interface UsageEvent {
  readonly type: "usage";
  readonly id: string;
  readonly at: number;
  readonly model: string;
  readonly input: number;
  readonly output: number;
  readonly cacheRead: number;
  readonly cacheWrite: number;
}

export type Mark =
  | "interrupt"
  | "api-error"
  | "compaction"
  | "plan-accepted"
  /** A slash command with no words of the person's. */
  | "slash-command"
  /** Machine text that starts a turn, such as a teammate's message or a hook's feedback. */
  | "machine-prompt";

export interface MarkEvent {
  readonly type: "mark";
  readonly at: number;
  readonly mark: Mark;
  readonly name?: string;
}
