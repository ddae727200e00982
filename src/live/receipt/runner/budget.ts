import type { Execution } from "../../../lib/process/run.js";
import { inert } from "../../../lib/text/terminal.js";
import { isBudget, type RunnableRow } from "../receipt.js";

/** The one number that a budget's command printed. */
export interface Measure {
  readonly value: number;
  /** A unit of size or time that follows it, or else empty. */
  readonly unit: string;
}

/** npm, pnpm and Yarn name the package and the script before they run it. */
const BANNER = /^(?:[>$] |yarn run v|Done in [\d.]+m?s).*$/gm;
/** A word that starts like a number, so neither `p95` nor `dist/2.js`, and the word after it. */
const NUMERIC = /(?<![^\s=:("[{$€£~])([-+−]?\.?\d[^\s=:()"[\]{}]*)(?=(?: ([\p{L}]+))?)/gu;
const NUMBER = /^([-+]?(?:\d+(?:\.\d+)?|\.\d+)(?:e[-+]?\d+)?)([\p{L}%]*)[.,;]?$/iu;
const UNIT =
  /^(?:[nµμum]?s|[kmgt]i?b?|b|(?:kilo|mega|giga)?byte|(?:milli|micro|nano)?sec(?:ond)?|min(?:ute)?|h|hour)(?=s?$)/i;

/** The number, or why there is none, as the rest of a sentence. */
export function measureIn({ stdout }: Pick<Execution, "stdout">): Measure | string {
  const words = [...inert(String(stdout)).replace(BANNER, "").matchAll(NUMERIC)];
  const [, word, next = ""] = words[0] ?? [];
  if (word === undefined) return "no number on standard output";
  if (words.length > 1) return `${words.length} numbers`;
  const [, digits, suffix] = NUMBER.exec(word) ?? [];
  const value = Number(digits);
  if (!Number.isFinite(value)) return "a number that can be read in more than one way";
  return { value, unit: UNIT.exec(suffix || next)?.[0] ?? "" };
}

/** What a budget's command measured, if it ended as agreed. */
export function measureOf(row: RunnableRow, execution: Execution): Measure | null {
  const measure = isBudget(row) && execution.exitCode === row.exit ? measureIn(execution) : null;
  return typeof measure === "string" ? null : measure;
}
