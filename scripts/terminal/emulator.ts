import { setTimeout } from "node:timers/promises";
import xterm, { type Terminal } from "@xterm/headless";
import stringWidth from "string-width";

const PATIENCE_MS = 100_000;

/** A terminal with no window: it obeys what a program writes, and can be read. */
export class Emulator {
  readonly terminal: Terminal;
  /** Every byte so far. */
  raw: string = "";

  constructor(cols: number, rows: number) {
    this.terminal = new xterm.Terminal({ cols, rows, allowProposedApi: true });
    // Its own table is that of Unicode 6, in which emoji are narrow.
    this.terminal.unicode.register({
      version: "current",
      wcwidth: widthOf,
      charProperties: (code) => (widthOf(code) << 1) | Number(widthOf(code) === 0),
    });
    this.terminal.unicode.activeVersion = "current";
  }

  write(text: string): void {
    this.raw += text;
    this.terminal.write(text);
  }

  async read(): Promise<string> {
    await new Promise<void>((resolve) => this.terminal.write("", resolve));
    const { active } = this.terminal.buffer;
    const lineAt = (_: unknown, row: number): string =>
      active.getLine(active.baseY + row)?.translateToString(true) ?? "";
    return Array.from({ length: this.terminal.rows }, lineAt).join("\n");
  }

  /** The screen, once it holds this text. */
  async until(wanted: string | RegExp): Promise<string> {
    const deadline = Date.now() + PATIENCE_MS;
    for (;;) {
      const screen = await this.read();
      if (typeof wanted === "string" ? screen.includes(wanted) : wanted.test(screen)) return screen;
      if (Date.now() > deadline) throw new Error(`The screen never showed ${wanted}:\n${screen}`);
      await setTimeout(10);
    }
  }
}

function widthOf(code: number): 0 | 1 | 2 {
  const width = code < 0x7f ? 1 : stringWidth(String.fromCodePoint(code));
  return width === 0 || width === 1 ? width : 2;
}
