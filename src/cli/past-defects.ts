import { UserError } from "../lib/errors.js";
import type { Repository } from "../lib/git/repository.js";
import { once } from "../lib/once.js";
import type { PanelRequest } from "../live/panel/brief.js";
import { type Episodes, type PastDefect, pastDefectsIn } from "../live/panel/past-defects.js";
import { storeHome } from "../workspace/store/home.js";
import type { LogOptions } from "./options.js";

type Finder = PanelRequest["pastDefects"];

/** A notice that asks for an option or a path. The commands that look for past defects take neither. */
const FOR_AN_AUDIT = /[ `]--[a-z]| give th(?:at|ose) path|^Found no messages/;

/**
 * Opens the logs, and gives a way to audit them as they stood at a time, or else as they stand. Logs
 * that cannot be read are no reason to stop, so it then warns and gives `null`.
 */
async function openLogs(
  who: string,
  paths: string[],
  options: LogOptions,
): Promise<((time?: number) => Episodes) | null> {
  const { filterOf, openFromCli, warn } = await import("./open.js");
  const { whatIsKept } = await import("../workspace/store/store.js");
  const { NO_ADVICE } = await import("../audit/advice/advice.js");
  const { auditBefore } = await import("../live/replay/audit-before.js");
  const kept = whatIsKept(storeHome());
  const onNotice = (notice: string): void => {
    if (notice.startsWith(kept))
      warn(`${kept} --no-history reads no logs, and \`steerlog forget\` removes sessions.`);
    else if (!FOR_AN_AUDIT.test(notice)) warn(notice);
  };
  try {
    const workspace = await openFromCli(paths, options, onNotice);
    return (time) =>
      time === undefined
        ? workspace.audit(filterOf(options), undefined, NO_ADVICE)
        : auditBefore(workspace, time);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    warn(`The ${who} get no past defects. ${error.message.split(/(?<=\.) /)[0]}`);
    return null;
  }
}

/** Finds the person's past defects in some files. The logs are read once, at the first call. */
export function pastDefectsOf(
  repository: Repository,
  who: string,
  paths: string[] = [],
  options: LogOptions = { store: true },
): Finder {
  const audit = once(async () => (await openLogs(who, paths, options))?.());
  return async (files) => {
    const known = await audit();
    return known ? pastDefectsIn(known, repository, files) : [];
  };
}

/** The same for a replay: the defects as the logs told of them before a time. */
export function pastDefectsByTime(repository: Repository): (time: number) => Finder {
  const logs = once(() => openLogs("models", [], { store: true }));
  const found = new Map<string, PastDefect[]>();
  return (time) => async (files) => {
    const auditAt = await logs();
    if (!auditAt) return [];
    // The panel asks twice: for the plan that the person agrees to, and for the review.
    const key = JSON.stringify([time, files]);
    const defects = found.get(key) ?? pastDefectsIn(auditAt(time), repository, files);
    found.set(key, defects);
    return defects;
  };
}
