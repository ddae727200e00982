import type { Audit } from "../../audit/audit.js";
import { within } from "../../audit/filter.js";
import type { Cell } from "../../lib/text/csv.js";

/** A row's `flat` part is all that CSV can hold. JSON lines add `nested` to it. */
export interface ExportTable {
  readonly columns: readonly string[];
  readonly rows: readonly {
    readonly flat: Readonly<Record<string, Cell>>;
    readonly nested: object;
  }[];
}

function iso(at: number): string {
  return new Date(at).toISOString();
}

function rounded(value: number): number {
  return Math.round(value * 1e4) / 1e4;
}

/** The columns are listed separately from the rows, so that an empty table still has its header. */
function table<Item>(
  items: readonly Item[],
  columns: Readonly<Record<string, (item: Item) => Cell>>,
  nested: (item: Item) => object,
): ExportTable {
  const cells = Object.entries(columns);
  return {
    columns: Object.keys(columns),
    rows: items.map((item) => ({
      flat: Object.fromEntries(cells.map(([name, cell]) => [name, cell(item)])),
      nested: nested(item),
    })),
  };
}

function messages({ details, filter }: Audit): ExportTable {
  return table(
    details.all.filter(within(filter)),
    {
      id: (message) => message.id,
      session: (message) => message.session,
      project: (message) => message.project,
      at: (message) => iso(message.at),
      channel: (message) => message.channel,
      text: (message) => message.text,
      ownWords: (message) => message.ownWords,
      resendOf: (message) => message.resendOf,
      families: (message) => [...new Set(message.matches.map((match) => match.family))],
      moment: (message) => message.moment,
      category: (message) => message.category,
      phase: (message) => message.phase,
      kinds: (message) => message.kinds,
      labelledBy: (message) => message.labelledBy,
      probability: (message) => message.guess.probability,
      images: (message) => message.images,
      pastedLines: (message) => message.pastedLines,
      branch: (message) => message.branch,
      previousReply: (message) => message.previousReply,
      agent: (message) => details.sessions.get(message.session)?.agent ?? null,
    },
    ({
      ownWords,
      matches,
      guess,
      labels,
      aliases,
      before: { tools, edits, commands, interrupted, refused, finished, model },
    }) => ({
      matches: matches.map((match) => ({ ...match, text: ownWords.slice(match.start, match.end) })),
      previousTurn: { tools, edits, commands, interrupted, refused, finished, model },
      builtIn: guess,
      labels,
      aliases,
    }),
  );
}

function episodes(audit: Audit): ExportTable {
  return table(
    audit.episodes,
    {
      id: (episode) => episode.id,
      project: (episode) => episode.project,
      at: (episode) => iso(episode.at),
      title: (episode) => episode.title,
      kinds: (episode) => episode.kinds,
      messages: (episode) => episode.messages,
      sessions: (episode) => episode.sessions,
      outcome: (episode) => episode.outcome,
      confirmedBy: (episode) => episode.confirmedBy,
      reports: (episode) => episode.reports,
      failedFixes: (episode) => episode.failedFixes,
      turns: (episode) => episode.turns,
      activeHours: (episode) => rounded(episode.activeHours),
      elapsedHours: (episode) => rounded(episode.elapsedHours),
      outputTokens: (episode) => episode.outputTokens,
      cacheTokens: (episode) => episode.cacheTokens,
      recurrenceOf: (episode) => episode.recurrenceOf,
      labelledBy: (episode) => episode.labelledBy,
    },
    ({ timeline }) => ({ timeline: timeline.map((step) => ({ ...step, at: iso(step.at) })) }),
  );
}

function claims(audit: Audit): ExportTable {
  return table(
    audit.evidence.claims,
    {
      id: (claim) => claim.id,
      session: (claim) => claim.session,
      project: (claim) => claim.project,
      at: (claim) => iso(claim.at),
      kind: (claim) => claim.kind,
      verdict: (claim) => claim.verdict,
      quote: (claim) => claim.quote,
      reason: (claim) => claim.reason,
      doubt: (claim) => claim.doubt,
      evidence: ({ evidence: run }) =>
        run &&
        [iso(run.at), run.command, run.line, ...run.laterEdits.map((path) => `then edited ${path}`)]
          .filter(Boolean)
          .join("\n"),
      caveat: (claim) => claim.caveat,
      defectReport: (claim) => claim.defectReport,
      agent: (claim) => audit.details.sessions.get(claim.session)?.agent ?? null,
    },
    ({ evidence: run }) => ({ evidence: run && { ...run, at: iso(run.at) } }),
  );
}

export const TABLES = { messages, episodes, claims } as const;
