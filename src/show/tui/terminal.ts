// The alternate screen, no cursor, no wrapping at the margin, and pastes marked as such.
const ENTER = "\u001b[?1049h\u001b[?25l\u001b[?7l\u001b[?2004h";
const LEAVE = "\u001b[0m\u001b[?2004l\u001b[?7h\u001b[?25h\u001b[?1049l";
// The terminal shows what comes between these two all at once. A frame starts at the top left.
const FRAME_START = "\u001b[?2026h\u001b[H";
export const FRAME_END = "\u001b[?2026l";

/** The parts of a full-screen program that Ink leaves to its user. */
export class Terminal {
  /** What is printed once the ordinary screen is back, such as all that was sent to the clipboard. */
  readonly parting = new Set<string>();
  private entered: boolean = false;

  constructor(
    private readonly stdin: NodeJS.ReadStream,
    private readonly stdout: NodeJS.WriteStream,
  ) {}

  enter(): void {
    this.entered = true;
    this.stdin.setRawMode(true);
    this.stdout.write(ENTER);
  }

  leave(): void {
    if (!this.entered) return;
    this.entered = false;
    this.stdout.write(FRAME_END + LEAVE);
    this.stdin.setRawMode(false);
  }

  /** Call it just before Ink writes a frame. */
  startFrame(): void {
    this.stdout.write(FRAME_START);
    queueMicrotask(() => this.entered && this.stdout.write(FRAME_END));
  }

  /** Lets another program, such as an editor, have the terminal for as long as `use` runs. */
  lend<T>(use: () => T): T {
    this.leave();
    try {
      return use();
    } finally {
      this.enter();
    }
  }

  /** Hands the terminal back to the shell, and returns when the program is resumed. */
  suspend(): void {
    if (process.platform === "win32") return;
    // The signal goes to the whole group, or a parent such as npx would keep the shell waiting.
    this.lend(() => process.kill(0, "SIGTSTP"));
  }

  copy(text: string): void {
    this.stdout.write(`\u001b]52;c;${Buffer.from(text).toString("base64")}\u0007`);
    this.parting.add(text);
  }
}
