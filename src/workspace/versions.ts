import { randomUUID } from "node:crypto";

/** Names the code that made a digest, an analysis or an audit. Work done by other code is done again. */
export interface CodeVersions {
  readonly reader: string;
  readonly analysis: string;
  /** Covers all that opening a workspace and auditing it can reach. */
  readonly audit: string;
}

// The build works this out, in `scripts/build/versions.ts`.
declare const BUILT_VERSIONS: CodeVersions | undefined;

/** Source that runs without a build may have been edited, so it trusts no other run's work. */
export const CODE_VERSIONS: CodeVersions =
  typeof BUILT_VERSIONS === "undefined"
    ? { reader: randomUUID(), analysis: randomUUID(), audit: randomUUID() }
    : BUILT_VERSIONS;
