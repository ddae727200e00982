import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { measureIn } from "../../../src/live/receipt/runner/budget.js";
import { scratch } from "../../support/cli.js";
import { afterWork, check, live, NEW_TOTAL, Project, statuses, WORK } from "./project.js";

const PNG = Buffer.from("89504e470d0a1a0a0000000d4948445200000001000000010806000000", "hex");
const shot = (run, screenshot = "shot.png") => ({ ...live(), run, screenshot });
const ended = (result) => result.checks.map(({ number, status }) => `${number} ${status}`);

describe("checks", () => {
  it("runs the cheapest first, and stops at the first failure", async () => {
    const project = new Project();
    const marker = join(scratch(), "ran");
    const slow = `sleep 0.7; test ! -e src/broken || touch ${marker}`;
    await project.approve([NEW_TOTAL, shot("true")], {
      checks: [slow, "echo 3 passing; test ! -e src/broken"],
    });
    project.commit({ ...WORK, "src/broken": "" });
    const result = await project.run();
    expect(ended(result)).toEqual(["2 failed", "1 not-run"]);
    expect(result.checks[0]).toMatchObject({ output: "3 passing", tests: { passed: 3 } });
    expect(statuses(result)).toEqual(["not-run", "not-checked"]);
    expect(result).toMatchObject({ verdict: "failed", counts: { matched: 0, notRun: 1 } });
    expect(result.screenshots).toMatchObject([{ path: null, seconds: null }]);
    expect(existsSync(marker)).toBe(false);
    expect((await project.cli(["run"])).stdout).toContain(
      "FAILED: 0 of 2 checks passed, 0 of 1 runnable row matched, 1 not run",
    );
  });

  it("points out one that fails on the base, and never passes one that cannot run", async () => {
    const project = new Project();
    const screen = await project.approve([NEW_TOTAL], {
      checks: ["no-such-program", "grep -q 90 src/total.sh"],
    });
    expect(screen).toMatch(/Check 1\. Could not run.*Check 2\. Already fails/s);
    project.commit(WORK);
    const result = await project.run();
    expect(ended(result)).toEqual(["2 passed", "1 could-not-run"]);
    expect(result).toMatchObject({ verdict: "incomplete", exitCode: 1 });
  });

  it("does not lift a receipt out of self-checked", async () => {
    const result = await afterWork([live()], WORK, { checks: ["true"] });
    expect([result.verdict, ...ended(result)]).toEqual(["self-checked", "1 passed"]);
  });
});

describe("budgets", () => {
  it.each([
    ["1234 dist/app.2.js\n", { value: 1234, unit: "" }],
    ["\n> shop@1.0.0 size\n> head -c 99 a\n\np95: 12.5 ms", { value: 12.5, unit: "ms" }],
    ['{"bytes":4e3}', { value: 4000, unit: "" }],
    ["4.0K\tdist", { value: 4, unit: "K" }],
    ["It took 2 seconds.", { value: 2, unit: "second" }],
    ["", "no number on standard output"],
    ["NaN", "no number on standard output"],
    ["3 of 7", "2 numbers"],
    ["1 500", "2 numbers"],
    ["1,500", "a number that can be read in more than one way"],
    ["0m1.5s", "a number that can be read in more than one way"],
    ["1.2.3", "a number that can be read in more than one way"],
  ])("reads %j", (stdout, expected) => {
    expect(measureIn({ stdout: Buffer.from(stdout) })).toEqual(expected);
  });

  it("shows the change from the base, and passes only one plain number within it", async () => {
    const project = new Project({ "src/a": "0.1", "src/b": "9", "src/c": "9", "src/d": "900K" });
    const rows = [0.3, 9, 9, 1000].map((max, at) => check(`cat src/${"abcd"[at]}`, { max }));
    await project.approve(rows);
    project.commit({ "src/a": "0.3", "src/b": "10", "src/c": "done", "src/d": "1.2M" });
    const result = await project.run();
    expect(statuses(result)).toEqual(["matched", "mismatched", "could-not-run", "could-not-run"]);
    expect(result.budgets.map(({ change }) => change)).toEqual([0.2, 1, null, null]);
    expect((await project.cli(["run"])).stdout).toContain(
      "Row 2: 10, OVER the budget of 9. On the base: 9 (+1).",
    );
  });
});

describe("screenshots", () => {
  it("keeps only a picture that the command made inside its copy", async () => {
    const outside = scratch();
    writeFileSync(join(outside, "shot.png"), PNG);
    const rows = [
      shot("cp src/old.png shot.png"),
      shot("true", "src/old.png"),
      shot("cp src/old.png shot.png; false"),
      shot("echo '<svg/>' > shot.png"),
      shot(`ln -s ${outside}/shot.png shot.png`),
      shot("true", "out/shot.png"),
      shot("(cat src/old.png; head -c 10000000 /dev/zero) > shot.png"),
    ];
    const rest = { setup: `ln -s ${outside} out` };
    const { screenshots } = await afterWork(rows, { "src/old.png": PNG }, rest);
    expect(readFileSync(screenshots[0].path)).toEqual(PNG);
    expect(screenshots[0].path.startsWith(process.env.STEERLOG_HOME)).toBe(true);
    expect(screenshots.slice(1).map(({ path, why }) => path ?? why)).toEqual([
      "The command did not write the file src/old.png in its copy.",
      "It ended with exit code 1, not 0.",
      "shot.png is not a PNG, JPEG, GIF or WebP picture.",
      "The command did not write the file shot.png in its copy.",
      "The command did not write the file out/shot.png in its copy.",
      "shot.png is over 10 MB.",
    ]);
    expect(existsSync(join(outside, "shot.png"))).toBe(true);
  });

  it("ticks the picture that the person opened, and none that failed", async () => {
    const project = new Project({ "src/old.png": PNG });
    await project.approve([
      NEW_TOTAL,
      shot("false"),
      shot("(cat src/old.png; echo $$) > shot.png"),
    ]);
    project.commit(WORK);
    const { screen } = await project.terminal(["run", "--tick"], "y", "y");
    expect(screen).toContain("Row 2 cannot be ticked");
    const result = await project.run();
    expect(statuses(result)).toEqual(["matched", "not-checked", "checked-off"]);
    expect(screen).toContain(`open     ${result.screenshots[1].path}`);
  });
});

it("shows all that is agreed to, and then the evidence in a fixed order", async () => {
  const project = new Project({ "src/old.png": PNG });
  const screen = await project.approve(
    [check("sh src/total.sh", { max: 95 }), shot("cp src/old.png shot.png")],
    { plan: "One\nTwo", checks: ["true"], ci: "ask-ci", "not-checked": ["other currencies"] },
  );
  for (const line of [
    "plan     One\n         | Two",
    "check 1  true",
    "ci       ask-ci",
    "run      cp src/old.png shot.png",
    "picture  shot.png",
    "left out other currencies",
  ])
    expect(screen).toContain(line);
  project.commit({ ...WORK, stray: "" });
  const { stdout } = await project.cli(["run", "--format", "markdown"]);
  expect(stdout.match(/(?<=^### ).*/gm).join(", ")).toBe(
    "Not checked, FAILED, Flagged, Files changed, Checks, Rows, Budgets, Screenshots, What was run",
  );
  expect(stdout.split("### FAILED")[0]).toContain("leaves out: other currencies");
});
