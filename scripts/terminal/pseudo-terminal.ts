import { spawn } from "node:child_process";
import { once } from "node:events";
import { Emulator } from "./emulator.js";

export interface PseudoTerminal {
  readonly screen: Emulator;
  type(keys: string): void;
  /** Settles when the command has ended. */
  readonly ended: Promise<unknown>;
  kill(): void;
}

export interface Setting {
  readonly cols: number;
  readonly rows: number;
  readonly env?: NodeJS.ProcessEnv;
  readonly cwd?: string;
  /** It takes the output in place of the screen, which then stays empty. */
  readonly onOutput?: (text: string) => void;
}

/** Runs a shell command on a real pseudo-terminal, which util-linux `script` provides. */
export function inPseudoTerminal(
  command: string,
  { cols, rows, env, cwd, onOutput }: Setting,
): PseudoTerminal {
  const screen = new Emulator(cols, rows);
  const child = spawn(
    "script",
    ["-qfec", `stty cols ${cols} rows ${rows}; ${command}`, "/dev/null"],
    {
      cwd,
      env: { ...process.env, SHELL: "/bin/sh", TERM: "xterm-256color", NO_COLOR: "", ...env },
    },
  );
  child.stdout.setEncoding("utf8").on("data", onOutput ?? ((text: string) => screen.write(text)));
  return {
    screen,
    type: (keys) => child.stdin.write(keys),
    ended: once(child, "close"),
    kill: () => child.kill(),
  };
}
