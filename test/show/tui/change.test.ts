import { rmSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { advised, editor, history, hook, RULE } from "../../support/advice.js";
import { Log } from "../../support/log.js";
import { chosen, drive, ENTER, ESC, LEFT, prose } from "./drive.js";

const tuiOn = ({ logs }, size = {}) => drive({ paths: [logs] }, size);

test("an item gives its draft and examples, and opens to its messages", async () => {
  const tui = await tuiOn(history("rrr"), { cols: 120, rows: 40 });
  const [{ examples, remedy }] = tui.workspace.audit().advice;
  const screen = prose(await tui.press("7"));
  for (const text of [examples[0].text, remedy.advice, remedy.text])
    expect(screen).toContain(prose(text).slice(0, 30).trim());
  expect(await tui.press(ENTER)).toContain("1 of 3");
});

test("a shows the change, and y makes it", async () => {
  const made = await advised(RULE, { "CLAUDE.md": "- One.\n" });
  const tui = await tuiOn(made);
  expect(chosen(await tui.press("7"))).toContain("[model] Mind the zebra");
  expect(prose(await tui.press("a"))).toMatch(/by a model, model-z.* - One\. \+ - Keep it short\./);
  await tui.press(ESC);
  expect(made.read()).toBe("- One.\n");
  expect(chosen(await tui.press("a", "y"))).toContain("too early");
  expect(made.read()).toBe("- One.\n- Keep it short.\n");
});

test("e edits the draft, and a refused edit can be edited again", async () => {
  const made = await advised();
  vi.stubEnv("VISUAL", editor("!`ls`\n", "- Mine.\n").command);
  onTestFinished(() => vi.unstubAllEnvs());
  const tui = await tuiOn(made);
  expect(prose(await tui.press("7", "a", "e", "y"))).toContain("would run a shell command");
  expect(await tui.press("e")).toContain("+ - Mine.");
  await tui.press("y");
  expect(made.read()).toBe("- Mine.\n");
});

test("a long change is read to its end, and a hook's command is allowed by itself", async () => {
  const made = await advised(hook("echo hi"));
  const tui = await tuiOn(made, { rows: 20 });
  expect(await tui.press("7", "a")).toContain("y read on");
  expect(await tui.press("y")).toContain("y apply");
  expect(prose(await tui.press("y"))).toMatch(/Allow this command\?.*without asking: echo hi/);
  expect(made.read(".claude/settings.json")).toBeNull();
  await tui.press("y");
  expect(made.read(".claude/settings.json")).toContain("echo hi");
});

test("a file that changes under the question stays, and a folder that is gone is named", async () => {
  const made = await advised();
  const tui = await tuiOn(made);
  await tui.press("7", "a");
  made.write("CLAUDE.md", "Mine.\n");
  expect(prose(await tui.press("y"))).toContain("changed since");
  expect(made.read()).toBe("Mine.\n");
  rmSync(made.folder, { recursive: true });
  expect(prose(await tui.press(ENTER, "a"))).toContain("--folder");
});

test("the advice follows a filter that was set in another view", async () => {
  const made = history("rrr");
  new Log("blog-1", { cwd: "/home/dev/blog" }).user("write an about page").write(made.logs);
  const tui = await tuiOn(made);
  expect(chosen(await tui.press("7"))).toMatch(/changelog/i);
  expect(await tui.press("2", "fproject\rblog\r", "7")).toContain("Nothing in these logs calls");
});

test("d, x and o decide on an item, and u takes each back", async () => {
  const tui = await tuiOn(await advised());
  const status = () => tui.workspace.audit().advice[0].status;
  expect(await tui.press("7", "d")).toContain("done by hand");
  await tui.press("o");
  expect(status()).toBe("open");
  await tui.press("u");
  expect(status()).toBe("done");
  await tui.press("u", "x");
  expect(status()).toBe("dismissed");
  expect(chosen(await tui.press("j"))).toBe("");
  expect(chosen(await tui.press(LEFT))).toContain("Mind the zebra");
});
