import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { UserError } from "../../../src/lib/errors.js";
import { openWorkspace } from "../../../src/workspace/open.js";
import { advised } from "../../support/advice.js";
import { chosen, drive, ENTER, ESC, folderOf, prose } from "./drive.js";
import { driveShop, shopLogs } from "./shop.js";

const BLOG = "fproject\rblog\r";
const ownEntries = ({ workspace }) => workspace.journal().filter(({ by }) => by === "you");

test("at the start, keys answer before the logs are read, and before the audit is built", async () => {
  const tui = await driveShop({ holding: "open" });
  const lists = tui.link.hold("lists");
  expect(await tui.type("3")).toMatch(/\[3 Defects\][\s\S]*Reading logs/);
  expect(await tui.type("?")).toContain("go to a view");
  tui.release();
  await tui.type("?", "f");
  await tui.screen.until("Working out the audit");
  lists();
  expect(chosen(await tui.read())).toContain("project");
  expect(chosen(await tui.press(ESC))).toContain("total");
});

test("under a new filter, the old figures are dimmed and say so, and the cursor still moves", async () => {
  const tui = await driveShop();
  await tui.press("2");
  const release = tui.link.hold("lists");
  const old = await tui.type(BLOG, "j");
  expect(old).toMatch(/╭ Updating…[\s\S]*╭ Updating…/);
  expect(old).not.toContain("of 4");
  expect(chosen(old)).toContain("login");
  for (const view of "1345") expect(await tui.type(view)).toContain("╭ Updating…");
  expect(await tui.type("f")).toContain("╭ Filter");
  release();
  expect(await tui.press(ESC, "2")).toContain("1 of 1");
});

test("the result for a filter that has been left is never shown", async () => {
  const tui = await driveShop();
  const [forBlog, forShop] = [tui.link.hold("answers"), tui.link.hold("answers")];
  await tui.type(BLOG, "fproject\rshop\r");
  tui.screen.raw = "";
  forBlog();
  await expect.poll(() => tui.link.asked.filter((job) => job === "answers")).toHaveLength(3);
  expect(await tui.type("j")).toContain("╭ Updating…");
  forShop();
  expect(await tui.read()).toContain("step in? 3 times");
  expect(tui.screen.raw).not.toMatch(/step in\?[^\n]* 1 time/);
});

test("a result that a later label has overtaken is never shown", async () => {
  const tui = await driveShop();
  await tui.press("2ln");
  const [afterOne, afterTwo] = [tui.link.hold("answers"), tui.link.hold("answers")];
  await tui.type("1", "2jln", "1");
  afterOne();
  await expect.poll(() => tui.link.asked.filter((job) => job === "answers")).toHaveLength(3);
  expect(await tui.type("j")).toMatch(/╭ Updating…[\s\S]*step in\? 4 times/);
  afterTwo();
  expect(await tui.read()).toContain("step in? 2 times");
});

test("a card does not wait for the estimate, and the old one is given as old", async () => {
  const tui = await driveShop();
  await tui.press("6", ENTER);
  const release = tui.link.hold("estimate");
  expect(await tui.type("nn")).toMatch(/2 of 7 done[\s\S]*Updating… It was 4 moments/);
  release();
  const screen = await tui.read();
  expect(screen).toContain(`╰ ${tui.workspace.audit().moments.estimate} moments`);
});

test("a defect that is out of date cannot be changed, but the change can be undone", async () => {
  const tui = await driveShop();
  const release = tui.link.hold("lists");
  await tui.type("3", ENTER, "js");
  for (const key of "scam") expect(await tui.type(key)).toContain("Nothing was done");
  expect(await tui.type("u")).toContain("Undid: Split");
  release();
  await tui.read();
  expect(ownEntries(tui).map(({ action }) => action)).toEqual(["split", "split", "split", "join"]);
});

test("advice that is out of date takes no second decision", async () => {
  const tui = await drive({ paths: [(await advised()).logs] });
  const release = tui.link.hold("answers");
  expect(await tui.type("7dx")).toContain("Nothing was done");
  release();
  expect(await tui.read()).toContain("done by hand");
});

test("a wait that was cancelled has no effect", async () => {
  const tui = await driveShop();
  const release = tui.link.hold("since");
  expect(await tui.type("fdates\rsince\r7d\r")).toContain("Working out the day");
  await tui.type(ESC);
  release();
  expect(await tui.read()).toContain("all projects · all dates");
});

test("keys answer while a report is made, which is for the filter that it was asked under", async () => {
  const tui = await driveShop();
  const release = tui.link.hold("report");
  expect(await tui.type("e\r", "2j")).toMatch(/2 of 4[\s\S]*Writing the report…/);
  await tui.type(BLOG);
  release();
  expect(await tui.read()).toContain("Wrote the report");
  expect(readFileSync(join(tui.folder, "steerlog-report.md"), "utf8")).toContain("login");
});

test("quitting does not wait for a report, and says so", async () => {
  const tui = await driveShop();
  tui.link.hold("report");
  await tui.type("e\r", "q");
  expect(await tui.ended).toBe(0);
  expect(await tui.screen.read()).toContain("You quit while the report was being made");
  expect(readdirSync(tui.folder)).toEqual([]);
});

test("after a failed rebuild, labels are still saved, and old figures never pass for current", async () => {
  const logs = folderOf(...shopLogs());
  const tui = await driveShop({}, logs);
  tui.link.hold("lists")(new UserError("The audit ran out of memory."));
  await tui.type("2ln");
  expect(prose(await tui.screen.until("has stopped"))).toContain("ran out of memory");
  expect(await tui.type(ENTER, "jln", "1")).toContain("╭ Out of date");
  await expect(tui.quit()).rejects.toThrow("ran out of memory");
  expect(ownEntries({ workspace: await openWorkspace({ paths: [logs] }) })).toHaveLength(2);
});

test.runIf(process.platform === "linux")("the files of replaced lists are closed", async () => {
  const tui = await driveShop();
  const open = () => readdirSync("/proc/self/fd").length;
  const before = open();
  await tui.press(BLOG, "2", "ln", "u", "fno filter\r", "1");
  expect(open()).toBe(before);
});
