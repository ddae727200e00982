/** A failure that the user can mend. It is shown as its message alone, with exit code 1. */
export class UserError extends Error {}

/** Wrong usage of the command line, with exit code 2. */
export class UsageError extends UserError {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** True if its message alone says what is wrong. Any other error is a bug of ours. */
export function isExpected(error: unknown): boolean {
  return error instanceof UserError || codeOf(error) !== null;
}

/** The code of a system error, such as `ENOENT`. */
export function codeOf(error: unknown): string | null {
  return error instanceof Error && "code" in error ? String(error.code) : null;
}
