import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, expect, it } from "vitest";
import { findLogs } from "../../../src/logs/find.js";
import { readLog } from "../../../src/logs/readers.js";
import { scratch, steerlog } from "../../support/cli.js";
import { Log } from "../../support/log.js";
import { filesIn } from "../../support/projects.js";

const stored = (value) => JSON.parse(JSON.stringify(value));
const bytesOf = ({ records }) =>
  Buffer.from(records.map((each) => `${JSON.stringify(each)}\n`).join(""));

/** Lets a log grow by `step` bytes at a time, and gives all the bookmarks that were made. */
function grow(name, bytes, step) {
  const path = join(scratch(), name);
  const made = [];
  let bookmarks = {};
  for (let end = step; end < bytes.length + step; end += step) {
    writeFileSync(path, bytes.subarray(0, end));
    expect(stored(readLog(path, bookmarks))).toEqual(stored(readLog(path)));
    bookmarks = stored(bookmarks);
    made.push(...Object.values(stored(bookmarks)));
  }
  return made;
}

it("gives each sample the digest of a whole read, wherever it was cut", () => {
  const { logs } = findLogs(["samples/logs", "test/fixtures/claim-cases"]);
  const made = logs.flatMap(({ path, bytes }) =>
    grow(basename(path), readFileSync(path), Math.ceil(bytes / 5)),
  );
  expect(made.length).toBeGreaterThan(2 * logs.length);
});

it("remembers what later records depend on, and holds no secret", () => {
  const secret = "DB_PASSWORD=swordfish";
  const log = new Log("s")
    .user(`use ${secret}`, { permissionMode: "plan" })
    .tool("ScheduleWakeup", { prompt: `poll with ${secret}` })
    .queue("enqueue", `and ${secret}`)
    .bash(`${secret} make`, secret)
    .queue("remove")
    .say(`I used ${secret}`)
    .user("go on")
    .say("Done.")
    .user(`poll with ${secret}`)
    .say("Polled.")
    .user("thanks");
  log.raw(log.records[0]);
  const made = grow("s.jsonl", bytesOf(log), 60);
  expect(new Set(made.map(({ bytes }) => bytes)).size).toBeGreaterThan(3);
  expect(JSON.stringify(made)).not.toContain("swordfish");
});

it("goes on past a call with no result, and starts over if that comes after all", () => {
  const log = new Log("s").user("build it").bash("PASSWORD=swordfish make", "built");
  const result = log.records.pop();
  log.user("stop that").say("Stopped.").user("thanks");
  const before = bytesOf(log).length;
  const made = grow("s.jsonl", bytesOf(log.raw(result).say("It is built.").user("good")), 60);
  expect(made.map(({ bytes }) => bytes)).toContain(before);
  expect(JSON.stringify(made)).not.toContain("swordfish");
});

it("takes what lies before a bookmark from it, unless the log was rewritten there", () => {
  const log = new Log("s").user("add a cart");
  const [path, bookmarks] = [log.write(), {}];
  readLog(path, bookmarks);
  const marked = () => JSON.parse(JSON.stringify(bookmarks).replace("add a cart", "from before"));
  const bytes = bytesOf(log.say("Added.").user("thanks"));
  writeFileSync(path, bytes);
  expect(readLog(path, marked()).events[0].text).toBe("from before");
  writeFileSync(path, String(bytes).replace("cart", "cake"));
  expect(readLog(path, marked()).events[0].text).toBe("add a cake");
});

describe("in the store", () => {
  const cache = () => Object.values(filesIn(join(process.env.STEERLOG_HOME, "cache"))).join("\n");

  it("comes once a log has grown, and goes with what is forgotten", async () => {
    const folder = scratch();
    const log = new Log("s").raw({ type: "progress", data: "x".repeat(500_000) }).user("my plan");
    const afterMore = async (words) => {
      log
        .wait(24 * 60)
        .user(words)
        .write(folder);
      await steerlog(["audit", folder]);
      return cache();
    };
    expect(await afterMore("one")).not.toContain("promptByParent");
    expect(await afterMore("two")).toContain("promptByParent");
    const day = log.records[1].timestamp.slice(0, 10);
    await steerlog(["forget", folder, "--yes", "--until", day]);
    expect(cache()).not.toContain("my plan");
    expect(await afterMore("three")).not.toContain("my plan");
  });
});
