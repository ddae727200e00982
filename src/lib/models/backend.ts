/** Set for an agent that edits, and so for its hooks and commands. */
export const BUILDER_VARIABLE = "STEERLOG_BUILDER";

/** What an agent that may edit files is allowed, and the session that it works in. */
export interface Editing {
  /** The starts of the shell commands that it may run, such as `npm test`. */
  readonly commands: readonly string[];
  /** A UUID. */
  readonly session: string;
  /** True if the session has been started before. */
  readonly resume: boolean;
  /** The person's own checkout, whose hooks and deny rules apply even if they are not committed. */
  readonly checkout?: string;
}

/** Lets the model use tools in a folder before it answers. Only `claude` can. */
export interface Agent {
  readonly cwd: string;
  readonly maxTurns: number;
  /** Without this it can only read and search `cwd`, and no settings or instructions steer it. */
  readonly editing?: Editing;
  /** How many agents start together, and so share what is left of the budget. The default is 1. */
  readonly sideBySide?: number;
  onToolCall?(tool: string): void;
}

/** One question to a model. */
export interface Prompt {
  /** The instructions. They hold no text from a log. */
  readonly system: string;
  /** What the model is to work on, as JSON. `ask` escapes it, so that it can name no file to attach. */
  readonly data: string;
  /** The JSON Schema of the answer. */
  readonly schema: Record<string, unknown>;
  readonly agent?: Agent;
}

export interface Usage {
  readonly inputTokens: number;
  readonly outputTokens: number;
  /** `null` where no price is known. */
  readonly costUsd: number | null;
}

export interface Failure {
  /** `busy`: try the same again. `unusable`: try a smaller question. `fatal`: do not try again. */
  readonly kind: "busy" | "unusable" | "fatal";
  readonly reason: string;
  /** Set where a setting could mend it, so that the caller can say which. */
  readonly cause?:
    | "no-program"
    | "no-key"
    | "not-found"
    | "timeout"
    | "too-long"
    | "over-budget"
    | "no-cost";
  /** How long the server asked us to wait. */
  readonly waitMs?: number;
}

export interface Reply {
  /** Not yet validated. */
  readonly answer?: unknown;
  readonly failure?: Failure;
  /** Absent where a model may have done the work, but no usage numbers came back. */
  readonly usage?: Usage;
  /** The model that says it answered. */
  readonly model?: string;
}

export interface Backend {
  readonly name: "claude" | "openai";
  /** The name under which its answers are stored. */
  readonly by: string;
  /** Where the text goes, in words for the person who must agree to it. */
  readonly destination: string;
  /** What this many tokens cost, or `null` where that is not known before a reply. */
  price(inputTokens: number, outputTokens: number): number | null;
  /** Ends the request as soon as `signal` aborts, or an agent has spent `allowance` dollars. */
  send(prompt: Prompt, signal: AbortSignal, allowance?: number): Promise<Reply>;
}

/** The usage of a request that no model worked on. */
export const FREE: Usage = { inputTokens: 0, outputTokens: 0, costUsd: 0 };

/** No status or code is common to the servers, so these go by their words. */
const TOO_LONG =
  /context.(?:length|size|window|limit|overflow)|(?:prompt|input|request|message)s? (?:is |was )?too (?:long|large)|maximum (?:model|prompt) length|input token count|reduce the length|output token maximum/i;
const FILTERED = /content.(?:filter|policy|management)|moderation|flagged|usage polic/i;

/** What to do about an error with this HTTP status, if any, and these words. */
export function failureOfStatus(status: number | null, words: string): Omit<Failure, "reason"> {
  if (status === 413 || TOO_LONG.test(words)) return { kind: "unusable", cause: "too-long" };
  // One message may have tripped the filter, and the others can go without it.
  if (FILTERED.test(words)) return { kind: "unusable" };
  const passing = status === null || [408, 409, 429].includes(status) || status >= 500;
  return { kind: passing ? "busy" : "fatal" };
}

/** The JSON object in a text, which a model may have put in a code fence or after its thoughts. */
export function jsonIn(text: string): unknown {
  // A chat template may open the thoughts itself. Thoughts that never end hold only drafts.
  const words = /^\s*\{/.test(text) ? text : text.replace(/^.*<\/think>|^\s*<think>.*/s, "");
  try {
    return JSON.parse(words.slice(words.indexOf("{"), words.lastIndexOf("}") + 1));
  } catch {
    return undefined;
  }
}
