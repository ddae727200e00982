import { existsSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import glob from "fast-glob";
import { refsOf } from "../../../lib/git/branches.js";
import { git, gitOrNull } from "../../../lib/git/git.js";
import { hash } from "../../../lib/text/hash.js";
import { RECEIPTS_FOLDER, storeHome, TASKS_FOLDER } from "../../../workspace/store/home.js";
import { readPanelLog } from "../../panel/log.js";
import { holdersOf } from "../hold.js";
import { meaningOf } from "../rows.js";
import { type ApprovedTask, branchOf, readTasks, reread } from "../task.js";

/** What steerlog makes from the logs, and writes again whenever an audit or a hook runs. */
const REWRITTEN = ["{tmp,cache,sessions,hook,endings}/**", "store.json"];
/** What steerlog adds while a build runs. What it adds to this task is watched by its meaning. */
const ADDED = new RegExp(`^(?:${RECEIPTS_FOLDER}|${TASKS_FOLDER})/|/\\d{8}-[\\da-f]{8}\\.json$`);
/** A build's own notes during a round. None of them can pass a task. */
const HARMLESS = ["held", "released", "round", "cost"];

/** Names of things that a builder has no business to change, each with a hash of its content. */
type Hashes = Readonly<Record<string, string>>;

export interface Watched {
  readonly at: string;
  readonly refs: Hashes;
  /** Git's hooks and settings, and the agent's own settings. */
  readonly settings: Hashes;
  readonly receipt: { readonly task: string; readonly hash: string } | null;
  readonly storeFiles: Hashes;
  readonly storeMeaning: Hashes;
}

export interface Changes {
  readonly outside: readonly string[];
  readonly inStore: readonly string[];
}

function filesIn(cwd: string, patterns: string[], label: string, ignore: string[] = []): Hashes {
  const options = { cwd, dot: true, ignore, suppressErrors: true, stats: true } as const;
  const contentOf = (path: string): Buffer | string => {
    try {
      return readFileSync(join(cwd, path));
    } catch {
      return "unreadable";
    }
  };
  // Taking away the right to execute switches a hook off.
  const files = glob.sync(patterns, options);
  return Object.fromEntries(
    files.map(({ path, stats }) => [label + path, hash(contentOf(path), String(stats?.mode))]),
  );
}

function settingsOf({ repository: { root, gitFolder } }: ApprovedTask, worktree: string): Hashes {
  const hooks = resolve(root, git(root, ["rev-parse", "--git-path", "hooks"]));
  // Editors write notes of their own about each new branch.
  const config = git(root, ["config", "--list", "-z"])
    .split("\0")
    .filter((entry) => !entry.startsWith("branch."));
  const agents = [".claude/settings*.json", ".claude/hooks/**", ".mcp.json"];
  return {
    ...filesIn(join(gitFolder, "hooks"), ["**"], "the git hook "),
    ...filesIn(hooks, ["**"], "the git hook "),
    ...filesIn(gitFolder, ["info/{attributes,grafts}", "objects/info/alternates"], "git's "),
    "git's settings": hash(...config),
    ...filesIn(worktree, agents, "the builder's own "),
  };
}

function receiptOf({ repository, file }: ApprovedTask): Watched["receipt"] {
  const path = resolve(repository.root, file);
  const receipt = meaningOf(existsSync(path) ? readFileSync(path, "utf8") : null);
  return receipt && { task: receipt.task, hash: hash(JSON.stringify(receipt)) };
}

export function watch(task: ApprovedTask, worktree: string): Watched {
  const { approvals, events } = reread(task);
  const history = events.filter(({ type }) => !HARMLESS.includes(type));
  return {
    at: new Date().toISOString(),
    refs: Object.fromEntries(refsOf(task.repository)),
    settings: settingsOf(task, worktree),
    receipt: receiptOf(task),
    storeFiles: filesIn(storeHome(), ["**"], "", [...REWRITTEN, "receipts/*/ticks-*"]),
    storeMeaning: {
      "this task's approvals": hash(JSON.stringify(approvals)),
      "this task's history": hash(JSON.stringify(history)),
      "the panel's dismissed cases": hash(...readPanelLog(task.repository).decided.dismissed),
    },
  };
}

function differing(before: Hashes, after: Hashes): string[] {
  const names = new Set([...Object.keys(before), ...Object.keys(after)]);
  return [...names].filter((name) => before[name] !== after[name]).sort();
}

/** Refs that moved, but for those of other tasks at work, and those that a fetch brought. */
function movedRefs(task: ApprovedTask, branch: string, before: Watched, after: Watched): string[] {
  const others = readTasks(task.gitFolder).tasks.filter(
    (each) =>
      each.id !== task.id &&
      (holdersOf(each).length > 0 || each.events.some(({ at }) => at >= before.at)),
  );
  const busy = others.map((each) => `refs/heads/${branchOf(each)}`);
  const isFetched = (ref: string): boolean => {
    const log = ["log", "--walk-reflogs", "-1", "--format=%gs", ref, "--"];
    return /^(?:fetch|pull)\b/.test(gitOrNull(task.repository.root, log) ?? "");
  };
  return differing(before.refs, after.refs).filter(
    (ref) =>
      ref !== `refs/heads/${branch}` &&
      !(busy.includes(ref) && ref in after.refs) &&
      !ref.startsWith("refs/prefetch/") &&
      !(ref.startsWith("refs/remotes/") && isFetched(ref)),
  );
}

function changedStoreFiles(
  { storeFiles: before }: Watched,
  { storeFiles: after }: Watched,
): string[] {
  const changed = differing(before, after);
  const added = changed.filter((path) => !(path in before) && ADDED.test(path));
  // Each approval replaces this file, and adds itself to the list beside it.
  const isApprovedAnew = (path: string): boolean =>
    path.endsWith("/approval.json") &&
    added.some((each) => each.startsWith(`${dirname(path)}/approvals/`));
  return changed.filter((path) => !added.includes(path) && !isApprovedAnew(path));
}

/** What changed around the task. Nothing shows whether the builder or the person changed it. */
export function changesSince(
  before: Watched,
  task: ApprovedTask,
  { branch, worktree }: { readonly branch: string; readonly worktree: string },
): Changes {
  const after = watch(task, worktree);
  // After a restart the worktree may be gone, and its settings with it.
  const settings = differing(before.settings, after.settings).filter(
    (name) => existsSync(worktree) || !name.startsWith("the builder's own"),
  );
  // The person may have gone on to write the next task into the same file.
  const isEdited =
    before.receipt?.task === after.receipt?.task && before.receipt?.hash !== after.receipt?.hash;
  return {
    outside: [
      ...movedRefs(task, branch, before, after),
      ...settings,
      ...(isEdited ? [task.file] : []),
    ],
    inStore: [
      ...differing(before.storeMeaning, after.storeMeaning),
      ...changedStoreFiles(before, after),
    ],
  };
}
