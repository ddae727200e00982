import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { nameOf } from "../../../src/analyse/taxonomy/taxonomy.js";
import { withBounds } from "../../../src/show/report/figures.js";
import { renderReport } from "../../../src/show/report/report.js";
import { openWorkspace } from "../../../src/workspace/open.js";
import { Log } from "../../support/log.js";
import { chosen, DOWN, drive, ENTER, ESC, folderOf, LEFT, prose, RIGHT } from "./drive.js";
import { driveShop, shopLogs } from "./shop.js";

async function moveTo(tui, row) {
  for (let moves = 0; moves < 60 && !row.test(chosen(await tui.read())); moves++)
    await tui.press("j");
  expect(chosen(await tui.read())).toMatch(row);
}

describe("overview", () => {
  test("shows the first run's notice whole, and keeps it at its end", async () => {
    const tui = await driveShop();
    const [notice] = tui.workspace.notices;
    const ending = notice.slice(-30);
    expect(prose(await tui.read())).toContain(ending);
    expect(prose(await tui.press("j"))).not.toContain(ending);
    expect(prose(await tui.press("GG"))).toContain(ending);
  });

  test("gives the audit's total and intervals, and says that demo labels do not last", async () => {
    const tui = await drive({ demo: true }, { cols: 200, rows: 80 });
    const { estimate, low, high, categories } = tui.workspace.audit().moments;
    const screen = await tui.read();
    expect(screen).toContain(`How often did you step in? About ${estimate} times `);
    expect(screen).toContain(`${low} to ${high}.`);
    for (const { id, count } of categories) {
      const name = nameOf(tui.workspace.taxonomy.categories, id);
      expect(screen).toMatch(new RegExp(`${name} .*${count.estimate} ${count.low}–${count.high}`));
    }
    const [pair] = tui.workspace.audit().agreement.pairs;
    expect(prose(screen)).toContain(withBounds(pair.moment.kappa, (value) => value.toFixed(2)));
    expect(screen).toContain("By week");
    expect(screen).toContain("labels are not kept");
  });

  test("every figure opens another view, and Esc comes back to it", async () => {
    const tui = await drive({ demo: true }, { rows: 18 });
    const seen = [];
    for (let row = chosen(await tui.read()); row && row !== seen.at(-1); ) {
      seen.push(row);
      expect(await tui.press(ENTER)).not.toContain("[1 Overview]");
      expect(chosen(await tui.press(ESC))).toBe(row);
      row = chosen(await tui.press("j"));
    }
    expect(seen.length).toBeGreaterThan(35);
  });

  test("a category opens exactly its messages", async () => {
    const tui = await drive({ demo: true });
    const { listed } = tui.workspace
      .audit()
      .moments.categories.find(({ id }) => id === "live-defect");
    await moveTo(tui, /^.▸bug you found/);
    const screen = await tui.press(ENTER);
    expect(screen).toContain(`1 of ${listed} `);
    expect(new Set(screen.match(/(?<=[A-Z][a-z]{2} [ \d]\d )[a-z].{12}/g))).toEqual(
      new Set(["bug you found"]),
    );
  });

  test("withholds the shares, rankings and token counts that the report does", async () => {
    const path = new Log()
      .user("it doesn't work, checkout crashes with this:\nTypeError: rate is undefined")
      .assistant(
        { type: "text", text: "I fixed the rate. ".repeat(9) },
        {},
        { usage: { output_tokens: 2 } },
      )
      .write();
    const tui = await drive({ paths: [path] }, { rows: 70 });
    const [findings, rest] = prose(await tui.read()).split("How far can you trust");
    expect(findings).toContain("Too early to say");
    expect(findings + rest.split("Can you take")[1]).not.toContain("%");
    expect(rest).toContain("paste an error 1");
    expect(rest).not.toContain("active time that followed");
    const defect = prose(await tui.press("3"));
    expect(defect).toContain("by the clock");
    expect(defect).not.toContain("tokens");
  });

  test("the defects that followed self-checked work are counted, and listed", async () => {
    const tui = await driveShop();
    await moveTo(tui, /no check ran.* of /);
    expect(chosen(await tui.read())).toContain("(2 of 2)");
    expect(await tui.press(ENTER)).toMatch(/login page[\s\S]*still broken[\s\S]*1 of 2/);
  });

  test("shows a model run's canary, passed or failed", async () => {
    const run = (name, right, id) => [
      {
        type: "run",
        run: name,
        backend: "openai",
        model: name,
        promptVersion: "1",
        inputTokens: 1,
        outputTokens: 1,
        costUsd: null,
        canary: { asked: 12, right },
      },
      {
        type: "label",
        id,
        moment: false,
        category: null,
        phase: null,
        kinds: [],
        role: "model",
        by: name,
        draw: null,
        run: name,
      },
    ];
    const entries = ([{ id }]) => [...run("sharp", 11, id), ...run("blunt", 6, id)];
    const screen = prose(await (await driveShop({ entries, cols: 140, rows: 70 })).read());
    expect(screen).toMatch(/sharp got 11 of 12 [^✗]*✓ passed/);
    expect(screen).toMatch(/blunt got 6 of 12 [^✓]*✗ failed, so left out/);
  });
});

describe("moments", () => {
  test("shows the agent's turn, its claim, the words with the match marked, and the label", async () => {
    const tui = await driveShop();
    const screen = await tui.press("2G");
    expect(screen).toMatch(/agent +Added the total/);
    expect(screen).toContain("✗ run failed · tests claim");
    expect(screen).toMatch(/label +bug you found · after the work · new +by sam/);
    expect(screen).toMatch(/defect \w+: 2 turns/);
    expect(tui.screen.raw).toContain("the total \u001b[7mdoesn't work\u001b[27m");
  });

  test("searches as one types, takes any character as text, and says when nothing is found", async () => {
    const tui = await driveShop();
    expect(await tui.press("2/nan")).toContain("1 of 2");
    expect(await tui.press("(q")).toContain("Nothing here holds “nan(q”");
    expect(await tui.press("\u007f\u007f a", ENTER)).toContain("1 of 1");
    expect(await tui.press(ESC)).toContain("1 of 4");
  });

  test("shows non-moments and unmatched messages too", async () => {
    const tui = await driveShop();
    expect(await tui.press("2", RIGHT)).toContain("1 of 7");
    expect(await tui.press(RIGHT)).toContain("1 of 3");
    const unmatched = await tui.press(RIGHT);
    expect(unmatched).toContain("add a cart total");
    expect(unmatched).not.toContain("doesn't work");
    expect(await tui.press(LEFT, LEFT, LEFT)).toContain("1 of 4");
  });

  test.each([
    ["project", ["fproject\rblog\r"], "1 of 1", "I meant"],
    ["date", ["fdates\runtil\r2026-03-02\r"], "1 of 3", "login"],
    ["recent days", ["fdates\rlast 7\r"], "1 of 1", "I meant"],
    ["category", ["fcategory\rmisund\r"], "1 of 1", "I meant"],
    ["family", ["ffamily\rnot-working\r"], /1 of [23]/, "doesn't work"],
    ["phase", ["fphase\r", DOWN, ENTER], "No message here has before", "Esc goes back"],
  ])("filters by %s", async (_, keys, count, words) => {
    const tui = await driveShop();
    const screen = prose(await tui.press("2", ...keys));
    expect(screen).toMatch(count);
    expect(screen).toContain(words);
    expect(await tui.press("fno filter\r")).toContain("1 of 4");
  });

  test("refuses a day that does not exist", async () => {
    const tui = await driveShop();
    expect(await tui.press("fdates\rsince\r2026-02-30\r")).toContain("“2026-02-30” is no day");
  });

  test("relabels in place, outside any draw, and undoes it", async () => {
    const tui = await driveShop();
    const screen = await tui.press("2ln");
    expect(chosen(screen)).toContain("I meant");
    expect(screen).toMatch(/label +not a moment +by you/);
    expect(tui.workspace.journal().at(-1)).toMatchObject({ moment: false, by: "you", draw: null });
    expect(await tui.press("1")).toContain("step in? 3 times");
    expect(await tui.press("u")).toContain("step in? 4 times");
  });
});

test("lists follow new labels while a slow audit is still to be rebuilt", async () => {
  const tui = await driveShop();
  tui.link.hold("lists");
  const screen = await tui.type("2ln", RIGHT, RIGHT, "Gla", LEFT, LEFT);
  expect(screen).toMatch(/▸.*login[\s\S]*still broken[\s\S]*approach +add a cart[\s\S]*1 of 4/);
  expect(screen).toContain("its defect is still to be worked out again");
  expect(screen).not.toMatch(/I meant|defect \w+: /);
});

describe("claims", () => {
  test("gives the verdict, its evidence and the defect that followed", async () => {
    const tui = await driveShop({ cols: 160, rows: 30 });
    const screen = prose(await tui.press("4/all tests", ENTER));
    expect(screen).toContain("✗ run failed");
    expect(screen).toContain("$ npm test | tail");
    expect(screen).toContain("2 failed");
    expect(screen).toContain("then you → defect: the total doesn't work");
    expect(await tui.press(ENTER)).toMatch(/All tests pass\.[\s\S]*✗ run failed[\s\S]*▸you/);
  });

  test("never ticks a self-checked turn, and lists weakened checks", async () => {
    const tui = await driveShop();
    const unchecked = await tui.press("4", LEFT, LEFT, LEFT);
    expect(unchecked).toContain("‹ no check ran ›");
    expect(chosen(unchecked)).toContain("○ no check ran");
    expect(unchecked).not.toContain("✓");
    expect(await tui.press(RIGHT)).toMatch(/! weakened +skipped a test: cart.test.ts/);
  });
});

describe("sessions", () => {
  test("gives the resume command, quoted, and copies it", async () => {
    const tui = await driveShop();
    const command = "cd '/home/dev/my shop' && claude --resume shop-1";
    expect(await tui.press("5j")).toContain(command);
    await tui.press("y");
    expect(tui.screen.raw).toContain(`]52;c;${Buffer.from(command).toString("base64")}`);
    await tui.quit();
    expect(await tui.screen.read()).toContain(command);
  });

  test("scrolls the conversation, by line and by message, and unfolds tool calls", async () => {
    const tui = await driveShop({ cols: 100 });
    expect(await tui.press("5j", ENTER)).toContain("2 tool calls");
    expect(await tui.press("t")).toContain("$ npm test | tail");
    expect(chosen(await tui.press("nnj"))).toContain("NaN again");
    expect(await tui.read()).toContain("! weakened");
    expect(await tui.press("G")).toContain("5 of 5 messages");
    expect(await tui.press("pp")).toContain("4 of 5 messages");
  });

  test("outlives the log, and says that it cannot be resumed", async () => {
    const folder = folderOf(...shopLogs());
    await openWorkspace({ paths: [folder] });
    rmSync(join(folder, "shop-1.jsonl"));
    const screen = await (await driveShop({}, folder)).press("2G", ENTER);
    expect(screen).toContain("Added the total");
    expect(screen).toContain("Its log is deleted");
    expect(screen).not.toContain("--resume");
  });
});

test("e writes the report for the current filter, and replaces no file", async () => {
  const tui = await driveShop();
  writeFileSync(join(tui.folder, "steerlog-report.md"), "mine");
  expect(await tui.press("fproject\rblog\re\r")).toContain("Wrote the report");
  const read = (name) => readFileSync(join(tui.folder, name), "utf8");
  expect(readdirSync(tui.folder)).toHaveLength(2);
  expect(read("steerlog-report.md")).toBe("mine");
  expect(read("steerlog-report-2.md")).toBe(renderReport(tui.workspace.audit({ project: "blog" })));
  await tui.press("eweb page, no", ENTER);
  expect(read("steerlog-report.html")).toBe(
    renderReport(tui.workspace.audit({ project: "blog" }), { format: "html", quotes: false }),
  );
  rmSync(tui.folder, { recursive: true });
  expect(await tui.press("e", ENTER)).toContain("Cannot write the report");
});

test("? lists the keys of the view that it was pressed in", async () => {
  const tui = await driveShop({ rows: 50 });
  expect(await tui.press("2?")).toMatch(/ l +relabel this message/);
  const review = await tui.press(ESC, "6", ENTER, "?");
  expect(review).toMatch(/ d +bug you found: /);
  expect(review).not.toContain("relabel");
});
