import { existsSync, mkdirSync, readdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { basename, delimiter, dirname, isAbsolute, join, relative } from "node:path";
import { quote } from "shell-quote";
import { gitOrNull } from "../../../lib/git/git.js";
import { isInside } from "../../../lib/paths.js";
import { runSync } from "../../../lib/process/run-sync.js";
import { environmentOutside } from "./environment.js";

/** Other people's packages, which are no uncommitted work wherever they are installed. */
const INSTALLED = /(?:^|\/)(?:node_modules|site-packages|\.?venv)(?:\/|$)/;
const BYTECODE = /\.[^./]+(?:-pytest-[^/]+|\.opt-\d)?\.pyc$/;
/** Python runs this as it starts. It undoes `-B`, which would leave no trace, and then runs the user's own. */
const SITE_CUSTOMIZE = `import os, sys
if getattr(sys, "pycache_prefix", None):
    sys.dont_write_bytecode = False
sys.path[:] = [each for each in sys.path if each != os.path.dirname(__file__)]
this = sys.modules.pop(__name__)
try:
    import sitecustomize
except ImportError:
    sys.modules[__name__] = this
`;

function realPath(path: string): string | null {
  return existsSync(path) ? realpathSync.native(path) : null;
}

function find(folders: string | readonly string[], ...tests: string[]): string[] {
  if (folders.length === 0) return [];
  return String(runSync("find", [folders, tests, "-print0"].flat()).stdout)
    .split("\0")
    .slice(0, -1);
}

/**
 * Finds leaks: ways by which a command in a copy reaches code in one of the repository's working
 * trees, where it need not be committed. Each is described as the rest of a sentence.
 */
export class LeakWatch {
  readonly env: NodeJS.ProcessEnv;
  /** Python keeps what it compiles here, under each source's own path, which shows what it loaded. */
  private readonly bytecode: string;
  private readonly started: string;
  private readonly compiled = new Set<string>();

  /** `folder` holds the copies, and this watch's own files. */
  constructor(
    private readonly trees: readonly string[],
    private readonly folder: string,
  ) {
    this.bytecode = join(folder, "bytecode");
    this.started = join(folder, "started");
    const python = join(folder, "python");
    const env = environmentOutside(...trees);
    const modules = env.NODE_PATH?.split(delimiter).filter((each) => !this.linkedFrom(each));
    this.env = {
      ...env,
      PATH: this.withStandIns(env.PATH ?? "", join(folder, "bin")),
      NODE_PATH: modules?.join(delimiter),
      PYTHONPYCACHEPREFIX: this.bytecode,
      PYTHONDONTWRITEBYTECODE: undefined,
      PYTHONPATH: [python, env.PYTHONPATH || []].flat().join(delimiter),
    };
    for (const each of [this.bytecode, python]) mkdirSync(each, { recursive: true });
    writeFileSync(join(python, "sitecustomize.py"), SITE_CUSTOMIZE);
  }

  /** A setup may link what git ignores, such as installed packages or a file of settings. */
  linkIn(copy: string, afterSetup: boolean): string | null {
    for (const link of find(copy, "-type", "l")) {
      const target = realPath(link);
      const tree = target && this.treeOf(target);
      if (!target || !tree) continue;
      const isIgnored = afterSetup && gitOrNull(tree, ["check-ignore", "--", target]) !== null;
      const own = isIgnored ? INSTALLED.test(target) && this.linkedFrom(target) : target;
      if (own) return `the link ${relative(copy, link)} leads to ${own}, in a working tree`;
    }
    return null;
  }

  /** What has happened since the last call. `compiled` is true if Python had to compile anything. */
  take(): { leak: string | null; compiled: boolean } {
    const fresh = find(this.bytecode, "-name", "*.pyc").filter((file) => !this.compiled.has(file));
    let loaded: string | null = null;
    for (const file of fresh) {
      const own = this.ownCode(file.slice(this.bytecode.length).replace(BYTECODE, ".py"));
      // The next command that loads it then leaves the same trace.
      if (own) rmSync(file);
      else this.compiled.add(file);
      loaded ??= own;
    }
    const [program] = existsSync(this.started) ? readdirSync(this.started) : [];
    rmSync(this.started, { recursive: true, force: true });
    const leak = loaded
      ? `Python loaded ${loaded} from a working tree, as it does after an editable install`
      : program && `the program ${program} on the PATH is a link into a working tree`;
    return { leak: leak ?? null, compiled: fresh.length > 0 };
  }

  private treeOf(path: string): string | undefined {
    if (isInside(path, this.folder)) return undefined;
    // One worktree may lie inside another.
    return this.trees
      .filter((tree) => isInside(path, tree))
      .sort()
      .at(-1);
  }

  /** Where a path leads, if that is the project's own code in a working tree. */
  private ownCode(path: string): string | null {
    const real = realPath(path);
    const tree = real && this.treeOf(real);
    return real && tree && !INSTALLED.test(relative(tree, real)) ? real : null;
  }

  /** The first of a folder's packages that is a link to the project's own code. */
  private linkedFrom(modules: string): string | null {
    const real = isAbsolute(modules) && realPath(modules);
    const links = real ? find(real, "-maxdepth", "2", "-type", "l") : [];
    return links.map((link) => this.ownCode(link)).find((own) => own !== null) ?? null;
  }

  /** Each program that `npm link` or the like has put on the PATH gets a stand-in that tells on it. */
  private withStandIns(path: string, bin: string): string {
    const folders = path.split(delimiter).filter(isAbsolute);
    const real = [...new Set(folders.flatMap((each) => realPath(each) ?? []))];
    const inTrees = real.filter((folder) => this.treeOf(folder));
    const entries = ["-mindepth", "1", "-maxdepth", "1"];
    const programs = [...find(inTrees, ...entries), ...find(real, ...entries, "-type", "l")];
    const linked = programs.filter((program) => {
      const earlier = real.slice(0, real.indexOf(dirname(program)));
      const name = basename(program);
      return this.ownCode(program) && !earlier.some((folder) => existsSync(join(folder, name)));
    });
    if (linked.length === 0) return path;
    mkdirSync(bin, { recursive: true });
    for (const name of linked.map((program) => basename(program))) {
      const script = `#!/bin/sh\nmkdir -p ${quote([join(this.started, name)])}\nexit 127\n`;
      writeFileSync(join(bin, name), script, { mode: 0o755 });
    }
    return bin + delimiter + path;
  }
}
