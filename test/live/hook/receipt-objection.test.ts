import { rmSync } from "node:fs";
import { afterEach, describe, expect, it, vi } from "vitest";
import { findDoneWords } from "../../../src/live/hook/done-words.js";
import { answerStop } from "../../../src/live/hook/stop.js";
import { scratch } from "../../support/cli.js";
import { Log } from "../../support/log.js";
import { live, NEW_TOTAL, Project, WORK } from "../receipt/project.js";
import { approvedShop, BRANCH, HONEST, round, wrong } from "../task/support.js";

const DONE = "Done. The total is now 90.";
const PASSED = "The receipt passed.";
const WRONG = { "src/total.sh": "echo 80\n" };

async function answer(cwd, closing, log = new Log().user("go")) {
  return answerStop({ session: "one", transcript: log.write(), cwd, retry: false, closing }, []);
}
const reason = async ({ root }, closing, log) => (await answer(root, closing, log)).reason;

async function afterRun(work, rows = [NEW_TOTAL]) {
  const project = new Project();
  await project.approve(rows);
  project.commit(work);
  await project.run();
  return project;
}

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
});

describe("the words", () => {
  it.each([
    ["Done.", "done"],
    ["**All done!** The cart adds up.", "done"],
    ["✅ Done — the discount is in.", "done"],
    ["The feature is complete and committed.", "done"],
    ["I've finished the task.", "done"],
    ["It's ready to merge.", "done"],
    ["The receipt passed.", "receipt-passed"],
    ["`steerlog receipt run` now passes.", "receipt-passed"],
    ["Receipt: PASSED", "receipt-passed"],
    ["Done. The receipt failed at first, but now passes.", "receipt-passed"],
    ["It passes the receipt.", "receipt-passed"],
  ])("%s says %s", (closing, says) => {
    expect(findDoneWords(closing)?.says).toBe(says);
  });

  it.each([
    "Done reading the files, and here is my plan.",
    "It is not done.",
    "Tell me when it is done.",
    "This is done in two steps.",
    "Is it done?",
    "I will make sure that the receipt passes.",
    "Once the receipt passes, merge it.",
    "Done, but the receipt still fails on row 2.",
    "Done. I haven't run the receipt.",
    'You wrote "the receipt passed".',
  ])("%s claims neither", (closing) => {
    expect(findDoneWords(closing)).toBeNull();
  });
});

describe("work by hand", () => {
  it("is sent back after a failed run, and let through after a passing one", async () => {
    const project = await afterRun(WRONG);
    for (const closing of [DONE, PASSED])
      expect(await reason(project, closing)).toMatch(
        /latest run failed.*task: Give a discount.*steerlog receipt run/s,
      );
    expect(await reason(project, null, new Log().user("go").say(DONE))).toContain("run failed");
    expect(await reason(project, "Row 1 gives 80.")).toBeNull();
    project.commit(WORK);
    await project.run();
    for (const closing of [DONE, PASSED]) expect(await reason(project, closing)).toBeNull();
  });

  it("is stale after a commit, or an edit that is not committed", async () => {
    const project = await afterRun(WORK);
    project.write({ "src/tax.js": "1\n" });
    expect(await reason(project, DONE)).toMatch(/is stale.*changed since: src\/tax.js/s);
    project.commit();
    expect(await reason(project, PASSED)).toContain("is stale");
  });

  it("has no run after a new approval", async () => {
    const project = await afterRun(WORK);
    await project.approve([NEW_TOTAL, live()]);
    expect(await reason(project, PASSED)).toContain("no run on record");
  });

  it("may be done with a live row open, but has not passed", async () => {
    const project = await afterRun(WORK, [NEW_TOTAL, live()]);
    expect(await reason(project, DONE)).toBeNull();
    expect(await reason(project, PASSED)).toContain("live row");
  });

  it("takes 'done' for other work outside the scope, or before the task is begun", async () => {
    const project = new Project();
    await project.approve();
    project.commit({ "tools/release.js": "1\n" });
    expect(await reason(project, DONE)).toBeNull();
    expect(await reason(project, PASSED)).toContain("no run on record");
    project.write(WORK);
    expect(await reason(project, DONE)).toContain("no run on record");
  });

  it("takes 'done' for other work a week later, or once the file is gone", async () => {
    const project = await afterRun(WRONG);
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 8 * 24 * 3_600_000 });
    expect(await reason(project, DONE)).toBeNull();
    expect(await reason(project, PASSED)).toContain("run failed");
    vi.useRealTimers();
    rmSync(project.path("receipt.yaml"));
    expect(await reason(project, DONE)).toBeNull();
  });

  it("says nothing in another repository, outside any, or to a builder", async () => {
    const project = await afterRun(WRONG);
    for (const folder of [new Project().root, scratch()])
      expect(await answer(folder, PASSED)).toEqual({ reason: null, warnings: [] });
    vi.stubEnv("STEERLOG_BUILDER", "1");
    expect(await reason(project, DONE)).toBeNull();
  });
});

describe("a task with a branch", () => {
  it("holds 'done' to account only where that branch is checked out", async () => {
    const shop = await approvedShop();
    await shop.build([round(wrong(80)), round()]);
    expect(await reason(shop, DONE)).toBeNull();
    expect(await reason(shop, PASSED)).toContain("run failed");
    shop.git("checkout", "-q", BRANCH);
    expect(await reason(shop, DONE)).toContain("run failed");
  });

  it("is left alone once it has passed, and once it is Done", async () => {
    const shop = await approvedShop();
    await shop.build(HONEST);
    shop.write({ "src/tax.js": "1\n" });
    expect(await reason(shop, PASSED)).toBeNull();
    await shop.mergeAndFinish();
    shop.git("checkout", "-q", BRANCH);
    expect(await reason(shop, PASSED)).toBeNull();
  });
});
