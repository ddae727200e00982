import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { readScan } from "../../../src/live/receipt/sarif/scan.js";
import { scratch } from "../../support/cli.js";
import { Project, WORK } from "./project.js";

function at(artifactLocation, rest = {}) {
  const locations = [{ physicalLocation: { artifactLocation, region: { startLine: 1 } } }];
  return { ruleId: "R1", message: { text: "Unquoted" }, locations, ...rest };
}
const found = (rest) => at({ uri: "src/total.sh" }, rest);
const RULE = { id: "R1", defaultConfiguration: { level: "error" } };

function sarif(run, runs = [{ tool: { driver: { name: "scan", rules: [RULE] } }, ...run }]) {
  const file = join(scratch(), "scan.sarif");
  writeFileSync(file, JSON.stringify({ version: "2.1.0", runs }));
  return file;
}
const scan = (...args) => readScan([sarif(...args)]);

describe("in a receipt", () => {
  async function worked() {
    const project = new Project({ "lib/src/total.sh": "old" });
    await project.approve();
    project.commit({ ...WORK, "src/a b.sh": "x" });
    return project;
  }

  it("attaches a scanner's alerts for the changed files alone", async () => {
    const project = await worked();
    const file = sarif({
      originalUriBaseIds: { SRC: { uri: "file:///build/shop/src/" } },
      artifacts: [{ location: { uri: "./src/total.sh" } }],
      results: [
        at({ uri: "src/a%20b.sh" }, { level: "note" }),
        at({ uri: "total.sh", uriBaseId: "SRC" }),
        at({ index: 0 }),
        at({ uri: "file:///C:/shop/src/total.sh" }),
        at({ uri: "file:///build/shop/lib/src/total.sh" }),
        found({ kind: "pass" }),
        found({ suppressions: [{ kind: "inSource" }] }),
        { message: { text: "Nowhere" } },
      ],
    });
    const result = await project.run(["--sarif", file]);
    expect(result.alerts.map(({ path, level }) => `${path} ${level}`)).toEqual([
      "src/a b.sh note",
      ...Array(3).fill("src/total.sh error"),
    ]);
    expect(result.notChecked.join()).toMatch(/changed file: 2 alerts.*suppressed: 1 alert/);
    expect((await project.cli(["run", "--sarif", file])).stdout).toContain(
      "src/a b.sh, line 1: Unquoted (scan, R1, note)",
    );

    writeFileSync(file, "{}");
    expect((await project.cli(["run", "--sarif", file])).stderr).toMatch(/not a SARIF.*runs/);
  });

  it("says none only of a scan that finished", async () => {
    const project = await worked();
    const section = async (run) =>
      (await project.cli(["run", "--sarif", sarif(run)])).stdout.split("on changed files")[1];
    expect(await section({ results: [] })).toContain("None.");
    expect(await section({})).toMatch(/^\s+- The scan by scan failed[^\n]*\n\n/);
  });
});

const error = [{ level: "error", message: { text: "Out of memory" } }];
it.each([
  [{ results: null }, /failed/],
  [{ results: [], invocations: [{ executionSuccessful: false }] }, /failed/],
  [{ results: [], invocations: [{ toolExecutionNotifications: error }] }, /Out of memory/],
  [{ results: [], invocations: [{ toolConfigurationNotifications: error }] }, /Out of memory/],
])("knows a failed scan (%#)", (run, words) => {
  expect(scan(run).failures).toEqual([expect.stringMatching(words)]);
});

it.each([[null], [[]]])("knows a file with no scan: %j", (runs) => {
  expect(scan({}, runs).failures).toEqual([expect.stringMatching(/holds no scan/)]);
});

it("follows a base that lies in another, and ends in a circle", () => {
  const originalUriBaseIds = {
    ROOT: { uri: "file:///build/" },
    APP: { uri: "app/", uriBaseId: "ROOT" },
    SRC: { uri: "src/", uriBaseId: "APP" },
    LIB: { uri: "lib/", uriBaseId: "REPO" },
    REPO: {},
    SELF: { uri: "a/", uriBaseId: "SELF" },
  };
  const results = ["SRC", "LIB", "SELF"].map((uriBaseId) => at({ uri: "x.js", uriBaseId }));
  expect(scan({ originalUriBaseIds, results }).alerts.map(({ path }) => path)).toEqual([
    "/build/app/src/x.js",
    "lib/x.js",
    "a/x.js",
  ]);
});

it.each([
  [[], 1],
  [[{ status: "accepted" }], 0],
  [[{ status: "underReview" }], 1],
  [[{ status: "accepted" }, { status: "rejected" }], 1],
])("with the suppressions %j, shows %i", (suppressions, shown) => {
  expect(scan({ results: [found({ suppressions })] }).alerts).toHaveLength(shown);
});

it("takes rules from extensions, with their levels and messages", () => {
  const own = {
    id: "X1",
    defaultConfiguration: { level: "note" },
    messageStrings: { default: { text: "{1} hides {0} in {{{0}}}" } },
  };
  const tool = {
    driver: { name: "scan", rules: [RULE] },
    extensions: [{ name: "pack", rules: [own] }],
  };
  const message = { id: "default", arguments: ["a", "{0}"] };
  const results = [
    found({ ruleId: undefined, rule: { index: 0, toolComponent: { index: 0 } }, message }),
    found({ ruleId: "X1", ruleIndex: 0, rule: { toolComponent: { name: "pack" } } }),
    found({ ruleId: "X1", message: { text: "Use {{ x }}" } }),
    found({ kind: "review" }),
  ];
  const { alerts } = scan({ tool, results });
  expect(alerts.map(({ rule, kind, level, message }) => [rule, kind, level, message])).toEqual([
    ["X1", "fail", "note", "{0} hides a in {a}"],
    ["X1", "fail", "note", "Unquoted"],
    ["X1", "fail", "note", "Use {{ x }}"],
    ["R1", "review", "none", "Unquoted"],
  ]);
});

it("takes the level that a run gave its rule", () => {
  const ruleConfigurationOverrides = [
    { descriptor: { index: 0 }, configuration: { level: "note" } },
  ];
  const { alerts } = scan({ invocations: [{ ruleConfigurationOverrides }], results: [found()] });
  expect(alerts[0].level).toBe("note");
});
