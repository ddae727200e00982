import { expect, test } from "vitest";
import { withShownIds } from "../../../src/audit/advice/ids.js";
import { listAdvice } from "../../../src/audit/advice/list.js";
import { MINUTE, message, START, sessionInfo, work } from "../../support/messages.js";

const DAY = 24 * 60 * MINUTE;
const REMEDY = { kind: "rule", advice: "Add it.", file: "CLAUDE.md", text: "- Update the README." };

/** One message a day, each in a session of its own. Those with "r" ask about the README. */
function history(pattern) {
  const messages = [...pattern].map((letter, day) => {
    const at = START + day * DAY;
    const after = work({ spans: [[at, at + 30 * MINUTE]] });
    const ownWords = letter === "r" ? "update the readme" : "next task";
    return message(`m${day}`, { session: `s${day}`, at, ownWords, after });
  });
  return {
    messages,
    sessions: new Map(messages.map(({ session }) => [session, sessionInfo(session)])),
  };
}

const subject = (messages, over = {}) => ({
  kind: "repeat",
  project: "shop",
  title: "Update the readme",
  messages,
  ...over,
});
const candidate = (messages, over = {}) => ({
  clauses: [],
  paths: [],
  confidence: 0.8,
  ...subject(messages, over),
});
const decision = (status, messages, day, over = {}) => ({
  type: "decision",
  id: "kept01",
  status,
  at: START + day * DAY,
  model: null,
  remedy: REMEDY,
  ...subject(messages, over),
});

function list(pattern, candidates, entries = [], over = {}) {
  const { messages, sessions } = history(pattern);
  const listed = listAdvice({
    messages,
    sessions,
    entries,
    candidates,
    draft: (_, proposed) => ({ remedy: proposed ?? REMEDY, written: null }),
    track: () => messages.filter(({ ownWords }) => ownWords.includes("readme")).map(({ id }) => id),
    isQuiet: () => false,
    ...over,
  });
  return withShownIds(listed, entries);
}

test("an item is costed by a script, and the dearest comes first", () => {
  const items = list("rrr...r", [
    candidate(["m3"], { kind: "rule" }),
    candidate(["m6", "m0", "m1"]),
  ]);
  expect(items.map(({ kind }) => kind)).toEqual(["repeat", "rule"]);
  expect(items[0]).toMatchObject({
    messages: ["m0", "m1", "m6"],
    sessions: 3,
    activeHours: 1.5,
    status: "open",
    effect: null,
  });
});

test("an id survives later messages and, once shown, earlier ones too", () => {
  const [{ id }] = list(".rrr", [candidate(["m1", "m2", "m3"])]);
  expect(list(".rrrr", [candidate(["m1", "m2", "m3", "m4"])])[0].id).toBe(id);
  const visit = {
    type: "visit",
    at: 0,
    shown: [{ id, kind: "repeat", messages: ["m1", "m2", "m3"] }],
  };
  expect(list("rrrrr", [candidate(["m0", "m1", "m2", "m4"])], [visit])[0].id).toBe(id);
});

test("two items that start at one message have ids of their own", () => {
  const items = list("rrrrr", [candidate(["m0", "m1", "m2"]), candidate(["m0", "m3", "m4"])]);
  expect(new Set(items.map(({ id }) => id)).size).toBe(2);
});

test("a dismissed item stays dismissed when it is found again with new messages", () => {
  const entries = [decision("dismissed", ["m0", "m1", "m2"], 3)];
  const again = [candidate(["m3", "m4", "m5"])];
  expect(list("rrrrrr", again, entries)).toMatchObject([
    { id: "kept01", status: "dismissed", effect: null, sessions: 6 },
  ]);
  const reopened = [...entries, decision("open", ["m0", "m1", "m2"], 4)];
  expect(list("rrrrrr", again, reopened)).toMatchObject([{ status: "open" }]);
});

test("an applied item shows its effect, also when the search no longer finds it", () => {
  const [item] = list(
    `${"r.".repeat(10)}${".".repeat(12)}`,
    [],
    [decision("applied", ["m0", "m2", "m4"], 20)],
  );
  expect(item.effect).toMatchObject({
    verdict: "less often",
    before: { sessions: 20, cameUp: 10 },
    after: { sessions: 12, cameUp: 0 },
  });
});

test("a model's item replaces the one found offline, and cites only messages that are there", () => {
  const proposal = {
    type: "proposal",
    id: "model1",
    model: "m",
    remedy: { ...REMEDY, text: "- Theirs." },
    ...subject(["m0", "m1", "gone"]),
  };
  expect(list("rr.", [candidate(["m0", "m1"])], [proposal])).toMatchObject([
    { id: "model1", model: "m", messages: ["m0", "m1"], remedy: { text: "- Theirs." } },
  ]);
});

test("a rule in one message of a large item is an item of its own", () => {
  const entries = [decision("dismissed", ["m0", "m1", "m2"], 3)];
  const draft = () => ({ remedy: { ...REMEDY, text: "- Another." }, written: null });
  const items = list("rrr", [candidate(["m1"], { kind: "rule" })], entries, { draft });
  expect(items.map(({ status }) => status)).toEqual(["open", "dismissed"]);
});

test("a dismissed draft does not come back from other messages", () => {
  const entries = [decision("dismissed", ["m0", "m1", "m2"], 3)];
  expect(list("rrr...", [candidate(["m3", "m4", "m5"])], entries)).toMatchObject([
    { id: "kept01" },
  ]);
});

test("what was stored of other logs is left out", () => {
  expect(list("rrr", [], [decision("applied", ["elsewhere"], 1)])).toEqual([]);
});

test("what is written already is not offered as new", () => {
  const draft = () => ({
    remedy: REMEDY,
    written: { file: "CLAUDE.md", line: "Keep the README current." },
  });
  expect(list("rrr", [candidate(["m0", "m1", "m2"])], [], { draft })[0].status).toBe(
    "not-followed",
  );
});

test("two items that begin with one message get ids of which neither starts the other", () => {
  const clauses = [{ message: "m0", at: START, text: "and the docs" }];
  const twins = [candidate(["m0", "m1", "m2"]), candidate(["m0", "m3", "m4"], { clauses })];
  const [a, b] = list("rrrrr", twins).map(({ id }) => id);
  expect([a.startsWith(b), b.startsWith(a)]).toEqual([false, false]);
});
