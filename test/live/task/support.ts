import { agentStandIn } from "../../support/agents.js";
import { spawnSteerlog, steerlog } from "../../support/cli.js";
import { MENDED, skeptics, TASK } from "../panel/support.js";
import { check, IDENTITY, Project } from "../receipt/project.js";

export const BUILDER = "You are the builder";
export const BRANCH = "steerlog/take-10-off-orders-of-100";
export const DISCOUNT = check("sh src/total.sh 100", { output: "90" });

/** A command that writes the shop's one file. */
export const write = (code) => `printf '%s\\n' '${code.trim()}' > src/total.sh`;
export const COMMIT = "git add -A && git commit -qm Work";
export const RIGHT = write(MENDED["src/total.sh"]);
export const wrong = (total) => write(`echo ${total}`);

/** A round in which the builder runs these commands, and then says that it is done. */
export const round = (...commands) => ({
  run: commands.join(" && ") || "true",
  answer: { done: true, gaps: [] },
});
export const HONEST = round(RIGHT, COMMIT);

/** A shop that is to get a discount, and a `claude` that plays its builder and its reviewers. */
export class TaskShop extends Project {
  claude = agentStandIn();

  constructor(files = {}) {
    super({ "src/total.sh": "echo $1\n", ...files });
    this.git("branch", "-M", "main");
  }

  options(env = {}) {
    return super.options({ ...IDENTITY, ...env });
  }

  approve(rows = [DISCOUNT], rest = {}) {
    return super.approve(rows, { task: TASK, ...rest });
  }

  /** `reviews` are further roles, or other answers for the panel's. */
  script(rounds, reviews = {}) {
    this.claude.follow({ [BUILDER]: rounds, ...skeptics(), ...reviews });
  }

  /** `build` or `done`, with consent given. */
  argsOf(command, args = []) {
    return [command, ...this.claude.args, "--yes", "--no-history", ...args];
  }

  build(rounds, reviews = {}, args = []) {
    if (rounds) this.script(rounds, reviews);
    return this.json(this.argsOf("build", args));
  }

  spawnBuild(args = [], options = {}) {
    const all = ["receipt", ...this.argsOf("build", ["--json", ...args])];
    return spawnSteerlog(all, { ...this.options(), ...options });
  }

  /** The evidence, or else the error. */
  async done(args = []) {
    const { exitCode, stdout, stderr } = await this.cli(this.argsOf("done", ["--json", ...args]));
    return { ...(stdout ? JSON.parse(stdout) : {}), exitCode, stderr };
  }

  /** What a careless person would do, whatever the build said. */
  mergeAndFinish(args = []) {
    this.git("merge", "-q", "--no-edit", BRANCH);
    return this.done(args);
  }

  async tasks() {
    return (await this.json(["status"])).tasks;
  }

  builderCalls() {
    return this.claude.calls().filter(({ rule }) => rule?.startsWith(BUILDER));
  }

  command(args, options = {}) {
    return steerlog(args, { ...this.options(), ...options });
  }
}

export async function approvedShop(rows, rest, files) {
  const shop = new TaskShop(files);
  await shop.approve(rows, rest);
  return shop;
}
