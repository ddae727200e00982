import { posix } from "node:path";
import picomatch from "picomatch";
import type { CheckKind } from "../check.js";
import { fileName, isTest } from "../code-files.js";
import { callsOf, isPlain, type ProgramCall } from "../programs.js";
import { roleOf } from "../roles.js";
import { MAKEFILE, MANIFEST, scriptsIn, targetIn } from "./tasks.js";
import type { Tree } from "./tree.js";

/** A command, and whether all that it starts is known to be there for checking. */
export interface Root {
  readonly run: string;
  readonly isCheck: boolean;
  /** Only its exit code counts, so a script with a name like `verify` is what judges. */
  readonly isBare: boolean;
}

const PACKAGE_MANAGER =
  /^(?:npm|pnpm|yarn|bun|turbo|nx|lerna|run-[sp]|npm-run-all2?|concurrently)$/;
const INSTALLS =
  /^(?:(?:npm|pnpm|yarn|bun)(?: -\S+)* (?:ci|i|install|clean-install|rebuild)\b|yarn(?: -\S+)*$)/;
const INSTALL_HOOKS = ["install", "prepare", "prepublish", "dependencies"];
const OTHER_FOLDER =
  /^(?:cd|pushd|turbo|nx|lerna) |^(?:npm|pnpm|yarn|bun|make|just)\b.* (?:-[wrCFf]|-ws|--(?:workspaces?|prefix|filter|recursive|cwd|dir\w*)|workspaces?)\b/;
const INTERPRETER =
  /^(?:node|tsx|ts-node|bun|deno|python[\d.]*|ruby|perl|php|(?:ba|z)?sh|source|\.)$/;
const LOADS =
  /^(?:-[cr]|--(?:config|require|import|(?:experimental-)?loader|preload|(?:test-)?reporter|env-file|project))$/;
const TOOL_FOLDER = /(?:^|\/)(?:scripts?|tools?|\.?ci|hack|tests?|spec|bench\w*)\//;
const PRODUCT_FOLDER = /(?:^|\/)(?:src|lib|app)\//;
const TESTING =
  /\b(?:(?:run)?tests?|specs?|e2e|lint|typecheck|bench\w*|perf|size|measure|screenshots?)\b/;
const JUDGING = /\b(?:checks?|verify|validate|ci|smoke|acceptance)\b/;
const HOLDS_TESTS =
  /^\s*(?:(?:it|test|describe)[(.]|(?:async )?def test|(?:await )?(?:assert|expect)\b)/m;
const MAX_DEPTH = 8;

function isShell(path: string, text: string): boolean {
  return /\.(?:ba|z)?sh$/.test(path) || /^#!.*\b(?:ba|da|z)?sh\b/.test(text);
}

function checkKindsOf(call: ProgramCall): CheckKind[] {
  const { type, kinds } = roleOf(call, []);
  return type === "runner" ? kinds.filter((kind) => kind !== "build") : [];
}

function startsRunner(script: string): boolean {
  return callsOf(script).some((call) => checkKindsOf(call).length > 0);
}

/**
 * The scripts, targets and files by which some commands check the product, as far as their words
 * tell. What only starts the product is followed, but is not listed.
 */
export class Reach {
  readonly scripts: Set<string> = new Set();
  readonly targets: Set<string> = new Set();
  readonly files: Set<string> = new Set();
  /** Every call on the way. */
  readonly calls: ProgramCall[] = [];
  /** The command lines that hold them, with wrappers such as `npx`. */
  readonly commands: string[] = [];
  private readonly seen = new Set<string>();
  private readonly folders = new Set(["."]);

  constructor(
    private readonly tree: Tree,
    roots: readonly Root[],
  ) {
    for (const root of roots) this.follow(root, 0);
  }

  /** The calls of known runners of this kind. */
  runners(kind: CheckKind): ProgramCall[] {
    return this.calls.filter((call) => checkKindsOf(call).includes(kind));
  }

  /** Whether a check of this kind runs, if only behind a script with such a name. */
  mayRun(kind: CheckKind): boolean {
    return this.calls.some((call) => roleOf(call, []).kinds.includes(kind));
  }

  checksAnything(): boolean {
    const listed = this.scripts.size + this.targets.size + this.files.size;
    return listed > 0 || this.mayRun("tests") || this.mayRun("lint") || this.mayRun("types");
  }

  /** Whether the names of scripts and targets are looked up in this file. */
  reads(path: string): boolean {
    const isIncluded = path.endsWith(".mk");
    return (
      isIncluded || !path.includes("/") || this.calls.some(({ line }) => OTHER_FOLDER.test(line))
    );
  }

  private isNew(...key: readonly unknown[]): boolean {
    const text = key.join("\0");
    const isNew = !this.seen.has(text);
    this.seen.add(text);
    return isNew;
  }

  private textsOf(pattern: RegExp): string[] {
    const paths = [...this.tree.paths].filter((path) => pattern.test(path) && this.reads(path));
    return paths.map((path) => this.tree.text(path));
  }

  private follow(root: Root, depth: number): void {
    if (depth > MAX_DEPTH) return;
    this.commands.push(root.run);
    const calls = callsOf(root.run);
    for (const call of calls) {
      this.calls.push(call);
      const { program, words, line } = call;
      const operands = words.slice(1).filter((word) => !/^-|=/.test(word));
      if (program === "cd" && words[1]) this.folders.add(words[1]);
      if (INSTALLS.test(line))
        for (const name of INSTALL_HOOKS) this.followScript(name, root, depth);
      else if (PACKAGE_MANAGER.test(program) || /^node --run /.test(line))
        for (const name of this.scriptNames(call)) this.followScript(name, root, depth);
      if (/^(?:g?make|just)$/.test(program))
        for (const name of operands.length > 0 ? operands : [""])
          this.followTarget(name, root, depth);
      const isOnlyCall = calls.every((each) => each === call || isPlain(each));
      this.followFiles(call, root, depth, isOnlyCall && words.length <= 2);
    }
  }

  private scriptNames({ program, words }: ProgramCall): string[] {
    const known = this.textsOf(MANIFEST).flatMap((text) => [...scriptsIn(text).keys()]);
    const end = words.indexOf("--");
    const named = words.slice(1, end < 0 ? undefined : end).flatMap((word) => {
      const name = word.replace(/^(?:npm|pnpm|yarn)(?::| (?:run )?)/, "");
      if (program === "npm" && /^(?:t|tst)$/.test(name)) return ["test"];
      return name.includes("*") ? known.filter((each) => picomatch.isMatch(each, name)) : [name];
    });
    return named.filter((name) => !/^(?:-|run(?:-script)?$)/.test(name));
  }

  private isNamedCheck(name: string, { isBare }: Root): boolean {
    const words = name.toLowerCase().replace(/[\W_]+/g, " ");
    return TESTING.test(words) || (isBare && JUDGING.test(words));
  }

  private followScript(name: string, root: Root, depth: number): void {
    const names = [`pre${name}`, name, `post${name}`];
    const bodies = this.textsOf(MANIFEST).flatMap((text) => {
      const scripts = scriptsIn(text);
      return names.flatMap((each) => scripts.get(each) ?? []);
    });
    const isCheck = root.isCheck || this.isNamedCheck(name, root) || bodies.some(startsRunner);
    if (!this.isNew("script", name, isCheck)) return;
    if (isCheck) for (const each of names) this.scripts.add(each);
    for (const run of bodies) this.follow({ ...root, run, isCheck }, depth + 1);
  }

  private followTarget(name: string, root: Root, depth: number): void {
    const targets = this.textsOf(MAKEFILE).map((text) => targetIn(text, name));
    const run = targets.flatMap(({ commands }) => commands).join("\n");
    const isCheck = root.isCheck || this.isNamedCheck(name, root) || startsRunner(run);
    if (!this.isNew("target", name, isCheck)) return;
    if (isCheck) this.targets.add(name);
    this.follow({ ...root, run, isCheck }, depth + 1);
    for (const need of targets.flatMap(({ needs }) => needs))
      this.followTarget(need, { ...root, isCheck }, depth + 1);
  }

  private fileAt(word: string | undefined): string | undefined {
    const paths = [...this.folders].map((folder) => posix.join(folder, word ?? ""));
    return paths.find((path) => this.tree.paths.has(path));
  }

  /** `isWhole` is true if the call is all that its command does, and has no arguments. */
  private followFiles(call: ProgramCall, root: Root, depth: number, isWhole: boolean): void {
    const words = call.words.flatMap((word) => (word.startsWith("-") ? word.split("=") : word));
    const loaded = words.filter((_, at) => LOADS.test(words[at - 1] ?? ""));
    const isRunner = checkKindsOf(call).length > 0;
    if (isRunner) {
      for (const file of loaded.flatMap((word) => this.fileAt(word) ?? [])) this.files.add(file);
      return;
    }
    const operand = words.slice(1).find((word) => !/^-|^run$/.test(word) && !loaded.includes(word));
    const path = this.fileAt(INTERPRETER.test(call.program) ? operand : words[0]);
    if (path === undefined) return;
    const text = this.tree.text(path);
    const shell = isShell(path, text);
    // A test that is run directly may grow like any other.
    if (!shell && isTest(path) && HOLDS_TESTS.test(text)) return;
    const isTool = isWhole || TOOL_FOLDER.test(path) || /^(?:source|\.)$/.test(call.program);
    const isCheck =
      (shell && startsRunner(text)) ||
      (!PRODUCT_FOLDER.test(path) &&
        (this.isNamedCheck(fileName(path), root) || (root.isCheck && isTool)));
    if (!this.isNew("file", path, isCheck)) return;
    if (isCheck) this.files.add(path);
    if (shell) this.follow({ ...root, run: text, isCheck }, depth + 1);
  }
}
