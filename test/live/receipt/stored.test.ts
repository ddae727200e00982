import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { readAllApprovals, readApprovals } from "../../../src/live/receipt/approval.js";
import { NEW_TOTAL, Project, statuses, WORK } from "./project.js";

// Written by the first release. Never make it again: every later release must open it.
const FIXTURE = "test/fixtures/receipt-format-1";

/** The project that the fixture was approved in, with the same commits. */
function approvedLongAgo() {
  const project = new Project();
  project.commit(WORK);
  cpSync(join(FIXTURE, "receipt.yaml"), project.path("receipt.yaml"));
  const key = createHash("sha256").update(`${project.path(".git")}\0receipt.yaml\0`);
  const folder = join(process.env.STEERLOG_HOME, "receipts", key.digest("hex").slice(0, 24));
  cpSync(join(FIXTURE, "stored"), folder, { recursive: true });
  return { project, file: join(folder, "approval.json") };
}

it("opens an approval and a tick of format 1", async () => {
  const result = await approvedLongAgo().project.run();
  expect(statuses(result)).toEqual(["matched", "matched", "matched", "checked-off"]);
  expect(result).toMatchObject({ exitCode: 0, locked: ["test/total.test.js"] });
});

it("refuses a newer approval, and takes a damaged one for none", async () => {
  const { project, file } = approvedLongAgo();
  const newer = readFileSync(file, "utf8").replace('"format": 1', '"format": 999');
  writeFileSync(file, newer);
  expect((await project.terminal(["approve"], "y")).screen).toContain("newer steerlog");
  expect(readFileSync(file, "utf8")).toBe(newer);
  writeFileSync(file, newer.slice(0, 100));
  expect((await project.cli(["run"])).stderr).toContain("not approved");
});

it("keeps every approval, beginning with one of format 1, which reading leaves alone", async () => {
  const { project, file } = approvedLongAgo();
  const place = { repository: { gitFolder: project.path(".git") }, path: "receipt.yaml" };
  const tasks = () => readApprovals(place).map(({ receipt }) => receipt.task);
  const old = readFileSync(file, "utf8");
  expect(tasks()).toEqual(["Give a discount"]);
  expect(readdirSync(dirname(file))).toEqual(readdirSync(join(FIXTURE, "stored")));
  expect(readFileSync(file, "utf8")).toBe(old);

  await project.approve([NEW_TOTAL], { task: "Second" });
  await project.approve([NEW_TOTAL], { task: "Third" });
  expect(JSON.parse(readFileSync(file, "utf8"))).toMatchObject({ receipt: { task: "Third" } });
  expect(readAllApprovals()).toContainEqual({
    gitFolder: project.path(".git"),
    path: "receipt.yaml",
    approvals: readApprovals(place),
  });
  writeFileSync(file, "damaged");
  expect(tasks()).toEqual(["Give a discount", "Second", "Third"]);

  // An older release approves by replacing the one file.
  writeFileSync(file, old.replace("2026-12-25", "2027-01-01"));
  expect(tasks()).toEqual(["Give a discount", "Second", "Third", "Give a discount"]);
});
