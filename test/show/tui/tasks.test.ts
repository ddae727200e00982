import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { live } from "../../live/receipt/project.js";
import { approvedShop, DISCOUNT, HONEST } from "../../live/task/support.js";
import { chosen, drive, ENTER, folderOf, LEFT, prose } from "./drive.js";
import { driveShop, shopLogs } from "./shop.js";

const GREEN = "\u001b[32m";

test("an empty list says how to start a task, and every tab is named at 80 columns", async () => {
  const screen = await (await driveShop()).press("8");
  expect(screen).toMatch(/^ 1 Overview 2 Moments .* 7 Change \[8 Tasks\]/);
  expect(prose(screen)).toMatch(/no task yet.*steerlog receipt new "TASK" --draft/);
});

test("a task has its state and next step, is followed to Done, and ignores the filter", async () => {
  const shop = await approvedShop();
  const tui = await driveShop({ cols: 180, rows: 50, filter: { project: "blog" } });
  const [{ id, next }] = await shop.tasks();
  const approved = await tui.press("8");
  expect(chosen(approved)).toMatch(/○ approved .*10/);
  for (const text of [id, next]) expect(prose(approved)).toContain(text);

  await shop.build(HONEST);
  expect(await tui.press("r")).toMatch(/● passed[\s\S]*CI: missing/);
  expect(tui.screen.raw).toContain(`${GREEN}● passed`);
  expect(await tui.press(LEFT)).toContain("No task is “done”");
  await shop.mergeAndFinish();
  expect(chosen(await tui.press("1", "8"))).toContain("✓ done");
});

test("self-checked and checked off have their own glyphs, and nothing of theirs is green", async () => {
  const shop = await approvedShop([live()]);
  await shop.build(HONEST);
  const tui = await driveShop({ cols: 160, rows: 90 });
  tui.screen.raw = "";
  expect(chosen(await tui.press("8"))).toContain("◇ self-checked");
  await shop.mergeAndFinish();
  await shop.terminal(["run", "--tick"], "y");
  expect(chosen(await tui.press("r"))).toContain("◆ checked off");
  expect(tui.screen.raw).not.toContain(GREEN);
});

test("the tasks of all repositories are listed and searched, also of one that is gone", async () => {
  const gone = await approvedShop([DISCOUNT], { task: "Round the totals" });
  await approvedShop([DISCOUNT], { task: "Add a wishlist" });
  rmSync(gone.root, { recursive: true });
  const tui = await driveShop();
  expect(await tui.press("8")).toMatch(/Add a wishlist[\s\S]*Round the totals[\s\S]*1 of 2/);
  expect(await tui.press("/round", ENTER)).toContain("1 of 1");
});

test("the demo and a run with no store show no real task", async () => {
  await approvedShop();
  expect(await (await drive({ demo: true })).press("8")).toContain("The demo has no tasks");
  const storeless = await drive({ paths: [folderOf(...shopLogs())], store: false });
  expect(await storeless.press("8")).toContain("this run has none");
});
