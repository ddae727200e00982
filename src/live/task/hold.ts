import { randomUUID } from "node:crypto";
import { UserError } from "../../lib/errors.js";
import { commandLineOf } from "../../lib/process/command-line.js";
import { hash } from "../../lib/text/hash.js";
import { eventsOf, type TaskEvent } from "../../workspace/store/tasks.js";
import { type ApprovedTask, record, reread, type Task } from "./task.js";

const heldHere = new Set<string>();

/** After a crash the id may go to another process, so its command line has to fit too. */
function isAlive({ id, pid, command }: TaskEvent<"held">): boolean {
  return pid === process.pid ? heldHere.has(id) : hash(commandLineOf(pid) ?? "") === command;
}

/** The processes that work on a task now. A lock that ages would not outlast a slow copy. */
export function holdersOf({ events }: Task): TaskEvent<"held">[] {
  const released = new Set(eventsOf(events, "released").map(({ id }) => id));
  return eventsOf(events, "held").filter((each) => !released.has(each.id) && isAlive(each));
}

export function requireFree(task: Task, except?: string): void {
  const other = holdersOf(task).find(({ id }) => id !== except);
  if (!other) return;
  throw new UserError(
    `Another steerlog (process ${other.pid}) is working on task ${task.id}. Wait for it to end, or stop it.`,
  );
}

/** Runs `use` while no other process works on the task. */
export async function withHold<T>(
  task: ApprovedTask,
  use: (task: ApprovedTask) => Promise<T>,
): Promise<T> {
  const { pid } = process;
  const line = commandLineOf(pid);
  if (line === null) throw new UserError("This command needs `ps`, which did not work.");
  // A note from a latecomer would look like tampering to the build that is under way.
  requireFree(reread(task));
  const id = randomUUID();
  heldHere.add(id);
  record(task, { type: "held", id, pid, command: hash(line) });
  try {
    const now = reread(task);
    requireFree(now, id);
    return await use(now);
  } finally {
    heldHere.delete(id);
    record(task, { type: "released", id });
  }
}
