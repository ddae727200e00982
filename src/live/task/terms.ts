import { PLAIN_COMMAND, type Receipt, runnableRows } from "../receipt/receipt.js";

export const MAX_ROUNDS = 3;
export const DEFAULT_CAP = 5;
/** With the last one it can reword a commit whose message the verifier refuted. */
const GIT_COMMANDS = [
  "git add",
  "git commit",
  "git mv",
  "git rm",
  "git restore",
  "git reset --soft",
];

/** US dollars for the builder and the reviews together. */
export function capOf({ maxCost }: Receipt): number {
  return maxCost ?? DEFAULT_CAP;
}

/** The starts of the commands that the builder may run. An approval stores all that they come from. */
export function commandsOf(receipt: Receipt): string[] {
  const approved = [receipt.setup ?? [], receipt.checks ?? [], runnableRows(receipt)].flat();
  const plain = approved.map(({ run }) => run).filter((run) => PLAIN_COMMAND.test(run));
  return [...new Set([...(receipt.allow ?? []), ...plain, ...GIT_COMMANDS])];
}
