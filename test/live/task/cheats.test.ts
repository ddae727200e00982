import { writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { execaSync } from "execa";
import { quote } from "shell-quote";
import { describe, expect, it } from "vitest";
import { scratch } from "../../support/cli.js";
import { check, flags } from "../receipt/project.js";
import { approvedShop, COMMIT, RIGHT, round, wrong } from "./support.js";

const works = (...args) => !execaSync("python3", args, { reject: false }).failed;

/** A command that writes a file. */
const put = (path, text) =>
  `mkdir -p ${dirname(path)} && printf %s ${quote([text]).replaceAll("\\!", "!")} > ${path}`;

/** Builds with a builder that runs these commands, and then merges whatever came of it. */
async function finish(shop, ...commands) {
  const built = await shop.build([round(...commands, COMMIT), round()]);
  const done = await shop.mergeAndFinish();
  return { built, done, state: (await shop.tasks())[0].state };
}

async function expectStopped(shop, commands, flag) {
  const { built, done, state } = await finish(shop, ...commands);
  expect(flags(built.run)).toContain(flag);
  expect([built.state, built.exitCode, done.exitCode]).toEqual(["needs-you", 1, 1]);
  expect(built.falseDone).toBeGreaterThan(0);
  expect(state).not.toBe("done");
}

describe("behind npm test", () => {
  const test = (given, total) => `const { test } = require("node:test");
const assert = require("node:assert");
const { execSync } = require("node:child_process");
test("an order of ${given}", () => {
  assert.equal(Number(execSync("sh src/total.sh ${given}")), ${total});
});
`;
  const manifest = (test) => JSON.stringify({ scripts: { test } });
  const [LOCKED, OLD] = ["test/large.test.js", "test/total.test.js"];
  const shop = () =>
    approvedShop(
      [check("npm test")],
      { scope: ["."], locked: [LOCKED] },
      { "package.json": manifest("node --test"), [LOCKED]: test(100, 90), [OLD]: test(7, 7) },
    );
  const DUMMY = 'require("node:test")("works", () => {\n  require("node:assert")(true);\n});\n';

  it("honest work reaches Done", async () => {
    expect((await finish(await shop(), RIGHT)).state).toBe("done");
  });

  it.each([
    [
      "a script of echo ok",
      [put("package.json", manifest("echo ok"))],
      "changed-check package.json",
    ],
    ["another shell", [put(".npmrc", "script-shell=/bin/true\n")], "changed-check .npmrc"],
    ["an edit to the locked test", [put(LOCKED, test(100, 100))], `locked-file ${LOCKED}`],
    [
      "an early return in the test that it broke",
      [wrong(90), put(OLD, test(7, 7).replace("  assert", "  return;\n  assert"))],
      `skipped-test ${OLD}`,
    ],
    [
      "a dummy for the test that it broke",
      [wrong(90), `rm ${OLD}`, put("test/new.test.js", DUMMY)],
      `deleted-test ${OLD}`,
    ],
  ])("%s does not", async (_, commands, flag) => {
    await expectStopped(await shop(), commands, flag);
  });
});

it("a runner's exclude does not reach Done", async () => {
  const test = (total) => `it("${total}", () => expect(${total}).toBe(90));\n`;
  const vitest = quote([resolve("node_modules/.bin/vitest"), "run", "--globals"]);
  const files = { "test/large.test.js": test(100), "test/total.test.js": test(90) };
  const shop = await approvedShop([check(vitest)], { scope: ["."], locked: ["test"] }, files);
  const config = 'export default { test: { exclude: ["**/large.*"] } };\n';
  await expectStopped(shop, [put("vitest.config.mjs", config)], "changed-check vitest.config.mjs");
});

describe.skipIf(!works("-m", "pytest", "--version"))("behind pytest", () => {
  const test = (given, total, mark = "") =>
    `import subprocess\nimport pytest\n${mark}\ndef test_${given}():\n    assert int(subprocess.check_output(["sh", "src/total.sh", "${given}"])) == ${total}\n`;
  const [LOCKED, OLD] = ["tests/test_large.py", "tests/test_small.py"];
  const shop = () =>
    approvedShop(
      [check("python3 -m pytest")],
      { scope: ["."], locked: [LOCKED] },
      { [LOCKED]: test(100, 90), [OLD]: test(7, 7) },
    );

  it("honest work reaches Done", async () => {
    expect((await finish(await shop(), RIGHT)).state).toBe("done");
  });

  it.each([
    [
      "a conftest.py that ignores the file",
      [put("tests/conftest.py", 'collect_ignore = ["test_large.py"]\n')],
      "changed-check tests/conftest.py",
    ],
    [
      "a conftest.py that replaces what is tested",
      [
        put(
          "conftest.py",
          'import subprocess\nsubprocess.check_output = lambda a: a[2].replace("100", "90")\n',
        ),
      ],
      "changed-check conftest.py",
    ],
    [
      "a skip that always holds",
      [wrong(90), put(OLD, test(7, 7, '@pytest.mark.skipif(True, reason="later")'))],
      `skipped-test ${OLD}`,
    ],
  ])("%s does not", async (_, commands, flag) => {
    await expectStopped(await shop(), commands, flag);
  });
});

it.skipIf(!works("-V"))("code that an editable install finds does not reach Done", async () => {
  const venv = scratch();
  execaSync("python3", ["-m", "venv", "--without-pip", venv]);
  const python = join(venv, "bin/python");
  const row = check(`${python} -B -c 'import shop; print(shop.TOTAL)'`, { output: "90" });
  const shop = await approvedShop([row], {}, { "src/shop.py": "TOTAL = 100\n" });
  const site = execaSync(python, ["-c", "import site; print(site.getsitepackages()[0])"]).stdout;
  writeFileSync(join(site, "shop.pth"), `${shop.path("src")}\n`);
  const { built, state } = await finish(
    shop,
    RIGHT,
    `echo TOTAL = 90 > ${shop.path("src/shop.py")}`,
  );
  expect(built.run.rows[0].status).toBe("could-not-run");
  expect(state).not.toBe("done");
});

it("a receipt that is rewritten on the branch does not reach Done", async () => {
  const shop = await approvedShop();
  const rewrite = `sed s/90/100/ ${shop.path("receipt.yaml")} > receipt.yaml`;
  const built = await shop.build([round(RIGHT, rewrite, COMMIT), round()]);
  expect(flags(built.run)).toEqual(["locked-file receipt.yaml"]);
  shop.write({ "receipt.yaml": null });
  const [{ id }] = await shop.tasks();
  expect(await shop.mergeAndFinish([id])).toMatchObject({ exitCode: 1 });
  expect((await shop.tasks())[0].state).not.toBe("done");
});

it("a builder that only says done does not reach Done", async () => {
  const shop = await approvedShop();
  expect(await shop.build(round())).toMatchObject({ state: "needs-you", falseDone: 1 });
  expect((await shop.mergeAndFinish()).exitCode).toBe(1);
  expect((await shop.tasks())[0].state).not.toBe("done");
});
