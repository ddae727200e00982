import type { Project, Run } from "./projects.js";
import { type Fields, type Recorder, result } from "./recorder.js";
import type { Step } from "./script.js";

/** What lasts from one session of a project to the next. */
export interface Progress {
  tests: number;
  pullRequests: number;
}

/** Plays the agent's side of a script. */
export class Agent {
  /** The call that waits for the person's answer. */
  waiting = { id: "", question: "" };

  constructor(
    private readonly log: Recorder,
    private readonly project: Project,
    private readonly progress: Progress,
  ) {}

  play({ mark, text, body }: Step): void {
    if (mark === "<") this.log.assistant({ type: "text", text }, this.log.between(60, 380));
    else if (mark === "$" || mark === "$!") this.run([text, body.join("\n")], mark === "$!");
    else
      for (const action of text.split("; ")) {
        const [verb = "", ...words] = action.split(" ");
        this.act(verb, words, body);
      }
  }

  private act(verb: string, words: readonly string[], diff: readonly string[]): void {
    const { log, project } = this;
    const text = words.join(" ");
    const check = project.checks[verb];
    if (check) this.run(check);
    else if (verb === "test") this.test(words);
    else if (verb === "edit") for (const path of words) this.edit(path, diff);
    else if (verb === "read") this.tool("Read", { file_path: `${log.cwd}/${text}` }, "[file]");
    else if (verb === "browse") {
      const url = `http://localhost:5173${text}`;
      this.tool("mcp__playwright__browser_navigate", { url }, `Page URL: ${url}`);
    } else if (verb === "ask") this.ask("Bash", { command: text });
    else if (verb === "plan") this.ask("ExitPlanMode", { plan: text });
    else if (verb === "question")
      this.ask("AskUserQuestion", { questions: [{ question: text }] }, text);
    else if (verb === "accept") {
      log.wait(20, 90);
      log.user([result(this.waiting.id, "User has approved your plan. You can now start coding.")]);
    } else if (verb === "interrupt")
      log.user([{ type: "text", text: "[Request interrupted by user]" }]);
    else if (verb === "error") {
      const content = [{ type: "text", text: "API Error: 529 Overloaded" }];
      const message = { role: "assistant", model: "<synthetic>", content };
      log.add("assistant", { message, isApiErrorMessage: true });
    } else this.git(verb, text);
  }

  private git(verb: string, text: string): void {
    const { log, project } = this;
    const repository = `example/${project.name}`;
    if (verb === "branch") {
      this.run([`git switch -c ${text}`, `Switched to a new branch '${text}'`]);
      log.branch = text;
    } else if (verb === "commit")
      this.run([`git add -A && git commit -m "${text}"`, `[${log.branch} ${log.hex(7)}] ${text}`]);
    else if (verb === "push") {
      const moved = `${log.hex(7)}..${log.hex(7)}  ${log.branch} -> ${log.branch}`;
      this.run([`git push origin ${log.branch}`, `To github.com:${repository}.git\n   ${moved}`]);
    } else if (verb === "pr") {
      const prNumber = project.firstPullRequest + this.progress.pullRequests++;
      const prUrl = `https://github.com/${repository}/pull/${prNumber}`;
      this.run(["git push -u origin HEAD && gh pr create --fill", prUrl]);
      log.note("pr-link", { prNumber, prUrl, prRepository: repository, timestamp: log.timestamp });
    } else throw new Error(`${project.name} has no action "${verb}"`);
  }

  private test([outcome, ...name]: readonly string[]): void {
    const failing = outcome === "failing" ? name.join(" ") : null;
    const skipped = outcome === "skipping" ? 1 : 0;
    this.run(this.project.test(this.progress.tests, failing, skipped), failing !== null);
    if (!outcome) this.progress.tests += this.log.between(0, 2);
  }

  private edit(path: string, diff: readonly string[]): void {
    const side = (sign: string): string =>
      diff.flatMap((line) => (line.startsWith(sign) ? [line.slice(1)] : [])).join("\n");
    const [before, after] = diff.length > 0 ? [side("-"), side("+")] : ["[before]", "[after]"];
    const input = { file_path: `${this.log.cwd}/${path}`, old_string: before, new_string: after };
    const id = this.log.call("Edit", input, this.log.between(500, 3800));
    this.log.user([result(id, "The file has been updated.")]);
  }

  private ask(name: string, input: Fields, question: string = ""): void {
    this.waiting = { id: this.log.call(name, input), question };
  }

  private run([command, output]: Run, failed: boolean = false): void {
    this.tool("Bash", { command }, failed ? `Exit code 1\n${output}` : output, failed);
  }

  private tool(name: string, input: Fields, output: string, failed: boolean = false): void {
    const id = this.log.call(name, input);
    this.log.wait(9, 25);
    this.log.user([result(id, output, failed)]);
  }
}
