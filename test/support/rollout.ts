import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { readLog } from "../../src/logs/readers.js";
import { scratch } from "./cli.js";
import { MINUTE, START } from "./messages.js";

/** An id as Codex makes them, which begins with its time. */
export function idAt(time, serial = 0) {
  const hex = time.toString(16).padStart(12, "0");
  return `${hex.slice(0, 8)}-${hex.slice(8)}-7000-8000-${String(serial).padStart(12, "0")}`;
}

export function exited(code, output = "") {
  return `Chunk ID: a1\nWall time: 0.1 seconds\nProcess exited with code ${code}\nOutput:\n${output}`;
}

export function running(process, output = "") {
  return `Chunk ID: a1\nWall time: 9.0 seconds\nProcess running with session ID ${process}\nOutput:\n${output}`;
}

export function patchOf(path, before = "let rate = 1;", after = "let rate = 2;") {
  return `*** Begin Patch\n*** Update File: ${path}\n@@\n-${before}\n+${after}\n*** End Patch\n`;
}

/** The result of a script that printed these texts. */
export function printed(...texts) {
  return ["Script completed\nWall time 0.1 seconds\nOutput:\n", ...texts].map((text) => ({
    type: "input_text",
    text,
  }));
}

/** Writes an invented Codex log, one step a call and ten seconds a record. */
export class Rollout {
  records = [];
  step = MINUTE / 6;
  readonly id;
  private serial = 0;

  constructor(
    meta = {},
    public time = START,
  ) {
    this.id = meta.id ?? idAt(time);
    const git = { branch: "main" };
    this.add("session_meta", { id: this.id, cwd: "/home/dev/shop", source: "cli", git, ...meta });
  }

  add(type, payload) {
    this.records.push({ timestamp: new Date(this.time).toISOString(), type, payload });
    this.time += this.step;
    return this;
  }

  event(type, rest = {}) {
    return this.add("event_msg", { type, ...rest });
  }

  item(type, rest = {}) {
    return this.add("response_item", { type, ...rest });
  }

  /** As newer logs write an event. */
  completed(type, rest = {}) {
    return this.event("item_completed", { item: { type, id: `item-${++this.serial}`, ...rest } });
  }

  turn(id = idAt(this.time), context = {}) {
    this.event("task_started", { turn_id: id });
    return this.add("turn_context", { turn_id: id, model: "gpt-test", ...context });
  }

  /** A message in the person's seat, as the model gets it. */
  copy(text) {
    return this.item("message", { role: "user", content: [{ type: "input_text", text }] });
  }

  /** Types into the turn that is under way. */
  type(message, rest = {}) {
    return this.copy(message).event("user_message", { message, ...rest });
  }

  user(message, rest = {}) {
    return this.turn().type(message, rest);
  }

  say(text, phase = "commentary") {
    this.event("agent_message", { message: text, phase });
    const content = [{ type: "output_text", text }];
    return this.item("message", { role: "assistant", content, phase });
  }

  /** Ends the turn with these words. */
  reply(text) {
    return this.say(text, "final_answer").event("task_complete");
  }

  /** The id of the latest call. */
  get last() {
    return `call-${this.id}-${this.serial}`;
  }

  /** A call with no result yet. A string is the input of a custom tool. */
  start(name, input, rest = {}) {
    this.serial++;
    const common = { name, call_id: this.last, ...rest };
    return typeof input === "string"
      ? this.item("custom_tool_call", { input, ...common })
      : this.item("function_call", { arguments: JSON.stringify(input), ...common });
  }

  result(output) {
    return this.item("function_call_output", { call_id: this.last, output });
  }

  call(name, input, output, rest = {}) {
    return this.start(name, input, rest).result(output);
  }

  run(cmd, output = "", code = 0) {
    return this.call("exec_command", { cmd }, exited(code, output));
  }

  patch(patch) {
    return this.call("apply_patch", patch, "Exit code: 0\nWall time: 0 seconds\nOutput:\nSuccess.");
  }

  edit(path = "src/cart.ts") {
    return this.patch(patchOf(path));
  }

  tokens(total, last) {
    const info = { total_token_usage: { total_tokens: total }, last_token_usage: last };
    return this.event("token_count", { info });
  }

  text() {
    return this.records.map((record) => `${JSON.stringify(record)}\n`).join("");
  }

  write(folder = scratch(), name = `rollout-2026-03-02T09-00-00-${this.id}.jsonl`) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, this.text());
    return path;
  }

  read() {
    return readLog(this.write());
  }
}
