import { execFileSync } from "node:child_process";
import { skeptics, TASK } from "../panel/support.js";
import { IDENTITY } from "../receipt/project.js";
import { TaskShop } from "../task/support.js";

export const PLANNER = "You plan one task";
export const WRITER = "You write the acceptance";
const PLAN = { plan: "1. Change the total.", files: ["src/total.sh"], scope: ["src/total.sh"] };

/** It takes 10% off every order, where only those of 100 or more were meant. */
const BUG = { "src/total.sh": "echo $(($1 * 9 / 10))\n" };
const FIX = {
  "src/total.sh": "# hindsight\necho $(($1 < 100 ? $1 : $1 * 9 / 10))\n",
  "test/hindsight.sh": '[ "$(sh src/total.sh 50)" = 50 ]\n',
};

/** A script in which the drafting agents give these rows for every commit. */
export const drafts = (rows, rest = {}) => ({
  [PLANNER]: { answer: PLAN },
  [WRITER]: { answer: { rows, ...rest } },
});

/** A shop with a bug, its fix and a good commit. All that is later than the bug says "hindsight". */
export class PastShop extends TaskShop {
  first = this.git("rev-parse", "HEAD");
  base = this.commitOn("2026-02-01", "Add a greeting", { "src/hello.sh": "echo hello\n" });
  bug = this.commitOn("2026-03-01", TASK, BUG);
  fix = this.commitOn("2026-04-01", "Spare small orders, in hindsight", FIX);
  good = this.commitOn("2026-05-01", "Greet more warmly", { "src/hello.sh": "echo welcome\n" });

  commitOn(day, message, files) {
    this.write(files);
    this.git("add", "-A");
    const date = `${day}T12:00:00Z`;
    const env = { ...process.env, ...IDENTITY, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date };
    const args = ["-c", "maintenance.auto=false", "commit", "-qm", message, "--allow-empty"];
    execFileSync("git", args, { cwd: this.root, env });
    return this.git("rev-parse", "HEAD");
  }

  replayArgs(args) {
    return ["replay", "--done", this.bug, "--fix", this.fix, ...this.claude.args, ...args];
  }

  /** Asks no question, and uses a sandbox if this machine has one. */
  replay(script, args) {
    this.claude.follow({ ...skeptics(), ...script });
    return this.cli(this.replayArgs(["--yes", "--unsandboxed", ...args]));
  }

  async study(script, args) {
    const { exitCode, stdout, stderr } = await this.replay(script, ["--json", ...args]);
    if (stdout === "") throw new Error(stderr);
    return { ...JSON.parse(stdout), exitCode };
  }
}

/** The fates of the rows of a bug or a control, for its first method. */
export const fates = ({ results }) => results[0].rows.map(({ fate }) => fate);
