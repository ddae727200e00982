import { posix } from "node:path";
import { z } from "zod";
import { PLAIN_COMMAND, type Receipt, type Row } from "../receipt.js";

const DEFAULT_SECONDS = 600;
const MAX_SECONDS = 86_400;
const SECONDS_IN: Readonly<Record<string, number>> = { s: 1, m: 60, h: 3600 };
const DURATION = /^(\d+(?:\.\d+)?) ?(?:([smh])|(s)ec(?:ond)?s?|(m)in(?:ute)?s?|(h)ours?)?$/i;

/** `what` names the value in the message for one that is missing. */
function text(what: string): z.ZodString {
  const error = ({ input }: { readonly input?: unknown }): string =>
    input === undefined || input === null ? `give ${what}` : "this must be text; put it in quotes";
  return z.string({ error }).trim().min(1, `give ${what}`);
}

/** One value may stand for a list of one. */
function listOf<T>(item: z.ZodType<T>): z.ZodType<T[]> {
  return z.preprocess((value) => [value ?? []].flat(), z.array(item));
}

function exitCode(lowest: number): z.ZodType<number | undefined> {
  const error = `give an exit code from ${lowest} to 255`;
  return z
    .string(error)
    .refine((code) => /^\d{1,3}$/.test(code) && +code >= lowest && +code <= 255, error)
    .transform(Number)
    .optional();
}

/** `1,500` and `1.500` mean different numbers in different countries, so a comma is refused. */
function amount(error: string): z.ZodType<number | undefined> {
  return z
    .string(error)
    .trim()
    .regex(/^\$?-?(?:\d+(?:\.\d+)?|\.\d+)$/, error)
    .transform((given) => Number(given.replace("$", "")))
    .optional();
}

const timeout = text("a time limit")
  .transform((limit) => {
    const [, amount, ...units] = DURATION.exec(limit) ?? [];
    return Number(amount) * (SECONDS_IN[units.join("").toLowerCase()] ?? 1);
  })
  .refine((seconds) => seconds > 0 && seconds <= MAX_SECONDS, "give a time such as 90s or 10m")
  .nullish();

const path = text("a path")
  .transform((given) => posix.normalize(given.replaceAll("\\", "/")).replace(/(?<=.)\/$/, ""))
  .refine(
    (given) => !/^(?:\/|~\/|[a-z]:\/|\.\.(?:\/|$))/i.test(given),
    "give a path inside the repository, from its root",
  )
  .refine((given) => !given.startsWith("!"), "a path cannot be excluded; list those that count");

const paths = listOf(path).transform((list) => [...new Set(list)].sort());

const words = {
  given: text("the situation, in plain words"),
  expect: text("the right result, in plain words"),
};
const runnable = { ...words, run: text("the command to run"), timeout };

function keysOf(what: string, shape: object): { error: z.core.$ZodErrorMap } {
  return {
    error: (issue) =>
      issue.code === "unrecognized_keys"
        ? `${what} has no "${issue.keys[0]}"; it takes ${Object.keys(shape).join(", ")}`
        : `${what} must be a set of "key: value" lines`,
  };
}

function rowOf<const Kind extends string, Shape extends z.ZodRawShape>(
  kind: Kind,
  shape: Shape,
): z.ZodObject<{ kind: z.ZodLiteral<Kind> } & Shape, z.core.$strict> {
  return z.strictObject(
    { kind: z.literal(kind), ...shape },
    keysOf(`a row of kind ${kind}`, shape),
  );
}

const writtenRow = z.discriminatedUnion(
  "kind",
  [
    rowOf("check", {
      ...runnable,
      exit: exitCode(0),
      output: z.string('give the text in quotes, or "" for no output').trim().optional(),
      contains: z
        .preprocess(
          (value) => [value].flat(),
          z.array(text("the text to look for")).min(1, "give the text to look for"),
        )
        .optional(),
      max: amount("give a plain number such as 1500 or 2.5, with no unit and no comma"),
    }),
    rowOf("failure", {
      ...runnable,
      exit: exitCode(1),
      reason: text("the words that the command must print when it fails for the right reason"),
    }),
    rowOf("unchanged", { ...runnable, exit: exitCode(0) }),
    rowOf("live", {
      ...words,
      screenshot: path.optional(),
      run: text("the command that makes the screenshot").optional(),
      timeout,
    })
      .refine(({ run, screenshot }) => !run || screenshot, {
        path: ["run"],
        error: 'a row of kind live has no "run", unless "screenshot" names a picture that it makes',
      })
      .refine(({ run, screenshot }) => run || !screenshot, {
        path: ["screenshot"],
        error: 'give "run" too: the command that makes this picture',
      }),
  ],
  "give each row a kind: check, failure, unchanged or live",
);

function withLowerKind(row: unknown): unknown {
  const named = typeof row === "object" && row !== null && "kind" in row;
  return named ? { ...row, kind: String(row.kind).trim().toLowerCase() } : row;
}

function toRow(written: z.infer<typeof writtenRow>, seconds: number): Row {
  const timeoutSeconds = written.timeout ?? seconds;
  if (written.kind === "live") {
    const { kind, given, expect, run, screenshot: file } = written;
    return {
      kind,
      given,
      expect,
      ...(run && file && { screenshot: { run, timeoutSeconds, file } }),
    };
  }
  const { given, expect, run, exit } = written;
  const common = { given, expect, run, timeoutSeconds };
  if (written.kind === "unchanged") return { kind: "unchanged", ...common, exit: exit ?? 0 };
  if (written.kind === "failure")
    return { kind: "failure", ...common, exit: exit ?? null, reason: written.reason };
  const { output = null, contains = [], max } = written;
  const budget = max === undefined ? {} : { max };
  return { kind: "check", ...common, exit: exit ?? 0, output, contains, ...budget };
}

/** A key with nothing after it counts as absent. */
function blankOr(what: string): z.ZodType<string | null | undefined> {
  return text(what).or(z.literal("")).nullish();
}

const BRANCH = /^(?!.*(?:\.\.|\/[/.]|\.lock(?:\/|$)|[/.]$))\w[\w./-]*$/;
const COST = "give US dollars above 0, such as 5 or 2.50";

const fields = {
  task: text("the task, in a sentence"),
  scope: paths.refine(
    (list) => list.length > 0,
    'give the paths that the task may change, or "." for all',
  ),
  locked: paths.default([]),
  setup: blankOr("a command"),
  timeout,
  checks: listOf(text("a command")).default([]),
  plan: blankOr("the plan"),
  "not-checked": listOf(text("what is not checked, in plain words")).default([]),
  branch: blankOr("a branch").refine(
    (name) => !name || BRANCH.test(name),
    "give a branch's name, made of letters, digits, dots, dashes and slashes",
  ),
  allow: listOf(
    text("the start of a command").regex(
      PLAIN_COMMAND,
      "give the start of one plain command, such as npm test, with no quotes, commas or wildcards",
    ),
  ).default([]),
  "max-cost": amount(COST)
    .refine((cost) => cost === undefined || cost > 0, COST)
    .nullish(),
  ci: blankOr("a command"),
  rows: listOf(z.preprocess(withLowerKind, writtenRow)).refine(
    (rows) => rows.length > 0,
    "give at least one row",
  ),
};

/** A receipt as people write it. Every scalar reaches it as text. */
export const fileSchema: z.ZodType<Receipt> = z
  .strictObject(fields, keysOf("a receipt", fields))
  .transform(({ task, scope, locked, setup, timeout, rows, ...rest }) => {
    const {
      checks,
      plan,
      "not-checked": notChecked,
      branch,
      allow,
      "max-cost": maxCost,
      ci,
    } = rest;
    const timeoutSeconds = timeout ?? DEFAULT_SECONDS;
    return {
      task,
      scope,
      locked,
      setup: setup ? { run: setup, timeoutSeconds } : null,
      rows: rows.map((row) => toRow(row, timeoutSeconds)),
      ...(checks.length > 0 && { checks: checks.map((run) => ({ run, timeoutSeconds })) }),
      ...(plan && { plan }),
      ...(notChecked.length > 0 && { notChecked }),
      ...(branch && { branch }),
      ...(allow.length > 0 && { allow }),
      ...(maxCost && { maxCost }),
      ...(ci && { ci: { run: ci, timeoutSeconds } }),
    };
  });
