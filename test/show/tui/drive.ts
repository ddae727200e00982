import { setImmediate } from "node:timers/promises";
import { onTestFinished } from "vitest";
import { Emulator } from "../../../scripts/terminal/emulator.js";
import { terminalStreams } from "../../../scripts/terminal/streams.js";
import { YOU } from "../../../src/audit/labels/label.js";
import { Auditor } from "../../../src/show/tui/auditor/auditor.js";
import { runTui } from "../../../src/show/tui/run.js";
import { openWorkspace } from "../../../src/workspace/open.js";
import { scratch } from "../../support/cli.js";

export const [ENTER, ESC, DOWN, RIGHT, LEFT] = ["\r", "\u001b", "\u001b[B", "\u001b[C", "\u001b[D"];

/** A folder with these logs. */
export function folderOf(...logs) {
  const folder = scratch();
  for (const log of logs) log.write(folder);
  return folder;
}

/** A person's label from outside the TUI, so that a test does not rest on the built-in labeller. */
export function labelled(id, category, kinds = []) {
  const judgement = { moment: category !== null, category, phase: category && "after", kinds };
  return { type: "label", id, ...judgement, role: "person", by: "sam", draw: null, run: null };
}

/** Stands in for the thread: one job at a time, with everything copied on its way. */
export function linkTo(workspace, { filter = {}, folder, demo = false } = {}) {
  const auditor = new Auditor(workspace, { filter, reviewer: YOU, folder }, demo, () => {});
  const gates = new Map();
  let queue = Promise.resolve();
  const link = {
    /** The jobs that were asked for, in order. */
    asked: [],
    unanswered: 0,
    ask(job, ...args) {
      const given = structuredClone(args);
      link.asked.push(job);
      link.unanswered++;
      const answer = queue.then(async () => {
        await setImmediate();
        await gates.get(job)?.shift();
        return structuredClone(await auditor[job](...given));
      });
      queue = answer.catch(() => {}).then(() => link.unanswered--);
      return answer;
    },
    /** Holds up the next such job, and all behind it. Given an error, the release fails the job. */
    hold(job) {
      let release = null;
      const gate = new Promise((resolve, reject) => {
        release = (error) => (error ? reject(error) : resolve());
      });
      gate.catch(() => {});
      gates.set(job, [...(gates.get(job) ?? []), gate]);
      return release;
    },
    /** Settles once no job has been asked for in answer to the last. */
    async idle() {
      do {
        await queue;
        await setImmediate();
      } while (link.unanswered > 0);
    },
  };
  return link;
}

/** Runs the whole TUI in this process, on an emulated terminal. `holding` names a job to hold up from the start. */
export async function drive(options, settings = {}) {
  const { cols = 80, rows = 24, entries, wrap, filter = {}, holding } = settings;
  const opened = await openWorkspace(options);
  if (entries) opened.append(entries(opened.corpus.counted));
  const workspace = wrap ? wrap(opened) : opened;
  const screen = new Emulator(cols, rows);
  const { stdin, stdout } = terminalStreams(cols, rows, (text) => screen.write(text));
  const folder = scratch();
  const link = linkTo(workspace, { filter, folder, demo: options.demo });
  const release = holding && link.hold(holding);
  const ended = runTui(link, { stdin, stdout, coloured: true, filter });
  const quit = () => {
    stdin.write("\u0003");
    return ended;
  };
  onTestFinished(() => quit().catch(() => {}));
  await screen.until(/\S/);

  /** The screen once it is current. */
  const read = async () => {
    await link.idle();
    return screen.until(/^(?![\s\S]*(Updating…|One moment|Drawing the|Writing the))/);
  };
  const send = async (chunk) => {
    const keyed = new Promise((resolve) => stdin.once("keypress", resolve));
    stdin.write(chunk);
    await keyed;
  };
  if (!holding) await read();
  return {
    workspace,
    link,
    release,
    screen,
    folder,
    ended,
    read,
    quit,
    /** Each argument arrives as one chunk, once the auditor has caught up with the one before. */
    async press(...chunks) {
      for (const chunk of chunks) {
        await link.idle();
        await send(chunk);
      }
      return read();
    },
    /** The same, but it does not wait for the auditor. */
    async type(...chunks) {
      for (const chunk of chunks) await send(chunk);
      await setImmediate();
      return screen.read();
    },
    resize(columns, height) {
      screen.terminal.resize(columns, height);
      Object.assign(stdout, { columns, rows: height }).emit("resize");
      return read();
    },
  };
}

/** The row under the cursor. */
export function chosen(screen) {
  return screen.split("\n").find((row) => row.includes("▸")) ?? "";
}

/** The text of the panes, with its wrapping undone. */
export function prose(screen) {
  return screen.replace(/[│\s]+/g, " ");
}
