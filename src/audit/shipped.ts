import type { SessionInfo } from "./corpus/session-info.js";
import type { Episode } from "./episodes/episode.js";
import { createFixedFiles } from "./episodes/fixed-files.js";
import { type Filter, within } from "./filter.js";
import type { LabelledMessage } from "./labels/label.js";

/** A busy file gets a defect sooner or later, whoever changed it last. */
export const DAYS_FOLLOWED = 30;
const FOLLOWED_MS = DAYS_FOLLOWED * 24 * 3_600_000;

/** A task that `receipt done` set to Done. */
export interface DoneTask {
  readonly task: string;
  readonly commit: string;
  readonly at: number;
  readonly ci: "passed" | "missing";
  /** The repository's folder, and the task's files in it. */
  readonly root: string;
  readonly changed: readonly string[];
  /** The projects of the logs that lie in that repository. */
  readonly projects: readonly string[];
}

export interface ShippedTask extends Pick<DoneTask, "task" | "commit" | "at" | "ci"> {
  readonly project: string;
  /** The person's messages in the project while the task was followed. With none, no defect could show. */
  readonly messagesSince: number;
  /** Those whose fixes edited a file of the task, with these files. */
  readonly defects: readonly { readonly id: string; readonly files: readonly string[] }[];
}

export interface Shipped {
  /** Those that were set to Done in scope, the latest first. */
  readonly shipped: readonly ShippedTask[];
  /** Each counts once, for the last task that changed one of its files. */
  readonly defectsAfterDone: number;
  /** Defects of the same projects and days for which no file of a task was edited. */
  readonly otherDefects: number;
  /** Tasks that were done in a repository with no session in these logs. */
  readonly elsewhere: number;
}

export const NONE_SHIPPED: Shipped = {
  shipped: [],
  defectsAfterDone: 0,
  otherDefects: 0,
  elsewhere: 0,
};

/** The tasks that shipped, and the defects that the person first reported after them. */
export function shippedOf(
  done: readonly DoneTask[],
  episodes: readonly Episode[],
  details: {
    readonly messages: readonly LabelledMessage[];
    readonly all: readonly LabelledMessage[];
    readonly sessions: ReadonlyMap<string, SessionInfo>;
  },
  filter: Filter,
): Shipped {
  const inScope = within(filter);
  const projectOf = ({ projects, at }: DoneTask): string | undefined =>
    projects.find((project) => inScope({ project, at }));
  const tasks = done.filter((task) => projectOf(task) !== undefined).sort((a, b) => b.at - a.at);
  const unplaced = done.filter(
    ({ projects, at }) => projects.length === 0 && inScope({ project: "", at }),
  );
  if (tasks.length === 0) return { ...NONE_SHIPPED, elsewhere: unplaced.length };

  const follows = (task: DoneTask, { project, at }: Pick<Episode, "project" | "at">): boolean =>
    task.projects.includes(project) && at > task.at && at <= task.at + FOLLOWED_MS;
  const fixedFiles = createFixedFiles(details.all, details.sessions);
  const later = episodes.flatMap((episode) => {
    const before = tasks
      .filter((task) => follows(task, episode))
      .map((task) => ({ task, files: fixedFiles(episode, task.root, task.changed) }));
    return before.length > 0
      ? { id: episode.id, ...before.find(({ files }) => files.length > 0) }
      : [];
  });
  const shipped = tasks.map((each): ShippedTask => {
    const { task, commit, at, ci } = each;
    return {
      ...{ task, commit, at, ci, project: projectOf(each) ?? "" },
      messagesSince: details.messages.filter((message) => follows(each, message)).length,
      defects: later
        .filter(({ task }) => task === each)
        .map(({ id, files = [] }) => ({ id, files })),
    };
  });
  const otherDefects = later.filter(({ task }) => !task).length;
  return {
    shipped,
    defectsAfterDone: later.length - otherDefects,
    otherDefects,
    elsewhere: unplaced.length,
  };
}
