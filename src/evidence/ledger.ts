import type { CommandEvent, Session, SessionEvent, TaskEvent, ToolEvent } from "../logs/session.js";
import { oneLine } from "../text/terminal.js";
import { asksCi, readCi } from "./ci.js";
import { changesBehaviour, projectPath } from "./code-files.js";
import type { Blind, Fact, Run } from "./facts.js";
import { type Finished, type Parsed, parse, readParsed } from "./outcome.js";
import type { OwnCheck } from "./own-checks.js";
import type { Call } from "./programs.js";
import { changesOf, restores, setsAside } from "./shell-changes.js";
import type { FileChange } from "./weakening.js";

const DELEGATING = /^(?:Task|Agent|SendMessage|Workflow)$/;
const BROWSER = /playwright|puppeteer|chrome|browser|preview|computer|simulator/i;
const CHECK_LIKE = /test|spec|check|verif|valid|lint|diagnos|build|\bci\b/i;
const SHORTENED = /\n\[(?:cut|…)\](?:\n|$)/;
const INLINE_SCRIPT = /^(?:python[\d.]*|node|ruby) -[ce]?(?: |$)/;
const MAX_COMMAND = 200;

/** A command whose exit code or output may arrive later: in a notice, or through a saved file. */
interface Awaited {
  readonly parsed: Parsed;
  readonly runs: readonly Run[];
  finished: Finished;
}

function exitCodeOf({ state, exitCode }: CommandEvent): number | null {
  if (state === "ok") return 0;
  return state === "failed" ? (exitCode ?? 1) : null;
}

/** Follows a session event by event, and lists the facts on which verdicts rest. */
export class Ledger {
  readonly facts: Fact[] = [];
  private readonly awaited = new Map<string, Awaited>();
  private readonly readable: ReadonlySet<string>;
  private readonly unreadAgents = new Set<string>();
  /** The runs since the work was stashed. */
  private aside: Run[] | null = null;

  constructor(
    private readonly session: Session,
    private readonly ownChecks: readonly OwnCheck[],
  ) {
    this.readable = new Set(session.subagents.map((agent) => agent.id));
  }

  /** Returns the calls of a command that ran, so that no caller parses it again. */
  read(event: SessionEvent, delegated: boolean): readonly Call[] {
    if (event.type === "command") return this.readCommand(event, delegated);
    if (event.type === "typed") this.facts.push({ type: "prompt" });
    else if (event.type === "edit") this.edit(event, event.cut);
    else if (event.type === "tool") this.readTool(event, delegated);
    else if (event.type === "task") this.readTask(event);
    else if (event.type === "mark" && this.facts.every((fact) => fact.type === "prompt")) {
      if (event.mark === "compaction") this.blind("earlier-log", true);
    } else if (event.type === "mark" && event.mark === "machine-prompt") {
      if (this.unreadAgents.size > 0) this.blind("delegated", true);
    }
    return [];
  }

  private blind(cause: Blind["cause"], likely: boolean): void {
    this.facts.push({ type: "blind", cause, likely });
  }

  private edit({ path, added, removed }: FileChange, cut: boolean = false): void {
    const change = { path: projectPath(path, this.session.cwd), added, removed };
    if (changesBehaviour(change, cut)) this.facts.push({ type: "edit", change });
  }

  private readTool(event: ToolEvent, delegated: boolean): void {
    const { name, state, at, target = "", agentId = "", taskId, output } = event;
    if (state === "refused" || state === "not-run") return;
    if (output !== undefined) this.supply(taskId ?? target, output);
    if (DELEGATING.test(name)) {
      if (this.readable.has(agentId) || this.readable.has("inline")) return;
      this.unreadAgents.add(agentId);
      this.blind("delegated", true);
    } else if (name.startsWith("mcp__") && BROWSER.test(name)) {
      const command = `${name.slice(name.lastIndexOf("__") + 2)} ${target}`.trim();
      const by = delegated ? "subagent" : "agent";
      const outcome = state === "ok" ? "passed" : "unknown";
      this.facts.push({
        type: "run",
        kind: "live",
        command,
        at,
        by,
        narrow: false,
        outcome,
        line: null,
      });
    } else if (/^(?:mcp__|LSP$|Skill$|Monitor$)/.test(name)) {
      const likely = name === "LSP" || CHECK_LIKE.test(`${name} ${target}`);
      if (likely || /exec|run|shell|command/i.test(name)) this.blind("unknown-command", likely);
    }
  }

  private readTask({ taskId = "", summary }: TaskEvent): void {
    if (taskId !== "" && this.unreadAgents.has(taskId)) this.blind("delegated", true);
    const code = /exit code (\d+)\)?$/.exec(summary)?.[1];
    if (code) this.update(this.awaited.get(taskId), { exitCode: Number(code) });
  }

  /** `source` names a task or a file, and `output` is what was read from it. */
  private supply(source: string, output: string): void {
    const name = source.slice(source.lastIndexOf("/") + 1);
    const awaited = this.awaited.get(name) ?? this.awaited.get(name.replace(/\.output$/, ""));
    const code = /<exit_code>(\d+)</.exec(output)?.[1];
    this.update(awaited, code ? { output, exitCode: Number(code) } : { output });
  }

  private update(awaited: Awaited | undefined, news: Partial<Finished>): void {
    if (!awaited) return;
    awaited.finished = { ...awaited.finished, ...news };
    for (const { kind, outcome, line } of readParsed(awaited.parsed, awaited.finished)) {
      const run = awaited.runs.find((each) => each.kind === kind);
      if (run && outcome !== "unknown") Object.assign(run, { outcome, line });
    }
  }

  private readCommand(event: CommandEvent, delegated: boolean): readonly Call[] {
    if (event.state === "refused" || event.state === "not-run") return [];
    const parsed = parse(event.command, this.ownChecks);
    const finished = { command: event.command, output: event.output, exitCode: exitCodeOf(event) };
    const readings = readParsed(parsed, finished);
    const by = event.byPerson ? "person" : delegated ? "subagent" : "agent";
    const runs: Run[] = [];
    const add = (run: Pick<Run, "kind" | "outcome" | "line" | "narrow">): void => {
      const { kind, line, narrow } = run;
      const hidden = run.outcome === "unknown" && kind === event.hiddenFailure;
      const outcome = hidden ? "failed" : run.outcome;
      const command =
        runs[0]?.command ?? oneLine(event.command.slice(0, 2 * MAX_COMMAND), MAX_COMMAND);
      const added: Run = { type: "run", kind, command, at: event.at, by, narrow, outcome, line };
      for (const list of [runs, this.facts, this.aside]) list?.push(added);
    };

    for (const [index, call] of parsed.calls.entries()) {
      const role = parsed.roles[index];
      for (const change of changesOf(call)) this.edit(change);
      if (role?.type === "unknown") {
        if (!INLINE_SCRIPT.test(call.line))
          add({
            kind: "live",
            outcome: event.state === "failed" ? "unknown" : "passed",
            line: null,
            narrow: false,
          });
        if (!/^(?:curl|wget|open)$/.test(call.program))
          this.blind("unknown-command", CHECK_LIKE.test(call.line));
      } else if (role?.type === "script" || role?.type === "hook") {
        if (
          role.type === "script"
            ? role.kinds.length === 0
            : /husky|hook|pre-(?:commit|push)|\[STARTED\]/.test(event.output)
        ) {
          this.blind("unknown-command", role.type === "script");
        }
      } else if (asksCi(call)) add({ kind: "ci", narrow: false, ...readCi(call, event.output) });
      else if (/^(?:cat|tail|head|grep|rg|sed)$/.test(call.program) && this.awaited.size > 0) {
        this.supply(call.words.at(-1) ?? "", event.output);
      }
      for (const reading of readings) if (reading.index === index) add(reading);
      if (setsAside(call)) this.aside = [];
      else if (restores(call)) this.restore(runs);
    }
    // A check may be in the part of a long command that was not kept, or in a rerun that names none.
    if (readings.length === 0 && (event.command === "" || SHORTENED.test(event.command))) {
      const writesProse = parsed.calls.at(-1)?.program.match(/^(?:git|gh)$/);
      if (!writesProse) this.blind("unknown-command", true);
    }
    if (readings.length > 0) {
      const files = parsed.calls.flatMap((call) =>
        call.program === "tee" ? call.words.slice(-1) : call.writes,
      );
      for (const key of [event.taskId, ...files.map((path) => path.split("/").at(-1))]) {
        if (key && key !== "null") this.awaited.set(key, { parsed, runs, finished });
      }
    }
    return parsed.calls;
  }

  /** Runs that failed before the work was put back were runs on other code. */
  private restore(runsOfCommand: readonly Run[]): void {
    for (const run of this.aside ?? runsOfCommand) {
      run.baseline = run.outcome !== "passed";
    }
    this.aside = null;
  }
}
