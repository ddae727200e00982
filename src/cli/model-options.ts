import { InvalidArgumentError, Option } from "commander";
import { UsageError, UserError } from "../lib/errors.js";
import type { Limits } from "../lib/models/ask.js";
import type { Backend, Failure } from "../lib/models/backend.js";
import type { ClaudeOptions } from "../lib/models/claude.js";
import type { Endpoint } from "../lib/models/openai.js";
import { dollars } from "../lib/models/spending.js";
import type { BatchLimits } from "../review/model/batches.js";
import { parseCount } from "./options.js";

interface EndpointOptions {
  readonly baseUrl?: string;
  /** The name of the environment variable that holds the key. */
  readonly apiKeyEnv?: string;
}

interface BackendOptions extends ClaudeOptions, EndpointOptions {
  readonly with: Backend["name"];
  readonly inputPrice?: number;
  readonly outputPrice?: number;
  readonly maxCost?: number;
}

/** What every command that asks a model takes. */
export interface ModelOptions extends BackendOptions, BatchLimits {
  readonly yes?: boolean;
  readonly dryRun?: boolean;
  readonly showPrompt?: boolean;
}

const OPENAI = "https://api.openai.com/v1";

function parseDollars(value: string): number {
  if (/^\$?(?:\d{1,9}(?:\.\d*)?|\.\d+)$/.test(value)) return Number(value.replace("$", ""));
  throw new InvalidArgumentError("Give US dollars as a plain number, such as 2.50.");
}

export function upTo(most: number): (value: string) => number {
  return (value) => {
    if (/^\d+$/.test(value) && Number(value) >= 1 && Number(value) <= most) return Number(value);
    throw new InvalidArgumentError(`Give a whole number from 1 to ${most}.`);
  };
}

function parseName(value: string): string {
  if (/^[^\s-]/.test(value.trim())) return value.trim();
  throw new InvalidArgumentError("Give a name.");
}

export function backendOption(help: string): Option {
  return new Option("--with <backend>", help).choices(["claude", "openai"]);
}

/** The options of a command whose agents work through `claude`. */
export function agentOptions(seconds: number = 900): Option[] {
  const shared = ["--model", "--show-prompt", "--max-cost", "--claude-path"];
  const timeout = new Option("--timeout <seconds>", "the longest wait for one agent");
  return [
    ...modelOptions({ usual: 1, most: 1 }).filter(({ long = "" }) => shared.includes(long)),
    timeout.argParser(upTo(3600)).default(seconds),
  ];
}

/** The options that go with `--with`, but for `--yes` and `--dry-run`. */
export function modelOptions(batch: { readonly usual: number; readonly most: number }): Option[] {
  const option = <Value>(flags: string, help: string, parse: (value: string) => Value): Option =>
    new Option(flags, help).argParser(parse);
  return [
    option("--model <name>", "the model (default with claude: its own choice)", parseName),
    new Option("--show-prompt", "a dry run that prints every request").implies({ dryRun: true }),
    option("--max-cost <dollars>", "stop before the run would cost more", parseDollars),
    option("--batch-size <count>", "messages in a request", upTo(batch.most)).default(batch.usual),
    option("--jobs <count>", "requests at a time", upTo(8)).default(1),
    option("--timeout <seconds>", "the longest wait for one reply", upTo(3600)).default(300),
    option("--retries <count>", "failures in a row to try again", parseCount).default(4),
    option("--claude-path <file>", "claude: the program (default: claude on the PATH)", parseName),
    new Option("--base-url <url>", "openai: the server (default: $OPENAI_BASE_URL, else OpenAI)"),
    new Option("--api-key-env <name>", "openai: the environment variable that holds its key"),
    option("--input-price <dollars>", "openai: the price of a million tokens in", parseDollars),
    option("--output-price <dollars>", "openai: the price of a million tokens out", parseDollars),
  ];
}

function parseUrl(text: string, source: string): URL {
  const url = URL.canParse(text) ? new URL(text) : null;
  if (!url || !["http:", "https:"].includes(url.protocol)) {
    throw new UsageError(`${source} must be a whole address, such as http://localhost:11434/v1.`);
  }
  if (url.username || url.password || url.search || url.hash) {
    throw new UsageError(`${source} can hold no password or query. Give a key by --api-key-env.`);
  }
  return url;
}

/** Where to send, and with which key. `OPENAI_API_KEY` goes to no other server unless named. */
export function endpointOf(options: EndpointOptions, env: NodeJS.ProcessEnv): Endpoint {
  const usualUrl = parseUrl(env.OPENAI_BASE_URL?.trim() || OPENAI, "OPENAI_BASE_URL");
  const url = options.baseUrl === undefined ? usualUrl : parseUrl(options.baseUrl, "--base-url");
  const usual = url.origin === usualUrl.origin;
  const keyName = options.apiKeyEnv ?? (usual ? "OPENAI_API_KEY" : null);
  const key = (keyName && env[keyName]?.trim()) || null;

  // The value is not repeated: it may be the key itself, given by mistake.
  if (!key && options.apiKeyEnv !== undefined) {
    throw new UserError("--api-key-env must be the name of an environment variable that is set.");
  }
  if (!key && url.origin === new URL(OPENAI).origin) {
    throw new UserError(
      "No key for OpenAI. Set OPENAI_API_KEY, or give --base-url for another server, such as http://localhost:11434/v1 for Ollama.",
    );
  }
  if (key && /[^!-~]/.test(key)) {
    throw new UserError(`${keyName} holds a space or another character that no key has.`);
  }
  return { url, key, keyName: key ? keyName : null, usual };
}

/** An option that the back end would ignore could mislead about where the text goes. */
function refuse(flags: Readonly<Record<string, unknown>>, backend: Backend["name"]): void {
  const given = Object.keys(flags).find((flag) => flags[flag] !== undefined);
  if (given) throw new UsageError(`${given} needs --with ${backend}.`);
}

export async function chooseBackend(options: BackendOptions): Promise<Backend> {
  const { model, baseUrl, apiKeyEnv, inputPrice: input, outputPrice: output } = options;
  if (options.with === "claude") {
    refuse({ "--base-url": baseUrl, "--api-key-env": apiKeyEnv }, "openai");
    refuse({ "--input-price": input, "--output-price": output }, "openai");
    return (await import("../lib/models/claude.js")).claudeBackend(options);
  }

  refuse({ "--claude-path": options.claudePath }, "claude");
  if (model === undefined) throw new UsageError("--with openai needs --model.");
  const prices = input !== undefined && output !== undefined ? { input, output } : null;
  if (!prices && (input ?? output) !== undefined) {
    throw new UsageError("Give both --input-price and --output-price.");
  }
  if (!prices && options.maxCost !== undefined) {
    throw new UsageError("--max-cost cannot be enforced without --input-price and --output-price.");
  }
  const endpoint = endpointOf(options, process.env);
  return (await import("../lib/models/openai.js")).openaiBackend(endpoint, model, prices);
}

/** A failure's reason, with the flag that could mend it. */
export function explainFailure({ reason, cause }: Failure, { maxCost = 0 }: Limits): string {
  const hints: Record<NonNullable<Failure["cause"]>, string> = {
    "no-program": ". Install Claude Code, or give --claude-path",
    "no-key": ". Name its variable, as in --api-key-env OPENAI_API_KEY",
    "not-found": ". Check --model, and that --base-url ends in /v1",
    timeout: " (see --timeout and --batch-size)",
    "too-long": " (see --batch-size, and the size of the model's context window)",
    "over-budget": `, and --max-cost is ${dollars(maxCost)}. Raise it to go on`,
    "no-cost": ", so --max-cost cannot be enforced. Leave it out to go on",
  };
  return cause ? reason + hints[cause] : reason;
}
