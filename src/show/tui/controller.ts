import type { Remedy } from "../../audit/advice/repeat.js";
import type { Filter } from "../../audit/filter.js";
import { isExpected, messageOf } from "../../lib/errors.js";
import { exitCodeOf } from "../../lib/process/signals.js";
import { whole } from "../../lib/text/count.js";
import { apply, preview } from "./applying.js";
import type { Link } from "./auditor/link.js";
import { afterFailure, type Frame, frameOf, partsOf, stepFor } from "./frame.js";
import type { Size } from "./layout.js";
import { alert, waiting } from "./parts/notice.js";
import { AUDIT_PARTS, type Part, Source } from "./source.js";
import { type Effect, firstState, type State, type Step, say } from "./state.js";

/** A part that no view is waiting for must not hold up one that is for longer than this. */
const MAX_IDLE_REBUILD_MS = 400;
const WRITING = "Writing the report…";

/** The world outside the screen. */
export interface Host {
  copy(text: string): void;
  /** Returns when the person has left their editor. */
  edit(remedy: Remedy): Remedy;
  /** Returns when the program is in the foreground again. */
  suspend(): void;
  /** The size of the window now. */
  size(): Size;
  /** Leaves a line for the ordinary screen. */
  tell(text: string): void;
  /** Ends the program with an exit code, or with an error. */
  quit(end: number | Error): void;
}

/** Turns keys into states, and carries out their effects. It never waits: slow work goes to the auditor. */
export class Controller {
  private state: State;
  private source: Source | null = null;
  private reading: string = "Reading logs…";
  private updating: boolean = false;
  /** What the person has asked for and is still under way, in words, the earliest first. */
  private readonly errands: string[] = [];
  private failure: Error | null = null;
  private drawn: Frame | null = null;
  private stopped: boolean = false;
  private readonly listeners = new Set<() => void>();

  constructor(
    private readonly link: Link,
    filter: Filter,
    private readonly host: Host,
  ) {
    this.state = firstState(filter);
    link.onProgress = ({ files, totalFiles, bytes, totalBytes }): void => {
      this.reading = `Reading logs: ${whole(files)} of ${whole(totalFiles)}, ${whole(bytes / 1e6)} of ${whole(totalBytes / 1e6)} MB`;
      this.changed();
    };
    link.ask("open").then((opened) => {
      this.source = new Source(opened, link, this.fail);
      const text = opened.notices.join("\n");
      this.take({ filter: opened.filter, status: text ? { text, tone: "warn" } : null });
      this.changed();
    }, this.fail);
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  readonly frame = (): Frame => {
    const { state, source, reading, updating, errands, failure } = this;
    const progress = { source, reading, updating, errand: errands[0] ?? null, failure };
    this.drawn ??= frameOf(state, progress, this.host.size());
    return this.drawn;
  };

  /** `key` is a character, or a name such as `enter`. A pasted one is only ever text. */
  readonly press = (key: string, pasted: boolean = false): void => {
    if (this.stopped) return;
    const step = stepFor(this.frame(), key, pasted);
    this.state = { ...this.state, status: null };
    if (step) this.take(step);
    this.changed();
  };

  readonly redraw = (): void => this.changed();

  /** Ignores any later key, and whatever the auditor still sends. */
  stop(): void {
    if (this.stopped) return;
    this.stopped = true;
    this.listeners.clear();
    if (this.errands.includes(WRITING))
      this.host.tell("You quit while the report was being made, so it may be missing.");
    this.source?.close();
  }

  /** Without the logs there is nothing to show. With them, what has come stays of use. */
  private readonly fail = (error: unknown): void => {
    if (this.stopped || this.failure) return;
    this.failure = error instanceof Error ? error : new Error(String(error));
    this.updating = false;
    if (this.source) {
      this.take({ dialog: alert("The audit has stopped", afterFailure(this.failure)) });
      this.changed();
    } else this.quit(0);
  };

  private quit(code: number): void {
    this.stop();
    this.host.quit(this.failure ?? code);
  }

  /** A failure stays on the screen until it is dismissed, so keys typed ahead cannot hide it. */
  private take({ effect, ...change }: Step): void {
    const before = this.state;
    try {
      this.state = { ...before, ...change };
      if (effect) this.perform(effect);
    } catch (error) {
      if (!isExpected(error)) throw error;
      this.state = { ...before, status: null, dialog: alert("Not saved", messageOf(error)) };
    }
  }

  private perform(effect: Effect): void {
    const { source, host, link } = this;
    const { filter } = this.state;
    if (effect.type === "save" && source) {
      if (effect.advice) source.appendAdvice(effect.advice);
      else source.save(effect.entries);
      this.take(say(source.opened.lasting ? effect.done : `${effect.done} (for this run only)`));
    } else if (effect.type === "locate") {
      const { item } = effect;
      this.waitFor(
        "Looking for the project's folder…",
        link.ask("folder", item),
        (folder) => ({
          effect: { type: "preview", item, folder, remedy: item.remedy, editFirst: false },
        }),
        (why) => ({ dialog: alert("Not applied", why) }),
      );
    } else if (effect.type === "preview") {
      this.take(preview(effect, host.edit));
    } else if (effect.type === "apply" && source) {
      this.take(apply(effect, source));
    } else if (effect.type === "since") {
      const { found, refused } = effect;
      this.waitFor("Working out the day…", link.ask("since", effect.filter), found, refused);
    } else if (effect.type === "draw" && source) {
      this.inBackground("Drawing the cards…", source.draw(filter, effect.more), () => ({}));
    } else if (effect.type === "export") {
      const file = link.ask("report", filter, effect.format, effect.quotes);
      this.inBackground(WRITING, file, (name) => say(`Wrote the report to ${name}`));
    } else if (effect.type === "copy") {
      host.copy(effect.text);
      this.take(
        say("Sent to the clipboard, if this terminal allows it. It is printed when you quit, too."),
      );
    } else if (effect.type === "reread-tasks") source?.outdate("tasks");
    else if (effect.type === "suspend") host.suspend();
    else if (effect.type === "interrupt") this.quit(exitCodeOf("SIGINT"));
    else if (effect.type === "quit") this.quit(0);
  }

  /** The person goes on, and the status line says that it is under way. */
  private inBackground<Result>(
    doing: string,
    job: Promise<Result>,
    done: (result: Result) => Step,
  ): void {
    this.errands.push(doing);
    const failed = (error: unknown): Step => ({ dialog: alert("Not saved", messageOf(error)) });
    job.then(done, failed).then((step) => {
      this.errands.splice(this.errands.indexOf(doing), 1);
      this.take(step);
      this.changed();
    });
  }

  /** The answer is dropped if the person has cancelled the wait. */
  private waitFor<Result>(
    doing: string,
    job: Promise<Result>,
    done: (result: Result) => Step,
    refused: (why: string) => Step,
  ): void {
    const dialog = waiting(doing);
    this.take({ dialog });
    job
      .then(done, (error) => refused(messageOf(error)))
      .then((step) => {
        if (this.stopped || this.state.dialog !== dialog) return;
        this.take({ dialog: null, ...step });
        this.changed();
      });
  }

  /** What this screen needs, then what has never been made, and then what is quick to make again. */
  private nextPart(source: Source): Part | undefined {
    const { filter } = this.state;
    const { made } = source;
    const isQuick = (made.lists?.milliseconds ?? 0) < MAX_IDLE_REBUILD_MS;
    const ahead = AUDIT_PARTS.filter((part) => !made[part] || (isQuick && part !== "answers"));
    return [...partsOf(this.state, source), ...ahead].find(
      (part) => source.standingOf(part, filter) !== "current",
    );
  }

  /** One part is made at a time, so the auditor never has a queue of work that is no longer wanted. */
  private update(): void {
    const { source } = this;
    const part = source && !this.updating && !this.failure && this.nextPart(source);
    if (!part) return;
    this.updating = true;
    source.make(part, this.state.filter).then((made) => {
      if (this.stopped) return;
      this.updating = false;
      source.take(made, this.state.filter);
      this.changed();
    }, this.fail);
  }

  private changed(): void {
    if (this.stopped) return;
    this.drawn = null;
    this.update();
    for (const listener of this.listeners) listener();
  }
}
