import { describe, expect, it } from "vitest";
import { audit } from "../../src/index.js";
import { openWorkspace } from "../../src/workspace/open.js";
import { scratch } from "../support/cli.js";
import { Log } from "../support/log.js";
import { projects } from "../support/projects.js";

function write(...logs) {
  const root = scratch();
  for (const log of logs) log.write(root);
  return { paths: [root], store: false };
}

const wording = (id) => ({
  type: "label",
  id,
  moment: true,
  category: "wording",
  phase: "after",
  kinds: [],
  role: "person",
  by: "ann",
  draw: null,
  run: null,
});

describe("copies", () => {
  const original = () =>
    new Log("z-original")
      .user("add a cart")
      .bash("npm test", "Tests: 1 passed, 1 total")
      .say("All tests pass.")
      .user("yes")
      .say("Ok");

  function fork(change) {
    const source = original();
    const log = new Log("a-fork", {}, source.time);
    log.records = source.records.map((record) => ({
      ...record,
      sessionId: log.id,
      ...change(record),
    }));
    return log.user("yes");
  }

  it.each([
    ["the same ids", () => ({})],
    ["new ids", ({ uuid }) => ({ uuid: `new-${uuid}` })],
    [
      "new times",
      ({ timestamp }) => ({ timestamp: new Date(Date.parse(timestamp) + 5000).toISOString() }),
    ],
  ])("with %s are counted once, in the original session", async (_, change) => {
    const { details, reading, effort, evidence } = await audit(write(original(), fork(change)));
    expect(details.messages.map(({ text, session }) => [text, session])).toEqual([
      ["add a cart", "z-original"],
      ["yes", "z-original"],
      ["yes", "a-fork"],
    ]);
    expect(details.sessions.get("a-fork").continues).toBe("z-original");
    expect([reading.copies, effort.outputTokens, evidence.claims.length]).toEqual([2, 300, 1]);
  });

  it("share a label that was given under either id", async () => {
    const workspace = await openWorkspace(
      write(
        original(),
        fork(({ uuid }) => ({ uuid: `new-${uuid}` })),
      ),
    );
    workspace.append([wording("new-z-original-1")]);
    expect(workspace.audit().details.messages[0]).toMatchObject({
      id: "z-original-1",
      labelledBy: "person",
    });
  });
});

it("leaves out headless runs and counts them, unless they are asked for", async () => {
  const options = write(
    new Log("a").user("typed"),
    new Log("b", { entrypoint: "sdk-cli" }).user("scripted").say("All tests pass."),
  );
  expect(await audit(options)).toMatchObject({
    messages: { total: 1 },
    reading: { headless: 1 },
    evidence: { claims: [] },
  });
  expect(await audit({ ...options, headless: true })).toMatchObject({
    messages: { total: 2 },
    reading: { headless: 0 },
  });
});

it("counts only the last copy of a resent message", async () => {
  const { messages } = await audit(
    write(new Log().user("fix the cart").interrupt().user("fix the cart now")),
  );
  expect(messages).toMatchObject({ total: 1, resends: 1 });
});

it("filters by project and by day, the last day included, and refuses what is neither", async () => {
  const paths = [projects().root];
  const total = async (filter) => (await audit({ paths, ...filter })).messages.total;
  expect(await total({ project: "blog" })).toBe(2);
  expect(await total({ until: "2026-03-02" })).toBe(3);
  expect(await total({ since: "2026-03-04", until: "2026-03-04" })).toBe(2);
  await expect(total({ project: "shpo" })).rejects.toThrow("The projects are: blog, shop");
  await expect(total({ since: "2026-02-30" })).rejects.toThrow("YYYY-MM-DD");
});

describe("trends", () => {
  // Sunday 8 March has 30 messages, and the Monday after it 29.
  function twoWeeks() {
    const log = new Log().wait(6 * 24 * 60);
    for (let index = 0; index < 59; index++)
      log
        .wait(index === 30 ? 24 * 60 : 0)
        .user(`add page ${index}`, { uuid: `m${index}` })
        .say("Added.");
    return openWorkspace(write(log));
  }

  it("start weeks on Monday, give no rate under 30 messages, and use one labeller throughout", async () => {
    const workspace = await twoWeeks();
    const { trends } = workspace.audit();
    expect(trends.weeks).toMatchObject([
      { name: "2026-03-02", messages: 30, momentsPer100: expect.any(Number) },
      { name: "2026-03-09", messages: 29, momentsPer100: null },
    ]);
    workspace.append(Array.from({ length: 58 }, (_, index) => wording(`m${index}`)));
    expect(workspace.audit().trends).toEqual(trends);
    workspace.append([wording("m58")]);
    expect(workspace.audit().trends).toMatchObject({
      by: "ann",
      weeks: [{ momentsPer100: 100 }, { moments: 29 }],
    });
  });

  it("compare the time before a day with the time from it on", async () => {
    const { comparison } = (await twoWeeks()).audit({}, "2026-03-09");
    expect(comparison).toMatchObject({
      before: { messages: 30 },
      after: { messages: 29, momentsPer100: null },
    });
  });
});
