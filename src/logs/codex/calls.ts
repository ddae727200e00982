import { type Fields, fields, isFields, tagged, text } from "../json.js";
import { parseRecord } from "../salvage.js";
import type { PullRequest, SessionEvent, StoredEvent } from "../session.js";
import { headline } from "../shorten.js";
import type { Timeline } from "../timeline.js";
import { readChanges, readPatch } from "./patches.js";
import { type Result, readEnding, readResult, textsOf, whyNotRun } from "./results.js";
import { callsInScript, resultsOfScript } from "./script.js";
import { CommandStep, PatchStep, type Step, type ToolFacts, ToolStep } from "./steps.js";
import { commandLine, inFolder, isPatchCommand, targetOf, toolKind, toolName } from "./tools.js";
import { answerWords } from "./user-text.js";

/** A tool call that waits for its result. */
interface Call {
  readonly name: string;
  readonly input: Fields;
  /** Those that take in its result. A poll has the command that it asks after. */
  readonly steps: readonly Step[];
  readonly isShell: boolean;
}

/** A script that has not ended. It can yield, and is then waited for in further calls. */
interface Script {
  readonly source: string;
  readonly calls: readonly Call[];
  readonly printed: string[];
}

export interface Answer {
  readonly words: string;
  readonly about: string;
  readonly target: string;
}

const SCRIPT_HEADER = /^Script (completed|running with cell ID (\S+)|\w+).*\n(?:.*\n)??Output:\n?/;
const PULL_REQUEST = /https:\/\/[\w.-]+\/([\w.-]+\/[\w.-]+)\/pull\/(\d+)/g;
const CTRL_C = "\u0003";

/** The agent gives the id of a process or a script as a number or as a string. */
function idIn(value: unknown): string {
  return headline(typeof value === "number" ? String(value) : text(value), 80);
}

/** Follows tool calls to their results, and keeps each step's place among the events. */
export class Calls {
  private readonly steps = new Map<StoredEvent, Step>();
  private readonly waiting = new Map<string, Call>();
  /** By the call that will bring more of their output. */
  private readonly scripts = new Map<string, Script>();
  private readonly scriptsByCell = new Map<string, Script>();
  /** By call, for the client's own record of an end. That can come before or after the result. */
  private readonly direct = new Map<string, Step>();
  /** The commands of scripts, by their lines. That record has no other name for them. */
  private readonly scripted = new Map<string, CommandStep>();
  private readonly processes = new Map<string, { step: CommandStep; patches: number }>();
  private readonly opened = new Map<string, PullRequest>();
  private patches = 0;

  constructor(
    private readonly timeline: Timeline,
    private readonly cwd: () => string | null,
  ) {}

  /** Returns whether the record is about a call. */
  read(type: string, payload: Fields, at: number): boolean {
    const id = headline(text(payload.call_id ?? payload.id), 120) || `${type}:${at}`;
    if (type === "function_call") {
      this.start(id, at, toolName(payload), parseRecord(text(payload.arguments)) ?? {});
    } else if (type === "custom_tool_call") {
      this.start(id, at, toolName(payload), { input: payload.input });
    } else if (type === "local_shell_call") this.start(id, at, "shell", fields(payload.action));
    else if (type === "web_search_call") {
      const target = targetOf(fields(payload.action));
      this.note({ id, at, name: "web_search", kind: "read", target });
    } else if (type === "function_call_output" || type === "custom_tool_call_output") {
      this.finish(id, textsOf(payload.output), at);
    } else if (type === "exec_command_end") this.endCommand(id, payload, at);
    else if (type === "patch_apply_end") this.endPatch(id, payload, at);
    else return type === "mcp_tool_call_end";
    return true;
  }

  /** What the person typed, if this record is the result of a question to them. */
  answerIn(type: string, payload: Fields): Answer | null {
    const call = type === "function_call_output" ? this.waiting.get(text(payload.call_id)) : null;
    if (!call || toolKind(call.name) !== "question") return null;
    const { answers } = parseRecord(textsOf(payload.output).join("")) ?? {};
    const words = answerWords(call.input, Object.values(fields(answers)).filter(isFields));
    const target = headline(targetOf(call.input), 240);
    return words === "" ? null : { words, about: call.name, target };
  }

  /** Adds a step that has no result to wait for. */
  note(facts: ToolFacts): void {
    this.timeline.act();
    this.add(new ToolStep(facts, "ok"));
  }

  /** A command that the person ran with `!`. */
  readPersonCommand(id: string, record: string, at: number): void {
    const line = tagged(record, "command");
    const step = this.add(new CommandStep(id, at, line, line, true));
    step.learn(readResult(tagged(record, "result")), at);
  }

  findPullRequests(source: string, at: number): void {
    for (const [url, repository = "", number] of source.matchAll(PULL_REQUEST))
      if (!this.opened.has(url)) this.opened.set(url, { repository, number: Number(number), at });
  }

  pullRequests(): PullRequest[] {
    return [...this.opened.values()];
  }

  /** Puts each step's events in the place that was held for it. */
  fillIn(events: readonly StoredEvent[]): SessionEvent[] {
    return events.flatMap((event) =>
      event.type === "tool" ? (this.steps.get(event)?.events() ?? []) : [event],
    );
  }

  private add<Each extends Step>(step: Each): Each {
    const place = { type: "tool", id: "", at: 0, endedAt: 0, name: "", state: "unknown" } as const;
    this.timeline.add(place);
    this.steps.set(place, step);
    return step;
  }

  private start(id: string, at: number, name: string, input: Fields): void {
    this.timeline.act();
    if (name === "exec" && typeof input.input === "string") {
      const calls = callsInScript(input.input).map((call, index) =>
        this.callOf(index === 0 ? id : `${id}/${index}`, at, call.name, call.input),
      );
      for (const step of calls.flatMap((call) => (call.name === "write_stdin" ? [] : call.steps)))
        if (step instanceof CommandStep) this.scripted.set(step.line, step);
      this.scripts.set(id, { source: input.input, calls, printed: [] });
    } else if (name === "wait" && "cell_id" in input) {
      const script = this.scriptsByCell.get(idIn(input.cell_id));
      if (script) this.scripts.set(id, script);
    } else {
      const call = this.callOf(id, at, name, input);
      this.waiting.set(id, call);
      if (call.steps[0] && name !== "write_stdin") this.direct.set(id, call.steps[0]);
    }
  }

  private callOf(id: string, at: number, name: string, input: Fields): Call {
    const kind = toolKind(name);
    const line = kind === "shell" ? commandLine(input) : "";
    const call = { name, input, isShell: kind === "shell" };
    if (name === "write_stdin") return { ...call, steps: this.poll(id, at, input) };
    if (kind === "edit" || isPatchCommand(line)) {
      this.patches++;
      const files = readPatch(line || text(input.input));
      return { ...call, isShell: false, steps: [this.add(new PatchStep(id, at, files))] };
    }
    const step =
      line === ""
        ? new ToolStep({ id, at, name, kind, target: targetOf(input) })
        : new CommandStep(id, at, line, inFolder(line, input, this.cwd()));
    return { ...call, steps: [this.add(step)] };
  }

  /** Waiting for a command is part of that command. It is a step of its own where it may hide a run. */
  private poll(id: string, at: number, input: Fields): Step[] {
    const taskId = idIn(input.session_id);
    const known = this.processes.get(taskId);
    const typed = text(input.chars);
    if (typed.includes(CTRL_C)) known?.step.stop();
    const steps: Step[] = known ? [known.step] : [];
    const facts = { id, at, name: "write_stdin" };
    // Keys may go to a shell, and a watcher checks edits that were made after it started.
    if (/\w{2}/.test(typed))
      steps.push(this.add(new ToolStep({ ...facts, kind: "shell", target: typed })));
    else if (!known || known.patches < this.patches)
      steps.push(this.add(new ToolStep({ ...facts, kind: "read", taskId })));
    return steps;
  }

  private finish(id: string, texts: readonly string[], at: number): void {
    const [script, call] = [this.scripts.get(id), this.waiting.get(id)];
    this.scripts.delete(id);
    this.waiting.delete(id);
    if (script) this.continueScript(script, texts, at);
    if (!call) return;
    const output = texts.join("\n");
    const hasHeader = call.isShell || call.steps[0] instanceof PatchStep;
    const state = whyNotRun(output) ?? (/^(?:.*\n)?aborted\b/.test(output) ? "unknown" : "ok");
    this.learn(call, hasHeader ? readResult(output) : { state, output }, at);
  }

  private learn(call: Call, result: Result, at: number): void {
    for (const step of call.steps) {
      step.learn(result, at);
      if (!(step instanceof CommandStep)) continue;
      if (result.process !== undefined && this.processes.get(result.process)?.step !== step)
        this.processes.set(result.process, { step, patches: this.patches });
      if (/\bgh pr create\b/.test(step.line))
        this.findPullRequests(result.output.match(/^https:\S+$/gm)?.join("\n") ?? "", at);
    }
  }

  private continueScript(script: Script, texts: readonly string[], at: number): void {
    const [first = "", ...others] = texts;
    const [header = "", status, cell] = SCRIPT_HEADER.exec(first) ?? [];
    const rest = first.slice(header.length);
    script.printed.push(...(rest === "" ? others : [rest, ...others]));
    if (cell !== undefined) {
      this.scriptsByCell.set(cell, script);
      return;
    }
    const printed = script.printed.splice(0);
    const { calls, source } = script;
    // Of several calls, the log does not say which one was stopped.
    const error = calls.length === 1 && status !== "completed" ? (printed.at(-1) ?? "") : "";
    const stopped = whyNotRun(error.replace(/^Script error:\s*/, ""));
    const commands = calls.filter((call) => call.isShell);
    const results = resultsOfScript(source, printed, commands.length);
    for (const call of calls) {
      const state = stopped ?? (status === "completed" ? "ok" : "unknown");
      const result = stopped ? undefined : results[commands.indexOf(call)];
      this.learn(call, result ?? { state, output: "" }, at);
    }
  }

  private endCommand(id: string, event: Fields, at: number): void {
    // The person's own command has a record of its own, and a poll ends nothing.
    if (event.source === "user_shell" || event.source === "unified_exec_interaction") return;
    const line = commandLine(event);
    const scripted = this.scripted.get(line);
    this.scripted.delete(line);
    const step =
      this.direct.get(id) ??
      this.processes.get(text(event.process_id))?.step ??
      scripted ??
      this.add(new CommandStep(id, at, line, line));
    if (step instanceof CommandStep) step.settle(readEnding(event), at);
  }

  private endPatch(id: string, event: Fields, at: number): void {
    const inScripts = [...this.scripts.values()]
      .flatMap((script) => script.calls.flatMap((call) => call.steps))
      .filter((step) => step instanceof PatchStep);
    const known =
      this.direct.get(id) ?? inScripts.find((step) => !step.isSettled) ?? inScripts.at(-1);
    const step = known instanceof PatchStep ? known : this.add(new PatchStep(id, at, []));
    const applied = event.success === true || event.status === "completed";
    const stopped = whyNotRun(text(event.stderr)) ?? "failed";
    step.settle(applied ? "ok" : stopped, readChanges(event.changes), at);
  }
}
