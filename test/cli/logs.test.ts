import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { execa } from "execa";
import { describe, expect, it } from "vitest";
import { program, scratch, steerlog } from "../support/cli.js";
import { Log } from "../support/log.js";
import { auditOf, projects, rowsOf } from "../support/projects.js";

function folderWith(name, content) {
  const root = scratch();
  writeFileSync(join(root, name), content);
  return root;
}

describe("bad input", () => {
  it.each([
    ["no logs at all", () => ["audit"], 1, "No Claude Code logs in"],
    [
      "a missing path",
      () => ["audit", projects().root, "nowhere"],
      1,
      "There is no file or folder nowhere",
    ],
    [
      "a folder of other files",
      () => ["audit", folderWith("notes.txt", "hi")],
      1,
      "no session log",
    ],
    [
      "subagents' logs alone",
      () => ["audit", folderWith("agent-1.jsonl", "")],
      1,
      "only subagents' logs",
    ],
    ["an empty log", () => ["audit", folderWith("a.jsonl", "")], 0, "the logs are empty"],
    [
      "text that is no JSON",
      () => ["report", folderWith("a.jsonl", "hello\n")],
      0,
      "not JSON lines",
    ],
    [
      "another tool's logs",
      () => ["audit", folderWith("a.jsonl", '{"type":"event_msg"}\n')],
      0,
      "another tool's",
    ],
    [
      "headless runs alone",
      () => ["audit", new Log("a", { entrypoint: "sdk-cli" }).user("hi").write()],
      0,
      "--headless",
    ],
    ["a day that is none", () => ["audit", "--demo", "--since", "03/02/2026"], 2, "YYYY-MM-DD"],
    ["an unknown option", () => ["audit", "--jsno"], 2, "unknown option"],
    ["an unknown table", () => ["export", "moments"], 2, "messages, episodes, claims"],
    ["a report over a log", () => ["report", "-o", projects().shopPath], 2, "looks like a log"],
    [
      "a report in a missing folder",
      () => ["report", projects().root, "-o", "/nowhere/r.md"],
      1,
      "Cannot write the report",
    ],
  ])("names the cause of %s", async (_, args, exitCode, message) => {
    const result = await steerlog(args());
    expect(result).toMatchObject({ exitCode, stderr: expect.stringContaining(message) });
    expect(result.stderr).not.toMatch(/^\s+at /m);
  });

  it("counts and shows what it skips", async () => {
    const { root, shop, shopPath } = projects();
    writeFileSync(shopPath, `${shop.raw({ type: "hologram" })}{"type":"user","mess`);
    symlinkSync("gone", join(root, "broken.jsonl"));
    const { messages, reading, stderr } = await auditOf([root]);
    expect(messages.total).toBe(5);
    expect(reading).toMatchObject({
      damagedLines: 1,
      unreadableLogs: 1,
      unknownTypes: { hologram: 1 },
    });
    for (const part of ["broken.jsonl", "1 line", "hologram"]) expect(stderr).toContain(part);
    expect((await steerlog(["report", root])).stdout).toContain(
      "1 unreadable file, 1 damaged line and 1 record of an unknown type",
    );
  });
});

it("finds the logs under CLAUDE_CONFIG_DIR, or else in both usual places", async () => {
  new Log("a").user("one").write(join(process.env.CLAUDE_CONFIG_DIR, "projects", "p"));
  new Log("b").user("two").write(join(process.env.HOME, ".claude", "projects", "p"));
  new Log("c").user("three").write(join(process.env.HOME, ".config", "claude", "projects", "p"));
  expect((await auditOf([])).messages.total).toBe(1);
  expect((await auditOf([], { env: { CLAUDE_CONFIG_DIR: "" } })).messages.total).toBe(2);
});

it("prints the summary with no command and no terminal", async () => {
  const { root } = projects();
  const { stdout } = await steerlog([root]);
  expect(stdout).toContain("5 messages in 2 sessions");
  expect(stdout).toBe((await steerlog(["audit", root])).stdout);
});

it("takes project aliases from config.yaml, and names the line of a fault in it", async () => {
  const { root } = projects();
  const config = join(process.env.STEERLOG_HOME, "config.yaml");
  mkdirSync(process.env.STEERLOG_HOME);
  writeFileSync(config, "\ufeffaliases:\r\n  blog: shop\r\n");
  expect((await auditOf([root])).messages.projects).toBe(1);
  writeFileSync(config, "aliases:\nchecks:\n  - command: ./t\n    kind: smoke\n");
  expect(await steerlog(["audit", root])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("config.yaml, line 4"),
  });
});

it("counts days in the local time zone", async () => {
  const path = new Log().user("hi").write();
  const { messages } = await auditOf([path, "--until", "2026-03-01"], {
    env: { TZ: "Pacific/Honolulu" },
  });
  expect(messages).toMatchObject({ total: 1, to: "2026-03-01" });
});

describe("export", () => {
  it("has the keys that others rely on", async () => {
    const { root } = projects();
    const keysOf = async (table) => Object.keys((await rowsOf(table, root))[0]);
    const including = (keys) => expect.arrayContaining(keys.split(" "));
    expect(await keysOf("messages")).toEqual(
      including(
        "id session project at channel text resendOf families moment category phase kinds labelledBy",
      ),
    );
    expect(await keysOf("episodes")).toEqual(
      including("id messages outcome confirmedBy turns elapsedHours"),
    );
    expect(await keysOf("claims")).toEqual(including("id kind verdict quote evidence"));
    expect(await auditOf([root])).toMatchObject({
      messages: { total: 5, matched: expect.any(Number) },
      moments: { estimate: expect.any(Number), low: null, high: null },
    });
  });

  it("keeps text as text, and every resent copy", async () => {
    const text = '=cmd|"x",\n\u001b[2J\u009b';
    const path = new Log().user(text).interrupt().user(text).write();
    const csv = (await steerlog(["export", "messages", path, "--format", "csv"])).stdout;
    expect(parse(csv, { columns: true })).toMatchObject([
      { text: `'=cmd|"x",\n`, resendOf: "s1-3" },
      { resendOf: "" },
    ]);
    expect((await steerlog(["export", "messages", path])).stdout).not.toContain("\u009b");
    expect((await rowsOf("messages", path))[0].text).toBe(text);
  });

  it("ends quietly when the pipe is closed", async () => {
    const script = '"$@" | head -c 1 >/dev/null; exit "$PIPESTATUS"';
    const args = ["-c", script, "bash", process.execPath, program, "export", "messages", "--demo"];
    expect(await execa("bash", args)).toMatchObject({ exitCode: 0, stderr: "" });
  });
});

it("writes the same report to a file, from any copy of the logs", async () => {
  const file = join(scratch(), "report.md");
  await steerlog(["report", projects().root, "-o", file]);
  expect(readFileSync(file, "utf8")).toBe(
    `${(await steerlog(["report", projects().root])).stdout}\n`,
  );
});
