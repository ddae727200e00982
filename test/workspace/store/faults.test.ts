import { cpSync, rmSync, watch, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, it } from "vitest";
import { program, scratch, spawnSteerlog, steerlog } from "../../support/cli.js";
import { Log } from "../../support/log.js";
import { auditOf, filesIn, label, labelledIds, projects } from "../../support/projects.js";

const home = () => process.env.STEERLOG_HOME;

/** A limit on file size fails a write halfway, as a full disk does. */
function withFullDisk(args) {
  return execa("sh", ["-c", 'ulimit -f 1; exec "$@"', "sh", process.execPath, program, ...args], {
    reject: false,
  });
}

it.each(["store.json", "journal"])(
  "refuses a store whose %s is from a newer version, untouched",
  async (name) => {
    const { root } = projects();
    await label(root, ["shop1-1"]);
    for (const [path, content] of Object.entries(filesIn())) {
      if (path.startsWith(join(home(), name)))
        writeFileSync(path, content.replace('"format":1', '"format":3'));
    }
    const before = filesIn();
    for (const args of [
      ["audit", root],
      ["forget", "--project", "shop"],
    ]) {
      expect(await steerlog(args)).toMatchObject({
        exitCode: 1,
        stderr: expect.stringContaining("newer steerlog"),
      });
    }
    expect((await auditOf([root, "--no-store"])).messages.total).toBe(5);
    expect(filesIn()).toEqual(before);
  },
);

it("loses no label and no session when several runs write at once", async () => {
  const { root } = projects();
  const ids = ["shop1-1", "shop1-7", "blog1-1", "blog1-3"];
  const runs = await Promise.all([
    ...ids.map((id) => label(root, [id], { run: spawnSteerlog })),
    spawnSteerlog(["audit", root]),
  ]);
  expect(runs.map((run) => run.exitCode)).toEqual([0, 0, 0, 0, 0]);
  rmSync(root, { recursive: true });
  expect(await labelledIds(root)).toEqual(ids);
});

it("loses nothing when it is killed while it writes", async () => {
  const { root, blogPath } = projects();
  await label(root, ["blog1-1"]);
  rmSync(blogPath);
  for (let index = 0; index < 150; index++)
    new Log(`more${index}`).wait(index).user(`task ${index}`).say("Done").write(root);

  for (const changes of [1, 6, 15, 40]) {
    const run = spawnSteerlog(["audit", root]);
    let seen = 0;
    const watcher = watch(join(home(), "tmp"), () => ++seen === changes && run.kill("SIGKILL"));
    const { signal } = await run;
    watcher.close();
    if (changes === 1) expect(signal).toBe("SIGKILL");
  }
  const { messages, stderr } = await auditOf([root]);
  expect([messages.total, stderr]).toEqual([155, ""]);
  expect(await labelledIds(root)).toEqual(["blog1-1"]);
});

it("on a full disk still audits, warns, and saves all of an import or none", async () => {
  const { root, shop } = projects();
  await label(root, ["blog1-1"]);
  for (let index = 0; index < 20; index++)
    shop.user(`task ${index}`, { uuid: `t${index}` }).say("Done");
  const shopPath = shop.write(join(root, "shop"));

  const audit = await withFullDisk(["audit", root, "--json"]);
  expect(JSON.parse(audit.stdout).messages.total).toBe(25);
  expect(audit.stderr).toContain("cannot be written");

  const sheet = join(scratch(), "sheet.jsonl");
  writeFileSync(
    sheet,
    Array.from({ length: 20 }, (_, index) => `{"id":"t${index}","moment":false}\n`).join(""),
  );
  expect(await withFullDisk(["import", sheet, root])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("cannot be written"),
  });

  rmSync(shopPath);
  expect((await auditOf([root])).messages.total).toBe(5);
  expect(await labelledIds(root)).toEqual(["blog1-1"]);
});

it("still audits, and warns, where the store cannot be made", async () => {
  const { root, shopPath } = projects();
  const env = { STEERLOG_HOME: join(shopPath, "store") };
  const { messages, stderr } = await auditOf([root], { env });
  expect(messages.total).toBe(5);
  expect(stderr).toContain("cannot be written");
  expect((await label(root, ["shop1-1"], { env })).exitCode).toBe(1);
});

it("loses no label and no other session to any one damaged file", async () => {
  const { root, blogPath } = projects();
  await label(root, ["shop1-1", "blog1-1"]);
  rmSync(blogPath);
  await auditOf([root]);
  const intact = join(scratch(), "store");
  cpSync(home(), intact, { recursive: true });

  for (const [path, content] of Object.entries(filesIn())) {
    const isOnlyCopy = path.includes("sessions") && content.includes("zeppelin");
    writeFileSync(path, content.slice(0, content.length * 0.7));
    const { messages, moments, stderr } = await auditOf([root]);
    expect([messages.total, moments.labelled.person], path).toEqual(isOnlyCopy ? [3, 1] : [5, 2]);
    expect(stderr.includes("damaged digest"), path).toBe(isOnlyCopy);
    cpSync(intact, home(), { recursive: true });
  }
});

it("notices a changed byte in the journal, and mends it from the copy", async () => {
  const { root } = projects();
  await label(root, ["shop1-1"]);
  const [[path, content]] = Object.entries(filesIn(join(home(), "journal")));
  writeFileSync(path, content.replace("shop1-1", "shop1-7"));
  expect(await labelledIds(root)).toEqual(["shop1-1"]);
  expect(filesIn()[path]).toBe(content);
});
