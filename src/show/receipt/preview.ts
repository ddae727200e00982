import { type Entry, short } from "../../lib/git/repository.js";
import type { Proposal } from "../../live/receipt/approve.js";
import { some } from "../../live/receipt/not-checked.js";
import {
  demandOf,
  type Numbered,
  numbered,
  type Receipt,
  type Row,
} from "../../live/receipt/receipt.js";
import { relockWords } from "./revision-parts.js";

const MAX_FILES = 20;
// Controls, blanks other than the space, characters with no width, and piles of accents.
const HIDDEN = /[^\P{C}\n]|[^\P{Z} ]|\p{Default_Ignorable_Code_Point}|\u2800|(?<=\p{M}{2})\p{M}/gu;
const NOT_ASCII = /[^\n -~]/gu;

function spellOut(character: string): string {
  if (character === "\t") return "<tab>";
  return `<U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}>`;
}

/** Nothing is dropped: what a terminal would hide, obey or push out of sight is spelled out. */
export function revealHidden(text: string, hidden: RegExp = HIDDEN): string {
  return text
    .replace(hidden, spellOut)
    .replace(/ {17,}/g, (spaces) => `<${spaces.length} spaces>`)
    .replace(/\n(?: *\n){2,}/g, (gap) => `\n<${gap.split("\n").length - 2} empty lines>\n`);
}

/** Further lines get a bar, so that no text can pass for a field of its own. */
export function field(name: string, value: string, hidden?: RegExp): string {
  return `  ${name.padEnd(8)} ${revealHidden(value, hidden).replaceAll("\n", `\n${" ".repeat(9)}| `)}`;
}

/** In a command, a letter from another alphabet can look like the one that it replaces. */
function command(name: string, run: string, seconds: number): string[] {
  return [field(name, run, NOT_ASCII), field("limit", `${seconds} s`)];
}

function screenshot({ screenshot: made }: Extract<Row, { kind: "live" }>): string[] {
  return made
    ? [...command("run", made.run, made.timeoutSeconds), field("picture", made.file)]
    : [];
}

export function previewSetup({ run, timeoutSeconds }: NonNullable<Receipt["setup"]>): string {
  return command("setup", run, timeoutSeconds).join("\n");
}

export function previewRow(row: Numbered, noun: string = "Row"): string {
  const words = [field("given", row.given), field("expect", row.expect)];
  const rest =
    row.kind === "live"
      ? screenshot(row)
      : [...command("run", row.run, row.timeoutSeconds), field("match", `if it ${demandOf(row)}`)];
  const kind = row.kind === "live" ? "live, for you to try" : row.kind;
  return [`${noun} ${row.number} (${kind})`, ...words, ...rest].join("\n");
}

/** All that a receipt says and would run, unmasked, for the person who has to agree to it. */
export function preview(file: string, receipt: Receipt, locked: readonly Entry[]): string {
  const { task, plan, scope, setup, checks = [], ci, notChecked = [] } = receipt;
  const files = some(
    locked.map(({ path }) => path),
    MAX_FILES,
  );
  const head = [
    "Receipt",
    field("file", file),
    field("task", task),
    ...(plan ? [field("plan", plan)] : []),
    field("scope", scope.map((path) => (path === "." ? "everything" : path)).join(", ")),
    field("locked", files || "nothing"),
    ...(locked.length > MAX_FILES ? [field("from", receipt.locked.join(", "))] : []),
    ...(setup ? [previewSetup(setup)] : []),
    ...checks.flatMap(({ run, timeoutSeconds }, at) =>
      command(`check ${at + 1}`, run, timeoutSeconds),
    ),
    ...(ci ? command("ci", ci.run, ci.timeoutSeconds) : []),
  ];
  const gaps = ["Not checked", ...notChecked.map((gap) => field("left out", gap))];
  return [
    head.join("\n"),
    ...numbered(receipt).map((row) => previewRow(row)),
    ...(notChecked.length > 0 ? [gaps.join("\n")] : []),
  ].join("\n\n");
}

export function previewProposal({ subject, base, locked, earlier }: Proposal): string {
  const lines = ["The work is measured from", field("base", `${short(base)} ${base.subject}`)];
  if (earlier) {
    const { baseWas, edits, diff, locks, isSameTask } = earlier;
    const old = baseWas && short({ hash: baseWas });
    const moved = `was ${old}. What changed since then goes unchecked; --base ${old} keeps it.`;
    // A new task has its own rows and locks, which were just shown.
    const news = locks.filter(({ fate, diff }) => isSameTask || (fate !== "added" && diff !== ""));
    lines.push(
      "\nThis replaces an earlier approval, and its ticks",
      field(
        "edited",
        [edits.join(", ") || "nothing", ...(isSameTask && diff ? [diff] : [])].join("\n"),
      ),
      ...news.map((lock) => field("locked", `${relockWords(lock)}\n${lock.diff}`.trimEnd())),
      ...(old ? [field("base", moved)] : []),
    );
  }
  return `${preview(subject.path, subject.receipt, locked)}\n\n${lines.join("\n")}`;
}
