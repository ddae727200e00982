import type { Filter } from "../../audit/filter.js";
import { onExit } from "../../lib/process/signals.js";
import type { Link } from "./auditor/link.js";
import { Terminal } from "./terminal.js";

export interface TuiOptions {
  readonly stdin: NodeJS.ReadStream;
  readonly stdout: NodeJS.WriteStream;
  /** False under `NO_COLOR`. */
  readonly coloured: boolean;
  /** As the person typed it. */
  readonly filter: Filter;
}

/**
 * Ink decides as it loads whether to style text at all, and would drop even the cursor's inverse
 * where `CI` is set or `TERM` is unfamiliar. The app makes that choice itself, from `coloured`.
 */
async function loadApp(): Promise<typeof import("./app.js")> {
  const { FORCE_COLOR } = process.env;
  process.env.FORCE_COLOR = "1";
  try {
    return await import("./app.js");
  } finally {
    if (FORCE_COLOR === undefined) delete process.env.FORCE_COLOR;
    else process.env.FORCE_COLOR = FORCE_COLOR;
  }
}

/** Runs until the person quits, and gives the exit code. However it ends, the terminal is restored. */
export async function runTui(link: Link, options: TuiOptions): Promise<number> {
  const { stdin, stdout, coloured, filter } = options;
  const { renderApp } = await loadApp();
  const terminal = new Terminal(stdin, stdout);
  terminal.enter();
  const app = renderApp(
    { link, filter, terminal, coloured },
    {
      stdin,
      stdout,
      // In this mode Ink writes each frame whole and erases nothing. In its others it clears the
      // scrollback for every frame as tall as the window, and draws nothing where `CI` is set.
      debug: true,
      onRender: () => terminal.startFrame(),
      patchConsole: false,
      isScreenReaderEnabled: false,
    },
  );
  // Ink draws once more as it unmounts, and that must not reach the ordinary screen.
  const restore = (): void => {
    app.unmount();
    terminal.leave();
  };
  const forget = onExit(restore);
  const exitCode = await app.waitUntilExit().finally(() => {
    forget();
    restore();
    for (const text of terminal.parting) stdout.write(`${text}\n`);
  });
  return Number(exitCode ?? 0);
}
