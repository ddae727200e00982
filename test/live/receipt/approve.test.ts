import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { quote } from "shell-quote";
import { expect, it } from "vitest";
import { program, scratch, steerlog } from "../../support/cli.js";
import { check, flags, NEW_TOTAL, onTerminal, Project, TEST, unchanged, WORK } from "./project.js";

it("runs nothing until a person has seen it and said yes", async () => {
  const project = new Project();
  const marker = join(scratch(), "ran");
  project.commit(WORK);
  project.receipt([check(`touch ${marker}`)], { setup: `touch ${marker}` });
  const replay = ["replay", "--done", "HEAD~1", "--fix", "HEAD"];
  const unseen = `${quote([process.execPath, program])} receipt approve 2>/dev/null </dev/tty`;
  const refusals = [
    await steerlog(["receipt", "approve"], { ...project.options(), input: "y\n" }),
    await onTerminal(unseen, ["y"], project.options()),
    await project.terminal(["approve"], "n"),
    await project.terminal(["approve"], ""),
    await project.realTerminal(["approve"], "\u0004"),
    await project.cli(["run"]),
    await project.cli(replay),
    await project.terminal(replay, "n"),
  ];
  expect(refusals.map(({ exitCode }) => exitCode)).toEqual(refusals.map(() => 1));
  expect(refusals[2].screen).toContain(`setup    touch ${marker}`);
  expect((await project.cli(["approve", "--yes"])).exitCode).toBe(2);
  expect(existsSync(marker)).toBe(false);

  await project.terminal(["approve"], "y");
  expect(existsSync(marker)).toBe(true);
  expect(project.git("status", "--porcelain")).toBe("?? receipt.yaml");
});

it("says which rows already pass on the base", async () => {
  const screen = await new Project().approve([NEW_TOTAL, check("true"), unchanged("echo a")]);
  expect(screen).toMatch(/1\. Does not pass yet.*2\. Already passes.*3\. Prints the same/s);
});

it.each([
  ["The setup failed on the base", [NEW_TOTAL], { setup: "false" }],
  ["Row 2 can never match: two runs", [NEW_TOTAL, unchanged("echo $$")], {}],
  ["Row 1 can never match: it cannot run", [unchanged("cat no-such-file")], {}],
  ["Row 1 can never match: it prints how long", [unchanged("echo 1 passed in 0.01s")], {}],
])("records nothing, and says: %s", async (cause, rows, rest) => {
  const project = new Project();
  project.receipt(rows, rest);
  const { exitCode, screen } = await project.terminal(["approve"], "y");
  expect([exitCode, screen]).toEqual([1, expect.stringContaining(`Not approved: ${cause}`)]);
  expect((await project.cli(["run"])).stderr).toContain("not approved");
});

it("shows a changed lock before the question and in each run, under any title", async () => {
  const project = new Project({ "test/other.js": "one();\n" });
  await project.approve([check("true")], { task: "An older task" });
  project.commit({ "src/older": "" });
  await project.approve([NEW_TOTAL], { locked: ["test"] });
  const tampered = TEST.replace("toBe(3)", "toBeDefined()");
  project.commit({ "test/total.test.js": tampered, "test/other.js": "two();\n" });
  const screen = await project.approve([NEW_TOTAL], { task: "Reworded", locked: ["test/total*"] });
  expect(screen.split("[y/N]")[0]).toMatch(
    /other.js is no longer locked.*\| \+two.*\| - +expect\(add\(1, 2\)\).toBe\(3\);\n +\| \+.*toBeDefined/s,
  );
  await project.approve([NEW_TOTAL], { task: "Reworded", locked: ["test/total*"] });
  project.commit(WORK);
  expect((await project.run()).revisions).toMatchObject([
    { edits: ["task", "locked"], locks: [{ fate: "unlocked" }, { fate: "changed" }] },
    { edits: [], locks: [], baseWas: null },
  ]);
  expect((await project.cli(["run"])).stdout).toMatch(
    /lifted the lock on: test\/other.js, test\/total.test.js.*Approved again.*toBeDefined/s,
  );
});

it("spells out whatever could disguise a row", async () => {
  const project = new Project();
  project.receipt([
    check(`echo bad #\r\u001b[2Kecho good\u202e\u200b ; \u0435cho${" ".repeat(300)}x`, {
      given: "a\u001b[8m\nRow 2 (live)\n\n\n\n\nb\u{e0041}\u3164",
    }),
  ]);
  const { screen } = await project.terminal(["approve"], "n");
  expect(screen).toContain(
    "echo bad #<U+000D><U+001B>[2Kecho good<U+202E><U+200B> ; <U+0435>cho<300 spaces>x",
  );
  expect(screen).toMatch(/\| Row 2 \(live\)\n +\| <4 empty lines>\n +\| b<U\+E0041><U\+3164>/);
  expect(screen).toMatch(/^[\n -~]*$/);
});

it("refuses rows changed after approval, but not a file that was only saved again", async () => {
  const project = new Project();
  await project.approve();
  project.commit(WORK);
  const text = readFileSync(project.path("receipt.yaml"), "utf8");
  project.write({ "receipt.yaml": `\ufeff# A note\n${text}\n`.replaceAll("\n", "\r\n") });
  expect((await project.run()).exitCode).toBe(0);

  const marker = join(scratch(), "ran");
  const edits = [
    ["row 1", [{ ...NEW_TOTAL, output: "90.0" }], {}],
    ["row 1", [{ ...NEW_TOTAL, expect: "something else" }], {}],
    ["row 2 (new)", [NEW_TOTAL, check(`touch ${marker}`)], {}],
    ["scope", [NEW_TOTAL], { scope: ["."] }],
    ["setup", [NEW_TOTAL], { setup: `touch ${marker}` }],
  ];
  for (const [part, rows, rest] of edits) {
    project.receipt(rows, rest);
    const { exitCode, stdout, stderr } = await project.cli(["run"]);
    expect([exitCode, stdout]).toEqual([1, ""]);
    expect(stderr).toContain(`edited after it was approved: ${part}.`);
  }
  expect(existsSync(marker)).toBe(false);
});

it("keeps the base when the same task is approved again", async () => {
  const project = new Project();
  await project.approve([NEW_TOTAL], { locked: ["test"] });
  project.commit({ ...WORK, stray: "x", "test/total.test.js": "other();" });
  const screen = await project.approve([NEW_TOTAL, check("true")], { locked: ["test"] });
  expect(screen).toContain("test/total.test.js is no longer as it was locked");
  expect(flags(await project.run())).toContain("out-of-scope stray");
  expect(await project.approve([NEW_TOTAL], { task: "Another" })).toContain("goes unchecked");
});

it("locks only what is committed as the person sees it", async () => {
  const project = new Project();
  symlinkSync("src/total.sh", project.path("link"));
  project.commit();
  project.write({ "test/total.test.js": "draft" });
  const causes = { test: "uncommitted", tests: "matches no committed file", link: "is a link" };
  for (const [path, cause] of Object.entries(causes)) {
    project.receipt([NEW_TOTAL], { locked: [path] });
    expect((await project.terminal(["approve"], "y")).screen).toContain(cause);
  }
});

it("holds in another worktree and a subfolder, but not in another clone", async () => {
  const project = new Project();
  await project.approve();
  project.commit(WORK);
  const [worktree, clone] = [scratch(), scratch()];
  project.git("worktree", "add", "-q", "--detach", worktree);
  project.git("clone", "-q", ".", clone);
  expect((await steerlog(["receipt", "run"], { cwd: join(worktree, "src") })).exitCode).toBe(0);
  expect((await steerlog(["receipt", "run"], { cwd: clone })).stderr).toContain("not approved");
});

it("keeps approvals out of the repository", async () => {
  const project = new Project();
  project.receipt([NEW_TOTAL]);
  const { stderr } = await project.cli(["approve"], { STEERLOG_HOME: project.path("store") });
  expect(stderr).toContain("is inside the repository");
});
