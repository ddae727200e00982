import { chmodSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { execaSync } from "execa";
import { describe, expect, it } from "vitest";
import { scratch } from "../../support/cli.js";
import { check, Project, statuses, WORK } from "./project.js";

const hasPython = !execaSync("python3", ["-V"], { reject: false }).failed;

/** A project whose commit says 100, with an uncommitted 90 in its own tree or in another one. */
async function unfinished(rows, name, text, { elsewhere = false, ...rest } = {}) {
  const project = new Project({ [name]: text(100), ".gitignore": "node_modules\n.env\n" });
  chmodSync(project.path(name), 0o755);
  project.commit();
  await project.approve(
    rows,
    typeof rest.setup === "function" ? { setup: rest.setup(project.root) } : rest,
  );
  project.commit(WORK);
  const tree = elsewhere ? scratch() : project.root;
  if (elsewhere) project.git("worktree", "add", "-q", "--detach", tree);
  writeFileSync(join(tree, name), text(90));
  return { project, tree };
}

describe.skipIf(!hasPython)("Python", () => {
  it.each([false, true])(
    "sees an editable install (in another worktree: %s)",
    async (elsewhere) => {
      const venv = scratch();
      execaSync("python3", ["-m", "venv", "--without-pip", venv]);
      const python = join(venv, "bin/python");
      const total = `${python} -c 'import shop; print(shop.TOTAL)'`;
      const rows = [
        check(total, { output: "90" }),
        check(`PYTHONPATH=. ${total}`, { output: "90" }),
        check(`PYTHONPATH=src ${total}`, { output: "100" }),
        check(`${python} -m pytest`, { exit: 1 }),
        check(`PYTHONDONTWRITEBYTECODE=1 ${total}`, { output: "90" }),
        check(`${python} -c 'import os; print(os.OWN_SETUP)'`, { output: "ran" }),
      ];
      const text = (total) => `TOTAL = ${total}\n`;
      const { project, tree } = await unfinished(rows, "src/shop.py", text, { elsewhere });
      const site = execaSync(python, [
        "-c",
        "import site; print(site.getsitepackages()[0])",
      ]).stdout;
      writeFileSync(join(site, "shop.pth"), `${join(tree, "src")}\n`);
      const own = scratch();
      writeFileSync(join(own, "sitecustomize.py"), 'import os\nos.OWN_SETUP = "ran"\n');
      const result = await project.run([], { PYTHONDONTWRITEBYTECODE: "1", PYTHONPATH: own });
      expect(statuses(result)).toEqual([
        "could-not-run",
        "could-not-run",
        "matched",
        "could-not-run",
        "could-not-run",
        "matched",
      ]);
      expect(result.rows[1].why).toContain(`Python loaded ${join(tree, "src/shop.py")}`);
    },
  );
});

const SCRIPT = (total) => `#!/usr/bin/env node\nconsole.log(${total});\n`;

it("sees a program or a package that npm link has made global", async () => {
  const rows = [
    check("sh -c 'shop || true'"),
    check("node -e 'require(\"shop\")'", { output: "90" }),
    check("node src/index.js", { output: "100" }),
  ];
  const { project, tree } = await unfinished(rows, "src/index.js", SCRIPT, { elsewhere: true });
  const [bin, modules] = [scratch(), scratch()];
  symlinkSync(join(tree, "src"), join(modules, "shop"));
  symlinkSync(join(modules, "shop/index.js"), join(bin, "shop"));
  const PATH = bin + delimiter + process.env.PATH;
  const result = await project.run([], { PATH, NODE_PATH: modules });
  expect(statuses(result)).toEqual(["could-not-run", "mismatched", "matched"]);
  expect(result.rows[0].why).toContain("shop on the PATH is a link into a working tree");
});

it("sees a committed link into the working tree", async () => {
  const rows = [check("node src/link.js", { output: "90" })];
  const { project } = await unfinished(rows, "src/index.js", SCRIPT);
  symlinkSync(project.path("src/index.js"), project.path("src/link.js"));
  project.git("add", "src/link.js");
  project.git("commit", "-qm", "Link");
  expect((await project.run()).rows[0].why).toContain("src/link.js leads to");
});

it("lets a setup link installed packages, unless one of them is the project", async () => {
  const setup = (root) => `ln -s ${root}/node_modules ${root}/.env .`;
  const { project } = await unfinished([check("true")], "src/index.js", SCRIPT, { setup });
  mkdirSync(project.path("node_modules/other"), { recursive: true });
  project.write({ ".env": "" });
  expect(statuses(await project.run())).toEqual(["matched"]);
  symlinkSync("../src", project.path("node_modules/shop"));
  expect(statuses(await project.run())).toEqual(["could-not-run"]);
});
