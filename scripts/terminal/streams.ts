import { PassThrough } from "node:stream";

export interface Streams {
  readonly stdin: NodeJS.ReadStream;
  readonly stdout: NodeJS.WriteStream;
}

/** Streams that pass for a terminal, to run the TUI in this process. Write keys to `stdin`. */
export function terminalStreams(
  columns: number,
  rows: number,
  onOutput: (text: string) => void,
): Streams {
  const stdin = Object.assign(new PassThrough(), { setRawMode: () => stdin });
  const stdout = Object.assign(new PassThrough(), { columns, rows, write: onOutput });
  return { stdin, stdout } as unknown as Streams;
}
