import { readdirSync } from "node:fs";
import { expect, it } from "vitest";
import { project } from "../support/advice.js";
import { scratch, steerlog } from "../support/cli.js";
import { Log } from "../support/log.js";
import { START } from "../support/messages.js";
import { Rollout } from "../support/rollout.js";

const DAY = 86_400_000;
const CHANGELOG = "you forgot to update the changelog";

/** An invented project with a Codex session a day, which `work` fills. */
function history(work, files = {}, days = 4) {
  const made = project(files);
  const logs = scratch();
  for (let day = 0; day < days; day++)
    work(new Rollout({ cwd: made.folder }, START + day * DAY)).write(logs);
  return { ...made, logs };
}

const asking = (words) => (log) => log.user(words).reply("Done.");

async function itemsOf({ logs }) {
  return JSON.parse((await steerlog(["advise", logs, "--json"])).stdout).items;
}

async function applyFirst(made) {
  const [{ id }] = await itemsOf(made);
  const { exitCode, stdout, stderr } = await steerlog([
    "advise",
    made.logs,
    "--apply",
    id,
    "--yes",
  ]);
  expect(exitCode, stderr).toBe(0);
  return stdout;
}

it("drafts a rule for AGENTS.md, even where only CLAUDE.md has it", async () => {
  const rule = "- Always update the changelog before you finish.\n";
  const made = history(asking(CHANGELOG), { "CLAUDE.md": rule });
  expect(await itemsOf(made)).toMatchObject([{ remedy: { file: "AGENTS.md" }, written: null }]);
  await applyFirst(made);
  expect(made.read("AGENTS.md")).toContain("changelog");
  expect(made.read("CLAUDE.md")).toBe(rule);
});

it("drafts for the override, where that hides AGENTS.md", async () => {
  const made = history(asking(CHANGELOG), {
    "AGENTS.md": "- Always update the changelog before you finish.\n",
    "AGENTS.override.md": "# Mine\n",
  });
  expect(await itemsOf(made)).toMatchObject([
    { remedy: { file: "AGENTS.override.md" }, written: null },
  ]);
});

it("offers no hook for a rule that is written already", async () => {
  const files = { "AGENTS.md": "- Always update the changelog before you finish.\n" };
  expect(await itemsOf(history(asking(CHANGELOG), files))).toMatchObject([
    { written: { file: "AGENTS.md" }, remedy: { kind: "rule", file: "AGENTS.md" } },
  ]);
});

it("offers a rule, and not steerlog's hook, against unchecked edits and false claims", async () => {
  const work = (log) =>
    log
      .user("go")
      .edit()
      .reply("Edited.")
      .user("more")
      .run("npm test", "Tests: 1 failed, 1 total", 1)
      .reply("All tests pass.");
  const findings = (await itemsOf(history(work, {}, 8))).filter(({ kind }) => kind === "finding");
  expect(findings).toMatchObject([{ remedy: { kind: "rule", file: "AGENTS.md" } }]);
});

it("saves a chore as a skill, and then points to that by its own sign", async () => {
  const made = history(asking("rebase on main and resolve the merge conflicts"));
  expect(await applyFirst(made)).toContain("Call it as $update-branch.");
  expect(readdirSync(made.folder)).toEqual([".agents"]);
  const file = ".agents/skills/update-branch/SKILL.md";
  const skill = made.read(file);
  expect(skill).toMatch(/^---\nname: update-branch\ndescription: .+\n---\n\nBring this branch/);
  expect(skill).not.toContain("$ARGUMENTS");

  const other = history(asking("rebase on main and resolve the merge conflicts"), {
    [file]: skill,
  });
  process.env.STEERLOG_HOME = scratch();
  expect((await itemsOf(other))[0].remedy.text).toContain("`$update-branch`");
});

it("drafts each item of a shared project for the agent that was told it", async () => {
  const made = history(asking(CHANGELOG));
  for (let day = 5; day < 12; day++) {
    const log = new Log(`s${day}`, { cwd: made.folder }, START + day * DAY);
    log.user("never use npm here, always use pnpm").say("Done.").write(made.logs);
  }
  const files = (await itemsOf(made)).map(({ title, remedy }) => [
    /changelog/i.test(title),
    remedy.file,
  ]);
  expect(files.sort()).toEqual([
    [false, "CLAUDE.md"],
    [true, "AGENTS.md"],
  ]);
});
