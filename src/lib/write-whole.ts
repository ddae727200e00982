import { randomUUID } from "node:crypto";
import {
  closeSync,
  existsSync,
  fchmodSync,
  fchownSync,
  fstatSync,
  fsyncSync,
  lstatSync,
  mkdirSync,
  openSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, resolve } from "node:path";
import { messageOf, UserError } from "./errors.js";

interface WriteOptions {
  /** The folder for the unfinished file. It must be on the same disk as the target. */
  readonly temporaryFolder: string;
  readonly mode: number;
  /** The new file gets exactly the owner and mode of this one. */
  readonly like?: Stats;
  /** Wait until the content has reached the disk. */
  readonly flush: boolean;
}

function copyOwnerAndMode(descriptor: number, { uid, gid, mode }: Stats): void {
  const own = fstatSync(descriptor);
  if (own.uid !== uid || own.gid !== gid) fchownSync(descriptor, uid, gid);
  if (own.mode !== mode) fchmodSync(descriptor, mode);
}

/** Replaces a file at once, or throws and leaves it as it was. */
export function writeWholeFile(
  file: string,
  parts: Iterable<string | Uint8Array>,
  { temporaryFolder, mode, like, flush }: WriteOptions,
): void {
  const temporary = resolve(temporaryFolder, `${randomUUID()}.tmp`);
  const descriptor = openSync(temporary, "wx", mode);
  try {
    try {
      if (like) copyOwnerAndMode(descriptor, like);
      // Unlike a single `write`, this goes on after a short write, so a full disk is an error.
      for (const part of parts) writeFileSync(descriptor, part);
      if (flush) fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    renameSync(temporary, file);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}

/** Where a path leads, even if it is a link to a file that does not exist yet. */
export function followLinks(path: string): string {
  if (existsSync(path)) return realpathSync(path);
  if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  return followLinks(resolve(realpathSync(dirname(path)), readlinkSync(path)));
}

/** Makes or replaces one of the user's own files. Its mode, its owner and a link to it stay. */
export function writeUserFile(file: string, text: string): void {
  try {
    const like = statSync(file, { throwIfNoEntry: false });
    const target = followLinks(file);
    const temporaryFolder = dirname(target);
    mkdirSync(temporaryFolder, { recursive: true });
    const mode = like ? 0o600 : 0o666;
    writeWholeFile(target, [text], { temporaryFolder, mode, like, flush: true });
  } catch (error) {
    throw new UserError(`${file} was left as it is: it cannot be written (${messageOf(error)}).`);
  }
}
