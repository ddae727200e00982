import { type Command, InvalidArgumentError, Option } from "commander";
import { AGENT_CHOICES, type Filter, SINCE_FORMS, sinceForm } from "../audit/filter.js";
import { isDay } from "../lib/text/days.js";

/** The options of every command that reads logs. */
export interface LogOptions extends Filter {
  readonly taxonomy?: string;
  readonly demo?: boolean;
  readonly store: boolean;
  readonly headless?: boolean;
}

export function parseDay(value: string): string {
  if (isDay(value)) return value;
  throw new InvalidArgumentError("Give a real day as YYYY-MM-DD, such as 2026-03-01.");
}

function parseSince(value: string): string {
  if (sinceForm(value)) return value;
  throw new InvalidArgumentError(SINCE_FORMS);
}

export function parseCount(value: string): number {
  if (/^\d{1,15}$/.test(value)) return Number(value);
  throw new InvalidArgumentError("Give a whole number.");
}

/** For an option that may be given several times. */
export function collect(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

export function withFilter(command: Command): Command {
  const agent = new Option(
    "--agent <name>",
    "only this agent's sessions; with no paths, whose folders are read",
  );
  return command
    .addOption(agent.choices(AGENT_CHOICES))
    .option("--project <name>", "only this project", (name: string) => name.normalize())
    .option(
      "--since <day>",
      "from this local day: YYYY-MM-DD, 7d, 4w, or last (your last visit)",
      parseSince,
    )
    .option("--until <day>", "up to and including this local day", parseDay);
}

/** Adds `[paths...]` and the common options. Add a command's own arguments first. */
export function withLogOptions(command: Command): Command {
  command.argument("[paths...]", "log folders or files (default: the agent's own folder)");
  return withFilter(command)
    .option("--taxonomy <file>", "extend or replace the keyword families and categories")
    .option("--headless", "also count the prompts that a script or an app seems to have sent")
    .option("--no-store", "neither read nor keep digests and labels")
    .option("--demo", "use the bundled, invented samples, with a throwaway store");
}

export function withCompare(command: Command): Command {
  return command.option(
    "--compare <day>",
    "compare the rates before this day with those from it on",
    parseDay,
  );
}
