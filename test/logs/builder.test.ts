import { describe, expect, it } from "vitest";
import { auditJson } from "../../src/show/export/json.js";
import { renderReport } from "../../src/show/report/report.js";
import { openWorkspace } from "../../src/workspace/open.js";
import { scratch, steerlog } from "../support/cli.js";
import { Log } from "../support/log.js";

const WORKTREE = "/private/var/folders/x1/T/steerlog-build-a1B2c3/shop";
const prompt = (data) => JSON.stringify({ steerlog: "build", ...data }, null, 1);
const failed = (what) => prompt({ failures: [{ what }] });
const TYPED = { entrypoint: "cli", promptSource: "typed", cwd: "/home/dev/shop" };

/** An invented build of three rounds, with all that could pass for a person's doing. */
function build(entrypoint = "sdk-cli", id = "build") {
  const sent = { promptSource: "sdk" };
  return new Log(id, { cwd: WORKTREE, gitBranch: "steerlog/discount", entrypoint })
    .user(prompt({ task: "The total is wrong, fix it" }), sent)
    .refuse("Bash", { command: "git push" }, "Pushing is not allowed")
    .edit(`${WORKTREE}/src/total.ts`)
    .edit(`${WORKTREE}/CLAUDE.md`)
    .say("All tests pass.")
    .wait(5)
    .user(failed("It is still broken: <pasted_content>80</pasted_content>"), sent)
    .bash("npm test", "# fail 2", 1)
    .interrupt()
    .wait(40)
    .user(failed("No, that crashes"), sent)
    .edit(`${WORKTREE}/src/total.ts`)
    .say("All tests pass.");
}

const own = () =>
  new Log("own").user("add a cart").edit("src/cart.ts").say("The build passes.").user("thanks");

function folderOf(...logs) {
  const folder = scratch();
  for (const log of logs) log.write(folder);
  return folder;
}

async function auditOf(logs, options = {}) {
  return (await openWorkspace({ paths: [folderOf(...logs)], store: false, ...options })).audit();
}

const figures = (audit) => ({ ...JSON.parse(auditJson(audit)), reading: null });

describe("a builder's session", () => {
  it.each([
    ["sdk-cli", false],
    ["sdk-cli", true],
    ["sdk-ts", false],
    ["claude-vscode", false],
  ])("changes no figure, by way of %s and with headless %s", async (entrypoint, headless) => {
    const audit = await auditOf([own(), build(entrypoint)], { headless });
    expect(figures(audit)).toEqual(figures(await auditOf([own()], { headless })));
    expect(audit.reading).toMatchObject({ builderPrompts: 3, headless: 0, kept: 2 });
    expect(audit.details.sessions.get("build").project).toBe("shop");
  });

  it("is counted among what was left out, once with its fork", async () => {
    const audit = await auditOf([own(), build(), build("sdk-cli", "fork")]);
    expect(renderReport(audit)).toContain("3 prompts that steerlog sent to a task's builder");
  });

  it("is the person's from where they resume it, up to the next round", async () => {
    const log = build()
      .user("the total is still wrong", TYPED)
      .edit("/home/dev/shop/src/tax.ts")
      .say("Lint is clean.")
      .user(failed("Row 1"))
      .edit(`${WORKTREE}/src/total.ts`)
      .say("All tests pass.");
    const { details, evidence, reading } = await auditOf([log]);
    expect(details.all).toMatchObject([
      {
        text: "the total is still wrong",
        project: "shop",
        previousReply: "",
        after: { paths: ["/home/dev/shop/src/tax.ts"] },
      },
    ]);
    expect(evidence.claims.map(({ kind }) => kind)).toEqual(["lint"]);
    expect(reading.builderPrompts).toBe(4);
  });

  it("does not make a script that resumes it look like a person", async () => {
    const { reading } = await auditOf([build().user("summarise the work").say("It adds tax.")]);
    expect(reading).toMatchObject({ kept: 0, headless: 1, builderPrompts: 3 });
  });

  it("leaves a person's words about such a prompt alone", async () => {
    const log = own()
      .say("Bye.")
      .user(`why does it send ${prompt({})}?`);
    expect((await auditOf([log])).reading).toMatchObject({ kept: 3, builderPrompts: 0 });
  });

  it("is named as the cause where there is nothing else, and can be forgotten", async () => {
    const folder = folderOf(build());
    expect((await steerlog(["audit", folder])).stderr).toContain(
      "receipt build` sent every prompt",
    );
    const forgot = await steerlog(["forget", folder, "--project", "shop", "--dry-run"]);
    expect(forgot.stdout).toContain("0 messages in 1 session");
  });
});
