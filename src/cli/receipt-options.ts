import { oneLine } from "../lib/text/terminal.js";
import type { FormatOptions } from "./page-output.js";

export interface ReceiptOptions extends FormatOptions {
  readonly file?: string;
  readonly base?: string;
}

export function note(text: string): void {
  process.stderr.write(`${oneLine(text)}\n`);
}

export function onProgress(step: string): void {
  if (process.stderr.isTTY) note(`${step}…`);
}
