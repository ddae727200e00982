import { type Command, Option } from "commander";
import { UsageError } from "../lib/errors.js";
import {
  type Commit,
  commitOf,
  findCommit,
  isAncestor,
  type Repository,
  short,
} from "../lib/git/repository.js";
import { CASE_SECONDS } from "../live/panel/panel.js";
import type { Commits } from "../live/replay/written.js";
import { upTo } from "./model-options.js";
import { collect } from "./options.js";
import type { Permissions } from "./panel-questions.js";
import { type ReviewOptions, rangeOf, refuseEmpty, refuseRange } from "./review-run.js";

export interface ReplayOptions extends Omit<ReviewOptions, "base">, Permissions {
  readonly file?: string;
  /** These four go together, in the order in which they were given. */
  readonly done: readonly string[];
  readonly fix: readonly string[];
  readonly base?: readonly string[];
  readonly task?: readonly string[];
  readonly control?: readonly string[];
  readonly draft?: boolean;
  readonly panel?: boolean;
  readonly setup?: string;
  readonly leaveOut?: readonly string[];
  readonly caseTimeout: number;
  readonly history: boolean;
}

/** A plain replay has no use for any other option. */
const FOR_EVERY_REPLAY = ["file", "format", "json", "done", "fix", "base", "control"];
const FOR_THE_PANEL = ["leaveOut", "caseTimeout"];

function repeatable(flags: string, help: string): Option {
  return new Option(flags, help).argParser(collect);
}

/** Today's receipt could tell the models of the bug, so they never get it. */
function method(flags: string, help: string): Option {
  return new Option(flags, help).conflicts("file");
}

export function withReplayOptions(command: Command): Command {
  const done = "the commit that was called done, and had the bug; repeat it for more bugs";
  const options = [
    repeatable("--done <rev>", done).makeOptionMandatory(),
    repeatable(
      "--fix <rev>",
      "the commit that fixed it; one for each --done",
    ).makeOptionMandatory(),
    repeatable("--base <rev>", "the commit before the work (default: the parent of --done)"),
    repeatable("--control <rev>", "a good commit, or BASE..REV, to count false alarms; repeatable"),
    method("--draft", "replay the rows that agents draft from the task and the base"),
    method("--panel", "replay the panel's review of the work"),
    repeatable("--task <text>", "what was asked for; one for each --done (default: the messages)"),
    new Option("--setup <command>", "prepares each copy, as you, such as npm ci"),
    new Option("--unsandboxed", "run the setup, and commands with no sandbox, without asking"),
    repeatable("--leave-out <path>", "a path whose diff the panel is not to read; repeatable"),
    new Option("--case-timeout <seconds>", "the limit for a skeptic's command")
      .argParser(upTo(3600))
      .default(CASE_SECONDS),
  ];
  for (const option of options) command.addOption(option);
  return command;
}

/** An option that was ignored in silence, such as `--dry-run`, would mislead. */
export function checkReplayOptions(options: ReplayOptions, command: Command): void {
  const { done, fix, base, task, setup, control, leaveOut, draft, panel } = options;
  for (const option of command.options) {
    const name = option.attributeName();
    if (command.getOptionValueSource(name) !== "cli" || FOR_EVERY_REPLAY.includes(name)) continue;
    if (FOR_THE_PANEL.includes(name) && !panel)
      throw new UsageError(`${option.long} needs --panel.`);
    if (!draft && !panel) throw new UsageError(`${option.long} needs --draft or --panel.`);
  }

  const paired = { "--fix": fix, "--base": base, "--task": task };
  for (const [flag, values] of Object.entries(paired))
    if (values && values.length !== done.length)
      throw new UsageError(
        `Give one ${flag} for each --done: ${done.length}, not ${values.length}.`,
      );
  const texts = { "--task": task, "--control": control, "--leave-out": leaveOut };
  for (const [flag, values = []] of Object.entries(texts))
    for (const value of values) refuseEmpty({ [flag]: value });
  refuseEmpty({ "--setup": setup });
}

function controlOf(repository: Repository, given: string): Commits {
  const range = rangeOf(repository, given);
  const base = range && commitOf(repository, range.base);
  return { done: commitOf(repository, range?.end ?? given), fix: null, base };
}

/** Whether the control's own work brings in the bug, and not its fix. An alarm there would be true. */
function holdsBug(repository: Repository, control: Commits, { done, fix }: Commits): boolean {
  if (done.hash === control.done.hash) return true;
  const start = control.base ?? findCommit(repository, `${control.done.hash}^`);
  const isIn = (commit: Commit | null, tip: Commit | null): boolean =>
    commit !== null && tip !== null && isAncestor(repository, commit, tip);
  return isIn(done, control.done) && !isIn(done, start) && !isIn(fix, control.done);
}

/** The bugs, and then the controls. */
export function commitsOf(repository: Repository, options: ReplayOptions): Commits[] {
  const commitAt = (revisions: readonly string[] | undefined, at: number): Commit | null =>
    revisions?.[at] === undefined ? null : commitOf(repository, revisions[at]);
  const bugs = options.done.map((done, at) => {
    refuseRange(repository, done, (base, end) => `--done ${end} --base ${base}`);
    return {
      done: commitOf(repository, done),
      fix: commitAt(options.fix, at),
      base: commitAt(options.base, at),
    };
  });
  if (bugs.some(({ done, fix }) => done.hash === fix?.hash))
    throw new UsageError("--done and --fix name the same commit.");

  const controls = (options.control ?? []).map((each) => controlOf(repository, each));
  for (const control of controls) {
    const bug = bugs.find((each) => holdsBug(repository, control, each));
    if (bug)
      throw new UsageError(
        `${short(control.done)} cannot be a control: its work holds the bug of --done ${short(bug.done)}.`,
      );
  }
  const all = [...bugs, ...controls];
  const keys = all.map(({ done, fix }) => `${done.hash} ${fix?.hash}`);
  const again = all.find((_, at) => keys.indexOf(keys[at] ?? "") < at);
  if (again) throw new UsageError(`${short(again.done)} is given twice, and would count twice.`);
  return all;
}
