import { chmodSync, existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { execaSync } from "execa";
import { expect, it, vi } from "vitest";
import { scratch, spawnSteerlog, steerlog } from "../../support/cli.js";
import { hurryTimers } from "../../support/timers.js";
import {
  afterWork,
  check,
  failure,
  flags,
  NEW_TOTAL,
  Project,
  statuses,
  TEST,
  WORK,
} from "./project.js";

const SLEEPER = (file) => `sh -c 'echo $$ >> ${file}; exec sleep 300'`;

/** A child, one in a session of its own, and a daemon. */
function tree(file) {
  return `${SLEEPER(file)} &\n(cd /; setsid -w ${SLEEPER(file)}) &\n(setsid ${SLEEPER(file)} &)\nwait\n`;
}

function started(file) {
  return existsSync(file) ? readFileSync(file, "utf8").trim().split("\n") : [];
}

function living(file) {
  const { stdout } = execaSync("ps", ["-o", "stat=", "-p", started(file).join()], {
    reject: false,
  });
  return stdout.split("\n").filter((state) => /^[^Z]/.test(state.trim()));
}

function snapshot(root) {
  return readdirSync(root, { recursive: true }).map((name) => {
    const file = join(root, name);
    return [name, statSync(file).isFile() ? readFileSync(file, "base64") : ""];
  });
}

it("ends the whole process tree of a hanging command, and goes on", async () => {
  const ids = join(scratch(), "ids");
  hurryTimers(3000, () => started(ids).length === 3);
  const result = await afterWork(
    [{ ...failure("sh src/total.sh", "no card"), timeout: 3 }, check("true")],
    { "src/total.sh": `echo no card\n${tree(ids)}` },
  );
  expect(statuses(result)).toEqual(["could-not-run", "matched"]);
  expect(result.rows[0]).toMatchObject({ output: "no card", exitCode: null });
  expect(result.rows[0].why).toContain("time limit of 3 s");
  expect(started(ids)).toHaveLength(3);
  expect(living(ids)).toEqual([]);
});

it("does not wait for, or leave, what a row starts in the background", async () => {
  const ids = join(scratch(), "ids");
  const result = await afterWork([
    check(`rm -f ${ids}\n${SLEEPER(ids)} &\nuntil test -s ${ids}; do sleep 0.01; done`),
  ]);
  expect(statuses(result)).toEqual(["matched"]);
  expect(living(ids)).toEqual([]);
});

it.each([
  ["SIGINT", 130],
  ["SIGTERM", 143],
])("removes its copies and processes after %s", async (signal, code) => {
  const project = new Project();
  const ids = join(scratch(), "ids");
  await project.approve([NEW_TOTAL, NEW_TOTAL]);
  project.commit({ "src/total.sh": tree(ids) });
  const running = spawnSteerlog(["receipt", "run"], project.options());
  await vi.waitFor(() => expect(started(ids)).toHaveLength(3), 60_000);
  expect(project.leftovers()).toHaveLength(1);
  running.kill(signal);
  expect((await running).exitCode).toBe(code);
  expect(project.leftovers()).toEqual([]);
  expect(living(ids)).toEqual([]);
});

it("gives each row a fresh copy, and touches nothing of the user's", async () => {
  const project = new Project({ ".gitignore": "ignored" });
  project.git("tag", "v1");
  const wreck = "test -f made; rm -r made src; git add -A; git tag wrecked";
  const rows = [
    check(wreck),
    check(wreck),
    check("test ! -e ignored"),
    check("git describe --tags"),
  ];
  await project.approve(rows, { setup: "touch made" });
  project.commit(WORK);
  const hook = ".git/hooks/post-checkout";
  project.write({ ignored: "x", "src/draft": "x", [hook]: `touch ${project.path("hooked")}` });
  chmodSync(project.path(hook), 0o755);
  const before = snapshot(project.root);
  const asInHook = { GIT_DIR: project.path(".git"), GIT_INDEX_FILE: project.path(".git/index") };
  expect(statuses(await project.run([], asInHook))).toEqual(rows.map(() => "matched"));
  expect(snapshot(project.root)).toEqual(before);
  expect(project.leftovers()).toEqual([]);
});

it("gives the same result whatever git's configuration says", async () => {
  const project = new Project({ ".gitattributes": "*.js -diff\n*.sh filter=spoil diff=spoil\n" });
  await project.approve([NEW_TOTAL], { scope: ["src", "test"] });
  project.commit({ ...WORK, "é.txt": "x", "test/total.test.js": TEST.replace("it(", "it.only(") });
  const settings = {
    "core.autocrlf": "true",
    "color.ui": "always",
    "diff.external": "true",
    "diff.spoil.textconv": "true",
    "filter.spoil.smudge": "echo exit 1",
    "status.showUntrackedFiles": "no",
  };
  for (const scope of ["--global", "--local"])
    for (const setting of Object.entries(settings)) project.git("config", scope, ...setting);
  project.git("replace", "HEAD", "HEAD~1");
  project.write({ draft: "x" });
  const result = await project.run([], { GIT_DIR: "/nowhere", GIT_WORK_TREE: "/" });
  expect(statuses(result)).toEqual(["matched"]);
  expect(flags(result)).toEqual(["out-of-scope é.txt", "focused-test test/total.test.js"]);
  expect(result.uncommitted).toEqual(["draft"]);
});

it("leads no command into the working tree", async () => {
  const project = new Project();
  await project.approve([check("shop-total"), check('test -z "$DATABASE"')]);
  project.commit(WORK);
  project.write({ "bin/shop-total": "#!/bin/sh\n" });
  chmodSync(project.path("bin/shop-total"), 0o755);
  const result = await project.run([], {
    PATH: project.path("bin") + delimiter + process.env.PATH,
    DATABASE: `sqlite://${project.path("shop.db")}`,
  });
  expect(statuses(result)).toEqual(["could-not-run", "matched"]);
});

it("works in a shallow clone", async () => {
  const origin = new Project();
  origin.commit({ more: "x" });
  const project = Object.assign(new Project(), { root: scratch() });
  project.git("clone", "-q", "--depth=1", `file://${origin.root}`, ".");
  await project.approve([NEW_TOTAL, check("git log")]);
  project.commit(WORK);
  expect((await project.run()).exitCode).toBe(0);
});

it("judges all of the output, and shows a bounded, masked part", async () => {
  const project = new Project();
  await project.approve([
    check("sh src/long.sh", { contains: "123456" }),
    check("sh src/endless.sh"),
    check("sh src/total.sh"),
  ]);
  const key = `ghp_${"aB3".repeat(12)}`;
  project.commit({
    "src/long.sh": "seq 150000; echo 7 passing; seq 99",
    "src/endless.sh": "head -c 40000000 /dev/zero | tr '\\0' x",
    "src/total.sh": `echo ${key} "$SHOP_TOKEN"`,
  });
  const result = await project.run([], { SHOP_TOKEN: "plain-old-words" });
  expect(statuses(result)).toEqual(["matched", "could-not-run", "matched"]);
  expect(result.rows[0].output).toContain("10\n[… 150,064 lines left out]\n7 passing\n[…]\n75\n");
  expect(result.rows[1].why).toContain("after printing 32 MB");
  expect(result.rows[2].output).toBe("[secret] [secret]");
  expect(JSON.stringify(result).length).toBeLessThan(10_000);
});

it("keeps the gate shut when nobody reads the output", async () => {
  const project = new Project();
  await project.approve();
  const running = spawnSteerlog(["receipt", "run"], project.options());
  running.stdout.destroy();
  expect((await running).exitCode).toBe(1);
});

it("says that it needs a repository", async () => {
  const { exitCode, stderr } = await steerlog(["receipt", "run"], { cwd: scratch() });
  expect([exitCode, stderr]).toEqual([1, expect.stringContaining("needs a git repository")]);
});

it.each(["blob:none", "tree:0"])("says how to fill in a partial clone of %s", async (filter) => {
  const [origin, project] = [new Project(), new Project()];
  origin.commit(WORK);
  origin.git("config", "uploadpack.allowFilter", "true");
  project.root = scratch();
  project.git("clone", "-q", `--filter=${filter}`, `file://${origin.root}`, ".");
  project.receipt([NEW_TOTAL]);
  const approve = () => project.terminal(["approve", "--base", "HEAD~1"], "y");
  const [, remedy] = /partial clone.*: git (.*)/.exec((await approve()).screen);
  project.git(...remedy.split(" "));
  await approve();
  expect((await project.run()).verdict).toBe("passed");
});
