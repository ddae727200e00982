import type { LabelledMessage } from "./labels/label.js";

/** A slow piece of work on the messages of one project, or of a few that belong together. */
export interface ProjectWork<Result> {
  /** Tells it from other work on the same messages. */
  readonly name: string;
  readonly messages: readonly LabelledMessage[];
  /** All that the result depends on, besides the messages, their sessions and the taxonomy. */
  readonly also: unknown;
  /** `also` and the result are plain JSON. */
  make(): Result;
}

/** Does the work, or gives what the same work gave before. */
export type Memo = <Result>(work: ProjectWork<Result>) => Result;

export const NO_MEMO: Memo = (work) => work.make();
