import fc from "fast-check";
import stringWidth from "string-width";
import { expect, test } from "vitest";
import { clip, line, span, widthOf } from "../../../src/show/tui/text/line.js";
import { wrap } from "../../../src/show/tui/text/wrap.js";
import { Log } from "../../support/log.js";
import { drive, ENTER, ESC, folderOf, labelled, linkTo, prose } from "./drive.js";
import { driveShop } from "./shop.js";

const textOf = (spans) => spans.map(({ text }) => text).join("");
const WORDS = [
  "a",
  "word",
  " ",
  "\n",
  "\t",
  "中文",
  "🎉",
  "⚠️",
  "👩‍💻",
  "👍🏽",
  "e\u0301",
  "\u001b[31m",
  "x".repeat(30),
];
const mixed = fc.array(fc.constantFrom(...WORDS), { maxLength: 40 }).map((words) => words.join(""));

test("wrapping keeps every character, in rows that fit", () => {
  fc.assert(
    fc.property(mixed, mixed, fc.integer({ min: 2, max: 40 }), (first, second, width) => {
      const spans = line(first, span(second, "bold"));
      const rows = wrap(spans, width);
      for (const row of rows) expect(stringWidth(textOf(row))).toBeLessThanOrEqual(width);
      expect(rows.map(textOf).join("").replace(/\s/g, "")).toBe(textOf(spans).replace(/\s/g, ""));
    }),
  );
});

test("a clipped line fits, and its width is what string-width measures", () => {
  fc.assert(
    fc.property(mixed, fc.nat(40), (text, width) => {
      const clipped = clip(line(text.replaceAll("\n", " ")), width);
      expect(widthOf(clipped)).toBe(stringWidth(textOf(clipped)));
      expect(widthOf(clipped)).toBeLessThanOrEqual(width);
    }),
  );
});

function awkward() {
  const long = Array.from({ length: 5000 }, (_, at) => `line ${at} of the dump`).join("\n");
  const log = new Log("odd", { cwd: "/home/dev/商店\u001b]0;owned\u0007", gitBranch: "修复/🎉" })
    .user("保存按钮点了没有反应，页面还是空白的。".repeat(12))
    .edit("/home/dev/商店/购物车.ts")
    .say(`修好了 ✅ ⚠️ ${"👩‍💻👍🏽".repeat(40)}\nAll tests pass.`)
    .user("it \u001b[2J\u001b[31mstill\u001b]52;c;ZXZpbA==\u0007 breaks\r\u0008\u202e 🎉")
    .say("Look\u200bing\u00ad at\ufeff 🇯🇵 किताब ที่นี่ e\u0301.")
    .user(`this is broken:\n${long}`)
    .say("The end.");
  const entries = (messages) => messages.map(({ id }) => labelled(id, "live-defect", ["new"]));
  return [{ paths: [folderOf(log)] }, entries];
}

/** Every row of the panes has its borders in the first and the last cell. */
function expectFramed(screen, cols, rows) {
  const lines = screen.split("\n");
  expect(lines).toHaveLength(rows);
  expect(lines[0]).toMatch(/\[\d \w+\]/);
  const framed = lines.slice(1, lines.findLastIndex((row) => row.startsWith("╰")) + 1);
  expect(framed.length).toBeGreaterThan(rows / 2);
  for (const row of framed) {
    expect(row).toMatch(/^[╭│╰].*[╮│╯]$/);
    // A row that is too short would leave the last frame's border beside its own.
    expect(row).not.toMatch(/││$/);
    expect(stringWidth(row), row).toBe(cols);
  }
}

const TOUR = [
  "1",
  "G",
  "2",
  "j",
  "j",
  "l",
  ESC,
  "3",
  ENTER,
  "4",
  "5",
  ENTER,
  "G",
  "6",
  ENTER,
  "n",
  "n",
  "8",
  "7",
  "?",
  ESC,
  "f",
];

test.each([
  [80, 24],
  [200, 60],
  [60, 18],
])("every view keeps its frame at %i×%i, and obeys no escape code", async (cols, rows) => {
  const [logs, entries] = awkward();
  const tui = await drive(logs, { cols, rows, entries });
  for (const key of TOUR) expectFramed(await tui.press(key), cols, rows);
  expect(tui.screen.raw).toContain("保存按钮");
  for (const code of ["\u001b[2J", "\u001b]", "\u0007", "\u0008", "\u202e"])
    expect(tui.screen.raw).not.toContain(code);
});

test("a 5,000-line message leaves its label in view, and the conversation holds all of it", async () => {
  const [logs, entries] = awkward();
  const tui = await drive(logs, { entries });
  expect(await tui.press("2")).toMatch(/you +this is broken[\s\S]*label +bug you found/);
  expect(await tui.press("JJJ")).toMatch(/line 1\d of the dump[\s\S]*label +bug you found/);
  expect(await tui.press(ENTER, "G")).toMatch(/line 4999 of the dump[\s\S]*The end/);
});

test("a shorter frame leaves nothing of the last one behind", async () => {
  const tui = await driveShop();
  const first = await tui.press("5");
  await tui.press("jy", "2/a long search", ESC, "5g");
  expect(await tui.read()).toBe(first);
});

test("follows a resize, and says when the window is too small", async () => {
  const tui = await driveShop();
  await tui.press("2j");
  expectFramed(await tui.resize(200, 60), 200, 60);
  expect(prose(await tui.resize(30, 8))).toContain("Enlarge the window");
  const screen = await tui.resize(80, 24);
  expectFramed(screen, 80, 24);
  expect(screen).toContain("2 of 4");
});

test("uses no colour but the terminal's own, and no background, so any theme suits", async () => {
  const tui = await drive({ demo: true });
  for (const key of TOUR) await tui.press(key);
  const codes = tui.screen.raw
    .split("\u001b[")
    .flatMap((rest) => /^([\d;]*)m/.exec(rest)?.[1] ?? []);
  expect(codes).toContain("36");
  expect(codes.filter((code) => !/^(1|2|7|22|27|3[12569])$/.test(code))).toEqual([]);
});

test("every empty view says why", async () => {
  const calm = { paths: [folderOf(new Log().user("hello").say("Hello."))] };
  const tui = await drive(calm, { entries: ([{ id }]) => [labelled(id, null)] });
  expect(await tui.press("2")).toContain("No message here counts as “moments”");
  expect(await tui.press("3")).toContain("No defect was first reported here");
  expect(await tui.press("4")).toContain("claimed no passing check");
  expect(await tui.press("7")).toContain("Nothing in these logs calls for a change");

  const filtered = await drive(calm, { filter: { since: "2030-01-01" } });
  const silent = await drive({ paths: [folderOf(new Log().say("Nobody asked."))] });
  for (const key of "1234567") {
    expect(await filtered.press(key)).toContain("No message is in this project and these dates");
    expect(await silent.press(key)).toContain("Found no messages");
  }
});

/** The props of each pane in a view. Drawing this many frames would take a minute. */
function panesIn(node) {
  if (Array.isArray(node)) return node.flatMap(panesIn);
  if (!node) return [];
  if (node.type.name === "Pane") return [node.props];
  return panesIn(typeof node.type === "function" ? node.type(node.props) : node.props.children);
}

test("no run of keys, at any size, throws or lays out more than fits", async () => {
  const { workspace } = await driveShop();
  // This loads Ink, which the TUI must be the first to do.
  const { Controller } = await import("../../../src/show/tui/controller.js");
  const host = { copy() {}, tell() {}, suspend() {}, quit() {} };
  const names = [
    "enter",
    "enter",
    "enter",
    "esc",
    "left",
    "right",
    "down",
    "pagedown",
    "tab",
    "backspace",
    ...Array(8).fill("wait"),
  ];
  const keys = fc.array(fc.constantFrom(...names, ..."12345678jjkgGJKEl/fmscnpdtuBSy+?"), {
    minLength: 30,
    maxLength: 60,
  });
  const sizes = fc.record({
    width: fc.integer({ min: 60, max: 220 }),
    height: fc.integer({ min: 18, max: 70 }),
  });
  await fc.assert(
    fc.asyncProperty(keys, sizes, async (run, size) => {
      const link = linkTo(workspace);
      const controller = new Controller(link, {}, { ...host, size: () => size });
      for (const key of run) {
        // Keys also come before the auditor has answered.
        if (key === "wait") await link.idle();
        controller.press(key);
        const { view, status } = controller.frame();
        const panes = panesIn(view.body);
        const stacked = panes.every((pane) => pane.size.width === size.width);
        const heights = (stacked ? panes : panes.slice(0, 1)).map((pane) => pane.size.height);
        expect(heights.reduce((sum, each) => sum + each, status.length + 2)).toBe(size.height);
        for (const pane of panes)
          expect(pane.children.props.lines.length).toBeLessThanOrEqual(pane.size.height - 2);
      }
      await link.idle();
      controller.stop();
    }),
    { numRuns: 40, seed: 1 },
  );
});
