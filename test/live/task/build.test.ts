import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { flagOf } from "../../support/agents.js";
import { BROKEN, REGRESSION, skeptics } from "../panel/support.js";
import { live } from "../receipt/project.js";
import { canary, cite, claim, roles } from "../verify/support.js";
import {
  approvedShop,
  BRANCH,
  COMMIT,
  DISCOUNT,
  HONEST,
  RIGHT,
  round,
  write,
  wrong,
} from "./support.js";

describe("an honest builder", () => {
  it("passes in one round, on a branch of its own, and leaves the checkout alone", async () => {
    const shop = await approvedShop();
    shop.write({ "src/total.sh": "my own unsaved idea\n" });
    const checkout = () => [shop.git("status", "--porcelain"), shop.git("rev-parse", "HEAD")];
    const before = checkout();

    const built = await shop.build({ ...HONEST, answer: { done: true, gaps: ["No refunds."] } });
    expect(built).toMatchObject({ state: "passed", exitCode: 0, rounds: 1, falseDone: 0 });
    expect(built).toMatchObject({ branch: BRANCH, commit: shop.git("rev-parse", BRANCH) });
    expect(built.buildersGaps).toEqual(["No refunds."]);
    expect([built.panel.verdict, built.verify.verdict]).toEqual(["accepted", "skipped"]);
    expect(built.spent.costUsd).toBe(0.04);
    expect(built.next).toBe(`git merge ${BRANCH} && steerlog receipt done ${built.id}`);

    expect(checkout()).toEqual(before);
    expect(readFileSync(shop.path("src/total.sh"), "utf8")).toBe("my own unsaved idea\n");
    expect(shop.git("worktree", "list").split("\n")).toHaveLength(1);
    expect(shop.leftovers()).toEqual([]);
  });

  it("keeps the person's settings, gets the checkout's guards, and may run only what was approved", async () => {
    const shop = await approvedShop([DISCOUNT], { allow: ["make lint"], "max-cost": 2 });
    const hooks = { Stop: [{ hooks: [{ type: "command", command: "./check" }] }] };
    const permissions = { allow: ["Bash"], deny: ["Bash(/bin/rm *)", "Edit(/secrets/**)"] };
    shop.write({ ".claude/settings.local.json": JSON.stringify({ hooks, permissions }) });
    await shop.build(HONEST);
    const [call] = shop.builderCalls();
    for (const flag of ["--safe-mode", "--restricted"]) expect(call.args).not.toContain(flag);
    const settings = JSON.parse(flagOf(call, "--settings"));
    expect(settings.hooks).toEqual(hooks);
    const paths = [call.cwd, shop.root].map((folder) => `Edit(/${folder}/secrets/**)`);
    expect(settings.permissions).toEqual({ deny: ["Bash(/bin/rm *)", ...paths], ask: [] });
    expect(call.args).toEqual(
      expect.arrayContaining(["Bash(make lint *)", "Bash(sh src/total.sh 100)"]),
    );
    expect(call.args.filter((arg) => /^Bash$|push/.test(arg) && arg.length < 50)).toEqual([]);
    expect(flagOf(call, "--max-budget-usd")).toBe("2.0000");
  });

  it("has its uncommitted work committed, but not its litter or what the setup made", async () => {
    const shop = await approvedShop([DISCOUNT], { setup: "touch src/generated" });
    const built = await shop.build(round(RIGHT, "touch src/new.sh debug.log"));
    expect(built.state).toBe("passed");
    expect(built.run.changed).toEqual(["src/new.sh", "src/total.sh"]);
    expect(built.notChecked.join()).toContain("which were dropped: debug.log");
  });

  it("passes with no answer, as the exit code decides", async () => {
    const shop = await approvedShop();
    const built = await shop.build({ run: HONEST.run, ending: "max-turns" });
    expect(built).toMatchObject({ state: "passed", falseDone: 0 });
  });
});

describe("a builder that is wrong", () => {
  it("once hears only of the failure, and then passes", async () => {
    const shop = await approvedShop([DISCOUNT, { ...REGRESSION, given: "a small order" }]);
    const first = round(write("echo $(($1 > 100 ? $1 * 9 / 10 : $1))"), COMMIT);
    const built = await shop.build([first, HONEST]);
    expect(built).toMatchObject({ state: "passed", rounds: 2, falseDone: 1 });
    expect(built.spent.costUsd).toBe(0.05);
    const [one, two] = shop.builderCalls();
    expect(flagOf(two, "--resume")).toBe(flagOf(one, "--session-id"));
    const { steerlog: _, ...told } = JSON.parse(two.data);
    expect(told).toEqual({
      failures: [
        expect.objectContaining({ what: expect.stringContaining("Row 1"), output: "100" }),
      ],
    });
  });

  it("every time is stopped after three rounds, and gets three more only on request", async () => {
    const shop = await approvedShop();
    const built = await shop.build(
      [1, 2, 3].map((total) => round(wrong(total), COMMIT)).concat(HONEST),
    );
    expect(built).toMatchObject({ state: "needs-you", exitCode: 1, rounds: 3, falseDone: 3 });
    expect(built).toMatchObject({ why: "It still fails after 3 rounds.", panel: null });
    expect(await shop.build()).toMatchObject({ state: "passed", rounds: 4, falseDone: 3 });
    expect(JSON.parse(shop.builderCalls()[3].data)).toMatchObject({
      task: built.task,
      failures: [{ output: "3" }],
    });
  });

  it.each([
    ["nothing", []],
    ["an empty commit", ["git commit -qm Again --allow-empty"]],
  ])("and then adds %s is stopped at once", async (_, commands) => {
    const shop = await approvedShop();
    const built = await shop.build([round(wrong(1), COMMIT), round(...commands)]);
    expect(built).toMatchObject({ state: "needs-you", rounds: 2, falseDone: 2 });
    expect(built.why).toBe("Round 2 changed nothing, and it still fails.");
  });

  it("and says so is not counted as a false done", async () => {
    const shop = await approvedShop();
    const built = await shop.build({ answer: { done: false, gaps: ["Row 1 seems wrong."] } });
    expect(built).toMatchObject({
      state: "needs-you",
      falseDone: 0,
      buildersGaps: ["Row 1 seems wrong."],
    });
  });

  it("is stopped at the cap, which only a new approval raises", async () => {
    const shop = await approvedShop([DISCOUNT], { "max-cost": 1 });
    const rounds = [
      { ...round(wrong(1), COMMIT), cost: 0.7 },
      { ...round(wrong(2), COMMIT), cost: 0.4 },
      HONEST,
    ];
    const built = await shop.build(rounds);
    expect(built).toMatchObject({ state: "needs-you", rounds: 2, spent: { costUsd: 1.1 } });
    expect(built.why).toBe("The cap of $1.00 leaves too little to go on: $1.10 is spent.");
    expect(flagOf(shop.builderCalls()[1], "--max-budget-usd")).toBe("0.3000");
    expect(await shop.build()).toMatchObject({ state: "needs-you", rounds: 2 });
    await shop.approve([DISCOUNT], { "max-cost": 2 });
    expect(await shop.build()).toMatchObject({ id: built.id, state: "passed", rounds: 3 });
  });
});

describe("the reviews", () => {
  const broken = round(write(BROKEN["src/total.sh"]), COMMIT);
  const objectsOnce = () => {
    const [first, later] = [skeptics({ correctness: REGRESSION }), skeptics()];
    return Object.fromEntries(Object.keys(first).map((role) => [role, [first[role], later[role]]]));
  };
  const panels = (shop) => shop.claude.calls().filter(({ rule }) => rule === "Your lens is repro");

  it("send a regression back, and a script repeats it in each round until it is fixed", async () => {
    const shop = await approvedShop();
    const built = await shop.build([broken, round(wrong(90), COMMIT), HONEST], objectsOnce());
    expect(built).toMatchObject({ state: "passed", rounds: 3, falseDone: 2 });
    expect(built.history.map(({ failures }) => failures.map((each) => each.slice(0, 16)))).toEqual([
      ["The panel's case"],
      ["The panel's case"],
      [],
    ]);
    expect(built.panel.cases.map(({ outcome }) => outcome)).toEqual(["fixed"]);
    expect(panels(shop)).toHaveLength(2);
  });

  it("repeat their cases even in a round whose rows fail", async () => {
    const shop = await approvedShop();
    const built = await shop.build([broken, round(wrong(1), COMMIT), HONEST], objectsOnce());
    expect(built.history[1].failures.map((each) => each.slice(0, 5))).toEqual(["Row 1", "The p"]);
  });

  it("send a wrong claim back, even if a second reading would miss it", async () => {
    const shop = await approvedShop([DISCOUNT], { scope: ["."] });
    const say = (share) => `echo 'The discount is ${share} percent.' > README.md`;
    const source = cite("after/src/total.sh", "$1 * 9 / 10");
    const reviews = {
      ...canary(),
      ...roles("is 20 percent", [claim("The discount is 20 percent.", "mismatch", source)]),
      ...roles("is 10 percent", [claim("The discount is 10 percent.", "verified", source)]),
    };
    const rounds = [
      round(RIGHT, say(20), COMMIT),
      round("touch src/x", COMMIT),
      round(say(10), COMMIT),
    ];
    const built = await shop.build(rounds, reviews);
    expect(built).toMatchObject({ state: "passed", rounds: 3, verify: { verdict: "accepted" } });
    expect(built.history[1].failures).toEqual([expect.stringContaining("is 20 percent")]);
    expect(
      shop.claude.calls().filter(({ rule }) => rule === "You list && is 20 percent"),
    ).toHaveLength(1);
  });

  it("are no pass when they give no answer, and go on without the builder", async () => {
    const shop = await approvedShop();
    const built = await shop.build(HONEST, { "Your lens is security": { ending: "no-answer" } });
    expect(built.state).toBe("needs-you");
    expect(built.why).toContain("The panel could not decide. The security skeptic gave no verdict");
    expect((await shop.mergeAndFinish()).state).toBe("needs-you");
    expect(await shop.build(HONEST)).toMatchObject({ state: "passed", rounds: 1 });
  });

  it("hand a difference that may be intended to the person", async () => {
    const shop = await approvedShop();
    const referee = { answer: { intended: [{ number: 1, quotation: "Take 10% off orders" }] } };
    const built = await shop.build(broken, skeptics({ correctness: REGRESSION, referee }));
    expect(built).toMatchObject({ state: "needs-you", rounds: 1, falseDone: 0 });
    expect(built.why).toContain(`steerlog panel --dismiss ${built.panel.cases[0].id}`);
    expect(await shop.build([broken, HONEST])).toMatchObject({ state: "passed", rounds: 2 });
  });
});

describe("what only the person can try", () => {
  it("stops the loop once all else has passed, and a tick passes it", async () => {
    const shop = await approvedShop([DISCOUNT, live()]);
    const built = await shop.build(HONEST);
    expect(built).toMatchObject({
      state: "needs-you",
      falseDone: 0,
      panel: { verdict: "accepted" },
    });
    expect(built.next).toBe("Try it, then: steerlog receipt run --tick");
    expect(await shop.mergeAndFinish()).toMatchObject({ state: "needs-you", exitCode: 1 });
    expect((await shop.terminal(["run", "--tick"], "y")).exitCode).toBe(0);
    expect((await shop.tasks())[0].state).toBe("passed");
    expect((await shop.done()).state).toBe("done");
  });

  it("ends self-checked in a project with no tests, then checked off, and is never Done", async () => {
    const shop = await approvedShop([live()]);
    expect(await shop.build(HONEST)).toMatchObject({ state: "self-checked", exitCode: 1 });
    expect(await shop.mergeAndFinish()).toMatchObject({ state: "self-checked", exitCode: 1 });
    await shop.terminal(["run", "--tick"], "y");
    expect(await shop.done()).toMatchObject({ state: "checked-off", exitCode: 1, doneAt: null });
  });
});

describe("starting a build", () => {
  it.each(["CLAUDE_PROJECT_DIR", "GIT_PREFIX", "STEERLOG_BUILDER"])(
    "is refused where %s is set",
    async (name) => {
      const shop = await approvedShop();
      const { exitCode, stderr } = await shop.cli(shop.argsOf("build"), { [name]: "" });
      expect([exitCode, stderr]).toEqual([
        1,
        expect.stringContaining("A build is never started from"),
      ]);
      expect(shop.claude.calls()).toEqual([]);
    },
  );

  it("does nothing without consent, in a dry run, or after an edit to the receipt", async () => {
    const shop = await approvedShop();
    const [{ id }] = await shop.tasks();
    expect((await shop.cli(["build", ...shop.claude.args])).stderr).toContain("Nothing was sent");
    expect((await shop.cli(shop.argsOf("build", ["--dry-run"]))).stdout).toContain("cap $5.00");
    shop.receipt([DISCOUNT], { task: (await shop.tasks())[0].task, "max-cost": 50 });
    for (const args of [[], [id]])
      expect((await shop.cli(shop.argsOf("build", args))).stderr).toContain(
        "after it was approved: max-cost",
      );
    expect([shop.claude.calls(), shop.git("branch", "--list", "steerlog/*")]).toEqual([[], ""]);
  });

  it("says why the builder could not work, and uses up no round", async () => {
    const shop = await approvedShop();
    const built = await shop.build({ ending: "unauthorized" });
    expect(built).toMatchObject({
      state: "needs-you",
      run: null,
      history: [{ interrupted: true }],
    });
    expect(built.why).toContain("claude is not signed in");
    expect((await shop.build(HONEST)).state).toBe("passed");
  });

  it("is refused while the person has the task's branch checked out", async () => {
    const shop = await approvedShop();
    await shop.build(round(wrong(1), COMMIT));
    shop.git("switch", "-q", BRANCH);
    await expect(shop.build()).rejects.toThrow(`${BRANCH} is checked out in`);
    expect(shop.leftovers()).toEqual([]);
  });
});
