import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { audit } from "../../src/index.js";
import { bundled } from "../../src/lib/bundled.js";
import { scratch, steerlog } from "../support/cli.js";
import { Log } from "../support/log.js";
import { idAt, Rollout } from "../support/rollout.js";

const claudeFolder = () => join(process.env.CLAUDE_CONFIG_DIR, "projects");
const codexFolder = (name = "sessions/2026/03/02") => join(process.env.CODEX_HOME, name);
const storeFormat = () =>
  JSON.parse(readFileSync(join(process.env.STEERLOG_HOME, "store.json"), "utf8")).format;

const claudeLog = (folder = claudeFolder()) => new Log().user("add a cart").write(folder);
const rollout = (meta = {}) =>
  new Rollout(meta).user("add a coupon field").reply("Added.").user("no, above the total");
const codexLog = (folder = codexFolder()) => rollout().write(folder);

async function auditOf(...args) {
  const { stdout, stderr, exitCode } = await steerlog(["audit", "--json", ...args]);
  expect(exitCode, stderr).toBe(0);
  return { ...JSON.parse(stdout), stderr };
}

describe("with no paths", () => {
  it("reads Claude Code's logs, and says that Codex has some", async () => {
    claudeLog();
    expect((await auditOf()).stderr).not.toContain("Codex");
    codexLog();
    const { messages, stderr } = await auditOf();
    expect(messages.total).toBe(1);
    expect(stderr).toContain("There are Codex logs too. Read them with --agent codex");
    expect(storeFormat()).toBe(1);
  });

  it("reads Codex's where there are no others, also once they are deleted", async () => {
    const log = codexLog();
    expect(await auditOf()).toMatchObject({
      messages: { total: 2 },
      stderr: expect.stringMatching(
        /Codex keeps its logs.*no Claude Code logs, so Codex's are read/s,
      ),
    });
    rmSync(log);
    expect(await auditOf()).toMatchObject({ messages: { total: 2 }, reading: { deletedLogs: 1 } });
  });

  it("stays with Claude Code while the store holds its sessions", async () => {
    const log = claudeLog();
    await auditOf();
    rmSync(log);
    codexLog();
    expect((await auditOf()).reading.agents).toEqual(["claude-code"]);
  });

  it("reads the folders of --agent, and does not complain of the other's stored sessions", async () => {
    claudeLog();
    codexLog();
    expect((await auditOf("--agent", "all")).messages).toMatchObject({ total: 3, projects: 1 });
    expect(await auditOf("--agent", "codex")).toMatchObject({ messages: { total: 2 }, stderr: "" });
    expect(await auditOf("--agent", "claude-code")).toMatchObject({
      messages: { total: 1 },
      stderr: "",
    });
  });

  it("counts a session once, under the same ids, after it is archived", async () => {
    const ids = async () => (await audit()).details.messages.map(({ id }) => id);
    const log = codexLog();
    const before = await ids();
    rmSync(log);
    codexLog(codexFolder("archived_sessions"));
    expect(before).toHaveLength(2);
    expect(await ids()).toEqual(before);
  });

  it("names the folders in which it found nothing", async () => {
    const { exitCode, stderr } = await steerlog(["audit", "--agent", "codex"]);
    expect(exitCode).toBe(1);
    expect(stderr).toContain(`No Codex logs in ${codexFolder("sessions")}`);
  });
});

describe("with paths", () => {
  it("tells each file's agent from its records, and filters by --agent", async () => {
    const folder = scratch();
    claudeLog(folder);
    rollout().write(folder, "copied.jsonl");
    expect((await auditOf(folder)).reading.agents).toEqual(["claude-code", "codex"]);
    expect(await auditOf(folder, "--agent", "codex")).toMatchObject({
      filter: { agent: "codex" },
      messages: { total: 2, sessions: 1 },
    });
    const sheet = await steerlog(["sample", folder, "--agent", "claude-code"]);
    expect(sheet.stdout).toContain("add a cart");
    expect(sheet.stdout).not.toContain("coupon");
  });

  it("refuses an agent that is unknown, or has no session here", async () => {
    const folder = scratch();
    claudeLog(folder);
    expect((await steerlog(["audit", folder, "--agent", "cursor"])).exitCode).toBe(2);
    await expect(audit({ paths: [folder], agent: "cursor" })).rejects.toThrow("is no agent");
    expect(await steerlog(["audit", folder, "--agent", "codex"])).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining("There is no Codex session in these logs."),
    });
  });

  it("takes a look at one agent for no visit to the other's logs", async () => {
    const folder = scratch();
    claudeLog(folder);
    codexLog(folder);
    await steerlog(["audit", folder, "--agent", "codex"]);
    const sinceLast = (agent) => steerlog(["audit", folder, "--agent", agent, "--since", "last"]);
    expect((await sinceLast("claude-code")).stderr).toContain("there is no earlier visit");
    expect((await sinceLast("codex")).exitCode).toBe(0);
  });

  it("names the logs that it cannot read", async () => {
    const folder = scratch();
    codexLog(folder);
    const damaged = join(folder, `rollout-2026-03-01T08-00-00-${idAt(1e12)}.jsonl.zst`);
    writeFileSync(damaged, "not what it says");
    const newer = new Rollout({ id: idAt(2e12) }).add("exchange", {}).add("exchange", {});
    const path = newer.write(folder);
    const { reading, stderr } = await auditOf(folder);
    expect(reading).toMatchObject({ logs: 1, unreadableLogs: 2, emptyLogs: 0 });
    expect(stderr).toContain(`${damaged} (it is compressed`);
    expect(stderr).toContain(`${path} (its records are of unknown types`);
  });

  it("puts a session in Codex's own worktree into the project of its checkout", async () => {
    const folder = scratch();
    const pull = { type: "pr-link", prRepository: "acme/webshop", prNumber: 4 };
    new Log().user("add a cart").raw(pull).write(folder);
    rollout({ cwd: "/home/dev/.codex/worktrees/7f3e/shop/api" }).write(folder);
    expect((await auditOf(folder)).trends.projects).toMatchObject([
      { name: "webshop", messages: 3 },
    ]);
  });
});

describe("the store", () => {
  it("gets format 2 with its first Codex session, and keeps it", async () => {
    claudeLog();
    codexLog();
    await auditOf("--agent", "codex");
    expect(storeFormat()).toBe(2);
    await auditOf();
    expect(storeFormat()).toBe(2);
  });

  it("of format 2 opens whole, with its labels", async () => {
    cpSync(bundled("test/fixtures/store-format-2"), process.env.STEERLOG_HOME, { recursive: true });
    const { details, evidence, effort, reading } = await audit({ paths: ["/invented/logs"] });
    expect(reading).toMatchObject({ agents: ["codex"], deletedLogs: 1 });
    expect(details.messages).toMatchObject([
      { text: "Add a coupon field", after: { tools: 3, edits: 1, model: "gpt-test" } },
      { labelledBy: "person", category: "wording" },
    ]);
    expect(evidence.claims).toMatchObject([{ verdict: "verified" }]);
    expect(effort).toMatchObject({ outputTokens: 50, cacheTokens: 900 });
  });

  it("forgets one agent's part of a project, and leaves the other's", async () => {
    claudeLog();
    codexLog();
    await auditOf("--agent", "all");
    const { stdout } = await steerlog(["forget", "--project", "shop", "--agent", "codex", "-y"]);
    expect(stdout).toBe(
      "Forgot 2 messages in 1 session, with their labels. Codex's own logs are untouched.",
    );
    expect((await auditOf("--agent", "all")).messages.total).toBe(1);
  });

  it("forgets what a kept Codex session has gained since, but keeps none unasked", async () => {
    claudeLog();
    codexLog();
    const forget = async () =>
      (await steerlog(["forget", "--project", "shop", "--dry-run"])).stdout;
    expect(await forget()).toContain("1 message in 1 session");
    await auditOf("--agent", "codex");
    rollout().reply("Moved.").user("thanks, now style it").write(codexFolder());
    expect(await forget()).toContain("4 messages in 2 sessions");
  });
});

it("says of a forget that it leaves Codex's logs, and stores nothing in a dry run", async () => {
  claudeLog();
  codexLog();
  const { stdout, stderr } = await steerlog(["forget", "--since", "2020-01-01", "--dry-run"]);
  expect(stdout).toContain("Would forget 1 message");
  expect(stderr).toContain("To keep them out as well, add --agent all");
  expect(existsSync(process.env.STEERLOG_HOME)).toBe(false);

  await auditOf();
  await steerlog(["forget", "--agent", "codex", "--dry-run"]);
  expect(storeFormat()).toBe(1);
});
