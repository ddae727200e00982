import { devNull } from "node:os";
import { UserError } from "../errors.js";
import { runSync } from "../process/run-sync.js";

interface Options {
  readonly input?: string;
  /** Leave out the user's and the system's configuration. */
  readonly isolated?: boolean;
}

const ISOLATION = {
  GIT_CONFIG_GLOBAL: devNull,
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_ATTR_NOSYSTEM: "1",
  // These hold default attributes and, for older versions of git, the configuration.
  HOME: devNull,
  XDG_CONFIG_HOME: devNull,
};

export class GitError extends UserError {}

/** This is no `GitError`, so that nothing takes it for git's "no". */
export function missingObjectsError(): UserError {
  return new UserError(
    "This repository lacks files of a commit that is needed, as a partial clone does, and steerlog downloads nothing. " +
      "Get them with: git fetch --refetch --no-filter",
  );
}

/** Inside a git hook, these variables would point every command at the user's own index. */
export function withoutGitVariables(): NodeJS.ProcessEnv {
  return Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !name.startsWith("GIT_")),
  );
}

export function gitBytes(cwd: string, args: readonly string[], options: Options = {}): Buffer {
  const plain = ["--no-replace-objects", "--no-optional-locks", "-c", "core.fsmonitor=false"];
  const { stdout, problem, notFound } = runSync("git", [...plain, ...args], {
    cwd,
    env: { ...withoutGitVariables(), GIT_NO_LAZY_FETCH: "1", ...(options.isolated && ISOLATION) },
    input: options.input,
  });
  if (notFound) throw new UserError("This command needs git, which was not found.");
  if (problem === null) return stdout;
  if (/promisor|lazy fetch/.test(problem)) throw missingObjectsError();
  throw new GitError(`git ${args[0]} failed: ${problem}`);
}

/** What git printed, without the last line feed. */
export function git(cwd: string, args: readonly string[], options?: Options): string {
  return gitBytes(cwd, args, options).toString().replace(/\n$/, "");
}

/** The fields of output that was asked for with `-z`, in which no path is quoted. */
export function gitFields(cwd: string, args: readonly string[]): string[] {
  return git(cwd, args).split("\0").slice(0, -1);
}

/** For commands that answer "no" by failing. */
export function gitOrNull(cwd: string, args: readonly string[]): string | null {
  try {
    return git(cwd, args);
  } catch (error) {
    if (error instanceof GitError) return null;
    throw error;
  }
}
