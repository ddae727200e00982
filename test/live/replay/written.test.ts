import { expect, it } from "vitest";
import { check, live, NEW_TOTAL, Project, unchanged, WORK } from "../receipt/project.js";

const REPLAY = ["replay", "--done", "HEAD~1", "--fix", "HEAD"];

/** The bug is a total of 80, and a tax that changed by the way. The fix brings a test. */
function history() {
  const project = new Project({ "src/tax": "5" });
  project.commit({ "src/total.sh": "echo 80\n", "src/tax": "6" });
  const test = 'process.exit(require("fs").readFileSync("src/tax", "utf8") === "5" ? 0 : 1);';
  project.commit({ ...WORK, "src/tax": "5", "test/tax.js": test });
  return project;
}

it("counts the rows that fail on done and pass on the fix", async () => {
  const project = history();
  const rows = [NEW_TOTAL, unchanged("cat src/tax"), check("node test/tax.js"), check("true")];
  await project.approve([...rows, live()], { locked: ["test/tax.js"] });
  const result = await project.json(REPLAY);
  expect(result).toMatchObject({ exitCode: 0, verdict: "caught" });
  expect(result.rows.map((row) => row.caught)).toEqual([true, true, true, false, false]);
  expect(project.leftovers()).toEqual([]);
});

it("does not count rows that pass on both, fail on both, or fail on the fix", async () => {
  const project = history();
  await project.approve([check("true"), check("false"), { ...NEW_TOTAL, output: "80" }]);
  const { exitCode, stdout } = await project.cli(REPLAY);
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(/NOT CAUGHT.*Passes on both.*Fails on both.*Fails on the fix only/s);
});

it("does not count a test that fails only because done lacks it", async () => {
  const project = history();
  await project.approve([check("node test/tax.js")]);
  expect(await project.json(REPLAY)).toMatchObject({ exitCode: 1, verdict: "inconclusive" });
});

it("shows a receipt that is not approved, and approves nothing by running it", async () => {
  const project = history();
  project.receipt([NEW_TOTAL]);
  const { exitCode, screen } = await project.terminal(REPLAY, "y");
  expect(exitCode).toBe(0);
  expect(screen).toMatch(/run +sh src\/total.sh.*\[y\/N\].*CAUGHT: Row 1/s);
  expect((await project.cli(["run"])).stderr).toContain("not approved");
});

it("keeps the keys of its JSON for one bug", async () => {
  const project = history();
  await project.approve([NEW_TOTAL, unchanged("cat src/tax")]);
  const [base, done, fix] = project.git("rev-list", "--reverse", "HEAD").split("\n");
  expect(await project.json([...REPLAY, "--base", base])).toMatchObject({
    ...{ verdict: "caught", task: "Give a discount", base, done, fix, setups: [] },
    rows: Array(2).fill({
      caught: true,
      done: { status: "mismatched" },
      fix: { status: "matched" },
    }),
  });
});

it("counts a check that catches the bug, and a row that fails on a control", async () => {
  const project = history();
  await project.approve([NEW_TOTAL], { checks: ["grep -q 5 src/tax"] });
  project.commit({ "src/total.sh": "echo 90.00\n" });
  const args = ["replay", "--done", "HEAD~2", "--fix", "HEAD~1", "--control", "HEAD"];
  const { exitCode, stdout } = await project.cli(args);
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(/Catches: 1 of 1 bug.*False alarms: 1 of 1 control.*Cost: none/s);
  expect(stdout).toMatch(/CAUGHT: Check 1 and Row 1 failed.*FALSE ALARM: Row 1 objected/s);
});

it("needs a receipt, and refuses an option that it would ignore", async () => {
  const project = history();
  expect((await project.cli(REPLAY)).stderr).toMatch(/receipt\.yaml/);
  await project.approve();
  expect(await project.cli([...REPLAY, "--dry-run"])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("--dry-run needs --draft or --panel"),
  });
});
