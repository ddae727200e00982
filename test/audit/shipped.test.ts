import { realpathSync, rmSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { dayOf } from "../../src/lib/text/days.js";
import { appendTaskEvent } from "../../src/workspace/store/tasks.js";
import { Project } from "../live/receipt/project.js";
import { approvedShop, HONEST } from "../live/task/support.js";
import { scratch, steerlog } from "../support/cli.js";
import { Log } from "../support/log.js";

const DAY = 24 * 3_600_000;
const CRASH = "The total is wrong, it crashes with a TypeError when I check out";
const BLANK = "Bug: the login page is blank and shows a 500 error";

function session(id, { root }, days) {
  const log = new Log(id, { cwd: realpathSync(root) });
  log.time = Date.now() + days * DAY;
  return log;
}

/** An invented session, some days from now, with one defect that is fixed in `file`. */
function defect(id, project, days, words, file) {
  return session(id, project, days)
    .user("carry on with the shop")
    .edit("README.md")
    .say("I updated it.")
    .user(words)
    .edit(`${realpathSync(project.root)}/${file}`)
    .say("I fixed it.");
}

function folderOf(...logs) {
  const folder = scratch();
  for (const log of logs) log.write(folder);
  return folder;
}

function ship({ root }, task, changed, approval = task) {
  const about = { gitFolder: `${realpathSync(root)}/.git`, file: "receipt.yaml", approval };
  const merge = { into: "main", how: "ancestor", differing: [] };
  appendTaskEvent(about, {
    type: "done",
    commit: "a".repeat(40),
    task,
    changed,
    merge,
    ci: "missing",
  });
  return about;
}

const tasksIn = async (folder, ...args) =>
  JSON.parse((await steerlog(["audit", folder, "--json", ...args])).stdout).tasks;
const report = async (folder, ...args) => (await steerlog(["report", folder, ...args])).stdout;

describe("tasks in the audit", () => {
  it("shows a task once it is Done, with the later defects in its files", async () => {
    const shop = await approvedShop();
    const logs = folderOf(
      defect("before", shop, -3, CRASH, "src/total.sh"),
      defect("after", shop, 2, "The discount is broken, it prints NaN for 100", "src/total.sh"),
      defect("other", shop, 9, BLANK, "src/login.js"),
      defect(
        "late",
        shop,
        40,
        "The basket page is broken, it shows nothing when I open it",
        "src/total.sh",
      ),
    );
    await shop.build(HONEST);
    expect((await tasksIn(logs)).shipped).toEqual([]);
    expect(await report(logs)).not.toContain("What shipped");

    await shop.mergeAndFinish();
    const { tasks, episodes } = JSON.parse((await steerlog(["audit", logs, "--json"])).stdout);
    const { id } = episodes.find(({ title }) => title.includes("NaN"));
    expect(episodes).toHaveLength(4);
    expect(tasks).toMatchObject({ defectsAfterDone: 1, otherDefects: 1, elsewhere: 0 });
    expect(tasks.shipped).toMatchObject([
      { ci: "missing", messagesSince: 4, defects: [{ id, files: ["src/total.sh"] }] },
    ]);
    expect(await report(logs)).toMatch(
      /1 task shipped.*1 defect in its files \(unreviewed\)[\s\S]*10%/,
    );
    expect((await steerlog(["audit", logs])).stdout).toContain("1 task shipped");
    expect(await report(logs, "--no-quotes")).not.toContain("10% off");
  });

  it("counts a defect once, for the last task that changed its file", async () => {
    const shop = new Project();
    const logs = folderOf(defect("after", shop, 1, CRASH, "src/total.sh"));
    for (const [task, file] of [
      ["first", "src/total.sh"],
      ["second", "src/total.sh"],
      ["third", "src/tax.sh"],
    ])
      ship(shop, task, [file]);
    const { shipped, defectsAfterDone } = await tasksIn(logs);
    expect(shipped.map(({ task, defects }) => `${task} ${defects.length}`)).toEqual([
      "third 0",
      "second 1",
      "first 0",
    ]);
    expect(defectsAfterDone).toBe(1);
  });

  it("does not take a silent log for no defect", async () => {
    const shop = new Project();
    const logs = folderOf(defect("before", shop, -3, CRASH, "src/total.sh"));
    ship(shop, "Round <b>up</b>", ["src/total.sh"]);
    expect(await report(logs)).toMatch(/no defect could show yet[\s\S]*cannot tell/);
    expect(await report(logs, "--format", "html")).toContain("Round &lt;b&gt;up");
  });

  it("follows the filter, and only counts a task whose repository is not in the logs", async () => {
    const [shop, secret] = [new Project(), new Project()];
    const logs = folderOf(defect("before", shop, -3, CRASH, "src/total.sh"));
    ship(shop, "Round up", ["src/total.sh"]);
    ship(secret, "Secret plan", ["src/total.sh"]);
    rmSync(shop.root, { recursive: true });
    expect(await tasksIn(logs)).toMatchObject({ shipped: [{ task: "Round up" }], elsewhere: 1 });
    expect(await report(logs)).not.toContain("Secret");
    const none = { shipped: [], elsewhere: 0 };
    expect(await tasksIn(logs, "--until", dayOf(Date.now() - 2 * DAY))).toMatchObject(none);
    expect(await tasksIn(logs, "--no-store")).toMatchObject(none);
  });

  it("leaves out a Done under an approval that was voided", async () => {
    const shop = new Project();
    const logs = folderOf(defect("before", shop, -3, CRASH, "src/total.sh"));
    const about = ship(shop, "Forged", ["src/total.sh"]);
    appendTaskEvent(about, { type: "stopped", reason: "store-change", why: "", voids: ["Forged"] });
    expect((await tasksIn(logs)).shipped).toEqual([]);
  });
});
