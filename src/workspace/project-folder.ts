import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import type { SessionInfo } from "../audit/corpus/session-info.js";
import { UserError } from "../lib/errors.js";
import { groupBy } from "../lib/group-by.js";
import { once } from "../lib/once.js";
import { isInside } from "../lib/paths.js";
import { READERS } from "../logs/readers.js";

/** A project's sessions do not lead to exactly one folder on this machine. */
export class NoFolderError extends UserError {}

const WORKTREE_FOLDERS = [".worktrees", ...READERS.flatMap((reader) => reader.worktreeFolders)];

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

/** A worktree that lay inside its checkout is often gone, so its path alone has to tell. */
function aboveWorktrees(cwd: string): string {
  const path = `${cwd.split(sep).join("/")}/`;
  const starts = WORKTREE_FOLDERS.map((name) => path.indexOf(`/${name}/`));
  return cwd.slice(0, Math.min(cwd.length, ...starts.filter((start) => start >= 0)));
}

/** The same place in the repository's main checkout, or `null` if it has none. */
function inMainCheckout(folder: string, top: string = folder): string | null {
  const marker = join(top, ".git");
  if (!existsSync(marker))
    return dirname(top) === top ? folder : inMainCheckout(folder, dirname(top));
  if (isFolder(marker)) return folder;
  const shared = /^gitdir: (.+)[\\/]worktrees[\\/][^\\/\r\n]+$/m.exec(readFileSync(marker, "utf8"));
  // A submodule has such a file too, and is a checkout of its own.
  if (!shared?.[1]) return folder;
  const gitFolder = resolve(top, shared[1]);
  return basename(gitFolder) === ".git" ? join(dirname(gitFolder), relative(top, folder)) : null;
}

function checkoutOf(cwd: string): string | null {
  const start = aboveWorktrees(cwd);
  const checkout = isAbsolute(start) && isFolder(start) ? inMainCheckout(start) : null;
  return checkout !== null && isFolder(checkout) ? realpathSync(checkout) : null;
}

/** The agent's files in such a folder would apply to all of the person's work. */
export function isHomeOrAbove(folder: string): boolean {
  const home = existsSync(homedir()) ? realpathSync(homedir()) : homedir();
  return isInside(home, folder);
}

/**
 * The real paths of a project's checkouts on this machine, never a worktree. Usually there is one.
 * With `among`, only those in which one of these sessions worked, if there are any.
 */
export function projectFolders(
  project: string,
  sessions: Iterable<SessionInfo>,
  among: ReadonlySet<string> = new Set(),
): string[] {
  const own = [...sessions].filter((session) => session.project === project);
  const checkoutsOf = (some: readonly SessionInfo[]): string[] =>
    [...new Set(some.flatMap(({ cwd }) => cwd ?? []))].flatMap((cwd) => checkoutOf(cwd) ?? []);
  const all = [...new Set(checkoutsOf(own))].filter((folder) => !isHomeOrAbove(folder));
  const outermost = all.filter(
    (folder) => !all.some((other) => other !== folder && isInside(folder, other)),
  );
  const used = checkoutsOf(own.filter(({ id }) => among.has(id)));
  const narrowed = outermost.filter((folder) => used.some((each) => isInside(each, folder)));
  return (narrowed.length > 0 ? narrowed : outermost).sort();
}

/** Gives the projects that lie in a folder. A checkout that is gone is known by its sessions' paths. */
export function createProjectsIn(
  sessions: ReadonlyMap<string, SessionInfo>,
): (folder: string) => string[] {
  const places = once(() =>
    [...groupBy([...sessions.values()], ({ project }) => project)].map(([project, own]) => {
      const found = projectFolders(project, own);
      return { project, folders: found.length > 0 ? found : own.flatMap(({ cwd }) => cwd ?? []) };
    }),
  );
  return (folder) =>
    places()
      .filter(({ folders }) => folders.some((each) => isAbsolute(each) && isInside(each, folder)))
      .map(({ project }) => project)
      .sort();
}

/** The one folder of a project, or a `NoFolderError` that says why there is none. */
export function projectFolder(
  project: string,
  sessions: readonly SessionInfo[],
  among?: ReadonlySet<string>,
): string {
  const [folder, ...others] = projectFolders(project, sessions, among);
  if (folder !== undefined && others.length === 0) return folder;
  if (folder !== undefined)
    throw new NoFolderError(`${project} has several folders: ${[folder, ...others].join(", ")}.`);
  const cwd = sessions.findLast((session) => session.project === project && session.cwd)?.cwd;
  if (!cwd) throw new NoFolderError(`The logs of ${project} do not say where its folder is.`);
  throw new NoFolderError(
    isAbsolute(cwd) && isFolder(cwd)
      ? `The sessions of ${project} ran in ${cwd}, which is not a project's own folder.`
      : `The folder of ${project} is not on this machine any more. Its last session ran in ${aboveWorktrees(cwd)}.`,
  );
}
