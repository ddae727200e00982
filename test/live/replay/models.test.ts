import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { scratch, spawnSteerlog } from "../../support/cli.js";
import { REGRESSION, skeptics, withoutSandbox } from "../panel/support.js";
import { check, live, unchanged } from "../receipt/project.js";
import { DISCOUNT } from "../task/support.js";
import { drafts, fates, PastShop, PLANNER, WRITER } from "./support.js";

const SMALL_ORDER = check("sh src/total.sh 50", { output: "50" });
const GREETING = unchanged("sh src/hello.sh");

describe("a drafted receipt", () => {
  it("catches a bug with a test that no commit holds, and leaves nothing behind", async () => {
    const shop = new PastShop();
    const state = () => ["count-objects", "for-each-ref", "status"].map((each) => shop.git(each));
    const before = state();
    const tests = [{ path: "test/new/small.sh", content: '[ "$(sh src/total.sh 50)" = 50 ]\n' }];
    const rows = [DISCOUNT, check("sh test/new/small.sh"), live()];
    const study = await shop.study(drafts(rows, { tests }), ["--draft"]);
    expect(study).toMatchObject({ exitCode: 0, passed: true, spent: { costUsd: 0.02 } });
    expect(fates(study.bugs[0])).toEqual(["passes", "caught", "live"]);
    expect(study.totals).toMatchObject([{ catches: { count: 1, of: 1 }, falseAlarms: null }]);
    expect([state(), shop.leftovers(), await shop.tasks()]).toEqual([before, [], []]);
  });

  it("misses with rows that pass, and gets no credit for one that fails on the fix too", async () => {
    const rows = [DISCOUNT, check("sh src/total.sh 50", { output: "50.00" })];
    const { exitCode, stdout } = await new PastShop().replay(drafts(rows), ["--draft"]);
    expect(exitCode).toBe(1);
    expect(stdout).toMatch(/Catches: 0 of 1 bug \(95% interval 0% to 79%\).*another reason/s);
    expect(stdout).toContain("NOT CAUGHT: Row 2 failed on the fix too");
  });

  it("raises a false alarm where a row fails on a control", async () => {
    const shop = new PastShop();
    const args = ["--draft", "--control", shop.good, "--control", `${shop.base}..${shop.fix}`];
    const study = await shop.study(drafts([SMALL_ORDER, GREETING]), args);
    expect(study.controls.map(({ verdict }) => verdict)).toEqual(["false-alarm", "no-alarm"]);
    expect(study).toMatchObject({ exitCode: 1, spent: { costUsd: 0.06 } });
    expect(study.totals).toMatchObject([
      { catches: { count: 1, of: 1 }, falseAlarms: { count: 1, of: 2, inconclusive: 0 } },
    ]);
  });

  it.each([
    ["a missing program", drafts([DISCOUNT, check("no-such-program")])],
    ["a missing package", drafts([check("node -e 'require(\"left-out\")'")])],
    ["a setup that fails", drafts([SMALL_ORDER], { setup: "false" })],
    ["no command", drafts([live()])],
    ["no answer", { [PLANNER]: { ending: "unauthorized" } }],
  ])("counts %s neither way", async (_, script) => {
    const shop = new PastShop();
    const study = await shop.study(script, ["--draft", "--control", shop.good]);
    const unknown = { count: 0, of: 0, inconclusive: 1, rate: null };
    expect(study).toMatchObject({
      exitCode: 1,
      totals: [{ catches: unknown, falseAlarms: unknown }],
    });
  });

  it("takes the person's setup in place of its own", async () => {
    const script = drafts([check("sh made.sh 50", { output: "50" })], { setup: "false" });
    const args = ["--draft", "--setup", "cp src/total.sh made.sh"];
    expect((await new PastShop().study(script, args)).bugs[0].verdict).toBe("caught");
  });
});

describe("the panel", () => {
  it("catches a bug, passes a control, and logs nothing", async () => {
    const shop = new PastShop();
    const args = ["--panel", "--control", shop.good];
    const study = await shop.study(skeptics({ correctness: REGRESSION }), args);
    expect([...study.bugs, ...study.controls].map(fates)).toEqual([["caught"], ["passes"]]);
    expect(study).toMatchObject({ exitCode: 0, spent: { costUsd: 0.06 } });
    expect(existsSync(join(process.env.STEERLOG_HOME, "panel"))).toBe(false);
  });

  it("misses a bug, and raises a false alarm", async () => {
    const shop = new PastShop();
    const args = ["--panel", "--control", shop.good];
    const { exitCode, stdout } = await shop.replay(skeptics({ repro: GREETING }), args);
    expect(exitCode).toBe(1);
    expect(stdout).toMatch(/Catches: 0 of 1 bug.*False alarms: 1 of 1 control \(95% interval 21%/s);
    expect(stdout).toMatch(/NOT CAUGHT: The panel accepted.*FALSE ALARM: Case 1 objected/s);
  });

  it("gets neither credit nor blame for a lone vote, which stops nothing", async () => {
    const shop = new PastShop();
    // Each fails on the base too, so it is a vote and no regression.
    const both = check("sh src/total.sh 50; sh src/total.sh 100", { output: "50\n90" });
    const never = check("sh src/hello.sh", { output: "never" });
    const lone = {
      "Your lens is repro && Greet more": skeptics({ repro: never })["Your lens is repro"],
      ...skeptics({ repro: both }),
    };
    shop.claude.follow(lone);
    const args = ["--panel", "--control", shop.good, "--yes", "--unsandboxed"];
    const study = await shop.json(shop.replayArgs(args));
    expect([...study.bugs, ...study.controls].map(fates)).toEqual([["lone-vote"], ["lone-vote"]]);
    expect(study.totals).toMatchObject([
      { catches: { count: 0, of: 1 }, falseAlarms: { count: 0, of: 1 } },
    ]);
    const two = await shop.study(skeptics({ repro: both, security: both }), ["--panel"]);
    expect(two.bugs[0].verdict).toBe("caught");
  });

  it.each([
    ["a case that cannot run", check("no-such-program")],
    ["a skeptic with no verdict", { ending: "unauthorized" }],
  ])("counts %s as no miss, and lets a catch beside it stand", async (_, security) => {
    const shop = new PastShop();
    const verdict = async (steps) =>
      (await shop.study(skeptics(steps), ["--panel"])).bugs[0].verdict;
    expect(await verdict({ security })).toBe("inconclusive");
    expect(await verdict({ security, repro: REGRESSION })).toBe("caught");
  });
});

describe("the cost", () => {
  it("is given for each method, and for both together", async () => {
    const script = { ...drafts([DISCOUNT]), ...skeptics({ repro: REGRESSION }) };
    const { exitCode, stdout } = await new PastShop().replay(script, ["--draft", "--panel"]);
    expect(exitCode).toBe(0);
    expect(stdout.match(/Catches: \d|Cost: .*/g)).toEqual([
      ...["Catches: 0", "Cost: 2,000 tokens in, 200 out, $0.0200"],
      ...["Catches: 1", "Cost: 3,000 tokens in, 300 out, $0.0300"],
      ...["Catches: 1", "Cost: 5,000 tokens in, 500 out, $0.0500"],
    ]);
    // A single percentage would be quoted without its interval.
    expect(stdout.replaceAll(/95% interval \d+% to \d+%|10% off/g, "")).not.toContain("%");
  });

  it("has one cap for all commits, and those past it count neither way", async () => {
    const shop = new PastShop();
    const other = shop.commitOn("2026-06-01", "Round", { "src/total.sh": "echo 0\n" });
    const mend = shop.commitOn("2026-07-01", "Mend", { "src/total.sh": "echo $1\n" });
    const args = ["--draft", "--done", other, "--fix", mend, "--max-cost", "0.025"];
    const { exitCode, stdout, stderr } = await shop.replay(drafts([SMALL_ORDER]), args);
    expect([exitCode, shop.claude.calls().length]).toEqual([1, 2]);
    expect(stdout).toMatch(/Catches: 1 of 1 bug .*With the 1 inconclusive, it is 1 to 2 of 2/);
    expect(stderr).toContain("--max-cost is $0.0250");
  });
});

describe("consent", () => {
  it("is needed before anything is sent", async () => {
    const shop = new PastShop();
    const args = shop.replayArgs(["--draft", "--panel", "--control", shop.good]);
    expect(await shop.cli(args)).toMatchObject({ exitCode: 2, stdout: "" });
    expect((await shop.terminal(args, "n")).screen).toContain("Nothing was sent.");
    const dry = await shop.cli([...args, "--show-prompt"]);
    expect(dry.stdout).toMatch(/8 requests to start with.*2 more requests.*nothing was sent/s);
    expect([dry.exitCode, shop.claude.calls()]).toEqual([0, []]);
  });

  it("is asked once to send, and again before a draft or its setup runs", async () => {
    const shop = new PastShop();
    const mark = join(scratch(), "mark");
    const tests = [{ path: "test/small.sh", content: "sh src/total.sh 50\n" }];
    const rows = [check("sh test/small.sh", { output: "50" })];
    shop.claude.follow(drafts(rows, { tests, setup: `touch ${mark}` }));
    const args = shop.replayArgs(["--draft"]);
    for (const answers of [["n"], ["y", "n"]]) {
      const { screen } = await shop.realTerminal(args, "y", ...answers);
      expect(screen).toMatch(
        /Send\?.*sh src\/total.sh 50.*Run these.*INCONCLUSIVE.*Nobody agreed/s,
      );
    }
    expect((await shop.cli([...args, "--yes"])).stderr).toContain("--unsandboxed");
    expect(existsSync(mark)).toBe(false);
    expect((await shop.realTerminal(args, "y", "y", "y")).exitCode).toBe(0);
    expect(existsSync(mark)).toBe(true);
  });

  it("is not taken for a replay in which no command could run", async () => {
    const shop = new PastShop();
    const { exitCode, stderr } = await shop.cli(
      shop.replayArgs(["--panel", "--yes"]),
      withoutSandbox(),
    );
    expect([exitCode, shop.claude.calls()]).toEqual([2, []]);
    expect(stderr).toMatch(/Nothing was sent.*bubblewrap does not work.*--unsandboxed/);
  });
});

it("ends its agent on Ctrl-C, starts no other, and prints what it has", async () => {
  const shop = new PastShop();
  const script = drafts([SMALL_ORDER]);
  shop.claude.follow({ ...script, [WRITER]: [script[WRITER], { ending: "hang" }] });
  const controls = ["--control", shop.good, "--control", shop.base];
  const args = shop.replayArgs(["--draft", "--yes", "--unsandboxed", "--json", ...controls]);
  const child = spawnSteerlog(["receipt", ...args], shop.options());
  await vi.waitFor(() => expect(shop.claude.calls()).toHaveLength(4), { timeout: 60_000 });
  child.kill("SIGINT");
  const { exitCode, stdout } = await child;
  expect([exitCode, shop.leftovers(), shop.claude.calls().length]).toEqual([1, [], 4]);
  expect(JSON.parse(stdout)).toMatchObject({
    totals: [{ catches: { count: 1, of: 1 }, falseAlarms: { of: 0, inconclusive: 2 } }],
    spent: { costUsd: 0.03, unmetered: 1 },
  });
  expect(() => process.kill(shop.claude.calls()[3].pids[0], 0)).toThrow("ESRCH");
});

describe("the commits", () => {
  it("are checked, all of them, before anything is sent", async () => {
    const shop = new PastShop();
    const { first, base, bug, fix, good } = shop;
    const empty = shop.commitOn("2026-06-01", "Nothing", {});
    const refusals = [
      [["--control", "nope"], 1, 'no commit "nope"'],
      [["--control", bug], 2, "cannot be a control"],
      [["--control", good, "--control", "HEAD~1"], 2, "given twice"],
      [["--control", first], 1, "is a first commit"],
      [["--control", empty], 1, "changes no file"],
      [["--done", bug, "--fix", fix], 2, "given twice"],
      [["--done", good], 2, "one --fix for each --done"],
      [["--done", good, "--fix", fix], 1, "already holds the fix"],
      [["--done", `${first}..${base}`, "--fix", fix], 2, "is a range"],
      [["--task", " "], 2, "empty value"],
      [["--leave-out", "src"], 2, "needs --panel"],
      [["--file", "receipt.yaml"], 2, "cannot be used with"],
    ];
    for (const [args, exitCode, words] of refusals)
      expect(await shop.replay({}, ["--draft", ...args]), words).toEqual({
        ...{ exitCode, stdout: "" },
        stderr: expect.stringContaining(words),
      });
    expect(shop.claude.calls()).toEqual([]);
  });

  it("may be a merge, which brings in its whole branch", async () => {
    const shop = new PastShop();
    shop.git("checkout", "-q", "--detach", shop.base);
    shop.git("merge", "-q", "--no-ff", "-m", "Merge the discount", shop.bug);
    const asControl = await shop.replay({}, ["--draft", "--control", "HEAD"]);
    expect(asControl.stderr).toContain("its work holds the bug");

    shop.bug = shop.git("rev-parse", "HEAD");
    const [bug] = (await shop.study(drafts([SMALL_ORDER]), ["--draft"])).bugs;
    expect(bug).toMatchObject({ verdict: "caught", base: { hash: shop.base } });
    expect(bug.task.text).toContain("Take 10% off");
  });
});
