import { isDeepStrictEqual } from "node:util";
import type { Taxonomy } from "../../../analyse/taxonomy/taxonomy.js";
import { NO_ADVICE } from "../../../audit/advice/advice.js";
import type { AdviceEntry } from "../../../audit/advice/entries.js";
import type { AdviceItem } from "../../../audit/advice/item.js";
import type { Audit } from "../../../audit/audit.js";
import { estimateMoments } from "../../../audit/estimates/estimates.js";
import type { MomentEstimates } from "../../../audit/estimates/moment-estimates.js";
import { type Filter, within } from "../../../audit/filter.js";
import type { JournalEntry } from "../../../audit/labels/journal.js";
import type { Reviewer } from "../../../audit/labels/label.js";
import { applyLabels } from "../../../audit/labels/merge.js";
import { newsOf } from "../../../audit/news.js";
import { ofAgent } from "../../../audit/of-agent.js";
import { resolveSince } from "../../../audit/since.js";
import { messageOf } from "../../../lib/errors.js";
import { folderOf } from "../../../live/apply/apply.js";
import { NoFolderError } from "../../../workspace/project-folder.js";
import type { Access } from "../../../workspace/reopen.js";
import { recordVisit, resolveFilter } from "../../../workspace/visits.js";
import type { Workspace } from "../../../workspace/workspace.js";
import { type ReportFormat, renderReport } from "../../report/report.js";
import { type Answers, answersOf } from "./answers.js";
import { type Dealt, dealtIn, drawCards } from "./cards.js";
import { type Catalogue, catalogueOf } from "./catalogue.js";
import { type Lists, listsOf, whyNothing } from "./lists.js";
import { writeNewReport } from "./report-file.js";
import type { Tasks } from "./tasks.js";

export interface AuditorOptions {
  /** As the person typed it. */
  readonly filter: Filter;
  readonly compareAt?: string;
  readonly reviewer: Reviewer;
  /** The folder that reports are written to. */
  readonly folder: string;
}

/** What is known as soon as the logs are read. */
export interface Opened {
  readonly taxonomy: Taxonomy;
  readonly reviewer: Reviewer;
  /** With a day in place of `7d` or `last`. */
  readonly filter: Filter;
  /** Whether labels outlive this run. */
  readonly lasting: boolean;
  readonly demo: boolean;
  readonly notices: readonly string[];
  /** The decisions on advice that were made before this run. */
  readonly decisions: readonly AdviceEntry[];
  readonly access: Access;
}

export interface Cards {
  /** Why there are none, if the filter holds no message. */
  readonly nothing: string | null;
  readonly dealt: Dealt | null;
}

/**
 * Does all of the TUI's slow work, in a thread of its own. Each public method is a job that the
 * screen's thread can ask for. A result must be quick to receive, so long lists go into tables.
 */
export class Auditor {
  private readonly openedAt: number = Date.now();
  private hasVisited: boolean = false;
  /** The workspace knows its last audit again by this very object. */
  private filter: Filter = {};
  private last: { readonly audit: Audit; readonly journal: readonly JournalEntry[] } | null = null;

  constructor(
    private readonly workspace: Workspace,
    private readonly options: AuditorOptions,
    private readonly demo: boolean,
    private readonly warn: (text: string) => void,
  ) {}

  open(): Opened {
    const { workspace, options, demo } = this;
    const { taxonomy, lasting, notices, access } = workspace;
    for (const notice of notices) this.warn(notice);
    const filter = resolveFilter(workspace, options.filter);
    const decisions = workspace.adviceEntries().filter(({ type }) => type === "decision");
    const { reviewer } = options;
    return { taxonomy, reviewer, filter, lasting, demo, notices, decisions, access };
  }

  /** Takes in what the screen's thread has saved. */
  adopt(entries: readonly JournalEntry[], advice: readonly AdviceEntry[]): void {
    this.workspace.adopt(entries, advice);
  }

  catalogue(): Catalogue {
    return catalogueOf(this.workspace, this.options.reviewer);
  }

  lists(filter: Filter): Lists {
    return listsOf(this.audit(filter, false), this.workspace.corpus, this.workspace.notices);
  }

  answers(filter: Filter): Answers {
    const { workspace, openedAt: now } = this;
    const audit = this.audit(filter, true);
    this.visit(audit);
    const news = newsOf(audit, { entries: workspace.adviceEntries(), now });
    return answersOf(audit, news, workspace.notices);
  }

  cards(filter: Filter): Cards {
    const nothing = whyNothing(this.lastAudit(filter), this.workspace.notices);
    return { nothing, dealt: dealtIn(this.workspace, filter) };
  }

  /** The one figure that the review shows, which takes a small part of an audit's time. */
  estimate(filter: Filter): MomentEstimates {
    const audit = this.lastAudit(filter);
    const [{ taxonomy }, journal] = [this.workspace, this.workspace.journal()];
    if (journal === this.last?.journal) return audit.moments;
    const all = applyLabels(audit.details.all, journal, taxonomy);
    const messages = all.filter(({ resendOf }) => resendOf === null);
    return estimateMoments({ messages, inScope: within(filter), journal, taxonomy });
  }

  /** It loads on demand, as the first screen need not wait for the code of tasks. */
  async tasks(): Promise<Tasks> {
    const { noTasks, storedTasks } = await import("./tasks.js");
    if (this.demo) return noTasks("The demo has no tasks.");
    const hasStore = this.workspace.access.home !== null;
    return hasStore
      ? storedTasks()
      : noTasks("Tasks are kept in the store, and this run has none.");
  }

  draw(filter: Filter, more: number): void {
    drawCards(this.workspace, filter, more);
  }

  /** Returns the name of the new file. */
  report(filter: Filter, format: ReportFormat, quotes: boolean): string {
    const text = renderReport(this.audit(filter, true), { format, quotes });
    return writeNewReport(this.options.folder, text, format);
  }

  /** The day that the filter's `7d` or `last` stands for. */
  since(filter: Filter): string | undefined {
    const { workspace, openedAt: now } = this;
    const { messages, sessions } = ofAgent(workspace.corpus, filter);
    const visits = { entries: workspace.adviceEntries(), now, lasting: workspace.lasting };
    return resolveSince(filter, { messages, sessions, ...visits });
  }

  /** The folder in which an item is to be applied. The demo's projects have none. */
  folder(item: AdviceItem): string | null {
    try {
      return this.demo ? null : folderOf(item, this.workspace.corpus);
    } catch (error) {
      if (error instanceof NoFolderError)
        error.message += ` Name the folder with \`steerlog advise --apply ${item.id} --folder PATH\`.`;
      throw error;
    }
  }

  private audit(filter: Filter, withAdvice: boolean): Audit {
    const { workspace, options } = this;
    if (!isDeepStrictEqual(filter, this.filter)) this.filter = filter;
    // Two audits at once would take nearly twice the memory.
    this.last = null;
    const audit = workspace.audit(
      this.filter,
      options.compareAt,
      withAdvice ? undefined : NO_ADVICE,
    );
    this.last = { audit, journal: workspace.journal() };
    return audit;
  }

  /** An audit of this filter, whose labels may be out of date. */
  private lastAudit(filter: Filter): Audit {
    if (this.last && isDeepStrictEqual(filter, this.filter)) return this.last.audit;
    return this.audit(filter, false);
  }

  /** The first Overview is the visit. One that cannot be recorded is no reason to withhold it. */
  private visit(audit: Audit): void {
    if (this.hasVisited) return;
    this.hasVisited = true;
    try {
      recordVisit(this.workspace, audit, this.openedAt);
    } catch (error) {
      this.warn(`This visit was not recorded. ${messageOf(error)}`);
    }
  }
}
