import { UserError } from "../../lib/errors.js";
import { type Entry, entriesOf, isFile } from "../../lib/git/repository.js";
import { matcherOf } from "../../lib/paths.js";
import { headOf, type Subject, uncommittedWork } from "./subject.js";

/** The files that a receipt locks, as they are committed, which must be as the person sees them. */
export function filesToLock(subject: Subject): Entry[] {
  const { repository, receipt, path } = subject;
  const isLocked = matcherOf(receipt.locked);
  const loose = uncommittedWork(subject).find(isLocked);
  if (loose !== undefined)
    throw new UserError(`${loose} is to be locked, but has uncommitted changes. Commit it first.`);

  const files = entriesOf(repository, headOf(subject)).filter(
    (entry) => entry.path !== path && isLocked(entry.path),
  );
  const idle = receipt.locked.find((pattern) => {
    const matches = matcherOf([pattern]);
    return !files.some((file) => matches(file.path));
  });
  if (idle !== undefined)
    throw new UserError(
      `${path} locks "${idle}", which matches no committed file. Paths start at the repository's root.`,
    );
  const link = files.find((file) => !isFile(file));
  if (link)
    throw new UserError(
      `${link.path} is a link or a submodule, whose content cannot be locked. Lock files only.`,
    );
  return files;
}
