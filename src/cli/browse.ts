import type { Command } from "commander";
import { YOU } from "../audit/labels/label.js";
import { oneLine } from "../lib/text/terminal.js";
import type { AuditOptions } from "./audit.js";
import { withCompare, withLogOptions } from "./options.js";

interface Options extends AuditOptions {
  readonly by?: string;
}

/** A line that the next output replaces. */
function showStage(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\u001b[K${text}\r`);
}

async function browse(paths: string[], options: Options): Promise<void> {
  showStage("Reading logs…");
  const { agent, project, since, until, taxonomy, demo, store, headless } = options;
  const filter = { agent, project, since, until };
  // The thread starts first, so that it reads the logs while this one loads the screen's code.
  const { startThread } = await import("../show/tui/auditor/link.js");
  // This path holds from the bundle's shared code too.
  const thread = startThread(new URL("../show/tui/auditor/thread.js", import.meta.url), {
    logs: { paths, agent, taxonomy, demo, store, headless },
    filter,
    compareAt: options.compare,
    reviewer: { ...YOU, by: oneLine(options.by ?? "") || YOU.by },
    folder: ".",
  });
  try {
    const { runTui } = await import("../show/tui/run.js");
    const { stdin, stdout, env } = process;
    showStage("");
    process.exitCode = await runTui(thread, { stdin, stdout, coloured: !env.NO_COLOR, filter });
  } finally {
    thread.stop();
    for (const warning of thread.warnings) process.stderr.write(`steerlog: ${oneLine(warning)}\n`);
  }
}

async function run(paths: string[], options: Options): Promise<void> {
  const isInteractive = process.stdin.isTTY && process.stdout.isTTY && process.env.TERM !== "dumb";
  if (isInteractive && !options.json) await browse(paths, options);
  else await (await import("./audit.js")).runAudit(paths, options);
}

export function define(command: Command): void {
  withCompare(withLogOptions(command))
    .option("--by <name>", 'the name that your labels carry (default: "you")')
    .option("--json", "print the whole audit as JSON instead")
    .action(run);
}
