import { existsSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { commitOf, findRepository } from "../../../src/lib/git/repository.js";
import { parseReceipt } from "../../../src/live/receipt/file/read.js";
import { callersOf } from "../../../src/live/task/draft/callers.js";
import { checkedDraft, receiptText } from "../../../src/live/task/draft/compose.js";
import { neighbourhoodOf } from "../../../src/live/task/draft/neighbours.js";
import { TASK } from "../panel/support.js";
import { check, Project, unchanged } from "../receipt/project.js";
import { BRANCH, DISCOUNT, HONEST, TaskShop } from "./support.js";

const PLAN = { plan: "1. Change the total.", files: ["src/total.sh"], scope: ["src/total.sh"] };
const TEST = { path: "test/discount.sh", content: '[ "$(sh src/total.sh 100)" = 90 ]\n' };
const ROWS = {
  tests: [TEST],
  rows: [check("sh test/discount.sh"), unchanged("sh src/bill.sh 5", { covers: ["caller-1"] })],
};
const CALLERS = { "src/bill.sh": "sh src/total.sh $1\n", "src/export.sh": ". src/total.sh\n" };

function draft(shop, rows = { answer: ROWS }, args = [TASK]) {
  shop.claude.follow({ "You plan one task": { answer: PLAN }, "You write the acceptance": rows });
  return shop.cli(shop.argsOf("new", ["--draft", ...args]));
}
const receiptOf = (shop) => parseReceipt(readFileSync(shop.path("receipt.yaml"), "utf8"), "");

describe("a draft", () => {
  it("writes the receipt alone, puts its tests on a branch, and leads to Done", async () => {
    const shop = new TaskShop(CALLERS);
    expect((await draft(shop)).stderr).toContain("Next: steerlog receipt approve");
    expect(shop.git("status", "--porcelain")).toBe("?? receipt.yaml");
    expect(shop.git("diff", "--name-only", "main", BRANCH)).toBe(TEST.path);
    expect(receiptOf(shop)).toMatchObject({
      ...{ task: TASK, plan: PLAN.plan, branch: BRANCH, locked: [TEST.path] },
      notChecked: [
        "src/export.sh, which uses src/total.sh: the drafting agent named no row for it.",
      ],
    });
    for (const call of shop.claude.calls()) expect(call.args).toContain("Read,Grep,Glob");
    const [drafted] = await shop.tasks();
    expect(drafted).toMatchObject({ state: "drafted", spent: { costUsd: 0.02 } });

    const { screen } = await shop.terminal(["approve"], "y");
    const [asked, after] = screen.split("[y/N]");
    for (const shown of [
      PLAN.plan,
      TEST.content.trim(),
      "git commit",
      "$5.00",
      "no further question",
    ])
      expect(asked).toContain(shown);
    expect(after).toMatch(/1\. Does not pass yet.*\$ sh test\/discount\.sh/s);

    expect(await shop.build(HONEST)).toMatchObject({ id: drafted.id, state: "passed" });
    const done = await shop.mergeAndFinish();
    expect(done).toMatchObject({ state: "done", spent: { costUsd: 0.06 } });
    expect(done.notChecked.join()).toContain("src/export.sh");

    shop.write({ "receipt.yaml": null });
    await draft(shop, { answer: { rows: [DISCOUNT] } }, ["Round the total"]);
    expect(
      receiptOf(shop).notChecked.filter((gap) => gap.startsWith("The old promise")),
    ).toHaveLength(2);
  });

  it("that gets no answer leaves nothing behind, and says what it cost", async () => {
    const shop = new TaskShop();
    const { exitCode, stderr } = await draft(shop, { ending: "no-answer" });
    expect([exitCode, stderr]).toEqual([1, expect.stringMatching(/Nothing was drafted.*\$0\.02/)]);
    expect([existsSync(shop.path("receipt.yaml")), await shop.tasks()]).toEqual([false, []]);
    expect(shop.git("branch", "--list", "steerlog/*")).toBe("");
  });

  it("sends nothing without a task, in a dry run, or where the receipt exists", async () => {
    const shop = new TaskShop();
    expect((await draft(shop, {}, [])).stderr).toContain("Give the task");
    expect((await draft(shop, {}, [TASK, "--dry-run"])).stdout).toContain("nothing was sent");
    expect((await shop.cli(["new", "Fix", "#12:", "$& totals"])).exitCode).toBe(0);
    expect(readFileSync(shop.path("receipt.yaml"), "utf8")).toContain('task: "Fix #12: $& totals"');
    expect((await draft(shop)).stderr).toContain("exists already");
    expect(shop.claude.calls()).toEqual([]);
  });

  it("is thrown away by deleting its branch", async () => {
    const shop = new TaskShop();
    await draft(shop);
    shop.git("branch", "-D", BRANCH);
    expect(await shop.tasks()).toEqual([]);
    expect((await shop.terminal(["approve"], "y")).screen).toContain(
      "this repository does not have",
    );
  });
});

describe("checking an answer", () => {
  const entries = ["src/total.sh", "test/old.sh"].map((path) => ({
    path,
    mode: "100644",
    blob: "",
  }));
  const EMPTY = {
    setup: null,
    checks: [],
    allow: [],
    tests: [],
    locked: [],
    rows: [],
    notChecked: [],
  };
  const NOBODY = { neighbours: [], existingTests: [], notChecked: [] };
  const checked = (answer, near = NOBODY) =>
    checkedDraft({ task: TASK, plan: PLAN, entries }, { ...EMPTY, ...answer }, near);

  it.each([
    ".git/hooks/x",
    ".github/workflows/x.yml",
    "src/total.sh",
    "SRC/Total.sh",
    "src",
    "test/old.sh/x",
    'a"\nM b',
  ])("leaves out a test at %j", (path) => {
    const { tests, locked, notChecked } = checked({ tests: [{ path, content: "x" }] });
    expect([tests, locked, notChecked]).toEqual([
      [],
      [],
      [expect.stringContaining("was left out")],
    ]);
  });

  it("lists a test that no row names, and marks the agent's own gaps", () => {
    expect(checked({ tests: [TEST], notChecked: ["Refunds."] }).notChecked).toEqual([
      "The drafted test test/discount.sh: no row names it, so it may never run.",
      "The drafting agent's word: Refunds.",
    ]);
  });

  it("keeps only plain commands, and locks only files that exist", () => {
    const answer = {
      allow: ["npm test", "*", "a), Bash(b"],
      locked: ["test/old.sh", "test/none.sh"],
    };
    expect(checked(answer)).toMatchObject({ allow: ["npm test"], locked: ["test/old.sh"] });
  });

  it("gives a draft with no rows one for the person", () => {
    expect(parseReceipt(receiptText(checked({})), "").rows).toEqual([
      { kind: "live", given: "the finished work", expect: TASK },
    ]);
  });

  it("writes any text so that it reads back the same", () => {
    const row = check("! grep x\nexit 0 #1", {
      output: "1.50",
      given: "true",
      covers: ["defect-1"],
    });
    const neighbours = [{ id: "defect-1", what: "broken\nci: rm -r .", detail: "" }];
    const receipt = parseReceipt(
      receiptText(checked({ rows: [row] }, { ...NOBODY, neighbours })),
      "",
    );
    expect(receipt.rows).toMatchObject([{ run: row.run, output: "1.50", given: "true" }]);
    expect([receipt.ci, receipt.notChecked]).toEqual([undefined, undefined]);
  });
});

it("finds callers by import, folder, file name and class, and hands over past defects", () => {
  const project = new Project({
    "src/cart.ts": "",
    "shop/tax/__init__.py": "",
    "app/Invoice.java": "",
    "src/page.ts": 'import {\n  add,\n} from "./cart.js";\n',
    "src/other.ts": 'const cart = [];\nimport "./cart-icons.js";\n',
    "src/cart.test.ts": 'import "./cart";\n',
    "shop/bill.py": "from shop.tax import rate\n",
    "app/Main.java": "new Invoice();\n",
    "package.json": '{"start": "tsx src/cart.ts"}\n',
    "README.md": "See src/cart.ts\n",
  });
  const repository = findRepository(project.root);
  const commit = commitOf(repository, "HEAD");
  const callers = callersOf(repository, commit, [
    "src/cart.ts",
    "shop/tax/__init__.py",
    "app/Invoice.java",
  ]);
  expect(callers.map(({ path }) => path)).toEqual([
    "app/Main.java",
    "package.json",
    "shop/bill.py",
    "src/cart.test.ts",
    "src/page.ts",
  ]);

  const defect = { title: "the cart empties", failedFixes: 1, files: ["src/cart.ts"] };
  const near = neighbourhoodOf({ repository, commit }, ["src/cart.ts"], [defect], []);
  expect(near.existingTests).toEqual(["src/cart.test.ts"]);
  expect(near.neighbours.map(({ id, what }) => `${id} ${what}`)).toEqual([
    "caller-1 package.json, which uses src/cart.ts",
    "caller-2 src/page.ts, which uses src/cart.ts",
    'defect-1 The past defect "the cart empties"',
  ]);
});
