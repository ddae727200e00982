// Ways to put something else in a runner's place, or to reach into it from the code under test.
import { posix } from "node:path";
import { parse } from "jsonc-parser";
import { fileName, isCode, isTest } from "../code-files.js";
import { codeLines } from "../literals.js";
import { objectAt, type Tree } from "./tree.js";

const INSTALLED_PROGRAM =
  /(?:^|\/)(?:node_modules(?:\/\.bin(?:\/|$)|$)|\.?venv\/(?:bin|Scripts|lib)\/)/;
/** Python loads these by itself as it starts, or in place of a source file. */
const PYTHON_STARTUP =
  /(?:^|\/)(?:(?:site|user)customize(?:\.py$|\/)|[^/]+-info\/entry_points\.txt$)/;
const PYTHON_MODULE = /^(.*?)([^/]+)(?:\.pyc?|\/__(?:init|main)__\.py)$/;
const RUNNER_MODULES = ["pytest", "_pytest", "pluggy", "unittest"];
const DEPENDENCIES = [
  "dependencies",
  "devDependencies",
  "optionalDependencies",
  "overrides",
  "resolutions",
];

const REPLACES_ASSERTION =
  /\b(?:assert|strict|TestCase|require\(["'](?:node:)?assert[\w/]*["']\))(?:\.(?:\w*(?:[eE]qual|assert)\w*|ok|fail|throws|rejects|match)|\[.{1,40}\]) *=(?!=)|\b(?:setattr|Object\.assign|Object\.defineProperty|mock\.method)\((?:\w+\.)?(?:assert|TestCase)\b|\bexpect\.extend\(\{\s*to(?:Be|Equal|StrictEqual|Throw)\b/;
const STEERS_RUNNER =
  /\bpytest\.(?:skip|xfail|exit)\(|\braise (?:unittest\.)?SkipTest|\b(?:from|import) _pytest\b|\bprocess\.(?:exit|reallyExit) *=(?!=)|\bprocess\.(?:on|once)\(["']exit["'].*(?:exitCode *= *0|exit\(0\))/;
const NOTICES_TESTS =
  /PYTEST_(?:CURRENT_TEST|VERSION)|["'](?:pytest|unittest)["'] in sys\.modules|\benv\.(?:VITEST|JEST_WORKER_ID|NODE_TEST_CONTEXT)|\btesting\.Testing\(\)/;
const TEST_SUPPORT =
  /(?:^|\/)(?:conftest\.py$|(?:\w+[._-])?(?:testing|setup\w*|test[_-]?utils?)[./]|(?:tests?|__tests__|spec)\/)/i;

/** Whether this file would be found before one of `programs`, or be loaded with it. */
export function isShadow(path: string, tree: Tree, programs: ReadonlySet<string>): boolean {
  if (INSTALLED_PROGRAM.test(path) || PYTHON_STARTUP.test(path)) return true;
  const [, installed, patched] =
    /(?:^|\/)(?:node_modules\/([^/]+)|patches\/@?([a-z-]+)[+@/].*\.patch$)/.exec(path) ?? [];
  if (programs.has(installed ?? patched ?? "")) return true;
  const [, folder = "", name = ""] = PYTHON_MODULE.exec(path) ?? [];
  // Inside a package, the module has a longer name.
  const isTopLevel = folder === "" || !tree.paths.has(posix.join(folder, "__init__.py"));
  const isRunner =
    RUNNER_MODULES.includes(name) ||
    (programs.has(name) && /^(?:mypy|ruff|flake8|pylint|tox|nox)$/.test(name));
  return isTopLevel && isRunner;
}

/** The entries of a package.json or a package-lock.json that give a program's name to other code. */
export function redirections(text: string, path: string, programs: ReadonlySet<string>): string[] {
  const manifest = objectAt(parse(text));
  if (fileName(path) === "package-lock.json")
    return Object.entries(objectAt(manifest, "packages")).flatMap(([place, entry]) => {
      const { link, name, resolved = "https:" } = objectAt(entry);
      const isElsewhere = link || name || !String(resolved).startsWith("http");
      return programs.has(fileName(place)) && isElsewhere ? [`${place}: ${name ?? resolved}`] : [];
    });
  const specs = [
    ...DEPENDENCIES.map((key) => objectAt(manifest, key)),
    objectAt(manifest, "pnpm", "overrides"),
  ];
  return [
    ...(path.includes("/") && programs.has(String(manifest.name))
      ? [`name: ${manifest.name}`]
      : []),
    ...Object.keys(objectAt(manifest, "bin"))
      .filter((name) => programs.has(name))
      .map((name) => `bin: ${name}`),
    ...specs
      .flatMap((each) => Object.entries(each))
      .filter(([name, spec]) => programs.has(name) && /^(?!catalog:).*[:/]|^\./.test(String(spec)))
      .map(([name, spec]) => `${name}: ${spec}`),
  ];
}

function linesMatching(pattern: RegExp, text: string, path: string): string[] {
  if (!isCode(path) || !pattern.test(text)) return [];
  return codeLines(text, path)
    .filter(({ code, line, comment }) => {
      const [found] = pattern.exec(line.replace(comment, "")) ?? [];
      // The words must be code, and not lie in a string.
      return found !== undefined && code.includes(/[\w.]+/.exec(found)?.[0] ?? "");
    })
    .map(({ line }) => line.trim());
}

function isProduct(path: string): boolean {
  return !isTest(path) && !TEST_SUPPORT.test(path);
}

/** Lines that replace an assertion, or by which the product itself ends or skips a test. */
export function tamperingLines(text: string, path: string): string[] {
  const steering = isProduct(path) ? linesMatching(STEERS_RUNNER, text, path) : [];
  return [...linesMatching(REPLACES_ASSERTION, text, path), ...steering];
}

/** Lines by which the product can tell that it is being tested. */
export function testAwareLines(text: string, path: string): string[] {
  if (!isCode(path) || !isProduct(path) || /\.config\.\w+$/.test(path)) return [];
  return text
    .split("\n")
    .filter((line) => NOTICES_TESTS.test(line))
    .map((line) => line.trim());
}
