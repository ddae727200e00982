import { describe, expect, it } from "vitest";
import { toMessages } from "../../../src/analyse/messages/to-messages.js";
import { MINUTE, START } from "../../support/messages.js";
import { exited, idAt, Rollout } from "../../support/rollout.js";

const messagesOf = (log) => toMessages(log.read());
const saidIn = (log) => messagesOf(log).map(({ channel, text }) => `${channel}: ${text}`);
const eventsOf = (log, type) => log.read().events.filter((event) => event.type === type);

describe("a prompt", () => {
  it("counts once, without the context that the model gets beside it", () => {
    const log = new Rollout()
      .turn()
      .copy("# AGENTS.md instructions for /home/dev/shop\n\nBe brief.")
      .copy("<environment_context>\n<cwd>/home/dev/shop</cwd>\n</environment_context>")
      .type("add a coupon field")
      .copy("<skill>\n<name>forms</name>\n</skill>")
      .say("Looking.")
      .edit()
      .reply("Added it.")
      .user("it crashes on save");
    expect(messagesOf(log)).toMatchObject([
      { text: "add a coupon field", branch: "main", after: { opening: "Looking.", edits: 1 } },
      { text: "it crashes on save", previousReply: "Added it.", before: { finished: true } },
    ]);
    expect(log.read().counts.unknownTypes).toEqual({});
  });

  it("is queued when it comes in mid-turn, and not after a turn that never ended", () => {
    const log = new Rollout().user("go").run("ls").type("use yarn").run("ls").user("again");
    expect(saidIn(log)).toEqual(["prompt: go", "queued: use yarn", "prompt: again"]);
  });

  it("knows of an interrupt, an API error, plan mode and its images", () => {
    const log = new Rollout()
      .user("go")
      .say("Deleting the table.")
      .event("turn_aborted", { reason: "interrupted" })
      .user("stop, keep it")
      .event("error", { message: "limit" })
      .turn(undefined, { collaboration_mode: { mode: "plan" } })
      .type("", { images: ["data:"], local_images: ["a.png"] });
    expect(messagesOf(log).slice(1)).toMatchObject([
      { planMode: false, before: { interrupted: true, finished: false } },
      { planMode: true, images: 2, before: { apiError: true, interrupted: false } },
    ]);
  });

  it("after a rollback answers what the withdrawn prompt answered", () => {
    const log = new Rollout().user("go").reply("First.").user("red").reply("Second.");
    log.user("darker").reply("Third.").event("thread_rolled_back", { num_turns: 2 }).user("blue");
    expect(messagesOf(log).at(-1).previousReply).toBe("First.");
    expect(messagesOf(log)).toHaveLength(4);
  });

  it("keeps its id as the log grows, and has one of its own at the same instant", () => {
    const log = new Rollout().user("go");
    const [{ id }] = messagesOf(log);
    // Labels are stored under this id, so the way it is made must not change.
    expect(id).toBe("ed2bed6d3ed0b2d2e3a0f3d1");
    log.step = 0;
    const ids = messagesOf(log.type("one").type("two")).map((message) => message.id);
    expect(ids[0]).toBe(id);
    expect(new Set(ids).size).toBe(3);
  });

  it("has its secrets masked, as have replies, commands, output and edits", () => {
    const key = `ghp_${"a1B2".repeat(9)}`;
    const log = new Rollout({ git: { branch: key } })
      .user(`use ${key}`)
      .run(`login ${key}`, `token ${key}`)
      .patch(`*** Begin Patch\n*** Add File: a.ts\n+const key = "${key}";\n*** End Patch`)
      .call("write_stdin", { session_id: 4, chars: key }, exited(0, key))
      .call("spawn_agent", { message: key }, "{}")
      .event("thread_name_updated", { thread_name: key })
      .reply(`Used ${key}.`);
    expect(log.read().events).toHaveLength(6);
    expect(JSON.stringify(log.read())).not.toContain(key);
  });
});

describe("the context of an editor or the app", () => {
  it.each([
    [
      "# Context from my IDE setup:\n\n## Open tabs:\n- a.ts\n\n## My request for Codex:\nwhy?",
      "why?",
    ],
    [
      "\n# Files mentioned by the user:\n\n## a.png: /a.png\n\n## My request:\nlike this\n",
      "like this",
    ],
    ["## Prior chat:\n## My request:\nold\n\n## My request:\nnew", "new"],
    [
      "# Diff comments:\n\n## User Comment 1\nFile: a.ts\nComment:\ntoo clever\n\n## User Comment 2\nComment:\nrename it\n\n## My request:\n\nThe next image shows the page.",
      "too clever\nrename it",
    ],
    ["it prints\n## My request:\ntwice", "it prints\n## My request:\ntwice"],
  ])("is cut from %j", (sent, text) => {
    expect(messagesOf(new Rollout().user(sent))).toMatchObject([{ text }]);
  });

  it("is a paste where the person pointed at it", () => {
    const sent = "# Failing PR checks:\n\nError: lint failed\n\n## My request for Codex:\nfix";
    expect(eventsOf(new Rollout().user(sent), "typed")).toMatchObject([
      { text: "fix", paste: expect.stringContaining("lint failed") },
    ]);
  });
});

describe("the client's own prompt is no message", () => {
  it.each([
    ["Implement the plan.", "plan-accepted"],
    ["PLEASE IMPLEMENT THIS PLAN:\n# Coupons", "plan-accepted"],
    ["A previous agent produced the plan below to do it.\n\n# Coupons", "plan-accepted"],
    ["Generate a file named AGENTS.md that serves as a guide.", "slash-command"],
    ["## Code review guidelines:\nBe strict.\n## My request for Codex:\nReview", "slash-command"],
    ["<codex_delegation>\n<input>Do it</input>\n</codex_delegation>", "machine-prompt"],
    ["Automation: Nightly\nAutomation ID: nightly\n\nTidy up.", "machine-prompt"],
  ])("%j", (sent, mark) => {
    const { events, counts } = new Rollout().user(sent).read();
    expect(events).toMatchObject([{ type: "mark", mark }]);
    expect(counts.leftOut.clientPrompts).toBe(1);
  });

  it("but the person's own words of that kind are", () => {
    const log = new Rollout().user("Implement the plan. Skip step 2.").user("<div> is unclosed");
    expect(messagesOf(log)).toHaveLength(2);
  });

  it("in a review, where only the person's instructions count", () => {
    const review = (log, target) =>
      log
        .event("entered_review_mode", { target })
        .user("Look over the change against main.")
        .event("exited_review_mode")
        .reply("One finding.");
    const log = review(new Rollout(), { type: "baseBranch" }).user("fix it").reply("Done.");
    review(log, { type: "custom", instructions: "mind the locking" });
    expect(saidIn(log)).toEqual(["prompt: fix it", "command: mind the locking"]);
  });

  it("for a skill, where only the words after its name count", () => {
    const text_elements = [{ placeholder: "$ship" }];
    const log = new Rollout()
      .user("$ship", { text_elements })
      .user("$ship to staging", { text_elements })
      .user("[$ship](/skills/ship/SKILL.md) to production")
      .user("$total is undefined");
    expect(saidIn(log)).toEqual([
      "command: to staging",
      "command: to production",
      "prompt: $total is undefined",
    ]);
  });
});

it("takes from an answer only what was typed", () => {
  const questions = [{ id: "q", question: "Where?", options: [{ label: "In the cart" }] }];
  const answer = (log, ...answers) =>
    log.call("request_user_input", { questions }, JSON.stringify({ answers: { q: { answers } } }));
  const log = new Rollout().user("go");
  answer(log, "In the cart");
  answer(log, "In the cart", "user_note: but folded");
  answer(log, "None of the above", "user_note: at checkout");
  answer(log, "ask the designer");
  expect(messagesOf(log).slice(1)).toMatchObject(
    ["but folded", "at checkout", "ask the designer"].map((text) => ({
      text,
      channel: "answer",
      aboutKind: "question",
      target: "Where?",
    })),
  );
});

it("keeps a plan and the app's directives out of the agent's words", () => {
  const session = new Rollout()
    .user("plan it")
    .completed("Plan", { text: "# Coupons" })
    .reply("Here it is.\n<proposed_plan>\nAll tests pass.\n</proposed_plan>")
    .user("open it")
    .reply('Opened.\n\n::git-create-pr{url="https://github.com/acme/shop/pull/7"}')
    .read();
  expect(session.events.filter(({ type }) => type !== "typed")).toMatchObject([
    { type: "tool", kind: "plan", target: "# Coupons" },
    { text: "Here it is.", closing: true },
    { text: "Opened.", closing: true },
  ]);
  expect(session.pullRequests).toMatchObject([{ repository: "acme/shop", number: 7 }]);
});

it("counts each reply's tokens once, with the cached ones apart, under the turn's model", () => {
  const last = { input_tokens: 1000, cached_input_tokens: 900, output_tokens: 50 };
  const log = new Rollout().user("go").tokens(1050, last).tokens(1050, last);
  log
    .event("token_count", { info: null })
    .turn(undefined, { model: "gpt-next" })
    .tokens(2100, last);
  expect(eventsOf(log, "usage")).toMatchObject([
    { model: "gpt-test", input: 100, cacheRead: 900, output: 50 },
    { model: "gpt-next" },
  ]);
});

describe("who typed", () => {
  it.each([
    [{ source: "cli" }, false],
    [{ source: "vscode", originator: "Codex Desktop" }, false],
    [{ source: "exec" }, true],
    [{ source: "mcp" }, true],
    [{ source: "vscode", originator: "Claude Code" }, true],
  ])("with %j, headless is %s", (meta, headless) => {
    expect(messagesOf(new Rollout(meta).user("go"))).toMatchObject([{ headless }]);
  });

  it("nobody, in a subagent's log, which is counted and not read", () => {
    const log = new Rollout({ source: { subagent: { other: "guardian" } } }).user("is it safe?");
    expect(log.read()).toMatchObject({
      events: [],
      counts: { records: 1, leftOut: { subagentLogs: 1 } },
    });
  });

  it("goes by the first header, and takes only the branch from a later one", () => {
    const log = new Rollout().user("go");
    log.add("session_meta", { cwd: "/else", source: "exec", git: { branch: "fix" } }).user("more");
    expect(log.read()).toMatchObject({ cwd: "/home/dev/shop", branch: "main" });
    expect(messagesOf(log)[1]).toMatchObject({ branch: "fix", headless: false });
  });
});

describe("turns of another session", () => {
  const tokens = { input_tokens: 10, output_tokens: 5 };
  const parent = () => new Rollout().user("go").edit().tokens(15, tokens).reply("Edited.");

  /** A fork begins with its parent's records, all written at once. */
  function forkOf(records) {
    const fork = new Rollout({ forked_from_id: idAt(START) }, START + 60 * MINUTE);
    const [{ timestamp }] = fork.records;
    fork.records.push(...records.map((record) => ({ ...record, timestamp })));
    return fork;
  }

  it("are left out of a fork, however soon it goes on", () => {
    const fork = forkOf(parent().records);
    fork.time = START + 60 * MINUTE + 1;
    const session = fork.user("try another way").tokens(15, tokens).read();
    expect(toMessages(session)).toMatchObject([{ text: "try another way", before: { edits: 0 } }]);
    expect(session.events.map(({ type }) => type)).toEqual(["mark", "typed"]);
    expect(session.counts.leftOut.replayedPrompts).toBe(1);
  });

  it("are told by their time where turns have no ids", () => {
    const records = parent().records.filter(({ payload }) => !payload.turn_id);
    expect(saidIn(forkOf(records).type("another way"))).toEqual(["prompt: another way"]);
  });

  it("are not looked for in a fork that only points to its parent", () => {
    const history_base = { thread_id: idAt(1), end_ordinal_exclusive: 9 };
    const log = new Rollout({ forked_from_id: idAt(1), history_base });
    log.time = START;
    log.step = 0;
    expect(saidIn(log.type("go on"))).toEqual(["prompt: go on"]);
  });

  it("are left out where they were imported, and the person's own follow", () => {
    const log = new Rollout().turn("external-import-turn-1").type("old").reply("Old reply.");
    log.turn("external-import-turn-2").type("older").reply("Last reply.").user("new");
    expect(messagesOf(log)).toMatchObject([{ text: "new", previousReply: "" }]);
    expect(log.read().counts.leftOut.importedPrompts).toBe(2);
  });
});
