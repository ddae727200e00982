import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { pageAsText } from "../../../src/show/receipt/page.js";
import { evidencePage } from "../../../src/show/task/evidence-page.js";
import { STATES } from "../../../src/show/task/states.js";
import { scratch, steerlog } from "../../support/cli.js";
import { live } from "../receipt/project.js";
import { approvedShop, DISCOUNT, HONEST, TaskShop } from "./support.js";

const GREEN = "\u001b[1;32m";

it("gives each state a glyph of its own, and green only to what passed", () => {
  const looks = Object.entries(STATES);
  expect(new Set(looks.map(([, { glyph }]) => glyph)).size).toBe(looks.length);
  const green = looks.filter(([, { tone }]) => tone === "good").map(([state]) => state);
  expect(green).toEqual(["passed", "done"]);
});

it("shows nothing green for a self-checked task", async () => {
  const built = await (await approvedShop([live()])).build(HONEST);
  const page = pageAsText(evidencePage(built), true);
  expect(page).toContain("◇ SELF-CHECKED");
  expect(page).not.toContain(GREEN);
});

it("gives the evidence in a fixed order, with the builder's words as text", async () => {
  const budget = { ...DISCOUNT, output: undefined, max: 95 };
  const shop = await approvedShop([DISCOUNT, budget], { checks: ["sh -n src/total.sh"] });
  const gaps = ["<img src=x>\n### ✓ DONE"];
  const { id } = await shop.build({ ...HONEST, answer: { done: true, gaps } });
  const { stdout } = await shop.cli(["status", id, "--format", "markdown"]);
  expect(stdout.match(/(?<=^### ).*/gm)).toEqual([
    "Not checked",
    "Gaps, on the builder's own word",
    "The gate",
    "Files changed",
    "Checks",
    "Rows",
    "Budgets",
    "What was run",
    "Rounds, time and cost",
    "● PASSED",
  ]);
  expect(stdout).not.toMatch(/(?<!\\)<img/);
});

it("lists this repository's tasks, or all from elsewhere", async () => {
  const [first, second] = [await approvedShop(), await approvedShop()];
  expect((await new TaskShop().cli(["status"])).stdout).toContain("No tasks in this repository");
  expect((await first.tasks()).map(({ repository }) => repository)).toEqual([first.root]);
  const { stdout } = await steerlog(["receipt", "status", "--json"], { cwd: scratch() });
  expect(JSON.parse(stdout).tasks.map(({ repository }) => repository)).toEqual([
    second.root,
    first.root,
  ]);
  expect((await first.cli(["status", "nope"])).stderr).toContain('There is no task "nope"');
});

it("warns of a step of the history that is lost, and takes no changed result for evidence", async () => {
  const shop = await approvedShop();
  const { id } = await shop.build(HONEST);
  const tasks = join(process.env.STEERLOG_HOME, "tasks");
  for (const folder of readdirSync(tasks)) {
    const names = readdirSync(join(tasks, folder));
    for (const name of folder === "kept" ? names : names.slice(0, 1))
      writeFileSync(join(tasks, folder, name), '{"content":{"verdict":"passed"}}');
  }
  expect((await shop.cli(["status"])).stderr).toContain("a task's history lacks a step");
  const evidence = await shop.json(["status", id]);
  expect([evidence.run, evidence.notChecked[0]]).toEqual([
    null,
    expect.stringContaining("no result is kept"),
  ]);
});
