export type Run = readonly [command: string, output: string];

/** An invented project, and what its tools print. */
export interface Project {
  readonly name: string;
  readonly firstPullRequest: number;
  /** `grown` counts the tests added since the first session. */
  test(grown: number, failing: string | null, skipped: number): Run;
  readonly checks: Readonly<Record<string, Run>>;
}

const trailmap: Project = {
  name: "trailmap",
  firstPullRequest: 41,
  test(grown: number, failing: string | null, skipped: number): Run {
    const total = 84 + grown;
    const counts = failing
      ? `1 failed | ${total - 1} passed`
      : `${total - skipped} passed${skipped > 0 ? ` | ${skipped} skipped` : ""}`;
    const lines = [
      ...(failing ? [` FAIL  src/map/marker.test.ts > ${failing}`, ""] : []),
      ` Test Files  ${failing ? "1 failed | 16" : "17"} passed (17)`,
      `      Tests  ${counts} (${total})`,
      "   Duration  3.41s",
    ];
    return ["npx vitest run", lines.join("\n")];
  },
  checks: {
    lint: ["npm run lint", "> eslint ."],
    types: ["npx tsc --noEmit", ""],
    build: ["npm run build", "> vite build\n✓ 412 modules transformed.\n✓ built in 2.87s"],
  },
};

const invoicer: Project = {
  name: "invoicer",
  firstPullRequest: 112,
  test(grown: number, failing: string | null): Run {
    const total = 131 + grown;
    return failing
      ? [
          "uv run pytest -q",
          `FAILED tests/test_invoices.py::${failing} - AssertionError\n1 failed, ${total - 1} passed in 8.52s`,
        ]
      : ["uv run pytest -q", `${total} passed in 8.14s`];
  },
  checks: {
    lint: ["uv run ruff check .", "All checks passed!"],
    types: ["uv run mypy app", "Success: no issues found in 38 source files"],
  },
};

const backhaul: Project = {
  name: "backhaul",
  firstPullRequest: 17,
  test(): Run {
    const lines = ["cmd\t0.412s", "internal/repo\t1.873s", "internal/scan\t(cached)"];
    return ["go test ./...", lines.map((line) => `ok  \texample.com/backhaul/${line}`).join("\n")];
  },
  checks: {
    lint: ["golangci-lint run", "0 issues."],
    build: ["go build ./...", ""],
  },
};

export const PROJECTS: readonly Project[] = [trailmap, invoicer, backhaul];
