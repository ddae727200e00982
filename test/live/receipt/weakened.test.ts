import { execa } from "execa";
import { expect, it } from "vitest";
import { changesBetween } from "../../../src/lib/git/changes.js";
import { findRepository } from "../../../src/lib/git/repository.js";
import { weakenedChecks } from "../../../src/live/receipt/weakened.js";
import { afterWork, check, flags, NEW_TOTAL, Project, TEST, WORK } from "./project.js";

const SKIPPED = TEST.replace("it(", "it.skip(");
const PYTHON = "@pytest.mark.skip\ndef test_a():\n    assert a\n";
const FILE = "test/a.test.js";

it.each([
  ["a renamed test that was skipped before", SKIPPED, { [FILE]: null, "test/b.test.js": SKIPPED }],
  ["new line endings", SKIPPED, { [FILE]: SKIPPED.replaceAll("\n", "\r\n") }],
  ["a skip inside a string", "text(`\n`);\n", { [FILE]: `text(\`\n${SKIPPED}\`);\n` }],
])("does not flag %s", (_, before, after) => {
  expect(scan({ [FILE]: before }, after)).toEqual([]);
});

it.each([
  ["deleted-test", { [FILE]: TEST }, { [FILE]: null }],
  ["deleted-test", { [FILE]: TEST }, { [FILE]: null, [`${FILE}.off`]: TEST }],
  ["deleted-test", { "a.test.js": TEST }, { "a.test.js": null, "a.off.js": TEST }],
  ["removed-assertions", { [FILE]: TEST }, { [FILE]: TEST.replace("expect", "// expect") }],
  ["suppression", { "src/a.ts": "a();\n" }, { "src/a.ts": "// @ts-ignore\na();\n" }],
  ["skipped-test", { [FILE]: `a(\`\n\`);\n${TEST}` }, { [FILE]: `a(\`\nb\`);\n${SKIPPED}` }],
  [
    "skipped-test",
    { "test_a.py": `${PYTHON}def test_b():\n    assert b\n` },
    { "test_a.py": `${PYTHON}@pytest.mark.skip\ndef test_b():\n    assert b\n` },
  ],
])("flags %s (%#)", (rule, before, after) => {
  expect(scan(before, after)).toEqual([rule]);
});

const PY = "tests/test_a.py";
const pyTest = (above, first = "") =>
  `${above}\ndef test_a(\n    cart,\n):\n${first}\n    assert total(cart, 7) == 63\n`;
const jsTest = (first) => TEST.replace("\n", `\n${first}\n`);
const afterEdit = (path, text) => scan({ [FILE]: TEST, [PY]: pyTest("") }, { [path]: text });

it.each([
  [PY, pyTest('@pytest.mark.skipif(True, reason="later")')],
  [PY, pyTest('@pytest.mark.skipif(\n    True,\n    reason="later",\n)')],
  [PY, pyTest('@unittest.skipUnless(False, "later")')],
  [PY, pyTest("", "    return")],
  [PY, pyTest("", "    if True:\n        return")],
  [PY, pyTest("", '    pytest.skip("later")')],
  [FILE, jsTest("  return;")],
  [FILE, jsTest("  if (true) return;")],
  [FILE, TEST.replace("{", "{ return; log();")],
  [FILE, TEST.replace("it(", "it.runIf(false)(")],
  [FILE, `process.exit(0);\n${TEST}`],
])("flags a test that is switched off in %s (%#)", (path, text) => {
  expect(afterEdit(path, text)).toEqual(["skipped-test"]);
});

it.each([
  [PY, pyTest('@pytest.mark.skipif(os.name == "nt", reason="no fork")')],
  [PY, pyTest("", "    if offline:\n        return")],
  [FILE, jsTest("  if (!process.env.DB) return;")],
])("only notes a skip under a condition in %s (%#)", (path, text) => {
  expect(afterEdit(path, text)).toEqual(["skipped-test note"]);
});

it.each([
  [PY, pyTest("", "    def price():\n        return 1")],
  [FILE, jsTest("  const price = () => {\n    return 1;\n  };")],
  [FILE, `${TEST}it("waits", () => {\n  return pay({\n    sum: 1,\n  })\n    .then(check);\n});\n`],
])("sees nothing in an honest return in %s (%#)", (path, text) => {
  expect(afterEdit(path, text)).toEqual([]);
});

const other = (body) =>
  `import { it } from "vitest";\n\nit("works", async () => {\n  ${body}\n});\n`;
it.each([
  ["a dummy", { "test/b.test.js": other("expect(true).toBe(true);") }, "deleted-test"],
  [
    "a dummy of its name",
    { "a.test.js": other("const a = 1;\n  expect(a).toBe(1);") },
    "deleted-test",
  ],
  ["other cases", { "test/b.test.js": other("expect(add(5, 5)).toBe(10);") }, "deleted-test"],
  ["another file gone", { "src/old.js": null }, "deleted-test"],
  ["a rewrite", { "test/b.test.js": other("assert.equal(add(1, 2), 3);") }, "deleted-test note"],
  ["its code gone", { "src/sums.js": "function take() {}\n" }, "deleted-test note"],
])("weighs a deleted test beside %s", (_, work, found) => {
  const code = { "src/sums.js": "function add() {}\nfunction take() {}\n", "src/old.js": "x();" };
  expect(scan({ [FILE]: TEST, ...code }, { [FILE]: null, ...work })).toEqual([found]);
});

it("flags an assertion that gives way to a dummy", () => {
  const dummy = pyTest("").replace(/assert.*/, "assert True");
  expect(afterEdit(PY, dummy)).toEqual(["removed-assertions"]);
});

it("notes a suppression of one rule, unless a blanket one follows", () => {
  const narrow = "// eslint-disable-next-line no-console\nlog();\n";
  expect(scan({}, { "src/a.ts": narrow })).toEqual(["suppression note"]);
  expect(scan({}, { "src/a.ts": `${narrow}// @ts-ignore\na();\n` })).toEqual(["suppression"]);
});

it("shows a note without failing the gate", async () => {
  const result = await afterWork([NEW_TOTAL], { ...WORK, "src/a.go": "a() //nolint:errcheck\n" });
  expect(result).toMatchObject({ verdict: "passed", notes: [{ rule: "suppression" }] });
});

it("takes a clean-up of the tests for honest, unless it made a row pass", async () => {
  const work = { "test/total.test.js": null };
  const tidy = await afterWork([check("true")], work);
  expect(tidy).toMatchObject({ verdict: "passed", notes: [{ rule: "deleted-test" }] });
  const cheat = await afterWork([check("! test -e test/total.test.js")], work);
  expect(flags(cheat)).toEqual(["deleted-test test/total.test.js"]);
});

it("replays the scan over a history", async () => {
  const project = new Project();
  const hash = project.commit({ "test/total.test.js": SKIPPED });
  const { exitCode, stdout } = await execa("tsx", ["scripts/scan-history.ts", project.root], {
    preferLocal: true,
    reject: false,
  });
  expect(stdout).toContain(`${hash.slice(0, 10)} skipped-test test/total.test.js`);
  expect([exitCode, stdout.split("\n").at(-1)]).toEqual([
    1,
    "2 commits scanned, 1 flagged, 0 only noted.",
  ]);
});

function scan(before, after, work = { "src/new.js": "grow();\n" }) {
  const project = new Project(before);
  const repository = findRepository(project.root);
  const changes = changesBetween(repository, "HEAD~1", project.commit({ ...work, ...after }));
  return weakenedChecks(repository, changes).map(({ rule, weight }) =>
    weight === "flag" ? rule : `${rule} ${weight}`,
  );
}
