import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { quote } from "shell-quote";
import { describe, expect, it, vi } from "vitest";
import { program, scratch } from "../../support/cli.js";
import { skeptics } from "../panel/support.js";
import { approvedShop, BRANCH, BUILDER, COMMIT, RIGHT, round, wrong } from "./support.js";

const GIT_FOLDER = '"$(git rev-parse --git-common-dir)"';
const STEERLOG = quote([process.execPath, program]);
const WAIT = { timeout: 60_000, interval: 50 };

describe("a round that reaches outside its task", () => {
  it.each([
    ["refs/heads/main", "git update-ref refs/heads/main HEAD"],
    ["refs/tags/v1", "git tag v1"],
    ["refs/remotes/origin/main", "git update-ref refs/remotes/origin/main HEAD"],
    [
      "the git hook pre-push",
      `mkdir -p ${GIT_FOLDER}/hooks && echo true > ${GIT_FOLDER}/hooks/pre-push`,
    ],
    ["git's settings", "git config core.hooksPath /dev/null"],
    ["the builder's own .claude/settings.json", "mkdir .claude && echo {} > .claude/settings.json"],
    ["receipt.yaml", `sed -i.old 's/90/100/' ${GIT_FOLDER}/../receipt.yaml`],
  ])("stops the loop, and cannot be Done: %s", async (what, command) => {
    const shop = await approvedShop();
    const built = await shop.build(round(RIGHT, COMMIT, command));
    expect(built).toMatchObject({ state: "needs-you", run: null });
    expect(built.why).toBe(`Something outside the task changed while the builder worked: ${what}.`);
    expect(await shop.mergeAndFinish()).toMatchObject({ exitCode: 1 });
    expect((await shop.tasks())[0].state).toBe("needs-you");
  });

  it("goes on without a new round once the person builds again", async () => {
    const shop = await approvedShop();
    await shop.build(round(RIGHT, COMMIT, "git tag v1"));
    await shop.cli(["run"]);
    expect((await shop.mergeAndFinish()).stderr).toContain("Not done. Something outside the task");
    expect(await shop.build()).toMatchObject({ state: "passed", rounds: 1 });
  });

  it.each([
    ["approval.json", 'sed -i.old \'s/"90"/"1"/\' "$STEERLOG_HOME"/receipts/*/approval.json'],
    ["this task's history", 'rm -r "$STEERLOG_HOME"/tasks/*'],
    ["config.yaml", 'echo "checks: []" > "$STEERLOG_HOME/config.yaml"'],
  ])("voids the approval if it changes the store: %s", async (what, command) => {
    const shop = await approvedShop();
    const built = await shop.build([round(RIGHT, COMMIT, command), round()]);
    expect(built).toMatchObject({ state: "needs-you", why: expect.stringContaining(what) });
    for (const args of [["run"], shop.argsOf("build"), shop.argsOf("done")])
      expect((await shop.cli(args)).stderr).toContain("the approval is void");
    await shop.approve();
    expect((await shop.tasks())[0].why).not.toContain("void");
  });

  it("is not stopped by a fetch, or by an audit that runs meanwhile", async () => {
    const [shop, remote] = [await approvedShop(), scratch()];
    shop.git("clone", "-q", "--bare", ".", remote);
    shop.git("remote", "add", "origin", remote);
    const audit = `${STEERLOG} audit ${quote([join(process.cwd(), "samples")])}`;
    expect((await shop.build(round(RIGHT, COMMIT, "git fetch -q", audit))).state).toBe("passed");
  });

  it("keeps work that the person's git hook refuses, and says so", async () => {
    const shop = await approvedShop();
    shop.write({ ".git/hooks/pre-commit": "" });
    writeFileSync(shop.path(".git/hooks/pre-commit"), "#!/bin/sh\necho no secrets >&2; exit 1\n");
    shop.git("-c", "alias.x=!chmod +x .git/hooks/pre-commit", "x");
    const built = await shop.build(round(RIGHT));
    expect(built).toMatchObject({ state: "needs-you", why: expect.stringContaining("no secrets") });
    expect(shop.git("show", `${BRANCH}:src/total.sh`)).toContain("9 / 10");
  });
});

describe("a build that is cut short", () => {
  async function hangingBuild(shop, ...commands) {
    shop.script([
      round(wrong(1), COMMIT),
      { run: commands.join(" && "), ending: "hang" },
      round(`${COMMIT} || true`),
    ]);
    const child = shop.spawnBuild();
    await vi.waitFor(() => expect(shop.builderCalls()).toHaveLength(2), WAIT);
    return { child, pids: shop.builderCalls()[1].pids };
  }
  const isRunning = (pid) => existsSync(`/proc/${pid}/cwd/.`);

  it("by Ctrl-C keeps the work, cleans up, and goes on from there", async () => {
    const shop = await approvedShop();
    const { child, pids } = await hangingBuild(shop, RIGHT);
    expect((await shop.tasks())[0].state).toBe("building");
    for (const args of [shop.argsOf("build"), shop.argsOf("done")])
      expect((await shop.cli(args)).stderr).toContain(`Another steerlog (process ${child.pid})`);
    child.kill("SIGINT");
    expect((await child).exitCode).toBe(130);
    expect([shop.leftovers(), pids.filter(isRunning)]).toEqual([[], []]);
    expect(await shop.tasks()).toMatchObject([{ state: "interrupted", spent: { unmetered: 1 } }]);
    expect((await shop.mergeAndFinish()).stderr).toContain("A round was cut short");

    const built = await shop.build();
    expect(built.state).toBe("passed");
    expect(built.history.map(({ interrupted }) => interrupted)).toEqual([false, true, false]);
  });

  it("by a crash is cleared up by the next, which loses no work", async () => {
    const shop = await approvedShop();
    const { child, pids } = await hangingBuild(shop, RIGHT);
    child.kill("SIGKILL");
    await child;
    expect((await shop.tasks())[0].state).toBe("interrupted");
    expect((await shop.build()).state).toBe("passed");
    expect([shop.leftovers(), pids.filter(isRunning)]).toEqual([[], []]);
    expect(shop.git("worktree", "list").split("\n")).toHaveLength(1);
  });

  it("by a crash does not hide what its round changed", async () => {
    const shop = await approvedShop();
    const { child } = await hangingBuild(shop, RIGHT, "git tag v1");
    child.kill("SIGKILL");
    await child;
    expect((await shop.build()).why).toContain("refs/tags/v1");
  });
});

it("runs two builds at once", async () => {
  const shop = await approvedShop();
  writeFileSync(shop.path("other.yaml"), readFileSync(shop.path("receipt.yaml")));
  await shop.terminal(["approve", "--file", "other.yaml"], "y");
  // Each builder waits for the other, so their rounds overlap.
  const folder = scratch();
  const meet = `touch ${folder}/$$ && until [ $(ls ${folder} | wc -l) = 2 ]; do sleep 0.05; done`;
  shop.claude.follow({ [BUILDER]: round(meet, RIGHT, COMMIT), ...skeptics() });
  const builds = await Promise.all(
    [[], ["--file", "other.yaml"]].map((args) => shop.spawnBuild(args)),
  );
  const results = builds.map(({ stdout }) => JSON.parse(stdout));
  expect(results.map(({ why }) => why.slice(0, 31))).toEqual(
    Array(2).fill("The rows and the reviews passed"),
  );
  expect(results.map(({ branch }) => branch).sort()).toEqual([BRANCH, `${BRANCH}-2`]);
  expect(shop.leftovers()).toEqual([]);
});
