import { readFileSync } from "node:fs";
import glob from "fast-glob";
import { expect, it } from "vitest";
import { toMessages } from "../../src/analyse/messages/to-messages.js";
import { bundled } from "../../src/lib/bundled.js";
import { readerOfLog } from "../../src/logs/readers.js";
import { Log } from "../support/log.js";

it.each([
  ["Read", "read"],
  ["Task", "delegation"],
  ["AskUserQuestion", "question"],
  ["ExitPlanMode", "plan"],
  ["EnterPlanMode", "other"],
  ["LSP", "diagnostics"],
  ["mcp__claude-in-chrome__navigate", "browser"],
  ["mcp__linear__get_issue", "external"],
  ["Write", "edit"],
])("gives %s, and the words typed on refusing it, the kind %s", (name, kind) => {
  const session = new Log().user("go").refuse(name, {}, "not yet").read();
  expect(session.events.find(({ type }) => type === "tool")).toMatchObject({ name, kind });
  expect(toMessages(session)[1]).toMatchObject({
    about: name,
    aboutKind: kind,
    before: { lastTool: name },
  });
});

it("knows the session of a log that is gone, and how to resume it", () => {
  const log = "/gone/shop/4f2a9c.jsonl";
  const reader = readerOfLog(log);
  expect(reader.resumeCommand(reader.sessionId(log))).toEqual(["claude", "--resume", "4f2a9c"]);
});

it("keeps each reader's folder and tool names inside logs/", () => {
  const particular =
    /logs\/(?:claude-code|codex)\/|"Bash"|exec_command|apply_patch|AskUserQuestion|ExitPlanMode|mcp__/;
  const files = glob.sync("src/{analyse,audit,workspace,show}/**/*.{ts,tsx}", { cwd: bundled("") });
  expect(files.length).toBeGreaterThan(0);
  expect(files.filter((file) => particular.test(readFileSync(bundled(file), "utf8")))).toEqual([]);
});
