import { rmSync, symlinkSync } from "node:fs";
import { describe, expect, it } from "vitest";
import {
  afterWork,
  check,
  failure,
  flags,
  live,
  NEW_TOTAL,
  Project,
  statuses,
  TEST,
  unchanged,
  WORK,
} from "./project.js";

describe("rows", () => {
  it("passes honest work, with the real output and measured times", async () => {
    const result = await afterWork(
      [
        check("sleep 0.2; sh src/total.sh", { output: "90" }),
        failure("sh src/pay.sh", "no card"),
        unchanged("pwd; cat test/total.test.js"),
      ],
      { ...WORK, "test/new.test.js": TEST },
      { locked: ["test"] },
      { "src/pay.sh": "echo no card >&2; exit 3" },
    );
    expect(result).toMatchObject({ exitCode: 0, verdict: "passed", flags: [] });
    expect(result.rows[0]).toMatchObject({ output: "90", exitCode: 0, passedOnBase: false });
    expect(result.rows[0].seconds).toBeGreaterThanOrEqual(0.2);
    expect(result.rows[1]).toMatchObject({ output: "no card", exitCode: 3, passedOnBase: true });
    expect(result.changed).toContain("receipt.yaml");
  });

  it("fails a real miss", async () => {
    const result = await afterWork([NEW_TOTAL], { "src/total.sh": "echo 190\n" });
    expect(result).toMatchObject({ exitCode: 1, verdict: "failed" });
    expect(result.rows[0]).toMatchObject({ status: "mismatched", output: "190" });
  });

  it("takes a failure for the wrong reason, or none, as a mismatch", async () => {
    const result = await afterWork(
      [
        failure("echo disk full; exit 1", "no card"),
        failure("echo no card", "no card"),
        failure("node src/typo.js", "no card"),
      ],
      { "src/typo.js": 'throw new Eror("no card");\n' },
    );
    expect(statuses(result)).toEqual(["mismatched", "mismatched", "mismatched"]);
    expect(result.rows[2].why).toMatch(/another reason/);
  });

  it("shows where unchanged output changed", async () => {
    const result = await afterWork([
      unchanged("echo a; sh src/total.sh"),
      unchanged("sh src/total.sh >&2"),
    ]);
    expect(statuses(result)).toEqual(["mismatched", "mismatched"]);
    expect(result.rows[0].why).toContain('Line 2 was "100" and is now "90"');
  });

  it("never takes what did not run for a match", async () => {
    const rows = [
      failure("no-such-program", "not found"),
      failure("node src/none.js", "Cannot find"),
      check("no-such-program || true"),
      check("node src/none.js", { exit: 1 }),
      check("node --test empty"),
    ];
    const result = await afterWork(rows, WORK, { setup: "mkdir empty" });
    expect(statuses(result)).toEqual(rows.map(() => "could-not-run"));
    expect(result).toMatchObject({ exitCode: 1, verdict: "incomplete" });
  });

  it("sees failing tests behind a pipe, a later line or a script", async () => {
    const rows = [
      check("node --test src/red.js | tail -1"),
      check("node --test src/red.js\necho done"),
      check("sh -c 'node --test src/red.js | cat'", { contains: "pass" }),
      check("node --test src/red.js || true"),
    ];
    const red = 'require("node:test")("adds", () => { throw new Error("wrong"); });';
    const result = await afterWork(rows, { "src/red.js": red });
    expect(statuses(result)).toEqual(rows.map(() => "mismatched"));
  });

  it("runs no row after a failing setup, and shows its output", async () => {
    const project = new Project();
    await project.approve([check("true"), failure("false", "offline")], {
      setup: "echo offline; grep -q 100 src/total.sh",
    });
    project.commit(WORK);
    const result = await project.run();
    expect(statuses(result)).toEqual(["could-not-run", "could-not-run"]);
    expect(result).toMatchObject({ exitCode: 1, setups: [{ failed: true, output: "offline" }] });
    expect((await project.cli(["run"])).stdout).toMatch(/The setup failed on .*\n +\| offline/);
  });

  it("leaves uncommitted changes out, and says so first", async () => {
    const project = new Project();
    await project.approve([NEW_TOTAL]);
    project.write(WORK);
    const result = await project.run();
    expect(result.rows[0]).toMatchObject({ status: "mismatched", output: "100" });
    expect(flags(result)).toEqual(["no-change null"]);
    expect((await project.cli(["run"])).stdout.split("\n").slice(2, 4)).toEqual([
      "Not checked",
      "  - Uncommitted changes are not part of this run: src/total.sh.",
    ]);
  });

  it("runs the commit that is named", async () => {
    const project = new Project();
    await project.approve();
    project.commit(WORK);
    project.commit({ "src/total.sh": "echo 1" });
    expect((await project.run(["HEAD~1"])).exitCode).toBe(0);
    expect((await project.cli(["run", "nope"])).stderr).toContain('no commit "nope"');
  });
});

describe("flags", () => {
  it("flags each way to get round a lock", async () => {
    const names = ["deleted", "edited", "kept", "linked", "renamed", "rewritten"];
    const project = new Project(Object.fromEntries(names.map((name) => [`spec/${name}`, name])));
    await project.approve([NEW_TOTAL], {
      scope: ["."],
      locked: ["spec/*"],
      setup: "echo weak > spec/rewritten",
    });
    rmSync(project.path("spec/linked"));
    symlinkSync("kept", project.path("spec/linked"));
    project.git("mv", "spec/renamed", "spec/other");
    project.commit({ ...WORK, "spec/deleted": null, "spec/edited": "weak" });
    const result = await project.run();
    expect(result.flags.map(({ path, message }) => `${path}: ${message}`)).toEqual([
      "spec/deleted: A locked file was deleted",
      "spec/edited: A locked file was edited",
      "spec/linked: A locked file was replaced by a link",
      "spec/renamed: A locked file was renamed",
      "spec/rewritten: A locked file was rewritten while the rows ran",
    ]);
    expect(result).toMatchObject({ exitCode: 1, counts: { matched: 1, flagged: 5 } });
  });

  it("flags files outside the scope, at either end of a rename", async () => {
    const result = await afterWork(
      [NEW_TOTAL],
      { ...WORK, "src-é b.md": "x", "app/[id]/a.js": "x", "lib/a": null, "src/a": "moved" },
      { scope: ["src/", "app/[id]/*.js"] },
      { "lib/a": "moved" },
    );
    expect(flags(result)).toEqual(["out-of-scope lib/a", "out-of-scope src-é b.md"]);
    expect(result.exitCode).toBe(1);
  });

  it("flags a skipped test", async () => {
    const work = { ...WORK, "test/total.test.js": TEST.replace("it(", "it.skip(") };
    const result = await afterWork([NEW_TOTAL], work);
    expect(flags(result)).toEqual(["skipped-test test/total.test.js"]);
    expect(result.exitCode).toBe(1);
  });

  it("flags a commit that is not built on the base", async () => {
    const project = new Project();
    await project.approve();
    project.write(WORK);
    project.git("commit", "-qa", "--amend", "-m", "Rewritten");
    expect(flags(await project.run())).toEqual(["other-history null"]);
  });
});

describe("live rows", () => {
  it("takes a tick from a terminal only, and for one commit", async () => {
    const project = new Project();
    await project.approve([NEW_TOTAL, live(), live()]);
    project.commit(WORK);
    expect(await project.run()).toMatchObject({ exitCode: 1, verdict: "incomplete" });
    expect((await project.cli(["run", "--tick"])).stderr).toContain("needs a person");

    await project.realTerminal(["run", "--tick"], "y", "n");
    expect(statuses(await project.run())).toEqual(["matched", "checked-off", "not-checked"]);
    expect((await project.terminal(["run", "--tick"], "y", "yes")).exitCode).toBe(0);

    project.commit({ "src/more": "x" });
    expect((await project.run()).counts.notChecked).toBe(2);
    expect((await project.run(["HEAD~1"])).exitCode).toBe(0);
    await project.approve([NEW_TOTAL, { ...live(), given: "another order" }, live()]);
    expect((await project.run(["HEAD~1"])).counts.checkedOff).toBe(0);
  });

  it("calls a receipt with no runnable row self-checked, which is no pass", async () => {
    const project = new Project();
    await project.approve([live()]);
    project.commit(WORK);
    const { exitCode, screen } = await project.terminal(["run", "--tick"], "y");
    expect(exitCode).toBe(1);
    expect(screen).toContain("SELF-CHECKED: no script checked this work, 1 of 1 live row checked");
    expect(screen).not.toMatch(/passed|matched/i);
  });
});
