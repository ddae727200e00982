import { groupBy } from "../../lib/group-by.js";
import { READERS } from "../../logs/readers.js";
import type { Session } from "../../logs/session.js";

export type Place = Pick<Session, "id" | "cwd" | "branch" | "worktreeOrigin" | "pullRequests">;

/** From a folder, or a project's name, to the name that the user wants. */
export type Aliases = Readonly<Record<string, string>>;

const UNKNOWN = "(unknown)";
const WORKTREE_FOLDERS = [".worktrees", ...READERS.flatMap((reader) => reader.worktreeFolders)];
const POOLED_WORKTREE =
  /^.*\/(?:conductor\/workspaces|\.warp\/worktrees|\.codex\/worktrees\/[^/]+)\/[^/]+/;
/** People keep worktrees beside the checkout too: in `worktrees/NAME/…`, or in `NAME.worktrees/…`. So does Codex. */
const KEPT_APART =
  /\/\.codex\/worktrees\/[^/]+\/([^/]+)$|\/(?:worktrees\/([^/]+)|([^/]+)[.-]worktrees)\/./;
/** `receipt build` names its temporary worktree after the checkout. */
const BUILD_WORKTREE = /^.*\/steerlog-build-\w{6}\/([^/]+)/;
const HOME_OR_ABOVE = /^(?:[a-z]:)?(?:\/(?:[Uu]sers|home)(?:\/[^/]+)?|\/root|\/tmp)?$/;
/** A drive, as Windows, WSL and Cygwin write it. Git Bash's `/c` counts only above `Users`. */
const DRIVE =
  /^(?:(?:\/\/\?\/)?([a-z]):|\/(?:mnt|cygdrive)\/([a-z])|\/([a-z])(?=\/Users))(?=\/|$)/i;

/** The path with forward slashes, a plain drive, and accents joined to their letters as people type them. */
function plainPath(folder: string): string {
  return folder.normalize().replaceAll("\\", "/").replace(DRIVE, "$1$2$3:").replace(/\/$/, "");
}

/** One spelling for each folder. Windows ignores case, and its programs differ on it. */
function normalise(folder: string): string {
  const path = plainPath(folder);
  return /^(?:[a-z]:(?:\/|$)|\/\/)/i.test(path) ? path.toLowerCase() : path;
}

/** The folder and those above it, the innermost first. */
function lineage(folder: string): string[] {
  const parts = folder.split("/");
  return parts.map((_, index) => parts.slice(0, parts.length - index).join("/"));
}

function checkoutOf({ cwd, worktreeOrigin }: Place): string {
  const folder = normalise(worktreeOrigin ?? cwd ?? "");
  const starts = WORKTREE_FOLDERS.map((name) => `${folder}/`.indexOf(`/${name}/`));
  const end = Math.min(folder.length, ...starts.filter((start) => start >= 0));
  return (POOLED_WORKTREE.exec(folder) ?? BUILD_WORKTREE.exec(folder))?.[0] ?? folder.slice(0, end);
}

/** The repository that holds more than half of these sessions' pull requests. */
function mainRepository(places: readonly Place[]): string | null {
  const pulls = new Map(
    places
      .flatMap((place) => place.pullRequests)
      .map((pull) => [`${pull.repository}#${pull.number}`, pull]),
  );
  const counts = new Map<string, number>();
  for (const { repository } of pulls.values())
    counts.set(repository, (counts.get(repository) ?? 0) + 1);
  return [...counts].find(([, count]) => count * 2 > pulls.size)?.[0] ?? null;
}

function lastPart(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** The name of a normalised folder, as the sessions in it spell it. */
function nameOf(root: string, places: readonly Place[]): string {
  const depth = root.split("/").length - 1;
  const spellings = places
    .map(({ cwd, worktreeOrigin }) => plainPath(worktreeOrigin ?? cwd ?? ""))
    // A worktree that is kept apart has some other folder at that depth.
    .filter((folder) => `${normalise(folder)}/`.startsWith(`${root}/`))
    .map((folder) => folder.split("/")[depth] ?? "");
  return spellings.sort()[0] ?? "";
}

/** The project of each session, by its id, from the logs alone: the folder may be gone. */
export function nameProjects(places: readonly Place[], aliases: Aliases): Map<string, string> {
  const aliasOf = new Map(
    Object.entries(aliases).map(([from, to]) => [normalise(from), to.normalize()]),
  );
  const checkouts = groupBy(places, checkoutOf);
  const repositories = new Map(
    [...checkouts].map(([folder, group]) => [folder, mainRepository(group)]),
  );

  const underGit = new Set(
    [...checkouts].flatMap(([folder, group]) =>
      group.some((place) => place.branch !== null) ? folder : [],
    ),
  );
  const inGit = (folder: string): boolean => underGit.has(folder);
  // One session in `~/code` must not swallow the repositories below it.
  const rootOf = (checkout: string): string => {
    const own = repositories.get(checkout);
    const isRoot = (folder: string): boolean =>
      checkouts.has(folder) &&
      !HOME_OR_ABOVE.test(folder) &&
      (inGit(folder) || !inGit(checkout)) &&
      (!own || own === (repositories.get(folder) ?? own));
    return lineage(checkout).findLast(isRoot) ?? checkout;
  };

  const byName = groupBy(
    [...checkouts.keys()].filter(
      (folder) => inGit(folder) && !folder.includes("/.codex/") && !BUILD_WORKTREE.test(folder),
    ),
    lastPart,
  );
  // The name alone is a guess, so it counts only where one checkout has it and no pull request differs.
  const originOf = (checkout: string): string => {
    const named = BUILD_WORKTREE.exec(checkout) ?? KEPT_APART.exec(checkout);
    const [origin, other] = byName.get(named?.slice(1).join("") ?? "") ?? [];
    const own = repositories.get(checkout);
    return origin && !other && (!own || own === (repositories.get(origin) ?? own))
      ? origin
      : checkout;
  };

  const roots = new Map(
    [...checkouts].flatMap(([checkout, group]) => {
      const root = rootOf(originOf(checkout));
      return group.map((place) => [place, root] as const);
    }),
  );
  const names = new Map<string, string>();
  for (const [root, group] of groupBy(places, (place) => roots.get(place) ?? "")) {
    const folderName =
      root !== "" && HOME_OR_ABOVE.test(root) ? "(no project)" : nameOf(root, group);
    const name = lastPart(mainRepository(group) ?? "") || folderName || UNKNOWN;
    for (const place of group) {
      const own = aliasOf.size > 0 ? lineage(normalise(place.cwd ?? "")) : [];
      const keys = [...own, root, name, folderName];
      names.set(place.id, aliasOf.get(keys.find((key) => aliasOf.has(key)) ?? "") ?? name);
    }
  }
  return names;
}
