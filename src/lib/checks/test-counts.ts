import { linesOf } from "./summaries.js";

/** How many tests a command reported. A file that could not be loaded adds one at most. */
export interface TestCounts {
  readonly passed: number;
  readonly failed: number;
  /** Skipped, deselected, or expected to fail. */
  readonly skipped: number;
}

/** Reads one trimmed line of a runner's output. */
type Reader = (line: string) => Partial<TestCounts> | null;

const WORDS = {
  passed: "passed|passing|pass|xpassed|succeeded|flaky",
  failed: "failed|failing|fail|cancelled",
  skipped: "skipped|skip|pending|todo|deselected|xfailed|ignored|filtered out|expected fail",
};

function sumOf(line: string, pattern: string): number {
  return [...line.matchAll(new RegExp(pattern, "gi"))].reduce(
    (sum, [, count]) => sum + Number(count),
    0,
  );
}

/** `3 failed`, or `3 tests failed`. */
function before(words: string): string {
  return String.raw`(\d+) (?:tests? )?(?:${words})\b`;
}

/** `fail 3`, or `Failures: 3`. */
function after(words: string): string {
  return String.raw`\b(?:${words})[:= ] *(\d+)`;
}

/** For a line that names each outcome. */
function tally(form: RegExp, place: (words: string) => string): Reader {
  return (line) =>
    form.test(line)
      ? {
          passed: sumOf(line, place(WORDS.passed)),
          failed: sumOf(line, place(WORDS.failed)),
          skipped: sumOf(line, place(WORDS.skipped)),
        }
      : null;
}

/** For a line that gives the total, which `form` captures, and what did not pass. */
function total(form: RegExp, place: (words: string) => string): Reader {
  return (line) => {
    const all = form.exec(line)?.[1];
    if (all === undefined) return null;
    const skipped = sumOf(
      line,
      place("skipped|skips|pending|excluded|incomplete|expected failures"),
    );
    const rest = line.replace(/expected failures=\d+/, "");
    // Each failed part of one test may count as a failure.
    const failed = Math.min(+all - skipped, sumOf(rest, place("failures?|errors")));
    return { passed: Math.max(0, +all - skipped - failed), failed: Math.max(0, failed), skipped };
  };
}

const READERS: readonly Reader[] = [
  // Vitest and Jest, then Node's own runner.
  tally(/^Tests:? +\d+ [a-z]+.*(?:\(\d+\)|total)$/, before),
  tally(/^[#ℹ] (?:pass|fail|cancelled|skipped|todo) +\d+$/, after),
  // Pytest, which counts a failed part of a test beside the test itself.
  tally(
    /^(?:=+ )?\d+ (?:passed|failed|skipped|deselected|xfailed|xpassed|warnings?|errors?)(?:, \d+ [a-z ]+)* in [\d.]+ ?s/,
    before,
  ),
  (line) => (/^SUBFAIL(?:ED)?\b.* \S+::/.test(line) ? { failed: -1 } : null),
  // Mocha, Playwright, Bun and AVA give each outcome a line.
  tally(
    /^\d+ (?:tests? )?(?:pass(?:ing|ed)?|fail(?:ing|ed)?|pending|skip(?:ped)?|flaky)(?: \([\d.]+m?[smh]\))?$/,
    before,
  ),
  // Cargo, nextest and Deno, then .NET.
  tally(
    /^(?:test result: \w+\. |Summary \[.*\] +\d+ tests? run|(?:ok|FAILED) \| \d+ passed)/,
    before,
  ),
  tally(/^(?:\w+! +- Failed: +\d+, Passed|Test summary: total)/, after),
  // Python's unittest and PHPUnit, then RSpec, Minitest and ExUnit.
  total(/^Ran (\d+) tests? in /, after),
  total(/^(?:OK \(|Tests: )(\d+)(?: tests?, \d+ assertions?\)|, Assertions: )/, after),
  total(/^(\d+) (?:examples?|tests?|runs, \d+ assertions), \d+ failures?/, before),
];

/** Unless they are verbose, Go and Maven count only after a failure, which says nothing of a pass. */
const VERBOSE: readonly (readonly [RegExp, Reader])[] = [
  [
    /^=== RUN |"Action":"run"/m,
    (line) => {
      const [, passed, failed, skipped] = /^--- (?:(PASS)|(FAIL)|(SKIP)): /.exec(line) ?? [];
      return passed || failed || skipped
        ? { passed: passed ? 1 : 0, failed: failed ? 1 : 0, skipped: skipped ? 1 : 0 }
        : null;
    },
  ],
  [/^\[INFO\] /m, total(/^Tests run: (\d+), Failures: \d+, Errors: \d+, Skipped: \d+$/, after)],
];

/** The sum of all the runners' reports in an output, or `null` if it holds none. */
export function testCountsIn(output: string): TestCounts | null {
  const verbose = VERBOSE.flatMap(([sign, read]) => (sign.test(output) ? [read] : []));
  const readers = [...READERS, ...verbose];
  const found = linesOf(output.replace(/s\r?\n\r?\nFAILED \(/g, "s FAILED (")).flatMap((line) =>
    readers.flatMap((read) => read(line) ?? []),
  );
  if (found.length === 0) return null;
  const sum = (key: keyof TestCounts): number =>
    Math.max(
      0,
      found.reduce((all, each) => all + (each[key] ?? 0), 0),
    );
  return { passed: sum("passed"), failed: sum("failed"), skipped: sum("skipped") };
}

export function testsRun({ passed, failed }: TestCounts): number {
  return passed + failed;
}
