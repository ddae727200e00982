import { labellerCard } from "../analyse/labeller/card.js";
import type { Taxonomy } from "../analyse/taxonomy/taxonomy.js";
import { type Advice, asShown, type FoundAdvice } from "../audit/advice/advice.js";
import type { ProjectFileReader } from "../audit/advice/draft/input.js";
import type { AdviceEntry } from "../audit/advice/entries.js";
import type { Audit, Details, Figures } from "../audit/audit.js";
import { type PreparedAudit, prepareAudit } from "../audit/build.js";
import type { Filter } from "../audit/filter.js";
import type { JournalEntry } from "../audit/labels/journal.js";
import type { Memo } from "../audit/memo.js";
import { ofAgent, onlyAgent } from "../audit/of-agent.js";
import { type DoneTask, NONE_SHIPPED, type Shipped, shippedOf } from "../audit/shipped.js";
import { once, oncePer } from "../lib/once.js";
import { hash } from "../lib/text/hash.js";
import type { OpenLogs } from "./open-logs.js";
import { createProjectFileReader } from "./project-files.js";
import { createProjectMemo } from "./project-memo.js";

export interface AuditRequest {
  readonly journal: readonly JournalEntry[];
  readonly filter: Filter;
  readonly compareAt: string | undefined;
  readonly entries: readonly AdviceEntry[];
  /** Stands in for the audit's own advice. */
  readonly advice: Advice | undefined;
}

interface AuditSetup {
  readonly logs: OpenLogs;
  readonly taxonomy: Taxonomy;
  readonly demo: boolean;
  readonly done: readonly DoneTask[];
  readonly projectFiles: ProjectFileReader;
  memo(): Memo;
}

interface KeptAdvice extends FoundAdvice {
  /** The projects whose files were read for it, each with the hash of what was read. */
  readonly files: readonly (readonly [project: string, sum: string])[];
}

/** The audit of one journal and one filter. Each part is recalled, or else built and kept. */
interface Parts {
  readonly details: Details;
  figures(): Figures;
  tasks(): Shipped;
  advice(entries: readonly AdviceEntry[]): FoundAdvice;
}

function sumOf(value: unknown): string {
  return hash(JSON.stringify(value));
}

const sumOfJournal = oncePer((journal: readonly JournalEntry[]) => sumOf(journal));

function detailsOnDemand(
  { logs, taxonomy }: AuditSetup,
  filter: Filter,
  prepared: () => PreparedAudit,
): Details {
  const isOfAllAgents = onlyAgent(filter) === null;
  return {
    taxonomy,
    get messages() {
      return prepared().details.messages;
    },
    get all() {
      return prepared().details.all;
    },
    get sessions() {
      return isOfAllAgents ? logs.corpus.sessions : prepared().details.sessions;
    },
    get sessionEnds() {
      return isOfAllAgents ? logs.outline().sessionEnds : prepared().details.sessionEnds;
    },
  };
}

function partsOf(setup: AuditSetup, { journal, filter, compareAt }: AuditRequest): Parts {
  const { logs, taxonomy, demo, done, projectFiles } = setup;
  const prepared = once(() => {
    const [corpus, card] = [ofAgent(logs.contents().corpus, filter), labellerCard(taxonomy)];
    const memo = setup.memo();
    return prepareAudit({ corpus, journal, taxonomy, card, filter, compareAt, demo, memo });
  });

  const narrowing = Object.entries(filter).filter(([, value]) => value !== undefined);
  // The last filtered audit is kept beside the unfiltered one.
  const nameOf = (part: string): string => (narrowing.length > 0 ? `filtered ${part}` : part);
  const keyWith = (more: unknown): unknown => [
    logs.outline().key,
    sumOfJournal(journal),
    narrowing.toSorted(),
    more,
  ];

  function recalledOr<Value>(part: string, key: unknown, build: () => Value): Value {
    const known = logs.kept.recall<Value>(nameOf(part), keyWith(key));
    if (known) return known;
    const built = build();
    logs.kept.keep(nameOf(part), keyWith(key), built);
    return built;
  }

  const details = detailsOnDemand(setup, filter, prepared);
  const figures = once(() => recalledOr("figures", compareAt, () => prepared().figures()));
  const tasks = once(() =>
    done.length === 0
      ? NONE_SHIPPED
      : recalledOr("tasks", done, () => shippedOf(done, figures().episodes, details, filter)),
  );

  function advice(entries: readonly AdviceEntry[]): FoundAdvice {
    const decided = entries.filter(({ type }) => type !== "visit");
    const known = logs.kept.recall<KeptAdvice>(nameOf("advice"), keyWith(decided));
    if (known?.files.every(([project, sum]) => sum === sumOf(projectFiles(project)))) return known;
    const files = new Map<string, string>();
    const found = prepared().advise(decided, (project) => {
      const read = projectFiles(project);
      files.set(project, sumOf(read));
      return read;
    });
    logs.kept.keep(nameOf("advice"), keyWith(decided), { ...found, files: [...files] });
    return found;
  }

  return { details, figures, tasks, advice };
}

export function createAuditor(
  logs: OpenLogs,
  taxonomy: Taxonomy,
  demo: boolean,
  done: readonly DoneTask[],
): (request: AuditRequest) => Audit {
  const projectFiles = demo ? () => null : createProjectFileReader(logs.corpus.sessions);
  const memo = once(() => createProjectMemo(logs.contents(), logs.kept));
  const setup = { logs, taxonomy, demo, done, projectFiles, memo };
  // A decision on advice changes no figure, so the last audit's parts are held.
  let last:
    | (Omit<AuditRequest, "advice" | "entries"> & Parts & { readonly key: string })
    | undefined;

  return function audit(request): Audit {
    const { journal, filter, compareAt, entries } = request;
    const { key } = logs.outline();
    if (
      last?.key !== key ||
      last.journal !== journal ||
      last.filter !== filter ||
      last.compareAt !== compareAt
    )
      last = { key, journal, filter, compareAt, ...partsOf(setup, request) };
    const [figures, tasks] = [last.figures(), last.tasks()];
    const advice = request.advice ?? asShown(last.advice(entries), entries);
    // Another run changed the store between the opening and the loading, so these may not agree.
    if (logs.outline().key !== key) return audit(request);

    return { ...figures, filter, tasks, details: last.details, ...advice };
  };
}
