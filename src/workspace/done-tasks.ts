import type { SessionInfo } from "../audit/corpus/session-info.js";
import type { DoneTask } from "../audit/shipped.js";
import { checkoutOf } from "../lib/git/repository.js";
import { createProjectsIn } from "./project-folder.js";
import { eventsOf, readTaskHistory, voidedIn } from "./store/tasks.js";

export interface DoneTasks {
  readonly done: readonly DoneTask[];
  readonly notices: readonly string[];
}

/** Every task that is Done, with the projects of these sessions that lie in its repository. */
export function readDoneTasks(home: string, sessions: ReadonlyMap<string, SessionInfo>): DoneTasks {
  const { events, missing } = readTaskHistory(undefined, home);
  const voided = voidedIn(events);
  const projectsIn = createProjectsIn(sessions);
  const done = eventsOf(events, "done")
    .filter(({ approval }) => !voided.has(approval))
    .map(({ task, commit, at, ci, changed, gitFolder }): DoneTask => {
      const root = checkoutOf(gitFolder);
      return { task, commit, at: Date.parse(at), ci, root, changed, projects: projectsIn(root) };
    });
  const notices = missing.map(
    (file) => `${file} cannot be read, so a task that shipped may be missing.`,
  );
  return { done, notices };
}
