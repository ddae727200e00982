import { labellerCard } from "../analyse/labeller/card.js";
import type { Taxonomy } from "../analyse/taxonomy/taxonomy.js";
import { type Advice, asShown, type FoundAdvice } from "../audit/advice/advice.js";
import type { ProjectFileReader } from "../audit/advice/draft/input.js";
import type { AdviceEntry } from "../audit/advice/entries.js";
import type { Audit, Details, Figures } from "../audit/audit.js";
import { type PreparedAudit, prepareAudit } from "../audit/build.js";
import type { Filter } from "../audit/filter.js";
import type { JournalEntry } from "../audit/labels/journal.js";
import { ofAgent, onlyAgent } from "../audit/of-agent.js";
import { once, oncePer } from "../lib/once.js";
import { hash } from "../lib/text/hash.js";
import type { OpenLogs } from "./open-logs.js";
import { createProjectFileReader } from "./project-files.js";
import { createProjectMemo } from "./project-memo.js";

export interface AuditSetup extends OpenLogs {
  readonly taxonomy: Taxonomy;
  readonly demo: boolean;
}

export interface AuditRequest {
  readonly journal: readonly JournalEntry[];
  readonly entries: readonly AdviceEntry[];
  readonly filter: Filter;
  readonly compareAt: string | undefined;
  /** Stands in for the audit's own advice. */
  readonly advice: Advice | undefined;
}

interface KeptAdvice extends FoundAdvice {
  /** The projects whose files were read for it, each with the hash of what was read. */
  readonly files: readonly (readonly [project: string, sum: string])[];
}

const sumOfJournal = oncePer((journal: readonly JournalEntry[]) => hash(JSON.stringify(journal)));

/** Names the labels, and all in the record of advice but the visits. */
export function recordStamp({
  journal,
  entries,
}: Pick<AuditRequest, "journal" | "entries">): string {
  const decided = entries.filter(({ type }) => type !== "visit");
  return hash(sumOfJournal(journal), JSON.stringify(decided));
}

function setIn(filter: Filter): [string, unknown][] {
  return Object.entries(filter)
    .filter(([, value]) => value !== undefined)
    .sort();
}

/** Gives audits from the store where it has them, and otherwise builds and keeps them. */
export function createAuditor(setup: AuditSetup): (request: AuditRequest) => Audit {
  const { taxonomy, demo, corpus, outline, contents, kept } = setup;
  const projectFiles = demo ? undefined : createProjectFileReader(corpus.sessions);
  const memo = once(() => (kept ? createProjectMemo(contents(), kept) : undefined));
  const sumOf = (files: unknown): string => hash(JSON.stringify(files ?? null));

  /** All that does not depend on the record of advice, each part made when it is first needed. */
  function partsOf({ journal, filter, compareAt }: AuditRequest) {
    const prepared = once(
      (): PreparedAudit =>
        prepareAudit({
          corpus: ofAgent(contents().corpus, filter),
          card: labellerCard(taxonomy),
          memo: memo(),
          ...{ journal, taxonomy, filter, compareAt, demo },
        }),
    );
    const isWhole = onlyAgent(filter) === null;
    const details: Details = {
      taxonomy,
      get messages() {
        return prepared().details.messages;
      },
      get all() {
        return prepared().details.all;
      },
      get sessions() {
        return isWhole ? corpus.sessions : prepared().details.sessions;
      },
      get sessionEnds() {
        return isWhole ? outline().sessionEnds : prepared().details.sessionEnds;
      },
    };
    return {
      journal,
      filter,
      compareAt,
      prepared,
      details,
      figures: undefined as Figures | undefined,
    };
  }

  function advise(prepared: PreparedAudit, entries: readonly AdviceEntry[]): KeptAdvice {
    const files = new Map<string, string>();
    const noting: ProjectFileReader = (project) => {
      const read = projectFiles?.(project) ?? null;
      files.set(project, sumOf(read));
      return read;
    };
    return { ...prepared.advise(entries, noting), files: [...files] };
  }

  // A decision on advice changes no figure, so the last audit's parts are held.
  let last: ReturnType<typeof partsOf> | undefined;

  return function audit(request): Audit {
    const { journal, entries, filter, compareAt } = request;
    if (last?.journal !== journal || last.filter !== filter || last.compareAt !== compareAt)
      last = partsOf(request);
    const parts = last;

    const { key } = outline();
    const set = setIn(filter);
    // The last filtered audit is kept beside the unfiltered one.
    const suffix = set.length > 0 ? " filtered" : "";
    const figuresAt = [`figures${suffix}`, [key, set, sumOfJournal(journal), compareAt]] as const;
    const adviceAt = [`advice${suffix}`, [key, set, recordStamp(request)]] as const;

    let figures = parts.figures ?? kept?.recall<Figures>(...figuresAt);
    let found = request.advice ? undefined : kept?.recall<KeptAdvice>(...adviceAt);
    if (found?.files.some(([project, sum]) => sum !== sumOf(projectFiles?.(project))))
      found = undefined;
    // Another run can change the store between the opening and the loading.
    if ((!figures || !(found ?? request.advice)) && contents().outline.key !== key) {
      last = undefined;
      return audit(request);
    }

    if (!figures) {
      figures = parts.prepared().figures();
      kept?.keep(...figuresAt, figures);
    }
    parts.figures = figures;
    let advice = request.advice;
    if (!advice) {
      if (!found) {
        found = advise(parts.prepared(), entries);
        kept?.keep(...adviceAt, found);
      }
      advice = asShown(found, entries);
    }
    // Whatever is cheap, or rests on files that no key covers, is joined to the audit here.
    return { ...figures, filter, details: parts.details, ...advice };
  };
}
