import type { Audit } from "../../../audit/audit.js";
import { DAYS_FOLLOWED, type ShippedTask } from "../../../audit/shipped.js";
import { counted, whole } from "../../../lib/text/count.js";
import { dayOf } from "../../../lib/text/days.js";
import { withMessages } from "../behind.js";
import { type Block, blocks, finding, heading, note, table } from "../blocks.js";
import { type Inline, type Maybe, sentences, strong } from "../inline.js";
import type { Privacy } from "../privacy.js";

const TASKS_SHOWN = 10;

function afterDone({ tasks, episodes }: Audit): Inline {
  const { shipped, defectsAfterDone, otherDefects } = tasks;
  const them = shipped.length === 1 ? "its" : "their";
  if (shipped.every(({ messagesSince }) => messagesSince === 0))
    return "The logs hold no later message of yours there, so no defect could show yet.";
  const tied = new Set(shipped.flatMap(({ defects }) => defects.map(({ id }) => id)));
  const isUnreviewed = episodes.some(
    ({ id, labelledBy }) => tied.has(id) && labelledBy === "built-in",
  );
  return sentences(
    defectsAfterDone === 0
      ? `No defect in ${them} files was found among your reports after Done.`
      : `After Done you reported ${counted(defectsAfterDone, "defect")} in ${them} files${isUnreviewed ? " (unreviewed)" : ""}.`,
    otherDefects > 0 &&
      `For ${counted(otherDefects, defectsAfterDone > 0 ? "other defect" : "later defect")} there, the agent edited none of those files.`,
  );
}

export function tasksFinding(audit: Audit): Maybe<Inline> {
  const { shipped, elsewhere } = audit.tasks;
  if (shipped.length + elsewhere === 0) return null;
  const more = shipped.length > 0 ? "more task" : "task";
  return sentences(
    shipped.length > 0 && strong(`${counted(shipped.length, "task")} shipped.`),
    shipped.length > 0 && afterDone(audit),
    elsewhere > 0 &&
      `${counted(elsewhere, more)} shipped in a repository where these logs hold no session of yours.`,
  );
}

function defectsCell(
  { defects, messagesSince }: ShippedTask,
  audit: Audit,
  privacy: Privacy,
): Inline {
  if (messagesSince === 0) return "cannot tell";
  const own = audit.episodes.filter(({ id }) => defects.some((defect) => defect.id === id));
  return withMessages(whole(defects.length), audit, privacy, {
    title: "The first report of each defect after Done",
    ids: own.flatMap(({ messages }) => messages.slice(0, 1)),
  });
}

export function tasks(audit: Audit, privacy: Privacy): Block[] {
  const found = tasksFinding(audit);
  const { shipped } = audit.tasks;
  if (!found) return [];
  return blocks(
    heading("What shipped"),
    finding(found),
    table(shipped.slice(0, TASKS_SHOWN), [
      { title: "done on", cell: ({ at }) => dayOf(at) },
      { title: "task", cell: ({ task }) => privacy.text(task, 80) },
      { title: "project", cell: ({ project }) => privacy.project(project) },
      { title: "CI", cell: ({ ci }) => ci },
      { title: "your messages since", cell: (task) => whole(task.messagesSince), alignRight: true },
      {
        title: "defects after Done",
        cell: (task) => defectsCell(task, audit, privacy),
        alignRight: true,
      },
    ]),
    shipped.length > 0 &&
      note(
        sentences(
          shipped.length > TASKS_SHOWN && `These are the latest ${TASKS_SHOWN}.`,
          `A defect counts if you first reported it within ${DAYS_FOLLOWED} days of Done, and the agent then edited a file that the task had changed. That does not show that the task caused it.`,
        ),
      ),
  );
}
