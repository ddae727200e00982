import { readFileSync } from "node:fs";
import { stripVTControlCharacters } from "node:util";
import { quote } from "shell-quote";
import { FRAME_END } from "../../src/show/tui/terminal.js";
import { inPseudoTerminal, type PseudoTerminal, type Setting } from "./pseudo-terminal.js";

export interface Timing {
  readonly milliseconds: number;
  /** What the screen's thread used of that. It depends little on what else the machine is doing. */
  readonly cpu: number;
}

/** The built program on a pseudo-terminal, with a clock on its frames. It reads Linux's `/proc`. */
export class TimedTui {
  /** The text of the last frame. */
  frame: string = "";
  readonly startedAt: number = performance.now();
  private readonly terminal: PseudoTerminal;
  private pid: string = "";
  private output: string = "";
  private onFrame: () => void = () => {};

  constructor(command: readonly string[], setting: Setting) {
    this.terminal = inPseudoTerminal(`echo "pid $$"; exec ${quote(command)}`, {
      ...setting,
      onOutput: (text) => this.take(text),
    });
  }

  /** The time at which the next frame with this pattern arrived. */
  next(pattern: RegExp): Promise<number> {
    return new Promise((resolve, reject) => {
      this.terminal.ended.then(() => reject(new Error(`It ended early:\n${this.output}`)));
      this.onFrame = (): void => {
        if (this.frame.includes("The audit has stopped")) reject(new Error(this.frame));
        else if (pattern.test(this.frame)) resolve(performance.now());
      };
    });
  }

  async until(pattern: RegExp): Promise<void> {
    if (!pattern.test(this.frame)) await this.next(pattern);
  }

  /** Times a key until a frame shows its effect. Only at rest is that sure to be the next frame. */
  async press(key: string, effect: RegExp = /^/): Promise<Timing> {
    const [start, cpu] = [performance.now(), this.screenCpu()];
    const drawn = this.next(effect);
    this.terminal.type(key);
    return { milliseconds: (await drawn) - start, cpu: this.screenCpu() - cpu };
  }

  /** How many milliseconds the process takes to end after this key. */
  async quit(key: string): Promise<number> {
    const start = performance.now();
    this.terminal.type(key);
    await this.terminal.ended;
    return performance.now() - start;
  }

  kill(): void {
    this.terminal.kill();
  }

  /** The highest resident size so far, of all threads. */
  peakMegabytes(): number {
    return (Number(/VmHWM:\s*(\d+)/.exec(this.status("status"))?.[1]) * 1024) / 1e6;
  }

  /** Of all threads, so far. */
  cpuSeconds(): number {
    const [user, system] = this.status("stat").split(") ")[1]?.split(" ").slice(11) ?? [];
    return (Number(user) + Number(system)) / 100;
  }

  private screenCpu(): number {
    return Number.parseInt(this.status("schedstat"), 10) / 1e6;
  }

  private status(name: string): string {
    return readFileSync(`/proc/${this.pid}/${name}`, "utf8");
  }

  private take(text: string): void {
    const frames = (this.output + text).split(FRAME_END);
    this.pid ||= /pid (\d+)\s/.exec(frames[0] ?? "")?.[1] ?? "";
    this.output = frames.pop() ?? "";
    for (const frame of frames) {
      this.frame = stripVTControlCharacters(frame);
      this.onFrame();
    }
  }
}
