import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { mergeOf } from "../../../src/lib/git/merged.js";
import { commitOf, findRepository } from "../../../src/lib/git/repository.js";
import { scratch } from "../../support/cli.js";
import { MENDED, REGRESSION, skeptics } from "../panel/support.js";
import { check, Project } from "../receipt/project.js";
import { approvedShop, BRANCH, DISCOUNT, HONEST } from "./support.js";

async function builtShop(rows, rest) {
  const shop = await approvedShop(rows, rest);
  expect((await shop.build(HONEST)).state).toBe("passed");
  return shop;
}

describe("done", () => {
  it("needs the merge, pays for no second review, and shows that CI is missing", async () => {
    const shop = await builtShop();
    expect((await shop.done()).stderr).toContain(
      `is not in main, or was undone there. Merge it (git merge ${BRANCH})`,
    );
    expect((await shop.done(["--into", BRANCH])).stderr).toContain("not the task's own");
    const calls = shop.claude.calls().length;
    const done = await shop.mergeAndFinish();
    expect(done).toMatchObject({ state: "done", exitCode: 0, ci: "missing", next: null });
    expect(done.merge).toEqual({ into: "main", how: "ancestor", differing: [] });
    expect(done.notChecked[0]).toContain("CI is missing");
    expect(shop.claude.calls()).toHaveLength(calls);
    expect(await shop.done()).toMatchObject({ doneAt: done.doneAt, exitCode: 0 });
    await expect(shop.build()).rejects.toThrow("is done");
  });

  it("takes a squash, after the branch and the receipt are gone", async () => {
    const shop = await builtShop();
    const [{ id, commit }] = await shop.tasks();
    shop.commit({ "receipt.yaml": null, "other.txt": "Later work\n" });
    shop.git("merge", "-q", "--squash", BRANCH);
    shop.commit();
    shop.git("branch", "-D", BRANCH);
    expect(await shop.done([id])).toMatchObject({
      state: "done",
      commit,
      merge: { how: "equal-patch" },
    });
  });

  it("runs the rows again", async () => {
    const folder = scratch();
    const shop = await builtShop([DISCOUNT, check(`test ! -e ${folder}/broken`)]);
    shop.write({ [`../${folder.split("/").at(-1)}/broken`]: "" });
    expect(await shop.mergeAndFinish()).toMatchObject({
      state: "failed",
      exitCode: 1,
      falseDone: 0,
    });
  });

  it("is refused where a later commit broke the work, and not where it only touched it", async () => {
    const shop = await builtShop();
    shop.git("merge", "-q", BRANCH);
    const merged = readFileSync(shop.path("src/total.sh"), "utf8");
    shop.commit({ "src/total.sh": `echo 100; exit\n${merged}` });
    expect((await shop.done()).stderr).toContain("Row 1 no longer matched there");
    shop.commit({ "src/total.sh": `# The total.\n${merged}` });
    expect(await shop.done()).toMatchObject({
      state: "done",
      merge: { differing: ["src/total.sh"] },
    });
  });

  it("judges what was added to the branch after it passed", async () => {
    const shop = await builtShop();
    shop.git("switch", "-q", BRANCH);
    shop.write({ "src/total.sh": "echo 1\n" });
    shop.git("commit", "-qam", "Later");
    shop.git("switch", "-q", "main");
    expect((await shop.tasks())[0].state).toBe("stale");
    expect((await shop.mergeAndFinish()).state).toBe("failed");
  });

  it("gives CI the task's commit, and waits until it has passed", async () => {
    const shop = await builtShop([DISCOUNT], { ci: 'echo "$1 $STEERLOG_COMMIT" > asked; ./ci.sh' });
    shop.commit({ "other.txt": "Later work\n" });
    expect(await shop.mergeAndFinish()).toMatchObject({ state: "needs-you", ci: "could-not-run" });
    const commit = shop.git("rev-parse", BRANCH);
    expect(readFileSync(shop.path("asked"), "utf8")).toBe(`${commit} ${commit}\n`);
    shop.write({ "ci.sh": "echo pending; exit 8\n" });
    shop.git("-c", "alias.x=!chmod +x ci.sh", "x");
    expect(await shop.done()).toMatchObject({
      ci: "failed",
      exitCode: 1,
      ciOutput: expect.stringContaining("pending"),
    });
    shop.write({ "ci.sh": "echo success\n" });
    expect(await shop.done()).toMatchObject({ state: "done", ci: "passed" });
  });

  it("has work by hand reviewed, with consent, once it is in the main branch", async () => {
    const shop = await approvedShop();
    expect((await shop.done()).stderr).toContain("No work has been checked yet");
    shop.git("switch", "-qc", "discount");
    shop.commit(MENDED);
    await shop.cli(["run"]);
    expect((await shop.tasks())[0].state).toBe("rows-passed");
    expect((await shop.done()).stderr).toContain("is not in main");
    shop.git("branch", "-f", "main");
    expect((await shop.cli(["done", ...shop.claude.args, "--no-history"])).stderr).toContain(
      "Nothing was sent",
    );
    shop.claude.follow(skeptics({ repro: { ...REGRESSION, run: "cat src/total.sh" } }));
    const refused = await shop.done();
    expect(refused.state).toBe("failed");
    await shop.command(["panel", "--dismiss", refused.panel.cases[0].id], {
      terminal: true,
      input: "y\n",
    });
    expect(await shop.done()).toMatchObject({ state: "done", rounds: 0 });
  });

  it("lets the same words start a new task afterwards", async () => {
    const shop = await builtShop();
    const { id } = await shop.mergeAndFinish();
    await shop.approve();
    const [next, first] = await shop.tasks();
    expect([next.state, next.rounds, first.state, first.id]).toEqual(["approved", 0, "done", id]);
  });
});

describe("finding a merge", () => {
  const LINES = "a\nb\nc\nd\ne\nf\n";
  function mergeAfter(act) {
    const project = new Project({ "list.txt": LINES });
    const base = project.git("rev-parse", "HEAD");
    project.git("switch", "-qc", "work");
    project.commit({ "list.txt": LINES.replace("e", "  E") });
    project.commit({ "new.txt": "new\n" });
    project.git("switch", "-q", "-");
    project.commit({ "list.txt": `first\n${LINES.replace("c", "C")}` });
    act(project);
    const repository = findRepository(project.root);
    return mergeOf(repository, ...[base, "work", "HEAD"].map((name) => commitOf(repository, name)));
  }
  const squash = (project, files) => {
    project.git("merge", "--squash", "work");
    project.commit(files);
  };

  it("takes a squash or a rebase, though the lines around have changed", () => {
    const merge = { how: "equal-patch", differing: ["list.txt"] };
    expect(mergeAfter((project) => squash(project))).toEqual(merge);
    expect(mergeAfter((project) => project.git("cherry-pick", "HEAD..work"))).toEqual(merge);
  });

  it.each([
    ["no merge", () => {}],
    ["half of the work", (project) => project.git("cherry-pick", "work~1")],
    ["a squash that indents otherwise", (project) => squash(project, { "new.txt": "  new\n" })],
    ["a squash with more in it", (project) => squash(project, { "more.txt": "more\n" })],
    [
      "a merge that keeps nothing",
      (project) => project.git("merge", "-s", "ours", "--no-edit", "work"),
    ],
    [
      "a merge that was reverted",
      (project) => {
        project.git("merge", "--no-edit", "work");
        project.git("revert", "-m1", "--no-edit", "HEAD");
      },
    ],
  ])("does not take %s", (_, act) => {
    expect(mergeAfter(act)).toBeNull();
  });
});
