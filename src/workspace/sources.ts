import { resolve } from "node:path";
import { AGENT_CHOICES } from "../audit/filter.js";
import { bundled } from "../lib/bundled.js";
import { UsageError } from "../lib/errors.js";
import { isInside } from "../lib/paths.js";
import { holdsLogs } from "../logs/find.js";
import type { Reader } from "../logs/reader.js";
import { DEFAULT_READER, readerOf } from "../logs/readers.js";
import { AGENTS } from "../logs/session.js";
import { realPath } from "./real-path.js";
import { readSource, storedKeys } from "./store/digests.js";
import { storeHome } from "./store/home.js";
import type { OpenOptions } from "./workspace.js";

/** Where a run looks for logs. */
export interface Sources {
  /** As a message names them. */
  readonly given: readonly string[];
  /** Their real paths. */
  readonly roots: readonly string[];
  /** The agents whose logs are looked for. */
  readonly readers: readonly Reader[];
  /** The real paths of the other agents' own folders, where the user named no path. */
  readonly passedOver: readonly string[];
  readonly notices: readonly string[];
}

const ALL = AGENTS.map(readerOf);

function rootsOf(paths: readonly string[]): string[] {
  return paths.map((path) => realPath(resolve(path)));
}

function foldersOf(readers: readonly Reader[]): string[] {
  return readers.flatMap((reader) => reader.defaultFolders());
}

function hasLogs(reader: Reader): boolean {
  return reader.defaultFolders().some(holdsLogs);
}

function hasStoredSessions(reader: Reader, { store }: OpenOptions): boolean {
  if (store === false) return false;
  const [home, roots] = [storeHome(), rootsOf(reader.defaultFolders())];
  return storedKeys(home).some((key) => {
    const log = readSource(home, key)?.log;
    return log !== undefined && roots.some((root) => isInside(log, root));
  });
}

/** An agent's logs are not read, and so not kept, until the user asks or has no others. */
function chooseReaders(options: OpenOptions): Pick<Sources, "readers" | "notices"> {
  const { agent, wholeStore } = options;
  if (agent !== undefined)
    return { readers: agent === "all" ? ALL : [readerOf(agent)], notices: [] };
  const isUsed = (reader: Reader): boolean => hasLogs(reader) || hasStoredSessions(reader, options);
  const others = ALL.filter((reader) => reader !== DEFAULT_READER);
  const { name } = DEFAULT_READER;
  const instead = isUsed(DEFAULT_READER) ? undefined : others.find(isUsed);
  if (instead) {
    const notice = `There are no ${name} logs, so ${instead.name}'s are read.`;
    return { readers: [instead], notices: [notice] };
  }
  const kept = wholeStore ? others.filter((reader) => hasStoredSessions(reader, options)) : [];
  const notices = others
    .filter((other) => !kept.includes(other) && hasLogs(other))
    .map(({ name: otherName, agent }) =>
      wholeStore
        ? `There are ${otherName} logs too, of which the store holds nothing. To keep them out as well, add --agent all.`
        : `There are ${otherName} logs too. Read them with --agent ${agent}, or beside ${name}'s with --agent all.`,
    );
  return { readers: [DEFAULT_READER, ...kept], notices };
}

export function sourcesOf(options: OpenOptions): Sources {
  const { demo = false, paths = [], agent } = options;
  if (agent !== undefined && !AGENT_CHOICES.includes(agent))
    throw new UsageError(`"${agent}" is no agent. Give one of ${AGENT_CHOICES.join(", ")}.`);
  if (demo && paths.length > 0)
    throw new UsageError("--demo reads the bundled samples, so it takes no paths.");
  if (demo || paths.length > 0) {
    const given = demo ? [bundled("samples/logs")] : paths;
    const readers = agent === undefined || agent === "all" ? ALL : [readerOf(agent)];
    return { given, roots: rootsOf(given), readers, passedOver: [], notices: [] };
  }
  const { readers, notices } = chooseReaders(options);
  const given = foldersOf(readers);
  const passedOver = rootsOf(foldersOf(ALL.filter((reader) => !readers.includes(reader))));
  return { given, roots: rootsOf(given), readers, passedOver, notices };
}
