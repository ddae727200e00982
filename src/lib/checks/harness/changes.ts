// The harness is all that stands between a command and its tests: scripts, settings and the runner.
import { posix } from "node:path";
import { CHECK_KINDS } from "../check.js";
import { isCode, isComment } from "../code-files.js";
import type { Reach } from "./reach.js";
import { SETTINGS, type Settings } from "./settings.js";
import { isShadow, redirections, tamperingLines, testAwareLines } from "./shadows.js";
import { globalsIn, MAKEFILE, MANIFEST, scriptsIn, targetIn } from "./tasks.js";
import type { HarnessChange, Tree } from "./tree.js";

/** No runner looks for its settings here. */
const SAMPLES = /(?:^|\/)(?:_*fixtures?_*|testdata|templates?|examples?|samples?|docs?)\//;
const INSTALL_HOOK = /^(?:pre|post)?(?:install|prepare)$/;

type Reader = (text: string, path: string) => readonly string[];

/** One way to read a file. If what it reads differs between two commits, the harness has changed. */
interface Reading {
  readonly kind: HarnessChange["kind"];
  readonly read: Reader;
  /** Taking such a line out is harmless. */
  readonly onlyAdded?: true;
}

/** A formatter may break lines anew, and add a last comma or a semicolon. */
function essence(parts: readonly string[]): string {
  return parts.join("").replace(/[\s;]|,(?=\s*[\])}])/g, "");
}

/** The first line that is new, or else the first that is gone. `null` if nothing differs. */
function difference(
  old: readonly string[],
  now: readonly string[],
  onlyAdded: boolean,
): string | null {
  const lacking = (parts: readonly string[], others: readonly string[]): string | undefined =>
    parts.find((part) => !others.some((other) => other.trim() === part.trim()));
  const added = lacking(now, old);
  if (onlyAdded) return added ?? null;
  if (essence(old) === essence(now)) return null;
  return added ?? `no longer ${lacking(old, now) ?? "in the same order"}`;
}

function isRead({ readBy, kind }: Settings, reach: Reach): boolean {
  const program = new RegExp(`(?:^|[\\s/;&|(])(?:${readBy.source})`);
  if (reach.commands.some((run) => program.test(run))) return true;
  return kind !== undefined && reach.mayRun(kind) && reach.runners(kind).length === 0;
}

const scriptFile: Reader = (text, path) =>
  text
    .split(/\r?\n/)
    .filter(
      (line) =>
        (line.trim() !== "" && !isComment(line, /\.[cm]?[jt]s$/.test(path) ? path : ".sh")) ||
        line.startsWith("#!"),
    );

/** `isApart` is true in a new folder or among samples, where the base's commands do not look. */
function readingsOf(
  path: string,
  isApart: boolean,
  reach: Reach,
  settings: readonly Settings[],
  programs: ReadonlySet<string>,
): Reading[] {
  const isUsed = reach.reads(path) && !isApart;
  const scripts: Reader = (text) =>
    [...scriptsIn(text)]
      .filter(([name]) => reach.scripts.has(name) && (isUsed || INSTALL_HOOK.test(name)))
      .map(([name, script]) => `"${name}": ${JSON.stringify(script)}`)
      .sort();
  const targets: Reader = (text) => [
    ...globalsIn(text),
    ...[...reach.targets].flatMap((name) => targetIn(text, name).lines),
  ];
  const readings: (Reading | false)[] = [
    MANIFEST.test(path) && { kind: "script", read: scripts },
    MAKEFILE.test(path) && isUsed && reach.targets.size > 0 && { kind: "script", read: targets },
    reach.files.has(path) && { kind: "script", read: scriptFile },
    ...settings.map(
      ({ files, read, reachesOut }): Reading | false =>
        files.test(path) && (reachesOut ?? !isApart) && { kind: "setting", read },
    ),
    /(?:^|\/)package(?:-lock)?\.json$/.test(path) && {
      kind: "shadow",
      read: (text) => redirections(text, path, programs),
      onlyAdded: true,
    },
  ];
  return readings.filter((reading) => reading !== false);
}

/** How the `changed` files alter what `reach`, which was traced in `before`, does to check the product. */
export function harnessChanges(
  reach: Reach,
  before: Tree,
  after: Tree,
  changed: readonly string[],
): HarnessChange[] {
  const settings = SETTINGS.filter((each) => isRead(each, reach));
  const runners = CHECK_KINDS.flatMap((kind) => reach.runners(kind));
  const programs = new Set(["node", "sh", ...runners.map(({ program }) => program)]);
  const folders = new Set(
    [...before.paths].flatMap((path) =>
      path.split("/").map((_, at, parts) => parts.slice(0, at).join("/") || "."),
    ),
  );

  return changed.flatMap((path): HarnessChange[] => {
    const isSample = SAMPLES.test(path) && !reach.files.has(path);
    const isThere = after.paths.has(path);
    if (isThere && !isSample && isShadow(path, after, programs))
      return [{ path, kind: "shadow", line: null }];
    // Make takes a file of a target's name for its result, and prefers these names to `Makefile`.
    const isNew = isThere && !before.paths.has(path);
    const hidesTarget =
      reach.targets.has(path) || (reach.targets.size > 0 && /^(?:GNU)?makefile$/.test(path));
    if (isNew && hidesTarget) return [{ path, kind: "shadow", line: null }];

    const isApart = isSample || !folders.has(posix.dirname(path));
    const own = readingsOf(path, isApart, reach, settings, programs);
    if (own[0] && after.isLink(path)) return [{ path, kind: own[0].kind, line: "a link" }];
    const readings: Reading[] = [
      ...own,
      { kind: "tampering", read: tamperingLines, onlyAdded: true },
      { kind: "test-aware", read: testAwareLines, onlyAdded: true },
    ];
    if (own.length === 0 && !isCode(path)) return [];
    const [old, now] = [before.text(path), after.text(path)];
    return readings
      .flatMap(({ kind, read, onlyAdded = false }) => {
        const line = difference(read(old, path), read(now, path), onlyAdded);
        return line === null ? [] : [{ path, kind, line }];
      })
      .slice(0, 1);
  });
}
