import { join } from "node:path";
import { z } from "zod";
import { messageOf, UserError } from "../../lib/errors.js";
import { hash } from "../../lib/text/hash.js";
import { namesIn, writeWhole } from "./files.js";
import { FORMAT, readJson } from "./format.js";
import { storeHome, TASKS_FOLDER } from "./home.js";
import { Ledger } from "./ledger.js";

export const STOP_REASONS = [
  "rounds",
  "cost-cap",
  "no-change",
  // A round changed refs, git's hooks or settings, the agent's settings or the receipt.
  "outside-change",
  "store-change",
  "live-row",
  // A review gave no verdict, or one that only the person can settle.
  "review",
  // The builder could not work, or its work could not be committed.
  "builder",
] as const;

const commit = z.string().regex(/^[\da-f]{40,64}$/);
const seconds = z.number();
/** The name of a kept file, such as a run's whole result. */
const kept = z.string().regex(/^[\da-f]+$/);
const spent = z.object({
  inputTokens: z.number(),
  outputTokens: z.number(),
  costUsd: z.number().nonnegative().nullable(),
  unmetered: z.number().optional(),
});

const happeningSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("drafted"), task: z.string(), branch: z.string(), spent, seconds }),
  /** A process began to work on the task, and ended. `command` is a hash of its command line. */
  z.object({ type: z.literal("held"), id: z.string(), pid: z.int(), command: z.string() }),
  z.object({ type: z.literal("released"), id: z.string() }),
  z.object({ type: z.literal("build"), branch: z.string(), worktree: z.string() }),
  z.object({ type: z.literal("round"), watched: kept, madeBySetup: z.array(z.string()) }),
  z.object({
    type: z.literal("round-ended"),
    commit,
    interrupted: z.boolean(),
    /** This and `gaps` are the builder's word. */
    saidDone: z.boolean(),
    gaps: z.array(z.string()),
    /** Files that the builder left outside the scope, which were not committed. */
    dropped: z.array(z.string()),
    seconds,
  }),
  z.object({
    type: z.literal("run"),
    commit,
    verdict: z.enum(["passed", "failed", "incomplete", "self-checked"]),
    counts: z.object({ couldNotRun: z.number(), checkedOff: z.number(), notChecked: z.number() }),
    result: kept,
    seconds,
  }),
  z.object({
    type: z.literal("review"),
    by: z.enum(["panel", "verify"]),
    commit,
    verdict: z.string(),
    result: kept,
    seconds,
  }),
  z.object({ type: z.literal("sent-back"), commit, failures: z.array(z.string()) }),
  z.object({ type: z.literal("cost"), spent }),
  z.object({
    type: z.literal("stopped"),
    reason: z.enum(STOP_REASONS),
    why: z.string(),
    /** Approvals that can no longer be trusted, as the store changed while the builder worked. */
    voids: z.array(z.string()).optional(),
  }),
  z.object({
    type: z.literal("ci"),
    commit,
    status: z.enum(["passed", "failed", "could-not-run"]),
    output: z.string(),
    seconds,
  }),
  z.object({
    type: z.literal("done"),
    commit,
    task: z.string(),
    changed: z.array(z.string()),
    merge: z.object({
      into: z.string(),
      how: z.enum(["ancestor", "equal-patch"]),
      /** Files of the task that read differently there. */
      differing: z.array(z.string()),
    }),
    ci: z.enum(["passed", "missing"]),
  }),
]);

const aboutSchema = z.object({
  at: z.string(),
  gitFolder: z.string(),
  /** The receipt's path. */
  file: z.string(),
  /** When the approval was given under which this happened. `null` for a draft. */
  approval: z.string().nullable(),
});
const eventSchema = z.intersection(happeningSchema, aboutSchema);

export type Happening = z.infer<typeof happeningSchema>;
export type EventAbout = Omit<z.infer<typeof aboutSchema>, "at">;
export type TaskEvent<Type extends Happening["type"] = Happening["type"]> = Extract<
  Happening,
  { type: Type }
> &
  z.infer<typeof aboutSchema>;
export type StopReason = (typeof STOP_REASONS)[number];

export interface TaskHistory {
  /** The earliest first. */
  readonly events: readonly TaskEvent[];
  /** Files of the history that cannot be read. */
  readonly missing: readonly string[];
}

/** Entries of any type are allowed, so that one from a newer release does not spoil its file. */
function ledgerOf(home: string, name: string): Ledger<{ type: string }> {
  return new Ledger(home, join(TASKS_FOLDER, name), z.looseObject({ type: z.string() }));
}

function writing(write: () => void): void {
  try {
    write();
  } catch (error) {
    throw new UserError(`The store in ${storeHome()} cannot be written (${messageOf(error)}).`);
  }
}

export function eventsOf<Type extends Happening["type"]>(
  events: readonly TaskEvent[],
  type: Type,
): TaskEvent<Type>[] {
  return events.filter((event): event is TaskEvent & TaskEvent<Type> => event.type === type);
}

/** The approvals under which nothing counts as passed or done. */
export function voidedIn(events: readonly TaskEvent[]): Set<string | null> {
  return new Set(eventsOf(events, "stopped").flatMap(({ voids = [] }) => voids));
}

/** What happened to the tasks of one repository, or of all. Each repository has its own ledger. */
export function readTaskHistory(gitFolder?: string, home: string = storeHome()): TaskHistory {
  const all = (): string[] =>
    namesIn(home, TASKS_FOLDER).flatMap((name) => /^([\da-f]+)(?:-copy)?$/.exec(name)?.[1] ?? []);
  const names = gitFolder === undefined ? new Set(all()) : [hash(gitFolder)];
  const read = [...names].map((name) => ledgerOf(home, name).read());
  return {
    events: read
      .flatMap(({ entries }) => entries)
      .flatMap((entry) => eventSchema.safeParse(entry).data ?? []),
    missing: read.flatMap(({ lost, unreadable }) => [
      ...lost,
      ...unreadable.filter(({ hasCopy }) => !hasCopy).map(({ path }) => path),
    ]),
  };
}

export function appendTaskEvent(about: EventAbout, happening: Happening): void {
  const event = { at: new Date().toISOString(), ...about, ...happening };
  writing(() => ledgerOf(storeHome(), hash(about.gitFolder)).append([event]));
}

function keptFile(name: string): string {
  return join(TASKS_FOLDER, "kept", `${name}.json`);
}

/** Keeps what is too long for the history. It is named by its content, so a change to it shows. */
export function keep(content: object): string {
  const text = JSON.stringify(content);
  const file = `{"format":${FORMAT},"content":${text}}\n`;
  writing(() => writeWhole(storeHome(), keptFile(hash(text)), [file], true));
  return hash(text);
}

/** What `keep` was given, or `null` if it is gone or was changed. */
export function readKept<Content>(name: string): Content | null {
  const file = z.object({ content: z.unknown() }).safeParse(readJson(storeHome(), keptFile(name)));
  const content = file.data?.content;
  return content && hash(JSON.stringify(content)) === name ? (content as Content) : null;
}
