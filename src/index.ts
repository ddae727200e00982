import type { Audit } from "./audit/audit.js";
import { checkFilter } from "./audit/check-filter.js";
import type { Filter } from "./audit/filter.js";
import { openWorkspace } from "./workspace/open.js";
import { resolveFilter } from "./workspace/visits.js";
import type { OpenOptions } from "./workspace/workspace.js";

export type { Claim } from "./analyse/claims/evidence.js";
export type { AdviceItem } from "./audit/advice/item.js";
export type { Repeat } from "./audit/advice/repeat.js";
export type { Audit } from "./audit/audit.js";
export type { Episode } from "./audit/episodes/episode.js";
export type { Filter } from "./audit/filter.js";
export type { LabelledMessage } from "./audit/labels/label.js";
export { UserError } from "./lib/errors.js";
export { type ReportOptions, renderReport } from "./show/report/report.js";

export interface AuditOptions extends Omit<OpenOptions, "wholeStore">, Filter {
  /** A local day as `YYYY-MM-DD`, the latest days or weeks (`7d`, `4w`), or `last` for the last visit. */
  readonly since?: string;
  /** A local day, as `YYYY-MM-DD`. The rates before it are compared with those from it on. */
  readonly compare?: string;
  /** Gets each warning that the command line would print. */
  readonly onNotice?: (notice: string) => void;
}

/** Reads the logs and audits them, as `steerlog audit` does. Bad input throws a `UserError`. */
export async function audit(options: AuditOptions = {}): Promise<Audit> {
  const { compare, onNotice } = options;
  const workspace = await openWorkspace(options);
  for (const notice of workspace.notices) onNotice?.(notice);
  const filter = resolveFilter(workspace, options);
  checkFilter({ since: compare }, workspace.corpus);
  const result = workspace.audit(filter, compare);
  // The spread loads the messages now, while the store is as it was for the figures.
  return { ...result, details: { ...result.details } };
}
