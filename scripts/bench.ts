import { execFileSync } from "node:child_process";
import {
  appendFileSync,
  mkdirSync,
  mkdtempSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { bundled } from "../src/lib/bundled.js";
import { findLogs } from "../src/logs/find.js";
import {
  copyOf,
  readSeeds,
  writeCopies,
  writeOneFile,
  writeShortSessions,
} from "./bench/corpus.js";
import { inTurn, type Measured, REPORT_MEMORY, type Run, run } from "./bench/measure.js";

const PEER = "ccusage@20.0.24";
const GB = 1e9;
const ROUNDS = 3;

const [folder, ...chosen] = process.argv.slice(2);
const PARTS: Readonly<Record<string, () => void>> = {
  peer,
  file,
  grown,
  scale,
  messages,
  start,
  hook,
};
if (!folder || chosen.some((name) => !(name in PARTS))) {
  console.error(`Usage: npm run bench -- REFERENCE_FOLDER [${Object.keys(PARTS).join("|")}]...`);
  process.exit(2);
}

const seedFolder = realpathSync(join(folder, "logs/whole"));
const seeds = readSeeds(seedFolder);
const program = bundled("dist/cli/main.js");
const scratch = mkdtempSync(join(tmpdir(), "steerlog-bench-"));
const at = (name: string): string => join(scratch, name);

function environment(root: string): NodeJS.ProcessEnv {
  const home = at("home");
  return { HOME: home, CODEX_HOME: home, CLAUDE_CONFIG_DIR: root, STEERLOG_HOME: at("store") };
}

function audit(root: string): Run {
  return run(process.execPath, [REPORT_MEMORY, program, "audit", "--json"], environment(root));
}

function firstAudit(root: string): Run {
  rmSync(at("store"), { recursive: true, force: true });
  return audit(root);
}

function showRatio(what: string, measured: Measured, base: Measured, target: string): void {
  const ratio = (measured.seconds / base.seconds).toFixed(2);
  console.log(
    `${what}: ${measured.seconds.toFixed(2)} s against ${base.seconds.toFixed(2)} s, ${ratio} × (${target})`,
  );
}

function showPeak(what: string, { megabytes, seconds }: Measured, most: number): void {
  console.log(
    `peak memory, ${what}: ${megabytes.toFixed(0)} MB, in ${seconds.toFixed(2)} s (at most ${most})`,
  );
}

// Each copy has later times than those before it.
let copies = 1000;

/** Adds a session's worth of records to the first log, and audits again. */
function grownAudit(root: string): Run {
  const [log] = findLogs([root]).logs;
  appendFileSync(log?.path ?? "", copyOf(seeds[0]?.content ?? "", copies++), "latin1");
  return audit(root);
}

function peer(): void {
  execFileSync("npm", ["install", "--silent", "--prefix", at("peer"), PEER], { stdio: "inherit" });
  const root = at("logs");
  writeCopies(seeds, new Map([[root, 2 * GB]]));
  const { logs } = findLogs([root]);
  const result = inTurn(ROUNDS, {
    peer: () =>
      run(
        at("peer/node_modules/.bin/ccusage"),
        ["claude", "daily", "--offline", "--json"],
        environment(root),
      ),
    first: () => firstAudit(root),
    same: () => audit(root),
    grown: () => grownAudit(root),
  });
  console.log(
    `2 GB: ${logs.length} logs, ${JSON.parse(String(audit(root).stdout)).messages.total} messages`,
  );
  showRatio(`first run against ${PEER}`, result("first"), result("peer"), "at most 3");
  showRatio("second run, nothing changed", result("same"), result("peer"), "at most 0.15");
  showRatio("second run, one log grown", result("grown"), result("peer"), "at most 0.25");
  showPeak("first run on 2 GB", result("first"), 450);
}

function file(): void {
  writeOneFile(seeds, at("logs"), GB);
  showPeak("one 1 GB file", inTurn(ROUNDS, { first: () => firstAudit(at("logs")) })("first"), 450);
}

/** A log gets its bookmark when it first grows. */
function grown(): void {
  const root = at("logs");
  writeOneFile(seeds, root, 0.2 * GB);
  const result = inTurn(ROUNDS, {
    first: () => firstAudit(root),
    whole: () => grownAudit(root),
    resumed: () => grownAudit(root),
  });
  showRatio("a grown 200 MB log", result("resumed"), result("whole"), "resumed against read whole");
}

function scale(): void {
  const [small, large] = [at("logs/small"), at("logs/large")];
  writeCopies(
    seeds,
    new Map([
      [large, 5 * GB],
      [small, 0.5 * GB],
    ]),
  );
  const result = inTurn(ROUNDS, { small: () => firstAudit(small), large: () => firstAudit(large) });
  showRatio("5 GB against 0.5 GB", result("large"), result("small"), "at most 11");
}

function messages(): void {
  const [small, large] = [at("logs/small"), at("logs/large")];
  writeShortSessions(seedFolder, small, 10_000);
  writeShortSessions(seedFolder, large, 100_000);
  const result = inTurn(ROUNDS, {
    small: () => firstAudit(small),
    large: () => firstAudit(large),
    same: () => audit(large),
    grown: () => grownAudit(large),
  });
  showRatio("100,000 messages against 10,000", result("large"), result("small"), "at most 12");
  showPeak("100,000 messages, first run", result("large"), 500);
  showPeak("100,000 messages, nothing changed", result("same"), 500);
  showPeak("100,000 messages, one log grown", result("grown"), 500);
}

function start(): void {
  const node = (...args: string[]): Run => run(process.execPath, args, environment(at("logs")));
  const result = inTurn(21, { bare: () => node("-e", "0"), help: () => node(program, "--help") });
  showRatio("--help against a bare node", result("help"), result("bare"), "at most 3; aim 2");
}

function hook(): void {
  const log = at("session.jsonl");
  const content = seeds.map((seed) => seed.content).join("");
  writeFileSync(log, content, "latin1");
  const input = JSON.stringify({
    session_id: "session",
    transcript_path: log,
    cwd: scratch,
    hook_event_name: "Stop",
    stop_hook_active: false,
    last_assistant_message: "Done, and all tests pass.",
  });
  const stop = (): Run =>
    run(process.execPath, [program, "hook", "stop"], environment(at("logs")), input);
  const { seconds } = inTurn(11, { stop })("stop");
  console.log(
    `hook stop on a log of ${(content.length / 1e6).toFixed(0)} MB: ${seconds.toFixed(2)} s (under 0.5)`,
  );
}

process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
process.on("SIGINT", () => process.exit(130));
mkdirSync(at("home"));
console.log(
  `${cpus()[0]?.model}, ${availableParallelism()} cores, Node ${process.version}. Times are medians.`,
);
for (const [name, part] of Object.entries(PARTS)) {
  if (chosen.length > 0 && !chosen.includes(name)) continue;
  part();
  rmSync(at("logs"), { recursive: true, force: true });
}
