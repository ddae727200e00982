import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { messageOf, UserError } from "../../lib/errors.js";
import type { Commit } from "../../lib/git/repository.js";
import { hash } from "../../lib/text/hash.js";
import { writeWholeFile } from "../../lib/write-whole.js";
import { namesIn, writeWhole } from "../../workspace/store/files.js";
import { FORMAT, NewerStoreError, readJson } from "../../workspace/store/format.js";
import { RECEIPTS_FOLDER, storeHome } from "../../workspace/store/home.js";
import { Ledger } from "../../workspace/store/ledger.js";
import { type Receipt, receiptSchema } from "./receipt.js";
import type { Subject } from "./subject.js";

/** The last approval, where releases that keep no history read and write it. */
const LATEST = "approval.json";
const objectId = z.string().regex(/^[\da-f]{40,64}$/);

const baselineSchema = z.object({
  number: z.number(),
  passed: z.boolean(),
  /** `null` where it could not run. */
  seconds: z.number().nullable(),
  tests: z.object({ passed: z.number(), failed: z.number(), skipped: z.number() }).nullable(),
  measure: z.object({ value: z.number(), unit: z.string() }).nullable(),
  /** The test files that its failure named. */
  failing: z.array(z.string()),
});
const baselinesSchema = z.object({
  checks: z.array(baselineSchema),
  rows: z.array(baselineSchema),
});

const approvalSchema = z.object({
  approvedAt: z.string(),
  receipt: receiptSchema,
  base: objectId,
  locked: z.array(z.object({ path: z.string(), mode: z.string(), blob: objectId })),
  /** The numbers of the check and failure rows that matched before the work. */
  passedOnBase: z.array(z.number()),
  /** Absent from approvals of the first release. */
  onBase: baselinesSchema.optional(),
  /** What the person agreed to for a build. Absent from approvals that are older than builds. */
  build: z
    .object({
      /** The commit that holds the locked files, where the builder starts. */
      start: objectId,
      /** The branch that was checked out, into which the work is to be merged. */
      into: z.string().nullable(),
      /** True if the panel's commands may run although there is no sandbox. */
      unsandboxed: z.boolean(),
    })
    .optional(),
});
const storedSchema = approvalSchema.extend({ repository: z.string(), file: z.string() });
const screenshotSchema = z.object({
  row: z.number(),
  command: z.string(),
  /** The picture in the store. It is `null` where there is none, and `why` then gives the cause. */
  path: z.string().nullable(),
  why: z.string().nullable(),
  exitCode: z.number().nullable(),
  seconds: z.number().nullable(),
  output: z.string().nullable(),
});
const ticksSchema = z.object({
  ticks: z.array(
    z.object({ row: z.number(), at: z.string(), screenshot: screenshotSchema.optional() }),
  ),
});

export type Approval = z.infer<typeof approvalSchema>;
/** What a check or a row did on the base, with the locked files laid over it. */
export type Baseline = z.infer<typeof baselineSchema>;
export type Baselines = z.infer<typeof baselinesSchema>;
/** What came of a live row's command. */
export type Screenshot = z.infer<typeof screenshotSchema>;
/** The person says that they tried a live row, and that it worked. */
export type Tick = z.infer<typeof ticksSchema>["ticks"][number];

type Stored = z.infer<typeof storedSchema>;
/** Which receipt file, whatever it says now. */
type Place = Pick<Subject, "repository" | "path">;

/** The approvals of one receipt file, earliest first. */
export interface Approved {
  readonly gitFolder: string;
  readonly path: string;
  readonly approvals: Approval[];
}

function folderOf({ repository, path }: Place): string {
  return join(RECEIPTS_FOLDER, hash(repository.gitFolder, path));
}

/** Ticks belong to one approval and one commit. */
function ticksFile(subject: Subject, { approvedAt }: Approval, commit: Commit): string {
  return join(folderOf(subject), `ticks-${hash(approvedAt, commit.hash)}.json`);
}

function reading<T>(read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof NewerStoreError)) throw error;
    throw new UserError("This receipt was approved with a newer steerlog. Upgrade steerlog.");
  }
}

function recording(write: () => void): void {
  try {
    write();
  } catch (error) {
    throw new UserError(
      `Nothing was recorded: the store in ${storeHome()} cannot be written (${messageOf(error)}).`,
    );
  }
}

function load<T>(name: string, schema: z.ZodType<T>): T | null {
  return reading(() => schema.safeParse(readJson(storeHome(), name)).data ?? null);
}

function save(name: string, content: object): void {
  const text = `${JSON.stringify({ format: FORMAT, ...content }, null, 2)}\n`;
  recording(() => writeWhole(storeHome(), name, [text], true));
}

function ledgerIn(folder: string): Ledger<Stored> {
  return new Ledger(storeHome(), join(folder, "approvals"), storedSchema);
}

/** `unlisted` is an approval that an older release wrote, and that the ledger therefore lacks. */
function storedIn(folder: string): { listed: Stored[]; unlisted: Stored[] } {
  const latest = load(join(folder, LATEST), storedSchema);
  const listed = reading(() => ledgerIn(folder).read().entries);
  const isListed = listed.some(({ approvedAt }) => approvedAt === latest?.approvedAt);
  return { listed, unlisted: latest && !isListed ? [latest] : [] };
}

function approvedIn(folder: string): Approved | null {
  const { listed, unlisted } = storedIn(folder);
  const stored = [...listed, ...unlisted];
  const last = stored.at(-1);
  if (!last) return null;
  const approvals = stored.map((each) => approvalSchema.parse(each));
  return { gitFolder: last.repository, path: last.file, approvals };
}

/** Every approval of this file that can still be read, earliest first. */
export function readApprovals(subject: Place): Approval[] {
  return approvedIn(folderOf(subject))?.approvals ?? [];
}

/** The last approval of this file, whatever the file says now. */
export function readApproval(subject: Place): Approval | null {
  return readApprovals(subject).at(-1) ?? null;
}

/** The approvals of every receipt file in the store. */
export function readAllApprovals(): Approved[] {
  return namesIn(storeHome(), RECEIPTS_FOLDER).flatMap(
    (name) => approvedIn(join(RECEIPTS_FOLDER, name)) ?? [],
  );
}

export function saveApproval(subject: Place, approval: Approval): void {
  const folder = folderOf(subject);
  const stored = { repository: subject.repository.gitFolder, file: subject.path, ...approval };
  const { unlisted } = storedIn(folder);
  recording(() => ledgerIn(folder).append([...unlisted, stored]));
  save(join(folder, LATEST), stored);
}

export function readTicks(subject: Subject, approval: Approval, commit: Commit): Tick[] {
  return load(ticksFile(subject, approval, commit), ticksSchema)?.ticks ?? [];
}

export function saveTicks(
  subject: Subject,
  approval: Approval,
  commit: Commit,
  ticks: readonly Tick[],
): void {
  save(ticksFile(subject, approval, commit), { commit: commit.hash, ticks });
}

export function baselineFor(
  { number }: { readonly number: number },
  baselines: readonly Baseline[],
): Baseline | undefined {
  return baselines.find((each) => each.number === number);
}

/** Keeps a picture, under a name that no other content gets, and gives its path. */
export function savePicture(subject: Place, bytes: Buffer, ending: string): string {
  const folder = join(storeHome(), folderOf(subject), "pictures");
  const file = join(folder, `${hash(bytes)}.${ending}`);
  recording(() => {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    writeWholeFile(file, [bytes], { temporaryFolder: folder, mode: 0o600, flush: true });
  });
  return file;
}

/** The parts whose meaning differs, such as `scope` or `row 2`. */
export function editsSince({ receipt: approved }: Approval, current: Receipt): string[] {
  const parts = receiptSchema
    .keyof()
    .options.filter((key) => key !== "rows" && !isDeepStrictEqual(approved[key], current[key]))
    .map((key) => key.replace(/[A-Z]/, (capital) => `-${capital.toLowerCase()}`));
  const length = Math.max(approved.rows.length, current.rows.length);
  const rows = Array.from({ length }, (_, index) => {
    const [old, now] = [approved.rows[index], current.rows[index]];
    if (isDeepStrictEqual(old, now)) return [];
    return [`row ${index + 1}${old ? "" : " (new)"}${now ? "" : " (removed)"}`];
  });
  return [...parts, ...rows.flat()];
}

/** The approval of the receipt as it now reads. */
export function requireApproval(subject: Subject): Approval {
  const approval = readApproval(subject);
  const next = "Nothing was run. Read it and approve it with `steerlog receipt approve`.";
  if (!approval) throw new UserError(`${subject.path} is not approved on this machine. ${next}`);
  const edits = editsSince(approval, subject.receipt);
  if (edits.length === 0) return approval;
  throw new UserError(
    `${subject.path} was edited after it was approved: ${edits.join(", ")}. ${next}`,
  );
}
