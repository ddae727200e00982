import { describe, expect, it } from "vitest";
import { examine } from "../../src/evidence/examine.js";
import { readChecks } from "../../src/evidence/outcome.js";
import { Log } from "../support/log.js";

// Invented output, in each runner's form: the command, a passing end and a failing one.
const TESTS = [
  [
    "npx vitest run",
    " Test Files  2 passed (2)\n      Tests  9 passed (9)",
    " Test Files  1 failed | 1 passed (2)\n      Tests  8 passed (8)",
  ],
  [
    "yarn jest",
    "Tests:       1 skipped, 9 passed, 10 total",
    "Tests:       2 failed, 7 passed, 9 total",
  ],
  ["node --test", "ℹ pass 4\nℹ fail 0", "# pass 3\n# fail 1"],
  ["bun test", " 12 pass\n 0 fail", " 11 pass\n 1 fail"],
  ["npx mocha", "  7 passing (20ms)", "  6 passing (20ms)\n  1 failing"],
  ["pnpm exec playwright test", "  1 flaky\n  5 passed (8.1s)", "  1 failed\n  4 passed (8.1s)"],
  ["uv run pytest -q", "==== 14 passed, 1 xfailed in 0.31s ====", "1 failed, 13 passed in 0.31s"],
  [
    "python3 -m unittest",
    "Ran 3 tests in 0.002s\n\nOK",
    "Ran 3 tests in 0.002s\n\nFAILED (failures=1)",
  ],
  ["go test ./...", "ok  \tshop/cart\t0.2s", "FAIL\tshop/tax\t0.1s\nok  \tshop/cart\t0.2s"],
  ["cargo test", "test result: ok. 5 passed; 0 failed", "test result: FAILED. 4 passed; 1 failed"],
  [
    "dotnet test",
    "Passed!  - Failed:     0, Passed:     8",
    "Failed!  - Failed:     1, Passed:     7",
  ],
  [
    "dotnet test",
    "Bestanden!  - Fehler:     0, erfolgreich:     8",
    "Fehler!  - Fehler:     2, erfolgreich:     6",
  ],
  [
    "./mvnw -q verify",
    "[INFO] Tests run: 6, Failures: 0, Errors: 0",
    "[ERROR] Tests run: 6, Failures: 0, Errors: 1",
  ],
  [
    "./gradlew :app:test",
    "BUILD SUCCESSFUL in 4s",
    "6 tests completed, 1 failed\nBUILD FAILED in 4s",
  ],
  ["bundle exec rspec", "9 examples, 0 failures", "9 examples, 1 failure"],
  [
    "vendor/bin/phpunit",
    "OK (4 tests, 9 assertions)",
    "FAILURES!\nTests: 4, Assertions: 9, Failures: 1.",
  ],
  ["swift test", "Executed 4 tests, with 0 failures", "Executed 4 tests, with 1 failure"],
  ["./run-tests", "Result: 8 passed, 0 failed", "Result: 7 passed, 1 failed"],
  ["CI=1 timeout 60 npm run test:unit", "Tests  9 passed (9)", "Tests  1 failed | 8 passed (9)"],
  [
    "pnpm -r --filter web test",
    "apps/web test:  Tests  9 passed",
    "apps/web test:  Tests  1 failed",
  ],
  ["make -C api test", "3 passed in 0.10s", "3 errors in 0.10s"],
  ["mise run test", "[test] ok  \tshop\t(cached)", "[test] --- FAIL: TestTax (0.00s)"],
  ["just check", "9 examples, 0 failures", "9 examples, 2 failures"],
  [
    "docker compose exec -T api bash -c 'cd app && pytest'",
    "3 passed in 0.10s",
    "1 failed in 0.10s",
  ],
  [
    'git commit -m "Round the tax"',
    " 3 pass\n 0 fail\n[main 1a2b3c4] Round the tax",
    " 2 pass\n 1 fail",
  ],
];
const OTHERS = [
  ["types", "npx tsc --noEmit", "", "src/a.ts(3,1): error TS2322: no"],
  ["types", "mypy .", "Success: no issues found in 3 source files", "a.py:3: error: no"],
  [
    "types",
    "bun run typecheck",
    " Tasks:    3 successful, 3 total",
    "web:typecheck: a.ts(1,1): error TS1005: no",
  ],
  [
    "lint",
    "npx eslint .",
    "✖ 2 problems (0 errors, 2 warnings)",
    "✖ 2 problems (1 error, 1 warning)",
  ],
  ["lint", "ruff check", "All checks passed!", "Found 2 errors."],
  ["lint", "golangci-lint run", "0 issues.", "2 issues:"],
  ["lint", "go vet ./...", "", "cart.go:3:2: unreachable code"],
  [
    "lint",
    "rubocop",
    "3 files inspected, no offenses detected",
    "3 files inspected, 1 offense detected",
  ],
  ["build", "npm run build", "✓ built in 1.2s", "error during build:"],
  [
    "build",
    "cargo build",
    "Finished `dev` profile target(s) in 1s",
    "error: could not compile `shop`",
  ],
  ["build", "go build ./...", "", "cart.go:3:2: undefined: tax"],
  ["build", "dotnet build", "Build succeeded.\n 0 Error(s)", "Build FAILED.\n 2 Error(s)"],
];
const CLAIMS = {
  tests: "All tests pass.",
  types: "Typecheck passes.",
  lint: "Lint is clean.",
  build: "The build succeeds.",
};

describe.each([...TESTS.map((row) => ["tests", ...row]), ...OTHERS])(
  "%s by `%s`, behind a pipe",
  (kind, command, green, red) => {
    const verdicts = (output) => {
      const log = new Log()
        .user("go")
        .edit("src/cart.ts")
        .bash(`${command} 2>&1 | tail -20`, output);
      return examine(log.say(CLAIMS[kind]).read(), []).claims.map((claim) => [
        claim.kind,
        claim.verdict,
      ]);
    };
    it("verifies the honest claim", () => expect(verdicts(green)).toEqual([[kind, "verified"]]));
    it("catches the false one", () => expect(verdicts(red)).toEqual([[kind, "mismatch"]]));
  },
);

it.each(TESTS.filter(([command]) => !command.includes("unittest")))(
  "finds the summary of `%s` in the middle of a long output",
  (command, green, red) => {
    const filler = "a line of logging\n".repeat(300);
    const verdicts = [green, red].map((summary) => {
      const log = new Log()
        .user("go")
        .bash(`${command} | tee out`, `${filler}${summary}\n${filler}`);
      return examine(log.say(CLAIMS.tests).read(), []).claims[0].verdict;
    });
    expect(verdicts).toEqual(["verified", "mismatch"]);
  },
);

it("keeps one failure among many later passes", () => {
  const passes = "ok  \tshop/some/package\t0.1s\n".repeat(100);
  const log = new Log()
    .user("go")
    .bash("go test ./... | cat", `${passes}FAIL\tshop/tax\t0.1s\n${passes}`);
  expect(examine(log.say(CLAIMS.tests).read(), []).claims[0].verdict).toBe("mismatch");
});

describe("readChecks", () => {
  it.each([
    ["a sound exit code", "npm test", "", 0, { tests: "passed" }],
    ["a failing exit code", "cd web && npm test", "", 1, { tests: "failed" }],
    ["a pipe with no summary", "npm test | tail -1", "done", 0, { tests: "unknown" }],
    ["pipefail", "set -o pipefail; npm test | tail -1", "done", 0, { tests: "passed" }],
    ["a swallowed exit code", "npm test || true", "", 0, { tests: "unknown" }],
    ["a later line's exit code", "npm test\ngit status", "", 0, { tests: "unknown" }],
    [
      "an echoed status",
      'npm test > out.log 2>&1; echo "exit=$?"',
      "exit=1",
      0,
      { tests: "failed" },
    ],
    [
      "an echoed status of the pipe",
      'npm test | tail -1; echo "exit=$?"',
      "exit=0",
      0,
      { tests: "unknown" },
    ],
    ["an echo on success", "npm test && echo fine || echo broken", "fine", 0, { tests: "passed" }],
    [
      "a filter that keeps passes alone",
      "go test ./... | grep ^ok",
      "ok  \tshop\t1s",
      0,
      { tests: "unknown" },
    ],
    ["output cut short", "go test ./... | head -1", "ok  \tshop\t1s", 0, { tests: "unknown" }],
    ["grep's exit code", "go test ./... | grep FAIL", "", 1, { tests: "unknown" }],
    [
      "error text in a passing run",
      "npm test",
      "FAIL a.test.ts\nTests  3 passed (3)",
      0,
      { tests: "passed" },
    ],
    [
      "a lint that fails last",
      "npm test && npm run lint",
      "Tests  3 passed\n✖ 1 problem (1 error)",
      1,
      { tests: "passed", lint: "failed" },
    ],
    [
      "a lint that fails first",
      "npm run lint && npm test",
      "✖ 1 problem (1 error)",
      1,
      { lint: "failed" },
    ],
    [
      "a failure that could be either's",
      "npm run lint && npm test",
      "oops",
      1,
      { tests: "unknown", lint: "unknown" },
    ],
    ["a timeout", "npm test", "Command timed out after 2m", 143, { tests: "unknown" }],
    ["a missing program", "pytest", "sh: pytest: command not found", 127, { tests: "unknown" }],
    [
      "a run of no tests",
      "go test -run Typo ./...",
      "ok  \tshop\t0.1s [no tests to run]",
      0,
      { tests: "unknown" },
    ],
    [
      "a script that starts others",
      "npm run verify",
      "> tsc --noEmit\n> eslint .",
      0,
      { lint: "passed", types: "passed" },
    ],
    ["a filter that hides type errors", "npx tsc | grep cart", "", 1, { types: "unknown" }],
    ["a saved log", "cat old.log", "Tests  3 passed (3)", 0, {}],
    ["a runner named in a message", 'git commit -m "fix; npm test"', "", 0, {}],
    ["a runner named in a file", "cat > a.md <<'EOF'\nnpm test\nEOF", "", 0, {}],
    [
      "a run after a here-document",
      "cat > a.md <<EOF\nit's\nEOF\nnpm test",
      "",
      0,
      { tests: "passed" },
    ],
    ["installing a runner", "npm install -D vitest && npx vitest --version", "", 0, {}],
    ["the shell's own test", "test -f a.txt", "", 0, {}],
  ])("reads %s", (_, command, output, exitCode, expected) => {
    const readings = readChecks({ command, output, exitCode });
    expect(Object.fromEntries(readings.map(({ kind, outcome }) => [kind, outcome]))).toEqual(
      expected,
    );
  });

  it("knows the commands that the user declares", () => {
    const finished = {
      command: "cd app && CI=1 tools/gauntlet run --fast",
      output: "",
      exitCode: 1,
    };
    expect(
      readChecks(finished, [{ command: "./tools/gauntlet run", kind: "tests" }]),
    ).toMatchObject([{ kind: "tests", outcome: "failed" }]);
    expect(readChecks(finished, [{ command: "./tools/gauntlet list", kind: "tests" }])).toEqual([]);
  });
});
