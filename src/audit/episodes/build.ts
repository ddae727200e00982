import { defectCategories, type Taxonomy } from "../../analyse/taxonomy/taxonomy.js";
import type { SessionInfo } from "../corpus/session-info.js";
import type { LinkEntry } from "../labels/journal.js";
import type { LabelledMessage } from "../labels/label.js";
import { type Confirmer, createConfirmer } from "./confirmation.js";
import { type PairedReport, pairReports } from "./continuation.js";
import { type Place, placeMessages } from "./conversations.js";
import { describe } from "./describe.js";
import { type Episode, worstFirst } from "./episode.js";
import { confidenceIn, type Group, type GroupRules, groupReports } from "./group.js";
import { reportStemmer, reportsByProject } from "./likeness.js";
import { applyPersonLinks, inOrder, modelChoices, resolveLinks } from "./links.js";
import type { EpisodeModel } from "./model.js";
import { findRecurrences } from "./recurrence.js";
import { createShortIds } from "./short-ids.js";
import { titleOf } from "./title.js";
import { BUNDLED_MODEL } from "./weights.js";

export interface EpisodeInput {
  /** The counted messages, grouped by session and in log order. */
  readonly messages: readonly LabelledMessage[];
  readonly sessions: ReadonlyMap<string, SessionInfo>;
  /** In the order of the journal. */
  readonly links: readonly LinkEntry[];
  readonly taxonomy: Taxonomy;
}

/** The messages, read and paired. What is left to do depends on the model and the links. */
export interface Reports {
  readonly places: readonly Place[];
  readonly byProject: readonly (readonly PairedReport[])[];
  isReport(message: LabelledMessage): boolean;
}

export function readReports({ messages, sessions, taxonomy }: EpisodeInput): Reports {
  const defects = defectCategories(taxonomy);
  const isReport = ({ moment, category }: LabelledMessage): boolean =>
    moment && defects.has(category ?? "");
  const places = placeMessages(messages, sessions);
  const stemOf = reportStemmer();
  const reports = places.filter(({ message }) => isReport(message));
  const byProject = reportsByProject(reports, stemOf).map((own) => pairReports(own, stemOf));
  return { places, byProject, isReport };
}

/** The groups, in order of time, and what confirms each. */
export function traceDefects(
  { places, byProject, isReport }: Reports,
  { sessions, links }: EpisodeInput,
  { continues, confirms, leastConfidence }: EpisodeModel,
): { groups: Group[]; confirmationOf: Confirmer } {
  const decisions = resolveLinks(links, places);
  const confirmationOf = createConfirmer(decisions, isReport, confirms);
  const rules: GroupRules = {
    sessions,
    continues,
    decided: modelChoices(decisions),
    isClosed(group, report) {
      const confirmation = confirmationOf(group);
      if (confirmation === null) return false;
      // "Works now, but…" begins another defect, unless a reviewer has said otherwise.
      const order = inOrder(confirmation, report);
      return order < 0 || (order === 0 && report.message.labelledBy === "built-in");
    },
  };
  const linked = new Set(decisions.flatMap(({ place, other }) => [place.message, other?.message]));
  // Most doubtful reports are none, unless something bears them out.
  const isBorneOut = (group: Group): boolean =>
    group.length > 1 ||
    group[0].message.labelledBy !== "built-in" ||
    confidenceIn(group[0]) >= leastConfidence ||
    linked.has(group[0].message) ||
    confirmationOf(group) !== null;
  const proposed = byProject.flatMap((reports) => groupReports(reports, rules)).filter(isBorneOut);
  return { groups: applyPersonLinks(proposed, decisions), confirmationOf };
}

/** The episodes in order of time. Each still goes by the whole id of its first report. */
export function findEpisodes(input: EpisodeInput, model: EpisodeModel = BUNDLED_MODEL): Episode[] {
  const { groups, confirmationOf } = traceDefects(readReports(input), input, model);
  const defects = defectCategories(input.taxonomy);
  const defectFamilies = new Set(
    input.taxonomy.families.filter(({ category }) => defects.has(category)).map(({ id }) => id),
  );
  const recurrences = findRecurrences(groups);
  return groups.map((group) => ({
    id: group[0].message.id,
    title: titleOf(group, defectFamilies),
    ...describe(group, confirmationOf(group)),
    recurrenceOf: recurrences.get(group)?.[0].message.id ?? null,
  }));
}

/** Gives episodes, in order of time, their short ids. The worst then comes first. */
export function nameEpisodes(found: readonly Episode[]): Episode[] {
  const shortId = createShortIds();
  const ids = new Map<string | null, string>(found.map(({ id }) => [id, shortId(id)]));
  return found
    .map((episode) => ({
      ...episode,
      id: ids.get(episode.id) ?? episode.id,
      recurrenceOf: ids.get(episode.recurrenceOf) ?? null,
    }))
    .sort(worstFirst);
}

/** Groups defect reports into episodes and costs them. The worst comes first. */
export function buildEpisodes(input: EpisodeInput, model?: EpisodeModel): Episode[] {
  return nameEpisodes(findEpisodes(input, model));
}
