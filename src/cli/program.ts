import { readFileSync } from "node:fs";
import { Command, CommanderError } from "commander";
import { bundled } from "../lib/bundled.js";
import { isExpected, messageOf, UsageError } from "../lib/errors.js";
import { inert } from "../lib/text/terminal.js";

interface Entry {
  readonly summary: string;
  /** The command's file adds its own arguments, options and action. */
  readonly load: () => Promise<{ define(command: Command): void }>;
}

const DEFAULT_COMMAND = "browse";

const COMMANDS: Readonly<Record<string, Entry>> = {
  browse: {
    summary: "browse the audit on a terminal (the default command)",
    load: () => import("./browse.js"),
  },
  audit: {
    summary: "print a summary, or the whole audit as JSON",
    load: () => import("./audit.js"),
  },
  advise: {
    summary: "list what to change, apply it, and see whether it helped",
    load: () => import("./advise.js"),
  },
  report: {
    summary: "write the report, as Markdown or as a web page",
    load: () => import("./report.js"),
  },
  export: {
    summary: "print messages, episodes or claims as a table",
    load: () => import("./export.js"),
  },
  sample: {
    summary: "print the current draw as a sheet to fill in",
    load: () => import("./sample.js"),
  },
  import: { summary: "merge the labels of a filled sheet", load: () => import("./import.js") },
  label: {
    summary: "have a model label a draw, or every message",
    load: () => import("./label.js"),
  },
  agreement: { summary: "show how far the labellers agree", load: () => import("./agreement.js") },
  forget: {
    summary: "remove sessions and their labels from the store",
    load: () => import("./forget.js"),
  },
  hook: {
    summary: 'check the agent\'s "done" whenever it stops, and keep each session',
    load: () => import("./hook.js"),
  },
  receipt: {
    summary: "agree on examples first; have an agent build until they pass",
    load: () => import("./receipt.js"),
  },
  panel: {
    summary: "have three skeptics try to refute a commit",
    load: () => import("./panel.js"),
  },
  verify: {
    summary: "check the claims in changed docs and commit messages",
    load: () => import("./verify.js"),
  },
};

/** The one command that these arguments need, so that no other is loaded. */
function wanted([first = "", second = ""]: readonly string[]): string | null {
  if (first === "help") return second;
  if (["-h", "--help", "-V", "--version"].includes(first)) return null;
  return Object.hasOwn(COMMANDS, first) ? first : DEFAULT_COMMAND;
}

async function runCommand(args: readonly string[]): Promise<void> {
  const manifest: { version: string } = JSON.parse(readFileSync(bundled("package.json"), "utf8"));
  const program = new Command("steerlog")
    .description("Where do you have to step in with Claude Code, and what does it cost you?")
    .usage("[command] [paths...] [options]")
    .version(manifest.version)
    .enablePositionalOptions()
    .addHelpText(
      "after",
      "\nTry `steerlog --demo`. `steerlog help COMMAND` lists a command's options.",
    )
    .exitOverride();

  for (const [name, { summary, load }] of Object.entries(COMMANDS)) {
    const command = program
      .command(name, { isDefault: name === DEFAULT_COMMAND })
      .description(summary);
    if (name === wanted(args)) (await load()).define(command);
  }
  await program.parseAsync(args, { from: "user" });
}

function usageCode(args: readonly string[]): number {
  // Claude Code takes a hook's exit code 2 for an order to hold the agent.
  return args[0] === "hook" && args.includes("stop") ? 1 : 2;
}

/** Runs one command line. It never throws or exits, and leaves its result in `process.exitCode`. */
export async function main(args: readonly string[]): Promise<void> {
  try {
    await runCommand(args);
  } catch (error) {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? 0 : usageCode(args);
      return;
    }
    const detail = !isExpected(error) && error instanceof Error ? error.stack : undefined;
    process.stderr.write(`steerlog: ${inert(detail ?? messageOf(error))}\n`);
    process.exitCode = error instanceof UsageError ? 2 : 1;
  }
}
