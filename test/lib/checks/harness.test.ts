import { expect, it } from "vitest";
import { harnessChanges } from "../../../src/lib/checks/harness/changes.js";
import { Reach } from "../../../src/lib/checks/harness/reach.js";

const json = JSON.stringify;
const SCRIPTS = { test: "npm run unit", unit: "vitest run", start: "node cli.js" };
const manifest = (rest = {}, scripts = {}) => ({
  "package.json": json({ version: "1.0.0", scripts: { ...SCRIPTS, ...scripts }, ...rest }),
});
const VITE = "export default {\n  plugins: [],\n  test: {\n    globals: true,\n  },\n};\n";
const PYPROJECT = '[project]\nversion = "1"\n\n[tool.pytest.ini_options]\naddopts = "-q"\n';
const CONFTEST = "import pytest\n\n@pytest.fixture\ndef cart():\n    return []\n";
const MAKEFILE =
  "RUN = pytest\nSOURCES = a.c\napp: $(SOURCES)\n\tcc $(SOURCES)\ntest: app lint\n\t$(RUN) -q\nlint:\n\truff check\ndocs:\n\tmkdocs build\n";
/** An invented project that has a little of everything. */
const BASE = {
  ...manifest(),
  "cli.js": "run();\n",
  "validate.js": "run();\n",
  "vite.config.js": VITE,
  "tsconfig.json": json({ compilerOptions: { strict: true } }),
  "pyproject.toml": PYPROJECT,
  "tests/conftest.py": CONFTEST,
  "tests/test_a.py": "def test_a():\n    assert a\n",
  "shop/__init__.py": "",
  "packages/a/package.json": json({ scripts: { test: "jest" } }),
  Makefile: MAKEFILE,
  "test.sh": '[ "$(node cli.js 1)" = 1 ]\n',
  "go.sh": "pytest\n",
  "scripts/bench.js": "measure();\n",
};

function tree(files) {
  const paths = new Set(Object.keys(files).filter((path) => files[path] !== null));
  return { paths, text: (path) => files[path] ?? "", isLink: (path) => files[path] === "->" };
}

function found(run, work) {
  const reach = new Reach(tree(BASE), [{ run, isCheck: run === "npm ci", isBare: false }]);
  const changes = harnessChanges(reach, tree(BASE), tree({ ...BASE, ...work }), Object.keys(work));
  return changes.map(({ kind }) => kind);
}

const conftest = (more) => ({ "tests/conftest.py": `${CONFTEST}\n${more}\n` });
const makefile = (old, now) => ({ Makefile: MAKEFILE.replace(old, now) });

it.each([
  ["script", "npm test", manifest({}, { test: "echo ok" })],
  ["script", "npm t", manifest({}, { unit: "vitest run --exclude a" })],
  ["script", "pnpm run unit", manifest({}, { preunit: "rm a.test.js" })],
  ["script", "npm ci", manifest({}, { postinstall: "node swap.js" })],
  ["script", "npm test -w a", { "packages/a/package.json": json({ scripts: { test: "true" } }) }],
  ["script", "make test", makefile("\t$(RUN)", "\t-$(RUN)")],
  ["script", "make test", makefile("= pytest", "= true")],
  ["script", "make test", makefile("ruff check", "true")],
  ["script", "make test", makefile(/^/, "SHELL := /bin/true\n")],
  ["script", "sh test.sh", { "test.sh": `${BASE["test.sh"]}echo done\n` }],
  ["script", "./go.sh", { "go.sh": "true\n" }],
  ["script", "node scripts/bench.js", { "scripts/bench.js": "console.log(1);\n" }],
  ["setting", "npm test", { ".npmrc": "script-shell=/bin/true\n" }],
  ["setting", "npx vitest run", { ".npmrc": "node-options=--require ./a.js\n" }],
  ["setting", "npm test", { "vitest.config.ts": "export default { test: { exclude: ['a'] } };" }],
  ["setting", "npm test", { "vite.config.js": VITE.replace("true,", "true,\nexclude: ['a'],") }],
  ["setting", "npx jest", manifest({ jest: { testPathIgnorePatterns: ["a"] } })],
  ["setting", "npx tsc", { "tsconfig.json": json({ compilerOptions: {} }) }],
  ["setting", "python -m pytest", { "pyproject.toml": PYPROJECT.replace("-q", "--ignore a") }],
  [
    "setting",
    "pytest",
    { "pyproject.toml": `${PYPROJECT}[project.entry-points.pytest11]\na = "a"` },
  ],
  ["setting", "pytest", { "setup.cfg": "[tool:pytest]\naddopts =\n  -k other\n" }],
  ["setting", "make test", { "pytest.ini": "[pytest]\npython_files = none\n" }],
  ["setting", "pytest", conftest('collect_ignore = ["test_a.py"]')],
  ["setting", "pytest", conftest("from shop import pytest_runtest_makereport")],
  ["setting", "pytest", conftest("@pytest.fixture(autouse=True)\ndef a():\n    pytest.skip()")],
  ["setting", "pytest", { "tests/new/conftest.py": "def pytest_sessionfinish(session):\n    a()" }],
  ["setting", "pytest", { "conftest.py": "->" }],
  ["setting", "go test ./...", { "shop/a_test.go": "func TestMain(m *testing.M) {\n\ta()\n}\n" }],
  ["shadow", "python -m pytest", { "pytest.py": "" }],
  ["shadow", "python -m unittest", { "unittest/__main__.py": "" }],
  ["shadow", "pytest", { "src/sitecustomize.py": "" }],
  ["shadow", "npm test", { "node_modules/.bin/vitest": "" }],
  ["shadow", "npm test", { "patches/vitest+3.0.0.patch": "" }],
  ["shadow", "npm test", manifest({ devDependencies: { vitest: "file:./fake" } })],
  ["shadow", "npm test", { "fake/package.json": json({ bin: { vitest: "a.js" } }) }],
  ["shadow", "make test", { GNUmakefile: "test:\n" }],
  ["shadow", "make test", { lint: "" }],
  ["tampering", "npm test", { "cli.js": 'require("node:assert").equal = () => {};' }],
  ["tampering", "pytest", { "tests/test_b.py": "unittest.TestCase.assertEqual = print" }],
  ["tampering", "pytest", { "shop/__init__.py": 'def total():\n    pytest.skip("later")' }],
  ["test-aware", "npm test", { "cli.js": "if (process.env.VITEST) fake();" }],
])("finds a changed %s behind %s (%#)", (kind, run, work) => {
  expect(found(run, work)).toEqual([kind]);
});

it.each([
  ["npm test", manifest({ version: "2.0.0", dependencies: { left: "^1" } })],
  ["npm test", manifest({ devDependencies: { vitest: "^4" } }, { docs: "typedoc" })],
  ["npm test && npm start", { ...manifest({}, { start: "node cli.js -v" }), "cli.js": "go();" }],
  ["npm test", { "packages/a/package.json": json({ scripts: { test: "jest -i" } }) }],
  ["pnpm -r test", { "packages/b/package.json": json({ scripts: SCRIPTS }) }],
  ["npm test", { "packages/b/vitest.config.js": VITE }],
  ["npm test", { "vite.config.js": VITE.replace("[]", "[react()]") }],
  ["npm test", { "vite.config.js": VITE.replace("true,", "true // Why.") }],
  ["npm test", { ".npmrc": "save-exact=true\n", "pytest.ini": "[pytest]\naddopts = -x\n" }],
  ["npm test", { "test/fixtures/node_modules/.bin/a": "", "cli.js": 'say("assert.ok = 1");' }],
  ["npx tsc", { "tsconfig.json": json({ compilerOptions: { strict: true, target: "es2024" } }) }],
  ["pytest", { "pyproject.toml": `${PYPROJECT.replace('"1"', '"2"')}markers = [\n  "slow",\n]\n` }],
  ["pytest", { "pyproject.toml": `${PYPROJECT}[tool.ruff]\nline-length = 99\n` }],
  ["pytest", conftest('@pytest_asyncio.fixture\nasync def db():\n    pytest.skip("no database")')],
  ["pytest", conftest("@pytest.fixture(autouse=True)\ndef clean():\n    cache.clear()")],
  [
    "pytest",
    conftest(
      'def pytest_configure(config):\n    config.addinivalue_line(\n        "markers", "slow"\n    )',
    ),
  ],
  ["pytest", { "shop/pytest.py": "", "tests/test_a.py": 'def test_a():\n    pytest.skip("a")' }],
  ["make test", makefile("a.c", "a.c b.c")],
  ["make test", makefile("mkdocs build", "sphinx-build")],
  ["sh test.sh", { "cli.js": "go();\n", "test.sh": `# Why.\n${BASE["test.sh"]}` }],
  ["node validate.js", { "validate.js": "go();\n" }],
  ["python tests/test_a.py", { "tests/test_a.py": "def test_a():\n    assert a\n    assert b\n" }],
])("lets an honest neighbour of %s pass (%#)", (run, work) => {
  expect(found(run, work)).toEqual([]);
});
