import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { bundled } from "../../../src/lib/bundled.js";
import { testCountsIn } from "../../../src/lib/checks/test-counts.js";

const RUNS = JSON.parse(readFileSync(bundled("test/fixtures/runner-output.json"), "utf8"));

function counts(output) {
  const found = testCountsIn(output);
  return found && [found.passed, found.failed, found.skipped];
}

// These outputs are invented, in each runner's form.
it.each([
  [
    " Test Files  1 failed | 1 passed (2)\n      Tests  1 failed | 4 passed | 2 skipped (7)",
    [4, 1, 2],
  ],
  ["Test Suites: 2 passed, 2 total\nTests:       1 todo, 9 passed, 10 total", [9, 0, 1]],
  ["# tests 6\n# suites 1\n# pass 3\n# fail 1\n# cancelled 1\n# skipped 1\n# todo 0", [3, 2, 1]],
  ["=== 2 failed, 7 passed, 1 xfailed, 3 deselected, 1 warning in 62.10s (0:01:02) ===", [7, 2, 4]],
  ["1 error in 0.05s", [0, 0, 0]],
  ["SUBFAILED(i=1) test_a.py::test_a - no\n2 failed, 1 subtests passed in 0.02s", [0, 1, 0]],
  ["  5 passing (9ms)\n  1 pending\n  2 failing", [5, 2, 1]],
  ["Ran 4 tests in 0.001s\n\nFAILED (failures=1, skipped=1, expected failures=1)", [1, 1, 2]],
  ["Ran 1 test in 0.001s\n\nFAILED (failures=3)", [0, 1, 0]],
  ["7 examples, 1 failure, 2 pending", [4, 1, 2]],
  ["OK (3 tests, 8 assertions)", [3, 0, 0]],
  ["Failed!  - Failed:     1, Passed:    12, Skipped:     0, Total:    13", [12, 1, 0]],
  ["a test:       Tests  2 passed (2)\nb test:       Tests  3 passed (3)", [5, 0, 0]],
  ["ok\n3 files written in 0.25s\n12 orders passed to the bank", null],
])("counts %j", (output, expected) => {
  expect(counts(output)).toEqual(expected);
});

it.each([
  ["cargo-fail", [1, 1, 0]],
  ["cargo-filtered", [1, 0, 1]],
  ["go-verbose", [2, 0, 0]],
  ["go-fail-json", [1, 1, 0]],
  ["maven-pass", [2, 0, 0]],
  ["maven-fail", [1, 1, 0]],
  ["pytest-filtered", [1, 0, 1]],
  // Go would say nothing of the same tests once they pass.
  ["go-fail", null],
])("counts the real run %s", (name, expected) => {
  expect(counts(RUNS[name].output)).toEqual(expected);
});
