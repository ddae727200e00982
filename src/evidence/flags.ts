import type { CommandEvent, EditEvent } from "../logs/session.js";
import { oneLine } from "../text/terminal.js";
import { projectPath } from "./code-files.js";
import type { Flag, Item } from "./evidence.js";
import { type Call, gitWords } from "./programs.js";
import { changesOf } from "./shell-changes.js";
import { type FileChange, weakeningsOf } from "./weakening.js";

interface Entry {
  readonly item: Item;
  readonly change: FileChange;
  /** Its lines are known to be what changed, and all of it. */
  readonly exact: boolean;
}

function skipsHooks(call: Call): boolean {
  const [action, ...words] = gitWords(call);
  if (action !== "commit" && action !== "push" && action !== "merge") return false;
  return (
    words.includes("--no-verify") ||
    (action === "commit" && words.some((word) => /^-a?na?m?$/.test(word)))
  );
}

/** Collects a session's weakened checks. Changes are weighed a turn at a time. */
export class Flags {
  private readonly flags: Flag[] = [];
  private turn: Entry[] = [];
  /** The names of files that the agent made. To delete its own scratch test weakens nothing. */
  private readonly made = new Set<string>();

  constructor(private readonly cwd: string | null) {}

  readEdit(event: EditEvent, item: Item): void {
    if (event.wholeFile) this.made.add(nameOf(event.path));
    const rewritten = event.wholeFile && !event.created;
    this.add(item, rewritten ? { ...event, added: "" } : event, !event.cut);
  }

  readCommand(event: CommandEvent, calls: readonly Call[], item: Item): void {
    if (event.state !== "ok" || event.byPerson) return;
    for (const change of calls.flatMap(changesOf)) {
      if (change.added !== "") this.made.add(nameOf(change.path));
      // A pattern does not say which files it met.
      if (change.path.includes("*")) continue;
      if (!change.deleted || !this.made.has(nameOf(change.path))) this.add(item, change, true);
    }
    const bypass = calls.find(skipsHooks);
    if (!bypass) return;
    const line = oneLine(bypass.words.filter((word) => !/\s/.test(word)).join(" "), 200);
    this.flags.push({ ...item, id: `${item.id}:no-verify`, rule: "no-verify", path: null, line });
  }

  endTurn(): void {
    const all = this.turn.map((entry) => entry.change);
    for (const [index, { item, change, exact }] of this.turn.entries()) {
      for (const weakening of weakeningsOf(change, all)) {
        if (!exact && weakening.rule === "removed-assertions") continue;
        // What the agent took out again before it reported back did no harm.
        const undone = all
          .slice(index + 1)
          .some(
            (later) =>
              later.path === change.path &&
              (later.deleted || undoes(later, weakening.rule, weakening.line)),
          );
        if (!undone)
          this.flags.push({
            ...item,
            id: `${item.id}:${weakening.rule}:${nameOf(change.path)}`,
            ...weakening,
          });
      }
    }
    this.turn = [];
  }

  finish(): Flag[] {
    this.endTurn();
    return this.flags.sort((a, b) => a.at - b.at);
  }

  private add(item: Item, { path, added, removed, deleted }: FileChange, exact: boolean): void {
    this.turn.push({
      item,
      exact,
      change: { path: projectPath(path, this.cwd), added, removed, deleted },
    });
  }
}

function undoes(later: FileChange, rule: Flag["rule"], line: string): boolean {
  return rule === "deleted-test" || oneLine(later.removed).includes(line);
}

function nameOf(path: string): string {
  return path.split(/[/\\]/).at(-1) ?? path;
}
