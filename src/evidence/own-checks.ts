import type { CheckKind } from "./evidence.js";

/** A command that the user declares to be a check, such as `./scripts/verify.sh`. */
export interface OwnCheck {
  readonly command: string;
  readonly kind: CheckKind;
}
