import type { Command } from "commander";
import { withLogOptions } from "./options.js";
import { withFormat } from "./page-output.js";
import { runApprove } from "./receipt-approve.js";
import { runNew } from "./receipt-new.js";
import { runReplay } from "./receipt-replay.js";
import { runRun } from "./receipt-run.js";

export function define(command: Command): void {
  const add = (name: string, summary: string): Command =>
    command
      .command(name)
      .description(summary)
      .option("-f, --file <file>", "the receipt (default: receipt.yaml in the repository's root)");

  withLogOptions(
    add("new", "write a receipt to fill in").option(
      "--from-episode <id>",
      "start from a defect in the audit; the paths and the options below say which audit",
    ),
  ).action(runNew);

  add("approve", "read the rows on a terminal, and agree to them")
    .option("--base <rev>", "the commit before the work (default: HEAD, or this task's last base)")
    .action(runApprove);

  withFormat(add("run", "check a commit against the approved rows"), "trailer")
    .argument("[rev]", "the commit to check (default: the receipt's branch, or else HEAD)")
    .option("--tick", "first ask you about each live row, on a terminal")
    .option(
      "--sarif <file>",
      "attach a scanner's alerts on the changed files (repeatable)",
      (file: string, files: string[] = []) => [...files, file],
    )
    .action(runRun);

  withFormat(add("replay", "see whether the rows would have caught a past bug"))
    .requiredOption("--done <rev>", "the commit that was called done, and had the bug")
    .requiredOption("--fix <rev>", "the commit that fixed it")
    .option("--base <rev>", "what unchanged rows are compared with (default: the parent of --done)")
    .action(runReplay);
}
