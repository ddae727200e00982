import type { AdviceEntry } from "../../audit/advice/entries.js";
import type { SessionInfo } from "../../audit/corpus/session-info.js";
import type { Filter } from "../../audit/filter.js";
import { progressThrough } from "../../audit/labels/draw.js";
import type { JournalEntry } from "../../audit/labels/journal.js";
import type { Session } from "../../logs/session.js";
import { type Reopened, reopen } from "../../workspace/reopen.js";
import type { Opened } from "./auditor/auditor.js";
import type { Catalogue } from "./auditor/catalogue.js";
import type { Link, Result } from "./auditor/link.js";
import type { Data, Review } from "./data.js";
import { Messages } from "./messages.js";
import { closeTables } from "./table.js";

export const AUDIT_PARTS = ["answers", "lists", "cards", "estimate"] as const;
/** What the auditor makes for the screen, each by the job of that name. */
export type Part = (typeof AUDIT_PARTS)[number] | "tasks";

/** `old` was made for this filter, but before a save that bears on it. */
export type Standing = "missing" | "other-filter" | "old" | "current";

/** A part, with what it was asked for. */
export interface Made<Name extends Part> {
  readonly part: Name;
  readonly value: Result<Name>;
  readonly filter: Filter;
  /** How many saves had borne on it. */
  readonly saves: number;
  readonly milliseconds: number;
}

/**
 * All that the screen's thread knows of the workspace. It saves by itself, so that a label never
 * waits for the auditor and is not lost with it.
 */
export class Source {
  readonly made: { [Name in Part]?: Made<Name> } = {};

  private readonly saves: Record<Part, number> = {
    answers: 0,
    lists: 0,
    cards: 0,
    estimate: 0,
    tasks: 0,
  };
  private readonly store: Reopened;
  /** What this run has added to the journal. */
  private readonly saved: JournalEntry[] = [];
  private decisions: readonly AdviceEntry[];
  private shelf: { readonly catalogue: Catalogue; readonly messages: Messages } | null = null;
  private review: Review | null = null;
  private conversation: { readonly id: string; readonly digest: Session | null } | null = null;

  constructor(
    readonly opened: Opened,
    private readonly link: Link,
    private readonly onFailure: (error: unknown) => void,
  ) {
    this.store = reopen(opened.access);
    this.decisions = opened.decisions;
  }

  standingOf(part: Part, filter: Filter): Standing {
    const made = this.made[part];
    if (!made) return "missing";
    if (made.filter !== filter) return "other-filter";
    return made.saves === this.saves[part] ? "current" : "old";
  }

  /** `null` until the first lists have come. */
  dataFor(filter: Filter): Data | null {
    const { shelf, made, review, decisions } = this;
    if (!shelf || !made.lists) return null;
    const { taxonomy, reviewer, demo } = this.opened;
    return {
      taxonomy,
      reviewer,
      demo,
      ...shelf,
      lists: made.lists.value,
      listsFilter: made.lists.filter,
      stale: made.lists.saves !== this.saves.lists,
      estimate: made.estimate?.value ?? null,
      estimateStale: this.standingOf("estimate", filter) !== "current",
      review,
      decisions,
      digest: (session) => this.digest(session),
    };
  }

  /** Has the auditor make a part. Hand the result to `take`. */
  async make<Name extends Part>(part: Name, filter: Filter): Promise<Made<Name>> {
    if (part === "lists" && !this.shelf) {
      const catalogue = await this.link.ask("catalogue");
      this.shelf = { catalogue, messages: new Messages(catalogue, this.opened.taxonomy) };
    }
    const [saves, start] = [this.saves[part], performance.now()];
    const value = (await this.link.ask<Part>(part, filter)) as Made<Name>["value"];
    return { part, value, filter, saves, milliseconds: performance.now() - start };
  }

  /** Drops a part that has come too late: the filter is another now, or a save has overtaken it. */
  take(made: Made<Part>, filter: Filter): void {
    const isLate = made.filter !== filter || made.saves !== this.saves[made.part];
    closeTables((isLate ? made : this.made[made.part])?.value ?? {});
    if (isLate) return;
    Object.assign(this.made, { [made.part]: made });
    if (made.part === "cards") this.advance();
  }

  /** Throws where the entries cannot be kept, and then nothing has changed. */
  save(given: readonly JournalEntry[]): void {
    const needed = (this.review?.unsaved ?? []).filter(({ draw }) =>
      given.some(
        (entry) => (entry.type === "label" || entry.type === "skip") && entry.draw === draw,
      ),
    );
    const entries = [...needed, ...given];
    this.store.append(entries);
    this.saved.push(...entries);
    this.link.ask("adopt", entries, []).catch(this.onFailure);
    this.outdate("answers", "lists");
    for (const entry of entries) {
      if (entry.type !== "link") this.outdate("estimate");
      if (entry.type === "label" || entry.type === "retract")
        this.shelf?.messages.relabel(entry.id, this.saved);
    }
    this.advance();
  }

  appendAdvice(entries: readonly AdviceEntry[]): void {
    this.store.appendAdvice(entries);
    this.decisions = this.decisions.concat(entries);
    this.link.ask("adopt", [], entries).catch(this.onFailure);
    this.outdate("answers");
  }

  /** Makes the first draw, or lengthens the current one. */
  draw(filter: Filter, more: number): Promise<void> {
    this.outdate(...AUDIT_PARTS);
    return this.link.ask("draw", filter, more);
  }

  close(): void {
    for (const { value } of Object.values(this.made)) closeTables(value);
    closeTables(this.shelf?.catalogue ?? {});
  }

  outdate(...parts: readonly Part[]): void {
    for (const part of parts) this.saves[part]++;
  }

  private digest(session: SessionInfo): Session | null {
    const { id, log } = session;
    if (this.conversation?.id !== id) this.conversation = { id, digest: this.store.digest(log) };
    return this.conversation.digest;
  }

  private advance(): void {
    const { saved, shelf, opened } = this;
    const dealt = this.made.cards?.value.dealt;
    if (!dealt || !shelf) return;
    const journal = [...shelf.catalogue.ownActs, ...saved];
    const unsaved = dealt.unsaved.filter(
      ({ draw }) => !saved.some((entry) => entry.type === "draw" && entry.draw === draw),
    );
    const progress = progressThrough(dealt, dealt.cards, journal, opened.reviewer);
    this.review = { ...dealt, unsaved, ...progress };
  }
}
