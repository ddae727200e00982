import { z } from "zod";

/** A command that a permission rule can name: with no shell syntax, and none of the rule's own. */
export const PLAIN_COMMAND: RegExp = /^[\w./@:=+ -]+$/;

const words = { given: z.string(), expect: z.string() };
const command = { run: z.string(), timeoutSeconds: z.number() };
const runnable = { ...words, ...command };

const rowSchema = z.discriminatedUnion("kind", [
  z.object({
    kind: z.literal("check"),
    ...runnable,
    exit: z.number(),
    output: z.string().nullable(),
    contains: z.array(z.string()),
    /** Makes it a budget: the number that the command prints may be no higher. */
    max: z.number().optional(),
  }),
  z.object({
    kind: z.literal("failure"),
    ...runnable,
    /** `null` is any code but 0. */
    exit: z.number().nullable(),
    reason: z.string(),
  }),
  z.object({ kind: z.literal("unchanged"), ...runnable, exit: z.number() }),
  z.object({
    kind: z.literal("live"),
    ...words,
    /** A command that makes a picture for the person to look at, and the file that it writes. */
    screenshot: z.object({ ...command, file: z.string() }).optional(),
  }),
]);

/**
 * What a receipt means. Approvals store it, so it may only grow, and a newer key is absent unless it
 * is written: an old approval then still equals its receipt.
 */
export const receiptSchema = z.object({
  task: z.string(),
  scope: z.array(z.string()),
  locked: z.array(z.string()),
  setup: z.object(command).nullable(),
  rows: z.array(rowSchema),
  /** The project's own checks, such as lint, types and tests. */
  checks: z.array(z.object(command)).optional(),
  plan: z.string().optional(),
  /** What the rows are known to leave out. */
  notChecked: z.array(z.string()).optional(),
  /** Holds the drafted tests, and then the builder's work. */
  branch: z.string().optional(),
  /** The starts of further commands that the builder may run. */
  allow: z.array(z.string()).optional(),
  /** US dollars for the builder and the reviews together. */
  maxCost: z.number().optional(),
  /** Ends with 0 if CI has passed on the commit that it is given. */
  ci: z.object(command).optional(),
});

export type Receipt = z.infer<typeof receiptSchema>;
export type Row = z.infer<typeof rowSchema>;
export type RunnableRow = Exclude<Row, { kind: "live" }>;
export type BudgetRow = Extract<Row, { kind: "check" }> & { readonly max: number };
export type ScreenshotRow = Required<Extract<Row, { kind: "live" }>>;

/** A receipt's rows with their numbers, which count from 1. */
export type Numbered<Each extends Row = Row> = Each & { readonly number: number };

export function numbered({ rows }: Receipt): Numbered[] {
  return rows.map((row, index) => ({ ...row, number: index + 1 }));
}

export function runnableRows(receipt: Receipt): Numbered<RunnableRow>[] {
  return numbered(receipt).filter((row) => row.kind !== "live");
}

export function isBudget<Each extends Row>(row: Each): row is Each & BudgetRow {
  return row.kind === "check" && row.max !== undefined;
}

/** A command with no words of its own, as a row that must end with 0. */
export function asRow(
  { run, timeoutSeconds }: NonNullable<Receipt["setup"]>,
  number: number,
): Numbered<RunnableRow> {
  const nothing = { given: "", expect: "", output: null, contains: [] };
  return { kind: "check", number, run, timeoutSeconds, exit: 0, ...nothing };
}

/** What the script will demand of a row's command, in plain words. */
export function demandOf(row: RunnableRow): string {
  if (row.kind === "unchanged")
    return `ends with exit code ${row.exit} and prints the same as on the base commit`;
  if (row.kind === "failure") {
    const code = row.exit === null ? "" : ` with exit code ${row.exit}`;
    return `fails${code}, and says "${row.reason}"`;
  }
  return [
    `ends with exit code ${row.exit}`,
    ...(row.output === null ? [] : [`prints exactly "${row.output}"`]),
    ...row.contains.map((text) => `prints "${text}" somewhere`),
    ...(row.max === undefined ? [] : [`prints a number of at most ${row.max}`]),
  ].join(", and ");
}
