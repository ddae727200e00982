import { UsageError, UserError } from "../lib/errors.js";
import { isDay } from "../lib/text/days.js";
import { readerOf } from "../logs/readers.js";
import type { Corpus } from "./corpus/corpus.js";
import type { Filter } from "./filter.js";
import { onlyAgent } from "./of-agent.js";

/** A mistyped filter would otherwise pass for an audit with nothing in it. */
export function checkFilter(filter: Filter, corpus: Corpus): void {
  const { project, since, until } = filter;
  const notADay = [since, until].find((day) => day !== undefined && !isDay(day));
  if (notADay !== undefined)
    throw new UsageError(`"${notADay}" is no day. Give one as YYYY-MM-DD.`);
  if (since && until && since > until)
    throw new UsageError(`--since ${since} is after --until ${until}.`);
  const agent = onlyAgent(filter);
  const sessions = [...corpus.sessions.values()].filter(
    (each) => (agent ?? each.agent) === each.agent,
  );
  const whose = agent === null ? "" : `${readerOf(agent).name} `;
  if (agent !== null && sessions.length === 0 && corpus.sessions.size > 0)
    throw new UserError(`There is no ${whose}session in these logs.`);
  const projects = new Set(sessions.map((session) => session.project));
  if (project === undefined || projects.has(project)) return;
  throw new UserError(
    `There is no ${whose}project "${project}". The projects are: ${[...projects].sort().join(", ") || "none"}.`,
  );
}
