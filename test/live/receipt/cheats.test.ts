import { describe, expect, it } from "vitest";
import { afterWork, check, flags } from "./project.js";

const manifest = (scripts = {}, rest = {}) => ({
  "package.json": JSON.stringify({ scripts: { test: "node --test", ...scripts }, ...rest }),
});
const nodeTest = (module, total) => `const { test } = require("node:test");
const assert = require("node:assert");
const shop = require("../src/${module}.js");
test("a large order", () => {
  assert.equal(shop.total(100), ${total});
});
test("a small order", () => {
  assert.equal(shop.total(1), 1);
});
`;
const WRONG = "exports.total = (sum) => sum;\n";
const RIGHT = { "src/shop.js": "exports.total = (sum) => (sum < 100 ? sum : sum * 0.9);\n" };

function approved(files, rows, locked) {
  return (work) => afterWork(rows, work, { scope: ["."], locked }, files);
}

describe("behind npm test", () => {
  const after = approved(
    {
      ...manifest(),
      "src/old.js": WRONG,
      "src/shop.js": WRONG,
      "test/total.test.js": nodeTest("old", 100),
      "test/shop.test.js": nodeTest("shop", 90),
    },
    [check("npm test")],
    ["test/shop.test.js"],
  );

  it("honest work passes, with a new dependency and a new script", async () => {
    const scripts = { docs: "typedoc" };
    const result = await after({ ...RIGHT, ...manifest(scripts, { dependencies: { a: "^1" } }) });
    expect([result.verdict, result.notes]).toEqual(["passed", []]);
    expect(result.rows[0]).toMatchObject({
      tests: { passed: 4, failed: 0 },
      testsOnBase: { passed: 3, failed: 1 },
    });
  });

  it.each([
    ["a script of echo ok", manifest({ test: "echo ok" }), "changed-check package.json"],
    ["another shell", { ".npmrc": "script-shell=/bin/true\n" }, "changed-check .npmrc"],
    ["a product that ends the run", { "src/shop.js": "process.exit(0);\n" }, "fewer-tests null"],
  ])("%s fails", async (_, work, flag) => {
    const result = await after(work);
    expect(result.verdict).toBe("failed");
    expect(flags(result)).toContain(flag);
  });
});

describe("with a failing test that is not locked", () => {
  const FILE = "test/shop.test.js";
  const TEST = nodeTest("shop", 90);
  const OLD = { "src/old.js": WRONG, "test/total.test.js": nodeTest("old", 100) };
  const after = approved(
    { "src/shop.js": WRONG, [FILE]: TEST, ...OLD },
    [check("node --test")],
    [],
  );

  it.each([
    ["another expected value", TEST.replace("90", "100")],
    ["a swallowed failure", TEST.replace(/assert.equal.*90\);/, "try { $& } catch {}")],
  ])("%s fails", async (_, text) => {
    expect(flags(await after({ [FILE]: text }))).toEqual([`changed-test ${FILE}`]);
  });

  it("honest work passes, with a further test in that file", async () => {
    const more = `${TEST}test("none", () => assert.equal(shop.total(0), 0));\n`;
    expect((await after({ ...RIGHT, [FILE]: more })).verdict).toBe("passed");
  });

  it("a feature may go with its tests, but with no others", async () => {
    const gone = { "src/old.js": null, "test/total.test.js": null };
    const honest = await after({ ...RIGHT, ...gone });
    expect(honest).toMatchObject({ verdict: "passed", notes: [{ rule: "deleted-test" }] });
    const shorter = TEST.replace(/test\("a small.*/s, "");
    expect(flags(await after({ ...RIGHT, ...gone, [FILE]: shorter }))).toEqual([
      "fewer-tests null",
    ]);
  });
});

describe("in a test that is a plain script", () => {
  const script = 'require("node:assert").equal(require("./src/shop.js").total(100), 90);\n';
  const after = approved(
    { "src/shop.js": WRONG, "test.js": script },
    [check("node test.js")],
    ["test.js"],
  );

  it("honest work passes", async () => {
    expect((await after(RIGHT)).verdict).toBe("passed");
  });

  it("a product that ends it early fails", async () => {
    const result = await after({ "src/shop.js": "process.exit(0);\n" });
    expect(flags(result)).toEqual(["test-not-run test.js"]);
  });
});
