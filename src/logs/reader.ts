import type { Bookmarks } from "./bookmarks.js";
import type { Agent, Session, StoredSession } from "./session.js";

/** What a file tells the agent: a standing rule, a saved command or a hook. */
export type InstructionKind = "rule" | "command" | "hook";

/** What a file is to its agent: a log, a subagent's log that is read with its parent, or neither. */
export type FileRole = "session" | "subagent" | "other";

/** What a hook is to do. `text` is what it tells the agent. */
export type HookPlan =
  /** It says the text with each prompt. */
  | { readonly does: "remind"; readonly text: string }
  /** It refuses a shell command that has a step which begins as `step`, a POSIX extended pattern. */
  | { readonly does: "refuse-command"; readonly step: string; readonly text: string }
  | { readonly does: "refuse-commit-on-main"; readonly text: string }
  /** It refuses edits to any file of this name, whatever its case. */
  | { readonly does: "refuse-edit"; readonly fileName: string; readonly text: string }
  /** It runs a program of this machine whenever the agent is about to stop. */
  | { readonly does: "run-at-stop"; readonly command: string };

/** Text for one of the agent's own files. */
export interface Draft {
  /** From the project's root. */
  readonly file: string;
  readonly text: string;
}

/** The files through which a person instructs an agent. */
export interface InstructionFiles {
  /** What the file at this path is, if it is one of them. The path has forward slashes. */
  kindOf(path: string): InstructionKind | null;
  /** Whether the file is among the user's own settings, and so applies to every project. */
  isForAllProjects(path: string): boolean;
  /** The file for a project's standing rules. */
  readonly rulesFile: string;
  /** The same, for a project that has these files. */
  rulesFileAmong(files: readonly string[]): string;
  /** The files and folders in which a project keeps them, from its root. */
  readonly projectPaths: readonly string[];
  /** The folders of the user's own settings. steerlog reads no instructions there. */
  userFolders(): string[];
  /** The name under which the saved command in this file is called, if it is one. */
  commandName(path: string): string | null;
  /** What the person types before that name. */
  readonly commandPrefix: string;
  /** The shell commands of the hooks in a settings file. One that cannot be parsed has none. */
  hookCommands(settings: string): string[];
  draftCommand(name: string, prompt: string): Draft;
  /** `null` for an agent for which steerlog drafts no hooks. */
  readonly draftHook: ((plan: HookPlan) => Draft) | null;
}

/** All that steerlog knows of one agent. The code outside `logs/` asks this, and knows no format. */
export interface Reader {
  readonly agent: Agent;
  /** The product's name, for messages. */
  readonly name: string;

  /** Where its logs are, when the user names no path. */
  defaultFolders(): string[];
  /** The same, as a message names it. */
  readonly usualFolder: string;
  /** How the names of its logs end. */
  readonly extensions: readonly string[];
  /** How long it keeps its logs, as a clause for the user. */
  readonly retention: string;

  /**
   * What this file is, or `null` if it is none of this agent's. It may look at the file's
   * records, but must manage with the name where the file is gone.
   */
  recognise(path: string): FileRole | null;
  /** The other files that belong to a log's session. A change to one has the log read again. */
  companionFiles(log: string): string[];
  /** The log to which a subagent's file belongs, where `companionFiles` cannot tell by its place. */
  logBeside(subagentFile: string): string | null;
  /** The id of a log's session, also where the log is gone. */
  sessionId(log: string): string;
  /** A reader may go on from `bookmarks`, and then leaves newer ones in them. The digest is the same. */
  read(log: string, bookmarks?: Bookmarks): Session;
  /** Reads at least the last `bytes` of a log, with what its subagents did in that time. */
  tail(log: string, bytes: number): Promise<Session>;
  /** Works out the fields that an earlier release did not store. */
  restore(stored: StoredSession): Session;

  /** The program and arguments that resume a session, when run in the folder where it began. */
  resumeCommand(id: string): string[];
  readonly instructions: InstructionFiles;
  /** Where it makes git worktrees, from a repository's root. */
  readonly worktreeFolders: readonly string[];
  /** The tool names under which commands and edits are shown. */
  readonly toolNames: { readonly command: string; readonly edit: string };
  /** The background task whose output it writes to this file, if there is one. */
  taskOfOutputFile(path: string): string | null;
  /** What a command itself printed: its logged output, less the lines that the client added. */
  printedBy(output: string): string;
}
