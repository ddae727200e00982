import { sep } from "node:path";
import { visitShowing } from "../audit/advice/decisions.js";
import type { Audit } from "../audit/audit.js";
import { checkFilter } from "../audit/check-filter.js";
import type { Corpus } from "../audit/corpus/corpus.js";
import type { Filter } from "../audit/filter.js";
import { ofAgent, onlyAgent } from "../audit/of-agent.js";
import { resolveSince } from "../audit/since.js";
import { visitScope } from "../audit/visits.js";
import { isInside } from "../lib/paths.js";
import type { Workspace } from "./workspace.js";

/** The filter with a day in place of `7d` or `last`. A mistyped one throws a `UserError`. */
export function resolveFilter(
  workspace: Workspace,
  { agent, project, since, until }: Filter,
  corpus: Corpus = workspace.corpus,
): Filter {
  // A mistyped project must not pass for one that was never visited.
  checkFilter({ agent, project }, corpus);
  const input = {
    // Only `last` needs them, and they may have to be loaded.
    get messages() {
      return ofAgent(corpus, { agent }).counted;
    },
    sessions: corpus.sessions,
    entries: workspace.adviceEntries(),
    lasting: workspace.lasting,
    now: Date.now(),
  };
  const filter = { agent, project, since: resolveSince({ project, since }, input), until };
  checkFilter(filter, corpus);
  return filter;
}

/** Records that the person has looked at this audit. A look at the past is no visit. */
export function recordVisit(workspace: Workspace, audit: Audit, at: number): void {
  const { filter, advice } = audit;
  if (!workspace.lasting || filter.until !== undefined) return;
  const agent = onlyAgent(filter);
  // Another agent's logs in the same folders were not seen, so the visit is then to single logs.
  const isPart = agent !== null && audit.reading.agents.length > 1;
  const roots = isPart ? [] : workspace.roots;
  // A link can lead to logs that lie outside the given folders.
  const linked = [...audit.details.sessions.values()]
    .filter(({ log }) => !roots.some((root) => log.startsWith(root + sep) || isInside(log, root)))
    .map(({ log }) => log);
  const visit = visitShowing(advice, workspace.adviceEntries(), at);
  workspace.appendAdvice([{ ...visit, scope: visitScope([...roots, ...linked], filter.project) }]);
}
