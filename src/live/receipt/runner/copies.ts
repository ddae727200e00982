import {
  existsSync,
  lstatSync,
  readFileSync,
  realpathSync,
  renameSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { UserError } from "../../../lib/errors.js";
import { checkOut } from "../../../lib/git/checkout.js";
import {
  type Commit,
  type Entry,
  type Repository,
  requireOutside,
  short,
  workingTrees,
} from "../../../lib/git/repository.js";
import { isInside } from "../../../lib/paths.js";
import { type Execution, runProcess } from "../../../lib/process/run.js";
import { runSync } from "../../../lib/process/run-sync.js";
import { removeFolder, withTemporaryFolder } from "../../../lib/process/temporary-folder.js";
import { hash } from "../../../lib/text/hash.js";
import { isBudget, type Numbered, type Receipt, type RunnableRow } from "../receipt.js";
import { LeakWatch } from "./leaks.js";

/** With these options of bash, neither a pipe nor a later line hides a failure. */
export const SHELL_FLAGS: readonly string[] = ["--norc", "-eo", "pipefail", "-c", "--"];

/** Rows to run on one commit. */
export interface RowJob {
  readonly commit: Commit;
  readonly rows: readonly Numbered<RunnableRow>[];
  readonly overlay?: readonly Entry[];
}

/** What came of a row. Where the setup failed, this is the setup's execution. */
export interface Attempt extends Execution {
  readonly row: number;
  readonly setupFailed: boolean;
  /** How it reached code in a working tree, as the rest of a sentence. */
  readonly leak: string | null;
}

export interface RowJobResult {
  readonly commit: Commit;
  readonly setup: Execution | null;
  readonly attempts: readonly Attempt[];
}

export interface AttemptOptions {
  /** For the line of progress. By default it is called a row. */
  readonly name?: string;
  /** Nothing runs after it, so it needs no duplicate of its own. */
  readonly isLast?: boolean;
  /** Further variables. */
  readonly env?: NodeJS.ProcessEnv;
  /** These get the copy's folder, before and after the command. */
  readonly before?: (copy: string) => void;
  readonly after?: (copy: string) => void;
}

export interface Copies {
  run(job: RowJob): Promise<RowJobResult>;
  /** For commands that depend on how earlier ones ended. One commit is prepared at a time. */
  prepare<T>(
    commit: Commit,
    overlay: readonly Entry[],
    use: (prepared: PreparedCommit) => Promise<T>,
  ): Promise<T>;
}

/** What all jobs of one command have in common. */
export interface RunContext {
  readonly repository: Repository;
  readonly setup: Receipt["setup"];
  readonly locked: readonly Entry[];
  readonly onProgress: (step: string) => void;
  /** Runs a row's command in `copy` in another way than as the user, such as in a sandbox. */
  readonly runRow?: (row: RunnableRow, copy: string) => Promise<Execution>;
  /** Ends the setup. */
  readonly signal?: AbortSignal;
}

function contentOf(file: string): string | null {
  try {
    return hash(readFileSync(file));
  } catch {
    return null;
  }
}

function duplicate(from: string, to: string): void {
  // Unlike Node's own copy, this keeps links as they are, and the times that build tools compare.
  const { problem } = runSync("cp", ["-a", from, to]);
  if (problem !== null) throw new UserError(`Cannot make a fresh copy: ${problem}`);
}

function execute(
  { run, timeoutSeconds }: Pick<RunnableRow, "run" | "timeoutSeconds">,
  cwd: string,
  env: NodeJS.ProcessEnv,
  signal?: AbortSignal,
): Promise<Execution> {
  const options = { cwd, env, timeoutSeconds, privateFolder: true, signal };
  return runProcess("bash", [...SHELL_FLAGS, run], options);
}

export function hasFailed({ exitCode, stopped }: Execution): boolean {
  return exitCode !== 0 || stopped !== null;
}

/** The path of a regular file in a copy. `null` if there is none, or a link leads out of the copy. */
export function fileInCopy(copy: string, path: string): string | null {
  const file = join(copy, path);
  const isThere = existsSync(file) && lstatSync(file).isFile();
  return isThere && isInside(realpathSync(dirname(file)), copy) ? file : null;
}

/** Gives new text to those of the files that a copy holds. */
export function rewriteInCopy(
  copy: string,
  files: readonly { readonly path: string; readonly text: string }[],
): void {
  for (const { path, text } of files) {
    const file = fileInCopy(copy, path);
    if (file !== null) writeFileSync(file, text);
  }
}

/**
 * The setup runs once, before the first command, and each command gets a duplicate of what it
 * left. Every copy has the same path, as installed tools and compared output may hold it.
 */
export class PreparedCommit {
  setup: Execution | null = null;
  /** Locked files that a command changed in its copy. */
  readonly rewritten: Set<string> = new Set();
  private readonly copy: string;
  private readonly prepared: string;
  private ready: { watch: LeakWatch; contents: (string | null)[]; leak: string | null } | null =
    null;

  constructor(
    private readonly context: RunContext,
    readonly commit: Commit,
    private readonly overlay: readonly Entry[],
    private readonly folder: string,
  ) {
    this.copy = join(folder, "copy", basename(context.repository.root) || "root");
    this.prepared = join(folder, "prepared");
  }

  async attempt(row: Numbered<RunnableRow>, options: AttemptOptions = {}): Promise<Attempt> {
    const { context, copy } = this;
    this.ready ??= await this.setUp();
    const { watch, contents } = this.ready;
    if (this.setup && hasFailed(this.setup))
      return { ...this.setup, row: row.number, setupFailed: true, leak: null };

    context.onProgress(`Running ${options.name ?? `row ${row.number}`} on ${short(this.commit)}`);
    const once = async (isLast: boolean): Promise<Execution> => {
      if (isLast) renameSync(this.prepared, copy);
      else duplicate(this.prepared, copy);
      options.before?.(copy);
      const execution = await (context.runRow?.(row, copy) ??
        execute(row, copy, { ...watch.env, ...options.env }));
      options.after?.(copy);
      for (const [at, { path }] of context.locked.entries())
        if (contentOf(join(copy, path)) !== contents[at]) this.rewritten.add(path);
      removeFolder(copy);
      return execution;
    };
    const first = await once(options.isLast === true && !isBudget(row));
    const { leak, compiled } = watch.take();
    // The watch makes Python compile even its own library anew, which must not count in a budget.
    const execution =
      isBudget(row) && compiled && !leak && !first.stopped ? await once(false) : first;
    return { ...execution, row: row.number, setupFailed: false, leak: this.ready.leak ?? leak };
  }

  private async setUp(): Promise<NonNullable<PreparedCommit["ready"]>> {
    const { context, commit, copy, folder } = this;
    const { repository, locked, setup, onProgress, signal } = context;
    const watch = new LeakWatch(workingTrees(repository), folder);
    checkOut(repository, commit, this.overlay, copy);
    const contents = locked.map(({ path }) => contentOf(join(copy, path)));
    let leak = watch.linkIn(copy, false);
    if (setup) {
      onProgress(`Setting up ${short(commit)}`);
      this.setup = await execute(setup, copy, watch.env, signal);
      leak = watch.take().leak ?? leak ?? watch.linkIn(copy, true);
    }
    if (!this.setup || !hasFailed(this.setup)) renameSync(copy, this.prepared);
    return { watch, contents, leak };
  }
}

/** Gives `use` the means to run commands on fresh copies of the repository. */
export async function withCopies<T>(
  context: RunContext,
  use: (run: Copies["run"], prepare: Copies["prepare"]) => Promise<T>,
): Promise<T> {
  requireOutside(context.repository, realpathSync(tmpdir()), "TMPDIR");
  return withTemporaryFolder("steerlog-receipt-", (temporary) => {
    const folder = join(temporary, "run");
    const prepare: Copies["prepare"] = async (commit, overlay, work) => {
      const result = await work(new PreparedCommit(context, commit, overlay, folder));
      removeFolder(folder);
      return result;
    };
    const run: Copies["run"] = ({ commit, rows, overlay = [] }) =>
      prepare(commit, overlay, async (prepared) => {
        const attempts: Attempt[] = [];
        for (const [index, row] of rows.entries())
          attempts.push(await prepared.attempt(row, { isLast: index === rows.length - 1 }));
        return { commit, setup: prepared.setup, attempts };
      });
    return use(run, prepare);
  });
}
