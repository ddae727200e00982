import { join } from "node:path";
import { afterEach, expect, it, vi } from "vitest";
import { Log } from "../../support/log.js";
import { REGRESSION, skeptics, TASK } from "../panel/support.js";
import { check } from "../receipt/project.js";
import { DISCOUNT, HONEST } from "../task/support.js";
import { drafts, PastShop, PLANNER, WRITER } from "./support.js";

/** What an agent with a shell could learn in its folder, which is more than a reader can. */
const LOOK_AROUND = "find . ; grep -r '' . ; git log --all 2>&1 || true";

afterEach(() => vi.useRealTimers());

function reportDefect(shop, day, words) {
  const file = shop.path("src/total.sh");
  new Log(day, { cwd: shop.root }, Date.parse(day))
    .user("Add the next feature")
    .edit(file)
    .say("Done.")
    .user(words)
    .edit(file)
    .say("Fixed.")
    .write(join(process.env.CLAUDE_CONFIG_DIR, "projects", day));
}

/** Leaves a task that is done and a case that the panel reproduced, both of which hold `word`. */
async function workOn(shop, day, word) {
  vi.setSystemTime(day);
  shop.git("checkout", "-q", "-B", "main", shop.first);
  await shop.approve([{ ...DISCOUNT, given: `a promise ${word}` }], { task: `Work ${word}` });
  const { branch } = await shop.build(HONEST);
  shop.git("merge", "-q", branch);
  expect((await shop.done()).state).toBe("done");
  shop.write({ "receipt.yaml": null });

  shop.commit({ "src/total.sh": `echo ${word}\n` });
  shop.claude.follow(skeptics({ repro: { ...REGRESSION, given: `a case ${word}` } }));
  const args = ["panel", "--yes", "--unsandboxed", "--no-history", ...shop.claude.args];
  expect((await shop.command(args)).stdout).toContain("SENT BACK");
  shop.git("checkout", "-q", "-B", "main", shop.good);
  vi.useRealTimers();
}

/** All that each role was given or could find, in one run. */
async function seenIn(shop, args) {
  const script = { ...drafts([DISCOUNT]), ...skeptics({ repro: REGRESSION }) };
  const looking = Object.entries(script).map(([role, step]) => [
    role,
    { run: LOOK_AROUND, ...step },
  ]);
  const before = shop.claude.calls().length;
  await shop.study(Object.fromEntries(looking), args);
  const calls = shop.claude.calls().slice(before);
  return new Map(
    calls.map(({ rule, args, data, printed }) => [rule, [...args, data, printed].join("\n")]),
  );
}

it("shows the models what was known at the time, and nothing later", async () => {
  const shop = new PastShop();
  reportDefect(shop, "2026-01-10", "the total is broken, it shows the wrong price of old");
  reportDefect(shop, "2026-02-20", "the discount is broken, it fails with an error midway");
  reportDefect(shop, "2026-03-10", "small orders are broken, the sum is wrong in hindsight");
  await workOn(shop, "2026-01-15", "of old");
  await workOn(shop, "2026-03-15", "in hindsight");
  shop.git("tag", "hindsight", shop.fix);
  shop.git("notes", "add", "-m", "A bug, in hindsight", shop.bug);
  const kept = check("echo hindsight", { given: "hindsight" });
  shop.receipt([kept], { task: "Mend it in hindsight" });
  shop.git("add", "receipt.yaml");
  shop.write({
    "panel-cases.yaml": JSON.stringify({ task: "Keep", scope: ["."], rows: [kept] }),
    "src/total.sh": "echo hindsight\n",
  });

  const seen = await seenIn(shop, ["--draft", "--panel", "--setup", "true hindsight"]);
  expect(seen.size).toBe(5);
  for (const [role, text] of seen) {
    expect(text, role).not.toMatch(/hindsight/);
    expect(text, role).not.toContain(shop.fix.slice(0, 7));
    expect(text, role).not.toMatch(/^\.\/\.git/m);
    expect(text, role).toContain("not a git repository");
  }
  // The draft has the code before the work, and what was said before the work began.
  expect(seen.get(PLANNER)).toContain("total.sh:echo $1\n");
  expect(seen.get(WRITER)).toMatch(/wrong price of old.*a promise of old/s);
  expect(seen.get(WRITER)).not.toMatch(/midway|9 \/ 10/);
  const skeptic = seen.get("Your lens is repro");
  for (const known of ["9 / 10", "wrong price of old", "error midway", "a case of old"])
    expect(skeptic).toContain(known);

  // The same sources do reach the models for a later commit, so it is the time that held them back.
  shop.git("reset", "-q", "--hard");
  shop.bug = shop.commitOn("2026-06-01", TASK, { "src/total.sh": "echo 0\n" });
  shop.fix = shop.commitOn("2026-07-01", "Mend", { "src/total.sh": "echo $1\n" });
  const later = await seenIn(shop, ["--draft", "--panel"]);
  expect(later.get(WRITER)).toMatch(/wrong in hindsight.*a promise in hindsight/s);
  expect(later.get("Your lens is repro")).toMatch(/wrong in hindsight.*a case in hindsight/s);
});

it("takes the earlier date of a commit that was rebased after its fix", async () => {
  const shop = new PastShop();
  reportDefect(shop, "2026-03-10", "small orders are broken, the sum is wrong in hindsight");
  const raw = shop.git("cat-file", "commit", shop.bug);
  const rebased = raw.replace(/^(committer .*>) \d+/m, `$1 ${Date.parse("2026-03-20") / 1000}`);
  shop.write({ commit: `${rebased}\n` });
  shop.bug = shop.git("hash-object", "-w", "-t", "commit", "commit");
  expect([...(await seenIn(shop, ["--panel"])).values()].join()).not.toContain("hindsight");
});

it("prints no advice that only an audit could follow", async () => {
  const shop = new PastShop();
  new Log("script", { cwd: shop.root, entrypoint: "sdk-cli" })
    .user("Add the next feature")
    .say("Done.")
    .write(join(process.env.CLAUDE_CONFIG_DIR, "projects", "script"));
  const { stderr } = await shop.replay(drafts([DISCOUNT]), ["--draft"]);
  expect(stderr).toMatch(/A digest of each session is kept.*--no-history/);
  expect(stderr).not.toMatch(/--headless|--no-store/);
  expect((await shop.command(["audit"])).stderr).toContain("--headless");
});
