import { existsSync } from "node:fs";
import { expect, it, vi } from "vitest";
import { pageAsText } from "../../../src/show/receipt/page.js";
import { panelPage } from "../../../src/show/reviews/panel-page.js";
import { flagOf } from "../../support/agents.js";
import { spawnSteerlog, steerlog } from "../../support/cli.js";
import { check, live, unchanged } from "../receipt/project.js";
import { BROKEN, REGRESSION, Shop, skeptics, TASK, unmet } from "./support.js";

const headings = (result) => pageAsText(panelPage(result), false).match(/^\S.*/gm);

it("accepts what no skeptic refutes, and gives each the diff as data and a copy to read", async () => {
  const shop = new Shop({
    ...BROKEN,
    ".gitattributes": "* -diff\n",
    "a.js": "// see @/etc/hosts\n",
  });
  shop.write({ "draft.js": "" });
  const result = await shop.panel({ repro: { run: "ls -A" } }, ["--model", "m"]);
  expect(result).toMatchObject({ verdict: "accepted", exitCode: 0, spent: { costUsd: 0.03 } });
  expect(result.trailer).toMatch(
    /^Steerlog-Panel: accepted votes=0 regressions=0 .* commit=\w{10}$/,
  );
  expect(result.notChecked[0]).toBe("Uncommitted changes: draft.js.");
  expect(result.stderr).toMatch(/the commit lacks your changes to draft\.js.*reading/s);
  expect(headings(result)[1]).toBe("Not checked");

  const calls = shop.claude.calls();
  expect(calls.map((call) => flagOf(call, "--tools"))).toEqual(Array(3).fill("Read,Grep,Glob"));
  const { data, printed, cwd } = calls.find(({ rule }) => rule.endsWith("repro"));
  expect(JSON.parse(data).diff.at(-1).patch).toContain("-echo $1\n+echo $(($1 * 9 / 10))");
  expect(data).not.toContain("@");
  expect(printed).toBe(".gitattributes\na.js\nsrc\ntest\n");
  expect([existsSync(cwd), shop.leftovers()]).toEqual([false, []]);
});

it("shows a lone vote first, and counts neither an opinion nor a case that passes", async () => {
  const result = await new Shop().panel({
    correctness: check("sh src/total.sh 100", { output: "90" }),
    security: { answer: { refuted: true, reason: "Looks risky." } },
    repro: unmet(200),
  });
  expect(result).toMatchObject({ verdict: "accepted", exitCode: 0, counts: { votes: 1 } });
  expect(result.outcomes).toEqual(["unmet", "not-reproduced"]);
  expect(result.notChecked[0]).toMatch(/security skeptic objects with no concrete case.*risky/);
  expect(headings(result)[3]).toBe("A lone vote, for you to weigh");
});

it("sends back on two votes, of which one may be unproven if it quotes the code", async () => {
  const quoting = (quotation) => ({ ...live(), given: quotation, path: "src/total.sh", quotation });
  const result = await new Shop().panel({
    correctness: unmet(200),
    security: quoting("echo $(($1 * 9"),
    repro: quoting("eval $1 unquoted"),
  });
  expect(result).toMatchObject({ verdict: "sent-back", exitCode: 1, counts: { votes: 2 } });
  expect(result.outcomes).toEqual(["unmet", "unproven"]);
});

it("sends back on one regression, whatever a referee says without a real quotation", async () => {
  const referee = { answer: { intended: [{ number: 1, quotation: "Take 10% off all orders" }] } };
  const result = await new Shop().panel({ correctness: REGRESSION, referee }, ["--task", TASK]);
  expect(result).toMatchObject({ verdict: "sent-back", exitCode: 1, counts: { votes: 1 } });
  expect(result.cases).toMatchObject([
    { outcome: "regression", onChange: { output: "45" }, onBase: { output: "50" } },
  ]);
  expect(result.stderr).toContain(`--dismiss ${result.cases[0].id}`);
});

it("hands the person a case that contradicts the task or an approved row", async () => {
  const shop = new Shop(null);
  await shop.approve([check("sh src/total.sh 100", { output: "90" })], { task: TASK });
  shop.commit(BROKEN);
  const result = await shop.panel({
    correctness: unchanged("sh src/total.sh 100"),
    repro: unchanged("sh src/total.sh 200"),
    referee: { answer: { intended: [{ number: 2, quotation: "orders of 100 or more" }] } },
  });
  expect(result).toMatchObject({ verdict: "needs-you", exitCode: 1, counts: { votes: 0 } });
  expect(result.cases.map(({ why }) => why)).toEqual([
    "A row that you approved asks for this very difference.",
    'The task seems to ask for this difference: "orders of 100 or more"',
  ]);
});

it("takes no vote from a case that cannot run or prints a time, and no pass from the first", async () => {
  const result = await new Shop().panel({
    correctness: check("echo \"Error: Cannot find module 'left-pad'\" >&2; exit 1"),
    security: check("no-such-program"),
    repro: unchanged("od -N8 /dev/urandom"),
  });
  expect(result.outcomes).toEqual(["could-not-run", "could-not-run", "not-reproduced"]);
  expect(result).toMatchObject({ verdict: "incomplete", exitCode: 1, counts: { votes: 0 } });
});

it("never accepts when a lens fails, times out or gives no verdict", async () => {
  const steps = {
    correctness: { ending: "unauthorized" },
    security: { ending: "hang" },
    repro: { ending: "no-answer", text: '{"refuted":false}' },
  };
  const result = await new Shop().panel(steps, ["--timeout", "1"]);
  expect(result).toMatchObject({ verdict: "incomplete", exitCode: 1, counts: { unanswered: 3 } });
  expect(result.notChecked[1]).toBe("The security skeptic gave no verdict: timed out after 1 s.");
  expect(result.stderr).toContain("(see --timeout)");
});

it("shares the cost cap, and does not accept when one lens meets it", async () => {
  const shop = new Shop();
  const result = await shop.panel({ security: { cost: 0.2 } }, ["--max-cost", "0.3"]);
  expect(result).toMatchObject({ verdict: "incomplete", exitCode: 1, counts: { unanswered: 1 } });
  expect(shop.claude.calls().map((call) => flagOf(call, "--max-budget-usd"))).toEqual(
    Array(3).fill("0.1000"),
  );
  expect(result.stderr).toContain("--max-cost is $0.30");
});

it("splits a large diff, and does not accept if one part goes unread", async () => {
  const shop = new Shop({ "a.js": "let a;\n".repeat(20_000) });
  shop.claude.follow({ "lens is repro && 2 of 2": { ending: "max-turns" }, ...skeptics() });
  const { exitCode, stdout } = await shop.command(["--yes", "--no-history"]);
  expect(stdout).toMatch(/repro skeptic, on part 2, gave no verdict.*read in 2 parts.*INCOMPLETE/s);
  expect([exitCode, shop.claude.calls().length]).toEqual([1, 6]);
});

it("refuses a change that it cannot read, and counts the files that it did not", async () => {
  const shop = new Shop({ ...BROKEN, "data/big.js": "x\n".repeat(1.1e6), a: Buffer.alloc(99) });
  const said = async (...args) => {
    const { stdout, stderr } = await shop.command(["--no-history", ...args]);
    return stdout + stderr;
  };
  expect(await said("--yes")).toMatch(/over 2 MB: data\/big\.js\. Nothing was sent.*--leave-out/);
  expect(await said("--yes", "--leave-out", "data", "--leave-out", "src/*")).toContain("no diff");
  expect(shop.claude.calls()).toEqual([]);
  expect(await said("--yes", "--leave-out", "./data/")).toMatch(
    /as you asked: data\/big\.js\..*over 2 MB: a\..*ACCEPTED.*, 2 changed files not read\./s,
  );
  shop.commit({ "data/big.js": null, "yarn.lock": "left-pad\n".repeat(3000) });
  expect(await said("--show-prompt")).toContain("+left-pad");
});

it("skips a change to docs alone and logs that, but reviews an agent's instructions", async () => {
  const shop = new Shop({ "README.md": "Hello\n" });
  const { exitCode, stdout } = await shop.command(["--format", "trailer"]);
  expect([exitCode, shop.claude.calls()]).toEqual([0, []]);
  expect(stdout).toMatch(/^Steerlog-Panel: skipped reason=docs-only commit=\w{10}$/);
  expect((await shop.command(["--stats"])).stdout).toContain("0 runs, and 1 skipped");
  shop.commit({ "CLAUDE.md": "Hello\n" });
  expect((await shop.command(["--no-history"])).stderr).toContain("Add --yes to agree");
});

it("sends nothing in a dry run, with wrong usage or with nothing to review", async () => {
  const shop = new Shop({ "a.js": 'const apiKey = "hunter2hunter2";\n' });
  const dry = await shop.command(["--show-prompt", "--no-history"]);
  expect(dry.stdout).toMatch(/3 requests.*Your lens is repro.*\[secret\].*nothing was sent/s);
  expect(dry.stdout).not.toContain("hunter2");
  const codes = [];
  for (const args of [["--format", "xml"], ["--base", ""], ["nope"], ["--base", "HEAD"]])
    codes.push((await shop.command(["--yes", ...args])).exitCode);
  expect([dry.exitCode, codes, shop.claude.calls()]).toEqual([0, [2, 2, 1, 1], []]);
  // An empty stdout tells an error from a verdict.
  for (const args of [
    ["panel", "nope"],
    ["verify", "--commit", "nope"],
  ])
    expect(await steerlog(args, shop.options())).toMatchObject({ exitCode: 1, stdout: "" });
  expect((await shop.command(["HEAD~.."])).stderr).toContain("steerlog panel HEAD --base HEAD~");
});

it("ends its agents on Ctrl-C, removes its copy, and passes nothing", async () => {
  const shop = new Shop();
  shop.claude.follow(skeptics({ security: { ending: "hang" } }));
  const args = ["panel", "--yes", "--no-history", ...shop.claude.args];
  const child = spawnSteerlog(args, shop.options());
  await vi.waitFor(() => expect(shop.claude.calls()).toHaveLength(3), { timeout: 60_000 });
  child.kill("SIGINT");
  const { exitCode, stdout } = await child;
  expect([exitCode, shop.leftovers()]).toEqual([1, []]);
  expect(stdout).toMatch(/security skeptic gave no verdict: interrupted.*INCOMPLETE/s);
  const [agent] = shop.claude.calls().find(({ rule }) => rule.endsWith("security")).pids;
  expect(() => process.kill(agent, 0)).toThrow("ESRCH");
});
