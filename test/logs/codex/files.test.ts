import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { toMessages } from "../../../src/analyse/messages/to-messages.js";
import { findLogs } from "../../../src/logs/find.js";
import { readerOfLog, readLog } from "../../../src/logs/readers.js";
import { scratch } from "../../support/cli.js";
import { Log } from "../../support/log.js";
import { idAt, patchOf, printed, Rollout } from "../../support/rollout.js";

const ID = idAt(1e12);
const NAME = `rollout-2026-03-02T09-00-00-${ID}`;

function written(name, content) {
  const path = join(scratch(), name);
  writeFileSync(path, content);
  return path;
}

const linesOf = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");
const textsIn = (path) => toMessages(readLog(path)).map(({ text }) => text);
const usual = () => new Rollout({ id: ID }).user("añade 券").edit().reply("Done.").user("thanks");

/** A Zstandard frame whose blocks are stored as they are. */
function framed(text) {
  const bytes = Buffer.from(text);
  const parts = [Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x00, 0x58])];
  for (let start = 0; start < bytes.length; start += 1000) {
    const block = bytes.subarray(start, start + 1000);
    const header = Buffer.alloc(3);
    header.writeUIntLE(block.length * 8 + Number(start + 1000 >= bytes.length), 0, 3);
    parts.push(header, block);
  }
  return Buffer.concat(parts);
}

describe("a file's agent", () => {
  it("is told from its records, whatever its name, key order and spacing", () => {
    const sorted = usual().records.map(({ payload, timestamp, type }) => ({
      payload,
      timestamp,
      type,
    }));
    const spaced = linesOf(sorted).replaceAll('":', '": ');
    for (const content of [usual().text(), spaced, `\ufeff${usual().text()}`])
      expect(textsIn(written("copy.jsonl", content))).toEqual(["añade 券", "thanks"]);
    const claude = new Log().user('what is {"payload": {}}?').write(scratch(), `${NAME}.jsonl`);
    expect(readerOfLog(claude).agent).toBe("claude-code");
  });

  it.each([`${NAME}.jsonl`, `${NAME}.jsonl.zst`, `${NAME}_${idAt(2e12)}.jsonl`])(
    "and how to resume it are known from the name %s, once it is gone",
    (name) => {
      const reader = readerOfLog(`/gone/${name}`);
      expect(reader.resumeCommand(reader.sessionId(name))).toEqual(["codex", "resume", ID]);
    },
  );

  it("is nobody for Codex's other files", () => {
    const home = scratch();
    usual().write(join(home, "sessions"));
    for (const name of ["history.jsonl", "session_index.jsonl", "auth.json"])
      writeFileSync(join(home, name), '{"id":"a"}\n');
    expect(findLogs([home])).toMatchObject({ logs: [{}], otherFiles: 3 });
  });
});

describe("other layouts", () => {
  it("reads a paginated log, whose messages are completed items", () => {
    const content = [
      { type: "text", text: "add this" },
      { type: "local_image", path: "a.png" },
    ];
    const log = new Rollout({ history_mode: "paginated" })
      .turn()
      .copy("add this")
      .completed("UserMessage", { content })
      .completed("Reasoning")
      .completed("AgentMessage", {
        content: [{ type: "Text", text: "Added." }],
        phase: "final_answer",
      })
      .item("message", { role: "assistant", content: [{ type: "output_text", text: "Added." }] })
      .event("task_complete");
    expect(log.read()).toMatchObject({
      events: [
        { text: "add this", images: 1 },
        { text: "Added.", closing: true },
      ],
      counts: { unknownTypes: {} },
    });
  });

  it("reads the oldest logs, which have no envelope, no events and no times", () => {
    const said = (role, text) => ({ type: "message", role, content: [{ text }] });
    const path = written(
      "old.jsonl",
      linesOf([
        { id: ID, timestamp: "2025-08-20T13:20:47.060Z", instructions: null },
        { record_type: "state" },
        said(
          "user",
          "<environment_context>\nCurrent working directory: /srv/shop\n</environment_context>",
        ),
        said("user", "list it"),
        { type: "local_shell_call", call_id: "a", action: { command: ["ls"] } },
        {
          type: "function_call_output",
          call_id: "a",
          output: '{"output":"","metadata":{"exit_code":0}}',
        },
        said("assistant", "Empty."),
        said("user", "list it"),
      ]),
    );
    const session = readLog(path);
    expect(session).toMatchObject({ cwd: "/srv/shop", counts: { unknownTypes: {} } });
    expect(session.counts.undatedRecords).toBeGreaterThan(0);
    expect(toMessages(session)).toMatchObject([
      { text: "list it", after: { commands: 1, finished: true } },
      { text: "list it", previousReply: "Empty." },
    ]);
  });

  it("falls back on the model's copy where the events are of a newer kind, and counts those", () => {
    const log = new Rollout()
      .turn()
      .copy("<new_context>\nx\n</new_context>")
      .copy("go")
      .event("spoke");
    expect(log.read()).toMatchObject({
      events: [{ text: "go" }],
      counts: { unknownTypes: { spoke: 1 } },
    });
  });

  it("reads a compressed log as it does the plain one", () => {
    const log = usual().user("x ".repeat(20_000));
    expect(readLog(written(`${NAME}.jsonl.zst`, framed(log.text())))).toEqual(log.read());
  });

  it("reads on after a compaction of many megabytes", () => {
    const log = usual()
      .add("compacted", { replacement_history: "x".repeat(2e6) })
      .user("go on");
    expect(log.read().events.slice(-2)).toMatchObject([{ mark: "compaction" }, { text: "go on" }]);
  });

  it.each([
    [
      "a compressed log that is cut",
      `${NAME}.jsonl.zst`,
      framed(usual().text()).subarray(0, 900),
      "cannot be unpacked",
    ],
    [
      "a log from before JSON lines",
      `${NAME}.json`,
      '{"session":{},"items":[]}',
      "before its logs",
    ],
    [
      "a log of unknown records",
      `${NAME}.jsonl`,
      new Rollout().add("talk", {}).text(),
      "newer Codex",
    ],
  ])("does not take %s for empty", (_, name, content, cause) => {
    expect(() => readLog(written(name, content))).toThrow(cause);
  });
});

describe("damage", () => {
  it("loses only the record that was cut, and counts it", () => {
    const lines = usual().text().split("\n");
    const at = lines.findIndex(
      (line) => line.includes('"user_message"') && line.includes("thanks"),
    );
    lines.splice(at - 1, 2, lines[at - 1].slice(0, 70) + lines[at]);
    const path = written(`${NAME}.jsonl`, lines.join("\n"));
    expect(textsIn(path)).toEqual(["añade 券", "thanks"]);
    expect(readLog(path).counts.damagedLines).toBe(1);
  });

  it("of any one field never throws, or loses the next message", () => {
    const { records } = usual()
      .run("ls")
      .call("exec", `tools.apply_patch(${JSON.stringify(patchOf("a.ts"))})`, printed("{}"))
      .event("patch_apply_end", { call_id: "a", success: true, changes: { a: { type: "add" } } })
      .event("exec_command_end", { call_id: "b", command: ["ls"], exit_code: 0 })
      .call("request_user_input", { questions: [] }, "{}")
      .event("thread_rolled_back", { num_turns: 1 })
      .tokens(5, {});
    const last = linesOf(new Rollout().user("last").records.slice(1));
    const path = written(`${NAME}.jsonl`, "");
    for (const [index, record] of records.entries()) {
      for (const key of Object.keys(record.payload)) {
        for (const value of [null, -7, [null], { toString: 1 }, "constructor"]) {
          const changed = { ...record, payload: { ...record.payload, [key]: value } };
          writeFileSync(path, linesOf(records.with(index, changed)) + last);
          expect(textsIn(path).at(-1), `${key} of record ${index}`).toBe("last");
        }
      }
    }
  });
});
