import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadTaxonomy } from "../../../src/analyse/taxonomy/load.js";
import { cardsOf, currentDraw, makeDraw } from "../../../src/audit/labels/draw.js";
import { YOU } from "../../../src/audit/labels/label.js";
import { labelKeysOf } from "../../../src/show/tui/parts/label-keys.js";
import { scratch } from "../../support/cli.js";
import { Log } from "../../support/log.js";
import { drive, ENTER, folderOf, labelled, prose } from "./drive.js";

function logsOf(pairs) {
  const log = new Log();
  for (let at = 0; at < pairs; at++)
    log.user(`add page ${at}`).say("Added.").user(`page ${at} doesn't work`).say("Fixed.");
  return { paths: [folderOf(log)] };
}

async function review(logs = logsOf(30), settings = {}) {
  const tui = await drive(logs, settings);
  await tui.press("6", ENTER);
  const labels = () => tui.workspace.journal().filter(({ type }) => type === "label");
  const { corpus, journal } = tui.workspace;
  const firstCard = () => cardsOf(currentDraw(corpus.counted, journal()), corpus.counted)[0];
  return { ...tui, labels, firstCard };
}

const cardOf = (screen) => / you +(.*?) *│/.exec(screen)?.[1];

test("looking at the view draws nothing until Enter", async () => {
  const tui = await drive(logsOf(3));
  expect(await tui.press("6")).toContain("Press Enter to draw");
  expect(tui.workspace.journal()).toEqual([]);
  expect(await tui.press(ENTER)).toContain("0 of 6 done");
});

test("the cards of new logs are dealt first, and stored with the first answer", async () => {
  const tui = await drive(logsOf(30), {
    entries: (messages) => {
      const draw = makeDraw(messages.slice(0, 54));
      const done = cardsOf(draw, messages).slice(0, 24);
      return [draw, ...done.map(({ id }) => ({ ...labelled(id, null), ...YOU, draw: draw.draw }))];
    },
  });
  const draws = () => tui.workspace.journal().filter(({ type }) => type === "draw");
  expect(await tui.press("6")).toContain("6 later cards to go");
  expect(draws()).toHaveLength(1);
  await tui.press("nnnnnn");
  expect(draws()).toHaveLength(2);
  expect(tui.workspace.journal().at(-1).draw).toBe(draws()[1].draw);
  expect(tui.workspace.audit().moments).toMatchObject({ notReviewed: 0, sample: { person: 30 } });
});

test("one key labels a card, and one more comes first only for another phase or kind", async () => {
  const tui = await review();
  const { guess } = tui.firstCard();
  await tui.press("a", "n", "Bw", "Sd", "SRd", "d");
  const [{ draw }] = tui.workspace.journal();
  expect(tui.labels()).toMatchObject([
    { moment: true, category: "approach", phase: guess.likelyPhase, kinds: [], draw, by: "you" },
    { moment: false, category: null, phase: null },
    { category: "wording", phase: "before" },
    { category: "live-defect", kinds: ["still-broken"] },
    { category: "live-defect", kinds: ["still-broken", "regression"] },
    { category: "live-defect", kinds: [expect.any(String)] },
  ]);
});

test("a card looks the same whatever the machine thinks, until it is answered", async () => {
  const logs = logsOf(3);
  const { id } = (await review(logs)).firstCard();
  const guessing = (judgement, matches) => (workspace) => {
    const message = workspace.corpus.messages.find((each) => each.id === id);
    Object.assign(message.guess, judgement);
    if (message.matches.length > 0) Object.assign(message, { matches });
    return workspace;
  };
  const defect = {
    moment: true,
    category: "failed-check",
    kinds: ["regression"],
    probability: 0.9,
  };
  const none = { moment: false, category: null, kinds: [], probability: 0.1 };
  const tuis = [
    await review(logs, { wrap: guessing(defect, [{ family: "a", start: 0, end: 4 }]) }),
    await review(logs, { wrap: guessing(none, [{ family: "b", start: 5, end: 9 }]) }),
  ];
  const cards = await Promise.all(tuis.map((tui) => tui.read()));
  const [first, second] = cards.map((screen) => screen.split("\n").slice(1, -3));
  expect(first).toEqual(second);
  expect(tuis[0].screen.raw).not.toContain("\u001b[7mpage");
  expect(await tuis[0].press("n")).toContain("built-in said failed test or build");
  await tuis[0].press("u", "d");
  expect(tuis[0].labels().at(-1)).toMatchObject({
    category: "live-defect",
    kinds: expect.arrayContaining(["regression"]),
  });
});

test("cards show the earlier reports, and one key on each keeps their episode whole", async () => {
  const log = new Log();
  for (const text of [
    "the export crashes",
    "fix the export, it crashes",
    "the export crashes, look again",
  ])
    log.user(text).edit("/shop/export.ts").say("Mended the export.");
  const asNew = (workspace) => {
    for (const { guess } of workspace.corpus.messages)
      Object.assign(guess, { moment: true, category: "live-defect", kinds: ["new"] });
    return workspace;
  };
  const tui = await review({ paths: [folderOf(log)] }, { wrap: asNew });
  expect(tui.workspace.audit().episodes).toMatchObject([{ reports: 3 }]);
  const cards = [await tui.read(), await tui.press("d"), await tui.press("d")].map(prose);
  await tui.press("d");
  expect(cards.find((card) => card.includes("look again"))).toContain(
    "report 1 back, edited fix the export, it crashes report 2 back, edited the export crashes",
  );
  expect(tui.workspace.audit().episodes).toMatchObject([
    { reports: 3, failedFixes: 2, labelledBy: "person" },
  ]);
});

test("skips, undoes, and resumes in a later run", async () => {
  const logs = logsOf(30);
  const tui = await review(logs);
  const first = cardOf(await tui.read());
  const second = cardOf(await tui.press("d"));
  expect(await tui.press("s")).toContain("1 of 60 done · 1 skipped");
  expect(cardOf(await tui.press("u"))).toBe(second);
  expect(cardOf(await tui.press("u"))).toBe(first);
  expect(await tui.press("u")).toContain("nothing to undo");
  const next = cardOf(await tui.press("dns"));
  await tui.quit();

  const later = await (await drive(logs)).press("6");
  expect(later).toContain("2 of 60 done · 1 skipped");
  expect(cardOf(later)).toBe(next);
});

test("the estimate gains an interval, which is the audit's and narrows", async () => {
  const tui = await review();
  expect(await tui.press("dn".repeat(9))).toContain("2 more cards for an interval");
  const widths = [];
  for (const keys of ["dn", "dn".repeat(10)]) {
    const screen = await tui.press(keys);
    const { low, high } = tui.workspace.audit().moments;
    expect(screen).toContain(`30 moments (95%: ${low}–${high})`);
    widths.push(high - low);
  }
  expect(widths[1]).toBeLessThan(widths[0]);
});

test("at the end, the skipped cards can be dealt again", async () => {
  const tui = await review(logsOf(2));
  const skipped = cardOf(await tui.read());
  expect(await tui.press("sndn")).toContain("No card is left: 3 of 4 done · 1 skipped");
  expect(cardOf(await tui.press(ENTER))).toBe(skipped);
  expect(await tui.press("d")).toContain("No card is left: 4 of 4 done");
});

test("a finished draw can be lengthened", async () => {
  const entries = (messages) => {
    const ids = (wanted) =>
      messages.filter(({ matches }) => matches.length > 0 === wanted).map(({ id }) => id);
    const size = { matched: 1, unmatched: 1 };
    return [{ type: "draw", draw: "d", seed: 1, matched: ids(true), unmatched: ids(false), size }];
  };
  const tui = await review(logsOf(5), { entries });
  expect(await tui.press("dn")).toContain("+ adds more cards");
  expect(await tui.press("+")).toContain("2 of 10 done");
});

test("a paste labels nothing", async () => {
  const tui = await review();
  await tui.press("\u001b[200~and on and on\u001b[201~", "w");
  expect(tui.labels()).toMatchObject([{ category: "wording" }]);
});

test("a pasted colour code does no harm", async () => {
  const tui = await review();
  await tui.press("\u001b[200~\u001b[1;32mok\u001b[201~", "w");
  expect(tui.labels()).toMatchObject([{ category: "wording" }]);
});

test("a failed save is shown, keeps the card, and swallows the keys typed after it", async () => {
  const tui = await review(logsOf(5));
  const card = cardOf(await tui.read());
  // Every file of the store is first written in this folder.
  const temporary = join(process.env.STEERLOG_HOME, "tmp");
  rmSync(temporary, { recursive: true });
  writeFileSync(temporary, "");
  expect(prose(await tui.press("dnd"))).toMatch(/Not saved.*cannot be written/);
  expect(tui.labels()).toEqual([]);
  const screen = await tui.press(ENTER);
  expect(cardOf(screen)).toBe(card);
  expect(screen).not.toContain("undo");
});

test("says that a label will not last without a store", async () => {
  const tui = await review({ ...logsOf(3), store: false });
  expect(await tui.read()).toContain("labels are not kept");
  expect(prose(await tui.press("n"))).toContain("for this run only");
});

test("a custom taxonomy's terms each get a key of their own", () => {
  const file = join(scratch(), "taxonomy.yaml");
  const ids = ["security", "speed", "que", "n", ...Array.from({ length: 20 }, (_, at) => `c${at}`)];
  const terms = ids.map((id) => `  - { id: ${id}, description: d, example: e }`);
  writeFileSync(file, `extends: default\ncategories:\n${terms.join("\n")}\n`);
  const keys = Object.values(labelKeysOf(loadTaxonomy(file))).flatMap((each) =>
    each.map(({ key }) => key),
  );
  expect(keys.length).toBeGreaterThan(ids.length);
  expect(new Set([...keys, ..."nsuqefjkJK?"]).size).toBe(keys.length + 11);
});
