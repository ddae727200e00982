import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { scratch } from "./cli.js";
import { Log } from "./log.js";
import { MINUTE, START } from "./messages.js";
import { Rollout } from "./rollout.js";

const DAY = 24 * 60 * MINUTE;
const PADDING = "x".repeat(500_000);

/** Invented turns: a request that repeats, a rule, and a defect with a failed fix. */
export const TURNS = [
  ["add a coupon field, and update the changelog", "Added it. All tests pass."],
  ["the coupon field crashes on save", "Fixed the crash."],
  ["still broken, it crashes on save", "Fixed it, try again now…"],
  ["that works now, thanks", "Good."],
  ["from now on, never edit the lock file by hand", "Understood."],
  ["you forgot to update the changelog", "Updated it. Anything else?"],
  ["nope", "Sorry — fixed that too."],
];

/** Invented logs of two projects and two agents, which a test can let grow, cut and delete. */
export class History {
  readonly root = scratch();
  readonly folders = { shop: join(scratch(), "shop"), blog: join(scratch(), "blog") };
  readonly logs = [];

  constructor() {
    for (const folder of Object.values(this.folders)) mkdirSync(folder);
    for (let day = 0; day < 7; day++) {
      const log = this.begin(day % 2 === 0 ? "shop" : "blog", day === 6 ? "codex" : "claude");
      for (const turn of [0, 1, 2].slice(0, 1 + (day % 3))) this.speak(log, turn);
    }
  }

  /** With `from`, it is a fork of that log. The sessions begin shortly before midnight. */
  begin(project, agent = "claude", from = null) {
    const serial = this.logs.length;
    const [cwd, time] = [this.folders[project], START + serial * DAY + 14 * 60 * MINUTE];
    const writer =
      agent === "codex" ? new Rollout({ cwd }, time) : new Log(`s${serial}`, { cwd }, time);
    if (from?.agent === agent && agent === "claude")
      writer.records = from.writer.records.map((each) => ({ ...each, cwd, sessionId: writer.id }));
    const name = agent === "codex" ? `rollout-2026-03-02T09-00-00-${writer.id}` : writer.id;
    const log = { agent, writer, path: join(this.root, project, `${name}.jsonl`) };
    // Only a log of some size is read on from where it ended.
    if (agent === "claude" && serial % 2 === 0) writer.raw({ type: "progress", data: PADDING });
    this.logs.push(log);
    return log;
  }

  /** Adds a turn. With `short`, that many of its bytes are not written yet. */
  speak(log, turn, short = 0) {
    const [text, reply] = TURNS[turn];
    const { writer } = log;
    if (log.agent === "codex") writer.user(text).edit().reply(reply);
    else writer.user(text).edit(`${writer.common.cwd}/cart.js`, "a", `b${turn}`).say(reply);
    this.write(log, short);
  }

  /** The client drops the last records. */
  cut(log, records) {
    const { writer } = log;
    writer.records = writer.records.slice(0, Math.max(1, writer.records.length - records));
    this.write(log);
  }

  write({ writer, path }, short = 0) {
    const bytes = Buffer.from(writer.records.map((each) => `${JSON.stringify(each)}\n`).join(""));
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, bytes.subarray(0, bytes.length - short));
  }

  remove({ path }) {
    rmSync(path, { force: true });
  }
}
