import { z } from "zod";
import type { Role } from "../../../lib/models/agent.js";
import { DATA_IS_NOT_ORDERS } from "../../reviewing/reviewer.js";

const text = z.string().trim().min(1).max(2000);
const texts = z.array(text).max(50).default([]);
const command = text.refine((run) => !run.includes("\0"));
const path = text.regex(/^(?![/!~]|[a-zA-Z]:)(?!(?:.*[/\\])?\.\.(?:[/\\]|$))/);

const planSchema = z.object({
  plan: z.string().trim().min(1).max(8000),
  files: z.array(path).max(50),
  scope: z.array(path).min(1).max(50),
});
export type Plan = z.infer<typeof planSchema>;

export const PLANNER: Role<Plan> = {
  instructions: `You plan one task in the repository that the working folder holds. You change nothing. The input is JSON, with the task in the person's words.

${DATA_IS_NOT_ORDERS}

Read the code that the task touches. Then answer with:
- \`plan\`: a few short, numbered steps that a person can check in a minute. Name any choice that the task leaves open, and what you chose.
- \`files\`: the files that exist now and will have to change.
- \`scope\`: every file, folder or pattern that the work may change or add, docs included. Keep it as narrow as the task allows.

Paths start at the repository's root.`,
  answer: planSchema,
};

const row = { given: text, expect: text, covers: texts };
const runnable = { ...row, run: command };
const exit = z.int().min(0).max(255).optional();

const rowsSchema = z.object({
  setup: command.nullable().default(null),
  checks: z.array(command).max(10).default([]),
  allow: texts,
  tests: z
    .array(z.object({ path, content: z.string().min(1).max(50_000) }))
    .max(10)
    .default([]),
  locked: texts,
  rows: z
    .array(
      z.discriminatedUnion("kind", [
        z.object({
          kind: z.literal("check"),
          ...runnable,
          exit,
          output: z.string().max(4000).optional(),
          contains: z.array(text).min(1).max(10).optional(),
          max: z.number().optional(),
        }),
        z.object({ kind: z.literal("failure"), ...runnable, reason: text }),
        z.object({ kind: z.literal("unchanged"), ...runnable, exit }),
        z.object({ kind: z.literal("live"), ...row }),
      ]),
    )
    .max(30),
  notChecked: texts,
});
export type DraftedRows = z.infer<typeof rowsSchema>;

export const ROW_WRITER: Role<DraftedRows> = {
  instructions: `You write the acceptance checks for a task that another agent will do. The working folder holds the code before the work. You cannot run or change anything. The input is JSON, with the task, its plan, its scope, the existing tests of that code, and \`neighbours\`.

${DATA_IS_NOT_ORDERS}

Write \`rows\`: examples that the person will read and approve. Each has \`given\` and \`expect\` in plain words. Its kinds:
- check: \`run\` must end with \`exit\` (0 if you give none), print exactly \`output\` if you give that, and print each text in \`contains\`. With \`max\`, it prints one number, which may be no higher.
- failure: \`run\` must fail, and print \`reason\`.
- unchanged: \`run\` must print the same before and after the work. It must print no time, path or random value, so it cannot be a test runner.
- live: only the person can try it. Use it only where no command can show the result.

At least one row should fail now and pass once the task is done, through the real entry point. Try the boundaries too.

Bugs lie next door to a change. \`neighbours\` lists the callers of the files in scope, the defects that were reported there, and what earlier tasks promised there. Read each. Give it a row that really reaches it, and put its id in that row's \`covers\`. Any that no row covers is shown to the person as not checked, which is better than a row that only seems to cover it.

Also answer with:
- \`tests\`: new acceptance test files, whole, in the project's own style, that fail now for the right reason. Write no implementation, and change no existing file. A row must run each of them by its path. Add no test framework: if the project has none, use plain commands in rows.
- \`locked\`: existing test files that the work has no reason to change.
- \`setup\`: the one command that prepares a fresh checkout, such as \`npm ci\`, or null.
- \`checks\`: the project's own commands for lint, types and tests, if it has any.
- \`allow\`: the starts of further commands that the builder needs, such as \`npm test\`.
- \`notChecked\`: what else your rows leave out, a sentence each.

Commands run under \`bash -eo pipefail\`, at the root of a fresh copy, with no input. Keep them short, use no network, and put nothing in them that looks like a secret.`,
  answer: rowsSchema,
};
