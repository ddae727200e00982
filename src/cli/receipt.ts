import { type Command, Option } from "commander";
import { agentOptions } from "./model-options.js";
import { collect, withLogOptions } from "./options.js";
import { withFormat } from "./page-output.js";
import { runApprove } from "./receipt-approve.js";
import { runNew } from "./receipt-new.js";
import { runReplay } from "./receipt-replay.js";
import { runRun } from "./receipt-run.js";
import { withReplayOptions } from "./replay-options.js";
import { runStatus } from "./task-status.js";
import { runBuild, runDone } from "./task-work.js";

const BUILDER_SECONDS = 1800;
/** The cap is part of the approval, and the prompts depend on what the builder does. */
const NOT_FOR_TASKS = ["--max-cost", "--show-prompt"];

function dryRun(): Option {
  return new Option("--dry-run", "say what would be sent, and send nothing");
}

function withModelOptions(command: Command, options: readonly Option[]): Command {
  command
    .option("-y, --yes", "send without asking")
    .option("--no-history", "do not read your logs for past defects in the task's files");
  for (const option of options) command.addOption(option);
  return command;
}

export function define(command: Command): void {
  const add = (name: string, summary: string): Command =>
    command
      .command(name)
      .description(summary)
      .option("-f, --file <file>", "the receipt (default: receipt.yaml in the repository's root)");

  const start = add("new", "write a receipt to fill in, or have an agent draft it")
    .usage('["TASK"] [options]')
    .option("--draft", "have an agent write the plan, the rows and failing tests")
    .option(
      "--from-episode <id>",
      "start from a defect in the audit; the paths and the options below say which audit",
    );
  withLogOptions(withModelOptions(start, agentOptions()).addOption(dryRun())).action(runNew);

  add("approve", "read the rows on a terminal, and agree to them")
    .option("--base <rev>", "the commit before the work (default: HEAD, or this task's last base)")
    .action(runApprove);

  withFormat(add("run", "check a commit against the approved rows"), "trailer")
    .argument("[rev]", "the commit to check (default: the task's branch, or else HEAD)")
    .option("--tick", "first ask you about each live row, on a terminal")
    .option(
      "--sarif <file>",
      "attach a scanner's alerts on the changed files (repeatable)",
      collect,
    )
    .action(runRun);

  const work = (name: string, summary: string, seconds?: number): Command => {
    const options = agentOptions(seconds).filter(({ long = "" }) => !NOT_FOR_TASKS.includes(long));
    const added = add(name, summary).argument("[id]", "the task (default: that of the receipt)");
    return withModelOptions(withFormat(added), options);
  };
  work("build", "have an agent do the task on a branch, until the gate passes it", BUILDER_SECONDS)
    .addOption(dryRun())
    .action(runBuild);

  work("done", "check the merge, the rows, the reviews and CI, and then call the task done")
    .option("--into <branch>", "where the work is merged (default: where you approved it, or main)")
    .action(runDone);

  withFormat(command.command("status").description("list the tasks, or show one's evidence"))
    .argument("[id]", "the task whose evidence to show")
    .option("--all", "the tasks of every repository")
    .action(runStatus);

  const replay = withFormat(
    add("replay", "see whether rows or the panel would have caught a past bug"),
  );
  withModelOptions(withReplayOptions(replay), agentOptions()).addOption(dryRun()).action(runReplay);
}
