// Times the built TUI in a pseudo-terminal, on 100,000 messages: its first screen on a second run,
// its peak memory, and each key, from being typed until the frame that shows its effect.
import { existsSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { cpus, loadavg, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { parseArgs } from "node:util";
import { max, median } from "simple-statistics";
import { bundled } from "../src/lib/bundled.js";
import { whole } from "../src/lib/text/count.js";
import { writeShortSessions } from "./bench/corpus.js";
import { TimedTui, type Timing } from "./terminal/timed-tui.js";

const TARGETS = { firstScreenMs: 1500, megabytes: 500, keyMs: 100 };
/** As quick as a fast typist. */
const KEY_GAP_MS = 50;
const [ESC, LEFT, RIGHT, PAGE_DOWN] = ["\u001b", "\u001b[D", "\u001b[C", "\u001b[6~"];
const FIGURES = /How often did you step in\? \D*\d/;
const AT_REST = /^(?![\s\S]*(Updating…|╭ One moment|Drawing the cards…|Writing the report…))/;

/** Each scene leaves the screen as it found it, so that it can be repeated. */
const SCENES_AT_REST: readonly (readonly [name: string, view: string, keys: readonly string[]])[] =
  [
    ["switch views", "1", [..."2345761"]],
    ["overview: move, open a figure", "1", ["j", PAGE_DOWN, "\r", ESC, "G", "g", "\r", ESC]],
    ["moments: move, subsets", "2", ["j", "j", PAGE_DOWN, "G", "g", RIGHT, LEFT, "J"]],
    ["moments: search", "2", [..."/still b", ESC, RIGHT, ..."/ez", ESC, LEFT]],
    ["defects: move, open", "3", ["j", PAGE_DOWN, RIGHT, LEFT, "\r", "j", ESC, "m", ESC]],
    ["claims: move, subsets, search", "4", ["j", PAGE_DOWN, RIGHT, LEFT, ..."/pass", ESC]],
    ["sessions: open, scroll", "5", ["j", "\r", "j", PAGE_DOWN, "n", "t", "G", ESC]],
    ["change: move, open", "7", ["j", "\r", ESC, "?", ESC, "f", ESC]],
  ];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    rounds: { type: "string", default: "3" },
    messages: { type: "string", default: "100000" },
    keep: { type: "string" },
  },
});
const [reference] = positionals;
if (!reference) {
  console.error(
    "Usage: npm run bench:tui -- REFERENCE [--messages N] [--rounds N] [--keep FOLDER]",
  );
  process.exit(2);
}
const rounds = Number(values.rounds);
const scratch = resolve(values.keep ?? mkdtempSync(join(tmpdir(), "steerlog-bench-")));
const at = (name: string): string => join(scratch, name);
let running: TimedTui | undefined;

function start(): TimedTui {
  const [HOME, CLAUDE_CONFIG_DIR, STEERLOG_HOME] = ["home", "logs", "store"].map(at);
  const env = { HOME, CODEX_HOME: HOME, CLAUDE_CONFIG_DIR, STEERLOG_HOME };
  const command = [process.execPath, bundled("dist/cli/main.js")];
  running = new TimedTui(command, { cols: 200, rows: 60, env, cwd: HOME });
  return running;
}

function check(name: string, figure: number, target: number, unit: string): void {
  if (!(figure <= target)) process.exitCode = 1;
  console.log(`${name}: ${whole(figure)} ${unit} (at most ${whole(target)})`);
}

function printRow(name: string, keys: readonly Timing[], rest: string): number {
  const times = keys.map(({ milliseconds }) => milliseconds);
  const figures = [keys.length, median(times), max(times), max(keys.map(({ cpu }) => cpu))];
  console.log(`| ${name} | ${figures.map(whole).join(" | ")} | ${rest} |`);
  return max(times);
}

function printHead(title: string): void {
  console.log(`\n| ${title} | keys | median ms | slowest | most CPU ms | took s | peak MB |`);
  console.log(`| --- |${" --: |".repeat(6)}`);
}

type Press = (key: string, effect?: RegExp) => Promise<void>;

/** Prints the times of the keys that `act` presses, and returns the slowest. */
async function scene(
  name: string,
  tui: TimedTui,
  act: (press: Press) => Promise<void>,
): Promise<number> {
  const keys: Timing[] = [];
  const begun = performance.now();
  await act(async (key, effect) => {
    keys.push(await tui.press(key, effect));
    await setTimeout(KEY_GAP_MS);
  });
  const seconds = ((performance.now() - begun) / 1000).toFixed(1);
  return printRow(name, keys, `${seconds} | ${whole(tui.peakMegabytes())}`);
}

/** Goes round these views, and opens the list of keys in each, until the last one is current. */
async function untilRebuilt(tui: TimedTui, press: Press, views: string): Promise<void> {
  do {
    for (const view of views) {
      if (!tui.frame.includes(`[${view} `)) await press(view, new RegExp(`\\[${view} `));
      await press("?", /╭ Keys/);
      await press("?", /^(?![\s\S]*╭ Keys)/);
    }
  } while (!AT_REST.test(tui.frame));
}

async function filterBy(press: Press, project: string): Promise<void> {
  await press("f", /╭ Filter/);
  await press("\r", /╭ Filter by project/);
  await press(project, new RegExp(`narrow: ${project}`));
  await press("\r", /╭ Updating…/);
}

const REBUILDS: Readonly<Record<string, (tui: TimedTui, press: Press) => Promise<void>>> = {
  async "a filter, set and cleared"(tui, press) {
    for (const project of ["project-1", "all"]) {
      await filterBy(press, project);
      await untilRebuilt(tui, press, "234571");
    }
  },
  async "a label, then the lists and the advice"(tui, press) {
    await press("2", /\[2 /);
    await press("l", /╭ Relabel/);
    await press("n", /Labelled it/);
    await untilRebuilt(tui, press, "23457");
  },
  async "the review's draw and estimate"(tui, press) {
    await untilRebuilt(tui, press, "6");
    if (tui.frame.includes("Press Enter to draw")) await press("\r", /╭ Updating…/);
    await untilRebuilt(tui, press, "6");
    for (const key of "nd".repeat(15)) {
      const done = Number(/(\d+) of \d+ done/.exec(tui.frame)?.[1]);
      await press(key, new RegExp(` ${done + 1} of \\d+ done`));
    }
    await untilRebuilt(tui, press, "6");
  },
  async "an export"(tui, press) {
    await press("e", /╭ Write the report/);
    await press("\r", /Writing the report…/);
    await untilRebuilt(tui, press, "2");
  },
};

async function firstScreens(): Promise<number> {
  const times: number[] = [];
  const cpu: number[] = [];
  for (let round = 0; round < rounds; round++) {
    const tui = start();
    times.push((await tui.next(FIGURES)) - tui.startedAt);
    cpu.push(tui.cpuSeconds());
    await tui.quit("q");
  }
  console.log(`\nFirst screens: ${times.map(whole).join(" / ")} ms; CPU ${cpu.join(" / ")} s.`);
  return median(times);
}

async function begin(name: string, tui: TimedTui): Promise<number> {
  await tui.until(/q quit/);
  return scene(name, tui, (press) => untilRebuilt(tui, press, "1234571"));
}

try {
  mkdirSync(at("home"), { recursive: true });
  if (!existsSync(at("logs")))
    writeShortSessions(join(reference, "logs/whole"), at("logs"), Number(values.messages));

  printHead("during a rebuild");
  const first = start();
  const slowest = [await begin(existsSync(at("store")) ? "a kept store" : "the first run", first)];
  const size = /[\d,]+ messages in [\d,]+ sessions/.exec(first.frame)?.[0];
  await first.quit("q");
  const firstScreen = await firstScreens();

  const tui = start();
  printHead("during a rebuild");
  slowest.push(await begin("a second run's start", tui));
  for (const [name, act] of Object.entries(REBUILDS))
    slowest.push(await scene(name, tui, (press) => act(tui, press)));

  await untilRebuilt(tui, async (key, effect) => void (await tui.press(key, effect)), "234561");
  printHead("at rest");
  const atRest: number[] = [];
  for (const [name, view, keys] of SCENES_AT_REST) {
    const all = [view, ...Array.from({ length: rounds }, () => keys).flat()];
    atRest.push(
      await scene(name, tui, async (press) => {
        for (const key of all) await press(key);
      }),
    );
  }
  const peak = tui.peakMegabytes();
  await filterBy(async (key, effect) => void (await tui.press(key, effect)), "project-1");
  const quit = await tui.quit("\u0003");

  console.log(`\n${size}; ${cpus().length} × ${cpus()[0]?.model}; Node ${process.version}`);
  check("First screen on a second run", firstScreen, TARGETS.firstScreenMs, "ms");
  check("Peak memory on a second run", peak, TARGETS.megabytes, "MB");
  check("Slowest key during a rebuild", max(slowest), TARGETS.keyMs, "ms");
  check("Slowest key at rest", max(atRest), TARGETS.keyMs, "ms");
  console.log(`Ctrl-C during a rebuild ends the process in ${whole(quit)} ms.`);
  console.log(`The load average was ${loadavg()[0]?.toFixed(1)}.`);
} finally {
  running?.kill();
  if (values.keep === undefined) rmSync(scratch, { recursive: true, force: true });
}
