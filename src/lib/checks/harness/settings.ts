import { parse } from "jsonc-parser";
import type { CheckKind } from "../check.js";
import { codeLines } from "../literals.js";
import { MANIFEST } from "./tasks.js";
import { objectAt } from "./tree.js";

/** Files that tell a program how to check. To know another, add a row. */
export interface Settings {
  readonly files: RegExp;
  /** The programs that read them. */
  readonly readBy: RegExp;
  /** Where a script hides which runner of this kind it starts, any might be meant. */
  readonly kind?: CheckKind;
  /** The parts that bear on checks, in a form that comments and layout do not change. */
  readonly read: (text: string, path: string) => string[];
  /** They count in any folder, even that of a new package. */
  readonly reachesOut?: true;
}

type Reader = Settings["read"];

const PYTEST = /pytest|py\.test|tox|nox/;
const PYTEST_HOOK =
  /\bpytest_(?:collect|ignore|runtest|pyfunc|pycollect|session|(?:un)?configure|cmdline|generate|make|plugin|report_(?!header)|terminal|exception|fixture|itemcollected|load|keyboard|internal)|\bcollect_ignore/;
const STOPS_TESTS =
  /\b(?:skip|xfail|exit|_exit|importorskip)\(|SkipTest|add_marker|pluginmanager|\b_pytest\b/;
/** At the top of a file, it replaces something in another module for every test. */
const PATCHES =
  /^(?:(?!(?:os|sys)\.)\w+(?:\.\w+)+ ?= ?(?:lambda|(?:\w+\.)*\w*Mock\(|[a-z_]\w*$)|setattr\(|sys\.modules\[)/;
/** How packages are fetched and saved says nothing about how a script runs. */
const HARMLESS_NPM =
  /^(?:save|engine|fund|audit|loglevel|progress|legacy-peer|strict-peer|auto-install|package-lock|prefer-|update-notifier|access|provenance|min(?:imum)?-release|@[\w.-]+:registry|\/\/)/;

/** Lines of code, without comments and with one kind of quote. */
const code: Reader = (text, path) =>
  codeLines(text, /\.(?:[cm]?[jt]s|json[c5]?|go|kts|gradle)$|rc$/.test(path) ? path : ".py")
    .filter((each) => each.code !== "" || /^\s*["'`]/.test(each.line))
    .map(({ line, comment }) => line.replace(comment, "").replaceAll("'", '"').trimEnd());

function linesWith(pattern: RegExp): Reader {
  return (text, path) => code(text, path).filter((line) => pattern.test(line));
}

/** Each statement or setting with the lines that continue it, and a function with its decorators. */
function statements(text: string, path: string): string[] {
  return code(text, path)
    .join("\n")
    .split(/(?<!^@.*)\n(?![\s)\]}])/m);
}

/** The settings of a TOML or INI file whose full name, such as `tool.pytest.addopts`, matches. */
function named(pattern: RegExp): Reader {
  return (text) => {
    let section = "";
    // TOML allows indented keys, which INI takes for further lines of a value.
    const flush = text.replace(/^[ \t]+(?=\[[\w.:"' -]+\]\s*$|[\w."'-]+ *=)/gm, "");
    return statements(flush, ".py").flatMap((statement) => {
      const heading = /^\[+([^\]]*)\]/.exec(statement)?.[1];
      if (heading !== undefined) section = heading;
      const setting = heading === undefined ? `${section}.${statement}` : "";
      const plain = setting.replace(/^\.|["\s]/g, "");
      return pattern.test(plain) && !/^[^=]*\.markers=/.test(plain) ? [setting] : [];
    });
  };
}

function keys(pattern: RegExp, ...under: string[]): Reader {
  return (text) =>
    Object.entries(objectAt(parse(text), ...under))
      .filter(([key]) => pattern.test(key))
      .map(([key, value]) => `${key}: ${JSON.stringify(value)}`)
      .sort();
}

/** A fixture is no hook, unless every test gets it and it can stop them. */
const conftest: Reader = (text, path) =>
  statements(text, path).filter((statement) => {
    const [head = "", ...body] = statement
      .replace(/\(\s+/g, "(")
      .replace(/\n\s*(?=["')])/g, "")
      .split("\n");
    const addsMarkers =
      body.length > 0 && body.every((line) => /addinivalue_line\("markers"/.test(line));
    if (PYTEST_HOOK.test(statement))
      return !(head.startsWith("def pytest_configure") && addsMarkers);
    const runsByItself = !/^(?:@|(?:async )?def |class )/.test(head) || /autouse/.test(statement);
    return PATCHES.test(head) || (runsByItself && STOPS_TESTS.test(statement));
  });

/** From `test:` to the end of its block. The rest of the file is about the build. */
const testBlock: Reader = (text, path) => {
  const lines = code(text, path);
  const start = lines.findIndex((line) => /\btest"?\s*[:=,]|\btest\s*\}/.test(line));
  let depth = 0;
  const end = lines.findIndex((line, at) => {
    if (at >= start) depth += line.split(/[{[(]/).length - line.split(/[}\])]/).length;
    return at >= start && depth <= 0;
  });
  return start < 0 ? [] : lines.slice(start, end < 0 ? undefined : end + 1);
};

const goTest: Reader = (text, path) => [
  ...(text.match(/^\/\/ ?(?:go:build|\+build) ignore.*/gm) ?? []),
  ...statements(text, path).filter(
    (each) =>
      each.startsWith("func TestMain(") &&
      (!/\.Run\(\)|\(m[,)]/.test(each) || /Exit\(0\)/.test(each)),
  ),
];

const typescript: Reader = (text, path) => [
  ...keys(/^(?:extends|exclude|files|include)$/)(text, path),
  ...keys(/^(?:strict|no(?!Emit)|checkJs|allowUn|exact|useUnknown)/, "compilerOptions")(text, path),
];

function names(pattern: string): RegExp {
  return new RegExp(`(?:^|/)(?:${pattern})$`, "i");
}

const PYTHON_PROJECT = names(String.raw`pyproject\.toml|setup\.cfg|tox\.ini`);

export const SETTINGS: readonly Settings[] = [
  {
    files: names(String.raw`\.npmrc`),
    readBy: /(?:npm|npx|pnpm|yarn|bun)\b/,
    read: (text) =>
      text
        .split(/\r?\n/)
        .filter((line) => !/^\s*(?:[#;]|$)/.test(line) && !HARMLESS_NPM.test(line)),
  },
  {
    files: names(String.raw`\.yarnrc(?:\.yml)?|pnpm-workspace\.yaml`),
    readBy: /pnpm|yarn/,
    read: linesWith(/shell|node-?options|yarn-?path|plugins|scripts|pnpmfile/i),
  },
  { files: names(String.raw`\.pnpmfile\.cjs`), readBy: /pnpm/, read: code },
  {
    files: names(String.raw`bunfig\.toml`),
    readBy: /bunx?\b/,
    read: named(/^(?:test|run|preload)/),
  },
  { files: names(String.raw`(?:turbo|nx)\.json`), readBy: /turbo|nx/, read: code },
  {
    kind: "tests",
    files: MANIFEST,
    readBy: /(?:jest|mocha|ava|tap|c8|nyc|react-scripts)\b/,
    read: keys(/^(?:jest|mocha|ava|tap|c8|nyc)$/),
  },
  {
    kind: "tests",
    files: names(String.raw`vitest\.(?:[\w-]+\.)?(?:config|workspace|projects)\.\w+`),
    readBy: /vitest/,
    read: code,
  },
  { kind: "tests", files: names(String.raw`vite\.config\.\w+`), readBy: /vitest/, read: testBlock },
  { kind: "tests", files: names(String.raw`jest\.config\.\w+`), readBy: /jest/, read: code },
  {
    kind: "tests",
    files: names(String.raw`\.(?:mocha|tap|c8|nyc)rc(?:\.\w+)?|(?:ava|karma)\.conf(?:ig)?\.\w+`),
    readBy: /(?:mocha|tap|ava|karma|c8|nyc|ng test)\b/,
    read: code,
  },
  {
    kind: "tests",
    files: names(String.raw`(?:playwright|cypress)\.config\.\w+`),
    readBy: /playwright|cypress/,
    read: code,
  },
  {
    kind: "tests",
    files: names(String.raw`conftest\.py`),
    readBy: PYTEST,
    read: conftest,
    reachesOut: true,
  },
  {
    kind: "tests",
    files: names(String.raw`\.?pytest\.(?:ini|toml)|\.coveragerc`),
    readBy: PYTEST,
    read: named(/./),
  },
  {
    kind: "tests",
    files: PYTHON_PROJECT,
    readBy: PYTEST,
    read: named(/^(?:tool[.:={]+)?(?:pytest|coverage|tox|testenv)|pytest11/),
  },
  {
    kind: "tests",
    files: names(String.raw`setup\.py`),
    readBy: PYTEST,
    read: linesWith(/pytest11/),
  },
  { files: names(String.raw`noxfile\.py`), readBy: /nox/, read: code },
  {
    kind: "tests",
    files: names(String.raw`__init__\.py|test\w*\.py`),
    readBy: /unittest|manage\.py test/,
    read: linesWith(/\bload_tests\b/),
  },
  { kind: "tests", files: /_test\.go$/, readBy: /go test|gotestsum/, read: goTest },
  {
    kind: "tests",
    files: names(String.raw`\.cargo/config(?:\.toml)?`),
    readBy: /cargo/,
    read: named(/runner|^alias|wrapper/),
    reachesOut: true,
  },
  {
    kind: "tests",
    files: names(String.raw`Cargo\.toml`),
    readBy: /cargo/,
    read: named(/\.(?:autotests|harness|test|doctest|default-members)=/),
  },
  {
    kind: "tests",
    files: names(String.raw`\.rspec|phpunit\.xml(?:\.dist)?`),
    readBy: /rspec|phpunit|pest/,
    read: code,
  },
  {
    kind: "tests",
    files: names(String.raw`pom\.xml|build\.gradle(?:\.kts)?|maven\.config`),
    readBy: /mvn|gradle/,
    read: linesWith(
      /skipTests|test\.skip|FailureIgnore|ignoreFailures|<(?:ex|in)clude>.*Test|excludeTests|enabled *= *false/i,
    ),
  },
  {
    kind: "types",
    files: names(String.raw`tsconfig[\w.-]*\.json`),
    readBy: /(?:vue-)?tsc|tsgo/,
    read: typescript,
  },
  {
    kind: "types",
    files: names(String.raw`\.?mypy\.ini|pyrightconfig\.json`),
    readBy: /mypy|(?:based)?pyright/,
    read: code,
  },
  {
    kind: "types",
    files: PYTHON_PROJECT,
    readBy: /mypy|(?:based)?pyright/,
    read: named(/^(?:tool\.)?(?:mypy|(?:based)?pyright)/),
  },
  {
    kind: "lint",
    files: PYTHON_PROJECT,
    readBy: /ruff|flake8|pylint/,
    read: named(/^(?:tool\.)?(?:ruff|flake8|pylint)/),
  },
  {
    kind: "lint",
    files: names(String.raw`\.?ruff\.toml|\.flake8|\.?pylintrc`),
    readBy: /ruff|flake8|pylint/,
    read: code,
  },
  { kind: "lint", files: MANIFEST, readBy: /eslint/, read: keys(/^eslint(?:Config|Ignore)$/) },
  {
    kind: "lint",
    files: names(
      String.raw`eslint\.config\.\w+|\.(?:es|ox)lint(?:rc(?:\.\w+)?|ignore)|biome\.jsonc?`,
    ),
    readBy: /eslint|oxlint|biome|next lint/,
    read: code,
  },
  {
    kind: "lint",
    files: names(
      String.raw`\.golangci\.\w+|\.?clippy\.toml|\.rubocop\.yml|\.pre-commit-config\.yaml`,
    ),
    readBy: /golangci|cargo.* clippy|rubocop|pre-commit|prek/,
    read: code,
  },
];
