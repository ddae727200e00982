import { execFileSync } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { quote } from "shell-quote";
import { describe, expect, onTestFinished, test } from "vitest";
import { inPseudoTerminal } from "../../scripts/terminal/pseudo-terminal.js";
import { folderOf } from "../show/tui/drive.js";
import { shopLogs } from "../show/tui/shop.js";
import { program, scratch, steerlog } from "../support/cli.js";

test.each([[[]], [["--json", "--compare", "2026-03-10"]]])(
  "off a terminal it is `audit` %j",
  async (options) => {
    const args = [folderOf(...shopLogs()), "--no-store", ...options];
    const [plain, audit] = await Promise.all([steerlog(args), steerlog(["audit", ...args])]);
    expect(plain.exitCode).toBe(0);
    expect(plain.stdout).toContain("messages");
    expect(plain.stdout).toBe(audit.stdout);
  },
);

// Other systems' `script` takes other options.
describe.runIf(process.platform === "linux")("in a pseudo-terminal", () => {
  /** The shell outlives the program, to report its exit code and the state it left the terminal in. */
  function start(args, { env = {}, preload } = {}) {
    const file = join(scratch(), "preload.cjs");
    writeFileSync(file, preload ?? "");
    const run = quote([process.execPath, "--require", file, program, ...args]);
    const inner = quote(["sh", "-c", `echo "pid $$ on $(tty)"; exec ${run}`]);
    const command = `trap : INT; ${inner}; printf "\\nexit %s\\n" $?; stty -a`;
    const pty = inPseudoTerminal(command, { cols: 80, rows: 24, env });
    onTestFinished(pty.kill);
    const [pid, tty] = [/pid (\d+)/, / on (\/\S+)/].map(
      (pattern) => () => pattern.exec(pty.screen.raw)[1],
    );
    return { ...pty, pid, tty };
  }

  async function expectRestored({ screen, ended }, code) {
    await ended;
    await screen.read();
    const { buffer, modes } = screen.terminal;
    expect(screen.raw).toContain(`exit ${code}\r`);
    expect(buffer.active.type).toBe("normal");
    expect(modes).toMatchObject({ wraparoundMode: true, bracketedPasteMode: false });
    expect(screen.raw.lastIndexOf("[?25h")).toBeGreaterThanOrEqual(screen.raw.lastIndexOf("[?25l"));
    expect(screen.raw).toMatch(/\sicanon\s[\s\S]*\secho\s/);
  }

  const CRASH = "process.on('SIGUSR2', () => { throw new Error('planted crash'); });";

  test.each([
    ["q", (pty) => pty.type("q"), 0],
    ["Ctrl-C", (pty) => pty.type("\u0003"), 130],
    ["SIGTERM", (pty) => process.kill(Number(pty.pid()), "SIGTERM"), 143],
    ["a crash", (pty) => process.kill(Number(pty.pid()), "SIGUSR2"), 1],
  ])("%s restores the terminal and loses no label", async (how, end, code) => {
    const logs = folderOf(...shopLogs());
    const pty = start([logs, "--by", "kim"], { preload: CRASH });
    await pty.screen.until("q quit");
    pty.type("6");
    await pty.screen.until("Press Enter to draw");
    pty.type("\r");
    await pty.screen.until("0 of 7 done");
    pty.type("dn");
    await pty.screen.until("2 of 7 done");
    end(pty);
    await expectRestored(pty, code);
    const { raw } = pty.screen;
    expect(raw.slice(raw.lastIndexOf("[?1049l")).includes("planted crash")).toBe(how === "a crash");
    const { stdout } = await steerlog(["agreement", logs, "--json"]);
    expect(JSON.parse(stdout).labellers[0]).toEqual({ role: "person", by: "kim", labels: 2 });
  });

  test("shows progress before it loads anything, and Ctrl-C ends the loading", async () => {
    // Holds the program at its first line of output, so that the key is sure to come while it loads.
    const preload = `const write = process.stderr.write.bind(process.stderr);
      process.stderr.write = (text) => { write(text); Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0); };`;
    const pty = start(["--demo"], { preload });
    await pty.screen.until("Reading logs");
    pty.type("\u0003");
    await expectRestored(pty, 130);
  });

  test("follows a resize, honours NO_COLOR, and draws where CI is set", async () => {
    const pty = start(["--demo"], { env: { NO_COLOR: "1", CI: "true" } });
    await pty.screen.until("q quit");
    pty.screen.terminal.resize(200, 60);
    execFileSync("stty", ["-F", pty.tty(), "cols", "200", "rows", "60"]);
    await pty.screen.until("Trends and checks");
    pty.type("4");
    await pty.screen.until("[4 Claims]");
    pty.type("q");
    await expectRestored(pty, 0);
    expect(pty.screen.raw).not.toMatch(/\[(3|4|9|10)\d(;\d+)*m/);
  });

  /** Runs this code in the auditor's thread, in place of the first job of that name. */
  const inPlaceOf = (job, code) => `const { parentPort } = require("node:worker_threads");
    const on = parentPort?.on.bind(parentPort);
    if (on) parentPort.on = (event, handle) => on(event, (request) => {
      if (request?.job === "${job}") { ${code} } else handle(request);
    });`;

  test.each([
    ["q", "q", 0],
    ["Ctrl-C", "\u0003", 130],
  ])("keys answer while the thread is busy for good, and %s ends both", async (_, key, code) => {
    const pty = start(["--demo"], { preload: inPlaceOf("answers", "for (;;);") });
    await pty.screen.until("Working out the audit");
    pty.type("4?");
    await pty.screen.until(/\[4 Claims\][\s\S]*Keys/);
    pty.type(`?${key}`);
    await expectRestored(pty, code);
  });

  test("a thread that dies is told of, and labels from before and after it are kept", async () => {
    const logs = folderOf(...shopLogs());
    const pty = start([logs, "--by", "kim"], { preload: inPlaceOf("adopt", "process.exit(7);") });
    await pty.screen.until("q quit");
    pty.type("2");
    await pty.screen.until("l relabel");
    pty.type("ln");
    await pty.screen.until(/The audit has stopped[\s\S]*ended with code 7/);
    pty.type("\rjlnq");
    await expectRestored(pty, 1);
    const { raw } = pty.screen;
    expect(raw.slice(raw.lastIndexOf("[?1049l"))).toContain("ended with code 7");
    const { stdout } = await steerlog(["agreement", logs, "--json"]);
    expect(JSON.parse(stdout).labellers[0]).toEqual({ role: "person", by: "kim", labels: 2 });
  });

  test("the text on disk has no name, and a temporary folder that is missing is named", async () => {
    const TMPDIR = scratch();
    const pty = start(["--demo"], { env: { TMPDIR } });
    await pty.screen.until("q quit");
    pty.type("2");
    await pty.screen.until("l relabel");
    expect(readdirSync(TMPDIR)).toEqual([]);

    const failing = start(["--demo"], { env: { TMPDIR: join(TMPDIR, "gone") } });
    await failing.screen.until("Cannot write a temporary file");
    failing.type("\rq");
    await expectRestored(failing, 1);
  });

  test("notices are printed once the ordinary screen is back", async () => {
    const pty = start([folderOf(...shopLogs())]);
    await pty.screen.until("How often");
    pty.type("q");
    await expectRestored(pty, 0);
    expect(pty.screen.raw.split("[?1049l").at(-1)).toContain("steerlog: A digest of each session");
  });

  test("an error in the options is printed on the ordinary screen", async () => {
    const pty = start(["--demo", "--project", "nowhere"]);
    await expectRestored(pty, 1);
    expect(pty.screen.raw.split("[?1049l").at(-1)).toContain('There is no project "nowhere"');
  });
});
