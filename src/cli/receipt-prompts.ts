import { UserError } from "../lib/errors.js";
import { hasTerminal, withConfirm } from "./confirm.js";

/** Shows some text and asks a question to which the answer is yes or no. */
type ShowAndConfirm = (shown: string, question: string) => Promise<boolean>;

export function requirePerson(what: string): void {
  if (!hasTerminal())
    throw new UserError(`${what} needs a person at a terminal. Nothing was run or recorded.`);
}

/** A receipt's questions have no `--yes`, so that an agent cannot answer them by a flag. */
export async function withPerson<T>(
  what: string,
  use: (ask: ShowAndConfirm) => Promise<T>,
): Promise<T> {
  requirePerson(what);
  return withConfirm((confirm) =>
    use(async (shown, question) => {
      const yes = await confirm(`${shown}\n\n${question}`);
      process.stderr.write("\n");
      return yes;
    }),
  );
}
