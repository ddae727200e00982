import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, it, vi } from "vitest";
import { decisionOn } from "../../src/audit/advice/decisions.js";
import { audit, renderReport } from "../../src/index.js";
import { chosen, DOWN, drive, ENTER, ESC, folderOf, labelled, prose } from "../show/tui/drive.js";
import { scratch, steerlog } from "../support/cli.js";
import { Log } from "../support/log.js";

const setClock = (time) => vi.useFakeTimers({ toFake: ["Date"], now: new Date(time) });
const sessionOn = (day, project = "shop") =>
  new Log(`${project}-${day}`, { cwd: `/home/dev/${project}` }, Date.parse(`${day}T09:00Z`))
    .user(`add a page on ${day}`)
    .say("Added.");

async function run(time, ...args) {
  setClock(time);
  return steerlog(args);
}

async function lastAt(time, ...args) {
  const { stdout, stderr } = await run(time, "audit", ...args, "--since", "last", "--json");
  return stdout ? JSON.parse(stdout).filter.since : stderr;
}

afterEach(() => {
  vi.useRealTimers();
  process.env.TZ = "UTC";
});

describe("--since", () => {
  it("counts local days, today included, across a change of the clocks", async () => {
    process.env.TZ = "Europe/Berlin";
    const paths = [folderOf(sessionOn("2026-03-02"), sessionOn("2026-03-28"))];
    setClock("2026-03-30T00:30+02:00");
    const week = await audit({ paths, since: "7d" });
    expect(week).toMatchObject({ filter: { since: "2026-03-24" }, messages: { total: 1 } });
    expect(renderReport(week)).toContain("--since 2026-03-24");
    expect((await audit({ paths, since: "4W" })).filter.since).toBe("2026-03-03");
  });

  it.each(["0d", "7", "1m", "1.5w", "yesterday"])("refuses %s", async (since) => {
    const { exitCode, stderr } = await steerlog(["audit", "--demo", "--since", since]);
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining("such as 7d or 4w")]);
  });

  it("works on other commands, and forget says what it means", async () => {
    const logs = folderOf(sessionOn("2026-03-02"), sessionOn("2026-03-09"));
    const now = "2026-03-10T12:00Z";
    const { stdout } = await run(now, "export", "messages", logs, "--since", "7d");
    expect(stdout).toContain("page on 2026-03-09");
    expect(stdout).not.toContain("page on 2026-03-02");
    expect((await run(now, "forget", "--since", "7d", "--dry-run")).stdout).toContain(
      "--since 7d means from 2026-03-04 on.\nWould forget 1 message in",
    );
  });
});

describe("a visit", () => {
  it("lasts through looks in a row, and changes no report", async () => {
    const logs = folderOf(sessionOn("2026-03-02"));
    expect(await lastAt("2026-03-03T10:00Z", logs)).toContain("no earlier visit");
    expect((await run("2026-03-03T12:00Z", "audit", logs)).stdout).not.toContain("last visit");
    expect((await run("2026-03-03T12:10Z", "audit", logs)).stdout).not.toContain("last visit");
    expect(await lastAt("2026-03-03T12:11Z", logs)).toBe("2026-03-03");
    sessionOn("2026-03-09").write(logs);
    const outputs = async () => [
      (await steerlog(["report", logs])).stdout,
      (await steerlog(["audit", logs, "--json"])).stdout,
    ];
    const before = await outputs();
    for (const time of ["2026-03-10T23:55Z", "2026-03-11T00:05Z", "2026-03-11T03:00Z"]) {
      const { stdout } = await run(time, "audit", logs, "--since", "last");
      expect(stdout).toContain("Since your last visit, on 2026-03-03: 1 new session.");
    }
    expect(await outputs()).toEqual(before);
    expect(await lastAt("2026-03-17T12:00Z", logs)).toBe("2026-03-11");
    expect(await lastAt("2026-03-17T12:00Z", logs, "--no-store")).toContain("kept in the store");
  });

  it("to one project, one folder or the past is none to the rest", async () => {
    const logs = scratch();
    const [shop, blog] = ["shop", "blog"].map((name) => {
      mkdirSync(join(logs, name));
      sessionOn("2026-03-02", name).write(join(logs, name));
      return join(logs, name);
    });
    await run("2026-03-03T12:00Z", "audit", shop);
    expect(await lastAt("2026-03-04T09:00Z", logs)).toContain("no earlier visit");
    await run("2026-03-04T12:00Z", "audit", logs);
    sessionOn("2026-03-05", "shop").write(shop);
    sessionOn("2026-03-05", "blog").write(blog);
    await run("2026-03-06T12:00Z", "audit", logs, "--project", "shop");
    await run("2026-03-07T12:00Z", "audit", logs, "--until", "2026-03-03");
    const now = "2026-03-10T12:00Z";
    expect(await lastAt(now, shop)).toBe("2026-03-06");
    expect(await lastAt(now, logs, "--project", "blog")).toBe("2026-03-04");
    expect((await run(now, "audit", logs)).stdout).toContain("on 2026-03-04: 1 new session.");
  });

  it("takes in logs that a link leads to", async () => {
    const logs = folderOf(sessionOn("2026-03-01"));
    symlinkSync(folderOf(sessionOn("2026-03-02", "blog")), join(logs, "blog"));
    await run("2026-03-03T12:00Z", "audit", logs);
    expect(await lastAt("2026-03-10T12:00Z", logs)).toBe("2026-03-03");
  });
});

describe("the overview", () => {
  it("opens with what is new, and the filter takes `last`", async () => {
    const logs = folderOf(sessionOn("2026-03-02"));
    await run("2026-03-03T12:00Z", "audit", logs);
    sessionOn("2026-03-09").user("the cart is empty", { uuid: "bug" }).say("Fixed.").write(logs);
    vi.useRealTimers();
    const entries = () => [labelled("bug", "live-defect", ["new"])];
    const tui = await drive({ paths: [logs] }, { entries });
    const screen = await tui.read();
    expect(prose(screen)).toContain("Since your last visit, on 2026-03-03");
    expect(chosen(screen)).toContain("1 new session");
    expect(prose(screen)).toContain("You stepped in 1 time in 2 new messages 1 new defect");
    const opened = await tui.press(ENTER);
    expect(opened).toContain("page on 2026-03-09");
    expect(opened).not.toContain("page on 2026-03-02");
    expect(chosen(await tui.press(ESC, DOWN, DOWN, ENTER))).toContain("the cart is");
    await tui.press(ESC, "f", DOWN, ENTER, DOWN, DOWN, DOWN, DOWN, ENTER, "last", ENTER);
    expect(await tui.read()).toContain("all projects · since 2026-03-03");
  });

  it("says nothing new in the demo, until a change is made there", async () => {
    const first = await drive({ demo: true });
    expect(await first.read()).not.toMatch(/last visit|Changes that you made|In all/);
    const [item] = first.workspace.audit().advice;
    const wrap = (workspace) => {
      workspace.appendAdvice([decisionOn(item, "done", Date.now())]);
      return workspace;
    };
    const tui = await drive({ demo: true }, { wrap });
    expect(chosen(await tui.read())).toContain("too early: about");
    expect(await tui.press(ENTER)).toContain(item.id);
  });
});

it("charts a history under four weeks by day, with no rate for a thin day", async () => {
  const busy = sessionOn("2026-03-02");
  for (let index = 0; index < 99; index++) busy.user(`add page ${index}`).say("Added.");
  const paths = [folderOf(busy, sessionOn("2026-03-28"), sessionOn("2026-03-29"))];
  const short = await audit({ paths, until: "2026-03-28" });
  expect(short.trends.weeks).toHaveLength(2);
  expect(renderReport(short)).toMatch(/\| 2026-03-28 +\|([^|]+\|)? +1 \| +\d \| +– \|/);
  expect(renderReport(await audit({ paths }))).toContain("| week of ");
  const tui = await drive({ paths }, { cols: 160, filter: { until: "2026-03-28" } });
  expect(await tui.read()).toMatch(
    /By day.*\n.*2026-03-02.* of 100 \(\d+ per 100\).*\n.*2026-03-28.* of 1 +│/,
  );
});
