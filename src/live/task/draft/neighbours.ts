import type { Commit, Repository } from "../../../lib/git/repository.js";
import { counted } from "../../../lib/text/count.js";
import type { PastDefect } from "../../panel/past-defects.js";
import { demandOf, runnableRows } from "../../receipt/receipt.js";
import { masked } from "../../receipt/runner/printed.js";
import { doneEvent, type Task } from "../task.js";
import { callersOf } from "./callers.js";

const MAX_OF_A_KIND = 20;

/** Something next door to the change, which gets a row or goes under "Not checked". */
export interface Neighbour {
  readonly id: string;
  /** In words that can start a line. */
  readonly what: string;
  /** What else the model should know of it. */
  readonly detail: string;
}

export interface Neighbourhood {
  readonly neighbours: readonly Neighbour[];
  readonly existingTests: readonly string[];
  /** Those that were too many to hand over. */
  readonly notChecked: readonly string[];
}

/** The rows of tasks that were done in these files, the latest first. */
function promisesIn(tasks: readonly Task[], files: readonly string[]): Omit<Neighbour, "id">[] {
  const receipts = tasks.toReversed().flatMap((task) => {
    const isHere = doneEvent(task)?.changed.some((path) => files.includes(path));
    return (isHere && task.approvals.at(-1)?.receipt) || [];
  });
  return receipts.flatMap(runnableRows).map((row) => ({
    what: masked(`The old promise "given ${row.given}, expect ${row.expect}"`),
    detail: masked(`The command \`${row.run}\` ${demandOf(row)}.`),
  }));
}

export function neighbourhoodOf(
  { repository, commit }: { readonly repository: Repository; readonly commit: Commit },
  files: readonly string[],
  defects: readonly PastDefect[],
  earlierTasks: readonly Task[],
): Neighbourhood {
  const callers = callersOf(repository, commit, files);
  const kinds = Object.entries({
    caller: callers
      .filter(({ isTest }) => !isTest)
      .map(({ path, uses, line }) => ({
        what: `${path}, which uses ${uses}`,
        detail: masked(line),
      })),
    defect: defects.map(({ title, files }) => ({
      what: `The past defect "${title}"`,
      detail: `Its fixes edited ${files.join(", ")}.`,
    })),
    promise: promisesIn(earlierTasks, files),
  });
  return {
    neighbours: kinds.flatMap(([kind, all]) =>
      all.slice(0, MAX_OF_A_KIND).map((each, at) => ({ id: `${kind}-${at + 1}`, ...each })),
    ),
    existingTests: callers.filter(({ isTest }) => isTest).map(({ path }) => path),
    notChecked: kinds
      .filter(([, all]) => all.length > MAX_OF_A_KIND)
      .map(([kind, all]) => counted(all.length - MAX_OF_A_KIND, `further ${kind}`))
      .map((rest) => `${rest} of the files in scope, which the agent was not shown.`),
  };
}
