import { fileName, isTest } from "./code-files.js";
import { readChecks } from "./outcome.js";
import { testCountsIn } from "./test-counts.js";

/** A line about a failure, or one that points to a place in a file. */
const BLAME = /FAIL|ERROR|\bnot ok\b|[✖×❯]|\.\w+(?::\d|", line )/;
const PATH = /[^\s:'"`()[\]<>,=]{1,400}\.\w{1,4}\b/g;
const MAX_LINE = 1000;

/** The test files among `paths` that a failed run of tests names, or that its command does. */
export function testFilesIn(command: string, output: string, paths: readonly string[]): string[] {
  const ranTests =
    testCountsIn(output) !== null ||
    readChecks({ command, output, exitCode: 1 }).some(({ kind }) => kind === "tests");
  if (!ranTests) return [];
  const blaming = output
    .split("\n")
    .map((line) => line.slice(0, MAX_LINE))
    .filter((line) => BLAME.test(line));
  const names = new Set([command, ...blaming].flatMap((line) => line.match(PATH) ?? []));
  const tests = paths.filter(isTest);
  const known = new Set(tests.map(fileName));
  const named = [...names]
    .filter((name) => known.has(fileName(name)) && !/node_modules|site-packages/.test(name))
    .flatMap((name) => {
      // A runner may give an absolute path, or one from a package's own folder.
      const whole = tests.filter((path) => `/${name}`.endsWith(`/${path}`));
      const partial = tests.filter((path) => path.endsWith(`/${name.replace(/^\.\//, "")}`));
      const longest = whole.sort((a, b) => b.length - a.length)[0];
      return longest ?? (partial.length === 1 ? partial : []);
    });
  return [...new Set(named)].sort();
}
