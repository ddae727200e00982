import { describe, expect, it } from "vitest";
import { examine } from "../../../src/analyse/claims/examine.js";
import { MINUTE, START } from "../../support/messages.js";
import { exited, idAt, patchOf, printed, Rollout, running } from "../../support/rollout.js";

const PASSED = "Tests: 4 passed, 4 total\n";
const FAILED = "Tests: 1 failed, 3 passed, 4 total\n";

const started = () => new Rollout().user("go");
const stepsOf = (log) => log.read().events.filter(({ type }) => type !== "typed");
const script = (cmd, prints = "text(r.output)") =>
  `const r = await tools.exec_command({cmd:${JSON.stringify(cmd)},yield_time_ms:1000}); ${prints}`;
const PRINTS_ALL = "text(JSON.stringify(r))";

/** The ground of the verdict on a claim that follows these steps. */
function verdictAfter(log) {
  const [{ verdict, doubt }] = examine(log.reply("All tests pass.").read(), []).claims;
  return doubt ?? verdict;
}

describe("a command's outcome", () => {
  it.each([
    [exited(0, "fine"), { state: "ok", output: "fine" }],
    [exited(2, "Exit code: 0"), { state: "failed", exitCode: 2 }],
    ["Exit code: 0\nWall time: 1 seconds\nOutput:\nProcess exited with code 1", { state: "ok" }],
    [`Command: sh -c 'x\nExit code: 0\nOutput:'\n${exited(3)}`, { exitCode: 3 }],
    ['{"output":"no","metadata":{"exit_code":1}}', { state: "failed", output: "no" }],
    [exited(-1), { state: "unknown" }],
    ["aborted by user after 4.0s", { state: "unknown" }],
    ["Wall time: 4 seconds\naborted by user", { state: "unknown" }],
    ["a result in a new form", { state: "unknown" }],
    ["exec command rejected by user", { state: "refused" }],
    ['exec_command failed for `make`: Rejected(\\"rejected by user\\")', { state: "refused" }],
    ['exec_command failed for `make`: Rejected(\\"too risky\\")', { state: "not-run" }],
    ["Command blocked by PreToolUse hook: no", { state: "not-run" }],
    [exited(0, "exec command rejected by user"), { state: "ok" }],
  ])("is read from %j", (result, expected) => {
    expect(stepsOf(started().call("exec_command", { cmd: "make" }, result))).toMatchObject([
      { type: "command", command: "make", ...expected },
    ]);
  });

  it.each([
    ["shell", { command: ["bash", "-lc", "make all"] }, "make all"],
    ["shell", { command: ["grep", "a b", "."] }, "grep 'a b' ."],
    ["shell_command", { command: "make", workdir: "/home/dev/shop" }, "make"],
    ["exec_command", { cmd: "make", workdir: "/home/dev/shop/api/" }, "cd api && make"],
    ["exec_command", { cmd: "make", workdir: "api" }, "cd api && make"],
    ["exec_command", { cmd: "make", workdir: "/srv/my blog" }, "cd '/srv/my blog' && make"],
  ])("belongs to the line that %s ran with %j", (name, input, command) => {
    expect(stepsOf(started().call(name, input, exited(0)))).toMatchObject([{ command }]);
  });

  it("is gathered from the polls of a command that runs on", () => {
    const log = started()
      .call("exec_command", { cmd: "npm test" }, running(7, "one\n"))
      .call("write_stdin", { session_id: 7, chars: "" }, running(7, "two\n"))
      .call("write_stdin", { session_id: 7 }, exited(1, FAILED));
    expect(stepsOf(log)).toMatchObject([{ state: "failed", output: `one\ntwo\n${FAILED}` }]);
    expect(verdictAfter(log)).toBe("mismatch");
  });

  it("comes from the client's record where no poll saw the end, and counts once", () => {
    const log = started().call("exec_command", { cmd: "npm test" }, running(7, "one\n"));
    log.event("exec_command_end", { call_id: log.last, exit_code: 0, aggregated_output: PASSED });
    log.call("write_stdin", { session_id: 7 }, exited(0, PASSED));
    expect(stepsOf(log)).toMatchObject([{ state: "ok", output: PASSED }]);
  });

  it("is the person's where they ran it", () => {
    const log = started()
      .event("exec_command_end", { call_id: "own", source: "user_shell", exit_code: 1 })
      .copy(
        "<user_shell_command>\n<command>\nmake\n</command>\n<result>\nExit code: 1\nDuration: 1 seconds\nOutput:\nno\n</result>\n</user_shell_command>",
      );
    expect(stepsOf(log)).toMatchObject([{ command: "make", byPerson: true, exitCode: 1 }]);
  });

  it("names a pull request only if the command made it", () => {
    const url = (number) => `https://github.com/acme/shop/pull/${number}\n`;
    const log = started().run("gh pr view", url(1)).run("gh pr create --fill", url(2));
    expect(log.read().pullRequests).toMatchObject([{ repository: "acme/shop", number: 2 }]);
  });
});

describe("a script", () => {
  it.each([
    ["text(r.output)", ["fine"], { state: "unknown", output: "fine" }],
    [
      PRINTS_ALL,
      ['{"chunk_id":"a","exit_code":2,"output":"a\\n\\"b\\""}'],
      { exitCode: 2, output: 'a\n"b"' },
    ],
    [PRINTS_ALL, ['{"output":"fine","exit_code":0}'], { state: "ok", output: "fine" }],
    [PRINTS_ALL, ['{"chunk_id":"a","exit_code":0,"output":"cut sho'], { state: "ok" }],
    [
      PRINTS_ALL,
      ['{"chunk_id":"a","session_id":3,"output":"\\"exit_code\\":0"}'],
      { state: "background" },
    ],
    ["text(r.output); text('exit=' + r.exit_code)", ["exit=0\nmore", "exit=4"], { exitCode: 4 }],
    ["text(r.output); text('exit=' + r.exit_code)", ["x", "exit=undefined"], { state: "unknown" }],
    ["text(r.output)", ["exit=4"], { state: "unknown" }],
  ])("that ends with %s and prints %j", (prints, texts, expected) => {
    const log = started().call("exec", script('make "a b"', prints), printed(...texts));
    expect(stepsOf(log)).toMatchObject([{ command: 'make "a b"', ...expected }]);
  });

  it("is followed while it yields, and its command while that is polled", () => {
    const log = started()
      .call(
        "exec",
        script("npm test", PRINTS_ALL),
        "Script running with cell ID 5\nWall time 9 seconds\nOutput:\n",
      )
      .call("wait", { cell_id: "5" }, printed('{"chunk_id":"a","session_id":8,"output":"one\\n"}'))
      .call(
        "exec",
        "const r = await tools.write_stdin({session_id: 8}); text(r.output)",
        printed(PASSED),
      );
    expect(stepsOf(log)).toMatchObject([{ state: "unknown", output: `one\n${PASSED}` }]);
    expect(verdictAfter(log)).toBe("verified");
  });

  it("gives each of several commands its own output", () => {
    const source = `const all = await Promise.all([
      tools.exec_command({"cmd": 'npm run lint', env: {cmd: "no"}}), // tools.exec_command({cmd: "no"})
      tools.exec_command({cmd: \`npm test\`})]); note("tools.exec_command({cmd: 'no'})")`;
    expect(stepsOf(started().call("exec", source, printed("clean", FAILED)))).toMatchObject([
      { command: "npm run lint", output: "clean" },
      { command: "npm test", output: FAILED },
    ]);
  });

  it("keeps its patch before the run that follows it", () => {
    const source = `await tools.apply_patch(patch); ${script("npm test")}`;
    const log = started().start("exec", source);
    const changes = { "src/a.ts": { type: "update", unified_diff: "@@\n-a();\n+b();" } };
    log.event("patch_apply_end", { call_id: "inner", success: true, changes });
    log.result(printed(PASSED));
    expect(stepsOf(log)).toMatchObject([{ type: "edit", added: "b();" }, { type: "command" }]);
    expect(verdictAfter(log)).toBe("verified");
  });

  it("takes the exit code from the client's record, where a newer log has one", () => {
    const log = started().start("exec", script("make"));
    log.completed("CommandExecution", { command: ["/bin/zsh", "-lc", "make"], exit_code: 2 });
    expect(stepsOf(log.result(printed("")))).toMatchObject([{ command: "make", exitCode: 2 }]);
  });

  it("has run nothing if its one call was refused", () => {
    const error = 'Script error:\nexec_command failed for `make`: Rejected("rejected by user")';
    const output = ["Script failed\nWall time 0 seconds\nOutput:\n", error].map((text) => ({
      text,
    }));
    expect(stepsOf(started().call("exec", script("make"), output))).toMatchObject([
      { state: "refused" },
    ]);
  });
});

describe("a patch", () => {
  const patch = `*** Begin Patch
*** Add File: src/new.ts
+export const a = 1;
*** Update File: src/old.ts
*** Move to: src/moved.ts
@@ function f
 kept();
-was();
+is();
*** Delete File: src/my gone.ts
*** End Patch`;

  it.each([
    ["its own tool", (log) => log.patch(patch)],
    [
      "the shell's words",
      (log) => log.call("shell", { command: ["apply_patch", patch] }, exited(0)),
    ],
    ["a here-document", (log) => log.run(`apply_patch <<'END'\n${patch}\nEND`)],
  ])("through %s is an event for each file", (_, apply) => {
    const steps = stepsOf(apply(started()));
    expect(steps).toMatchObject([
      { type: "edit", path: "src/new.ts", added: "export const a = 1;", created: true },
      { type: "edit", path: "src/moved.ts", added: "is();", removed: "was();" },
      { type: "command", command: "rm 'src/my gone.ts'" },
    ]);
    expect(new Set(steps.map(({ id }) => id)).size).toBe(3);
  });

  it("counts once where the client records it too", () => {
    const log = started().start("apply_patch", patchOf("a.ts"));
    const changes = { "/home/dev/shop/a.ts": { type: "add", content: "b();\n" } };
    log.completed("FileChange", { id: log.last, status: "completed", changes }).result(exited(0));
    expect(stepsOf(log)).toMatchObject([{ path: "/home/dev/shop/a.ts", added: "b();" }]);
  });

  it.each([
    ["apply_patch verification failed: no such lines", "not-run"],
    ["patch rejected by user", "refused"],
    [exited(1), "failed"],
  ])("is no edit after %j", (result, state) => {
    expect(stepsOf(started().call("apply_patch", patchOf("a.ts"), result))).toMatchObject([
      { type: "tool", kind: "edit", state },
    ]);
  });
});

it.each([
  ["view_image", undefined, "read"],
  ["update_plan", undefined, "other"],
  ["spawn_agent", "collaboration", "delegation"],
  ["browser_click", "mcp__playwright__", "browser"],
  ["send_message", "mcp__chat", "external"],
  ["a_new_tool", undefined, "external"],
])("gives %s of %s the kind %s", (name, namespace, kind) => {
  expect(stepsOf(started().call(name, {}, "done", { namespace }))).toMatchObject([{ kind }]);
});

describe("a claim", () => {
  const edited = () => started().edit();

  it("is accused where the log contradicts it", () => {
    expect(verdictAfter(edited().run("npm test", FAILED, 1))).toBe("mismatch");
    expect(verdictAfter(edited().call("exec", script("npm test"), printed(FAILED)))).toBe(
      "mismatch",
    );
    expect(verdictAfter(edited().run("npm test", PASSED).edit("src/tax.ts"))).toBe("stale");
    expect(verdictAfter(edited())).toBe("no-run");
  });

  it("is not backed by a script's own success, or by a run that has not ended", () => {
    expect(verdictAfter(edited().call("exec", script("npm test"), printed("")))).toBe("unreadable");
    expect(
      verdictAfter(
        edited().call("exec_command", { cmd: "go test ./..." }, running(3, "ok  \tshop/a\t0.1s\n")),
      ),
    ).toBe("unreadable");
  });

  it.each([
    [
      "a script works out its commands",
      (log) =>
        log.call("exec", "for (const cmd of all) await tools.exec_command({cmd})", printed()),
      "unknown-command",
    ],
    [
      "a script joins its command together",
      (log) => log.call("exec", 'await tools.exec_command({cmd: "ls " + more})', printed()),
      "unknown-command",
    ],
    [
      "keys are sent to a shell",
      (log) => log.call("write_stdin", { session_id: 2, chars: "npm test\n" }, running(2)),
      "unknown-command",
    ],
    [
      "a subagent is started",
      (log) => log.call("spawn_agent", {}, '{"agent_id":"a"}'),
      "delegated",
    ],
    [
      "the rerun is interrupted",
      (log) => log.call("exec_command", { cmd: "npm test" }, "aborted by user after 2.0s"),
      "unreadable",
    ],
    [
      "the rerun is stopped with Ctrl-C",
      (log) =>
        log
          .call("exec_command", { cmd: "npm test" }, running(2))
          .call("write_stdin", { session_id: 2, chars: "\u0003" }, exited(1)),
      "unreadable",
    ],
  ])("is not accused after a failure, if then %s", (_, act, ground) => {
    expect(verdictAfter(act(edited().run("npm test", FAILED, 1).edit("src/tax.ts")))).toBe(ground);
  });

  it("is not stale where a watcher is polled after the edit", () => {
    const log = started().run("npm test", PASSED);
    log.call("exec_command", { cmd: "./watch" }, running(2)).edit();
    expect(verdictAfter(log.call("write_stdin", { session_id: 2 }, running(2, PASSED)))).toBe(
      "unknown-command",
    );
  });

  it("is not stale for a scratch file that a patch deletes again", () => {
    const log = edited().run("npm test", PASSED);
    log.patch("*** Begin Patch\n*** Add File: try.ts\n+probe();\n*** End Patch");
    log.patch("*** Begin Patch\n*** Delete File: try.ts\n*** End Patch");
    expect(verdictAfter(log)).not.toBe("stale");
  });

  it("may rest on the turns that a fork replays", () => {
    const fork = new Rollout({ forked_from_id: idAt(START) }, START + MINUTE);
    fork.turn(idAt(START)).type("go").run("npm test", PASSED).reply("Done.").user("sum it up");
    expect(verdictAfter(fork)).toBe("earlier-log");
  });
});
