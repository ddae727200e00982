import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import fc from "fast-check";
import { afterEach, expect, it } from "vitest";
import { decisionOn } from "../../src/audit/advice/decisions.js";
import { openWorkspace } from "../../src/workspace/open.js";
import { recordVisit } from "../../src/workspace/visits.js";
import { scratch, steerlog } from "../support/cli.js";
import { History, TURNS } from "../support/history.js";
import { Log } from "../support/log.js";
import { START } from "../support/messages.js";
import { filesIn } from "../support/projects.js";

const pick = (items, at) => items[at % items.length];
const place = fc.nat(30);
const project = fc.constantFrom("shop", "blog");
const turn = fc.nat(TURNS.length - 1);
const step = (does, fields = {}) => fc.record({ does: fc.constant(does), ...fields });

const view = fc.record(
  {
    project,
    agent: fc.constantFrom("codex", "claude-code"),
    since: fc.constantFrom("2026-03-03", "2026-03-05"),
    until: fc.constantFrom("2026-03-06", "2026-03-08"),
    compareAt: fc.constant("2026-03-05"),
  },
  { requiredKeys: [] },
);

const anyStep = fc.oneof(
  step("append", { place, turn }),
  step("appendAgain", { turn }),
  step("appendAgain", { turn }),
  step("append", { place, turn, short: fc.integer({ min: 1, max: 900 }) }),
  step("begin", { project, turn, agent: fc.constantFrom("claude", "codex") }),
  step("fork", { place, project, turn }),
  step("cut", { place, records: fc.integer({ min: 1, max: 6 }) }),
  step("remove", { place }),
  step("label", { place, moment: fc.boolean() }),
  step("link", { place, other: place, action: fc.constantFrom("join", "split", "confirm") }),
  step("decide", { place, status: fc.constantFrom("done", "dismissed") }),
  step("visit"),
  step("forgetSession", { place }),
  step("forgetDay", { day: fc.integer({ min: 2, max: 9 }) }),
  step("writeRule", { project }),
  step("alias"),
  step("addCategory", { id: fc.constantFrom("security", "cost") }),
  step("travel", { zone: fc.constantFrom("UTC", "Asia/Tokyo", "America/Lima") }),
  step("damage", { place, how: fc.constantFrom("remove", "cut", "change") }),
  step("look", { view }),
);

const STEPS = {
  append: ({ history }, { place, turn, short }) =>
    history.speak(pick(history.logs, place), turn, short),
  appendAgain: ({ history }, { turn }) => history.speak(history.logs[0], turn),
  begin: ({ history }, { project, agent, turn }) =>
    history.speak(history.begin(project, agent), turn),
  fork: ({ history }, { place, project, turn }) =>
    history.speak(history.begin(project, "claude", pick(history.logs, place)), turn),
  cut(world, { place, records }) {
    world.history.cut(pick(world.history.logs, place), records);
    world.hasLost = true;
  },
  remove(world, { place }) {
    world.history.remove(pick(world.history.logs, place));
    world.hasLost = true;
  },
  label({ workspace }, { place, moment }) {
    const message = pick(workspace.corpus.messages, place);
    const judgement = moment
      ? { moment, category: "live-defect", phase: "after", kinds: ["new"] }
      : { moment, category: null, phase: null, kinds: [] };
    const by = { role: "person", by: "ann", draw: null, run: null };
    if (message) workspace.append([{ type: "label", id: message.id, ...judgement, ...by }]);
  },
  link({ workspace, audit }, { place, other, action }) {
    const reports = audit.episodes.flatMap(({ messages }) => messages);
    const ends = { id: pick(reports, place), other: pick(reports, other) };
    if (ends.id)
      workspace.append([{ type: "link", action, ...ends, role: "person", by: "ann", run: null }]);
  },
  decide({ workspace, audit }, { place, status }) {
    const item = pick(audit.advice, place);
    if (item) workspace.appendAdvice([decisionOn(item, status, START + 3 * 86_400_000)]);
  },
  visit: ({ workspace, audit }) => recordVisit(workspace, audit, Date.now()),
  forgetSession: ({ history }, { place }) =>
    steerlog(["forget", history.root, "--yes", "--session", pick(history.logs, place).writer.id]),
  forgetDay: ({ history }, { day }) =>
    steerlog(["forget", history.root, "-y", `--since=2026-03-0${day}`, `--until=2026-03-0${day}`]),
  writeRule: ({ history }, { project }) =>
    writeFileSync(join(history.folders[project], "CLAUDE.md"), "- Always update the changelog.\n"),
  alias: ({ home }) => writeFileSync(join(home, "config.yaml"), "aliases:\n  blog: shop\n"),
  addCategory(world, { id }) {
    world.taxonomy = join(scratch(), "taxonomy.yaml");
    writeFileSync(
      world.taxonomy,
      `categories: [{ id: ${id}, description: A leak., example: it leaks }]`,
    );
  },
  travel(_, { zone }) {
    process.env.TZ = zone;
  },
  damage({ home }, { place, how }) {
    const names = readdirSync(join(home, "cache")).sort();
    // Every third file, so that analyses and kept results are both hit.
    for (const name of names.filter((_, at) => at % 3 === place % 3)) {
      const path = join(home, "cache", name);
      const content = readFileSync(path, "utf8");
      if (how === "remove") rmSync(path);
      else if (how === "cut") writeFileSync(path, content.slice(0, content.length / 2));
      else writeFileSync(path, content.replaceAll("coupon", "carpet").replaceAll(":1,", ":2,"));
    }
  },
  look(world, { view }) {
    world.view = view;
  },
};

async function run(home, { history, taxonomy, view: { compareAt, ...filter } }) {
  process.env.STEERLOG_HOME = home;
  const workspace = await openWorkspace({ paths: [history.root], taxonomy });
  const audit = workspace.audit(filter, compareAt);
  const notices = workspace.notices.map((notice) => notice.replaceAll(home, "STORE"));
  return { workspace, audit, seen: { ...audit, details: { ...audit.details }, notices } };
}

/** A copy of the store without these folders. */
function copyWithout(home, ...folders) {
  const copy = join(scratch(), "store");
  const filter = (path) => !folders.includes(relative(home, path).split(sep)[0]);
  cpSync(home, copy, { recursive: true, filter });
  return copy;
}

/** Runs twice, and holds both runs equal to one that has nothing to go by. */
async function expectFresh(world) {
  // Only the digests know what the logs have lost. Until then, every log is read from its start.
  const fresh = copyWithout(world.home, "cache", ...(world.hasLost ? [] : ["sessions"]));
  const { seen: expected } = await run(fresh, world);
  expect((await run(world.home, world)).seen).toEqual(expected);
  const { seen, ...again } = await run(world.home, world);
  // A cut is told of once.
  const notices = expected.notices.filter((notice) => !notice.startsWith("Messages have gone"));
  expect(seen).toEqual({ ...expected, notices });
  Object.assign(world, again);
}

afterEach(() => {
  process.env.TZ = "UTC";
});

it("gives the same audit from what it has kept as from a fresh start, whatever has happened since", async () => {
  const property = fc.asyncProperty(
    fc.array(anyStep, { minLength: 4, maxLength: 8 }),
    async (steps) => {
      process.env.TZ = "UTC";
      const world = { history: new History(), home: join(scratch(), "store"), view: {} };
      mkdirSync(world.home);
      Object.assign(world, await run(world.home, world));
      expect(world.audit.episodes.length * world.audit.advice.length).toBeGreaterThan(0);
      // The first log has grown once, so it has a bookmark.
      for (const each of [{ does: "appendAgain", turn: 1 }, ...steps]) {
        await STEPS[each.does](world, each);
        await expectFresh(world);
      }
      // Per project: episodes, the search and a filter's search, and each decision's tracking.
      const kept = Object.keys(filesIn(join(world.home, "cache")));
      expect(kept.length).toBeLessThanOrEqual(
        readdirSync(join(world.home, "sessions")).length + 40,
      );
    },
  );
  await fc.assert(property, { numRuns: 15 });
});

it("reads a log again when a subagent's file beside it comes or grows", async () => {
  const folder = scratch();
  const rest = { toolUseResult: { agentId: "a1" } };
  new Log("s").user("look around").tool("Task", {}, "done", { rest }).write(folder);
  const agent = new Log("s", { isSidechain: true, agentId: "a1" });
  const records = async () => (await openWorkspace({ paths: [folder] })).corpus.reading.records;
  const before = await records();
  for (const commands of [1, 2]) {
    agent.bash("ls").write(folder, "agent-a1.jsonl");
    expect(await records()).toBe(before + 2 * commands);
  }
});
