import type { LabellerCard } from "../analyse/labeller/card.js";
import type { Taxonomy } from "../analyse/taxonomy/taxonomy.js";
import { once } from "../lib/once.js";
import { type Adviser, createAdviser } from "./advice/advice.js";
import type { Details, Figures } from "./audit.js";
import { byAgent } from "./by-agent.js";
import { summariseEvidence } from "./claims/summary.js";
import { compare } from "./comparison.js";
import type { Corpus } from "./corpus/corpus.js";
import { countMessages, effortOf } from "./counts.js";
import { episodesByProject } from "./episodes/by-project.js";
import { withFollowUps } from "./episodes/follow-ups.js";
import { summariseEpisodes } from "./episodes/summary.js";
import { estimateMoments } from "./estimates/estimates.js";
import { type Filter, within } from "./filter.js";
import { habitsOf } from "./habits.js";
import { measureAgreement } from "./labels/agreement.js";
import type { JournalEntry } from "./labels/journal.js";
import { applyLabels } from "./labels/merge.js";
import { activeLinks } from "./labels/runs.js";
import { type Memo, NO_MEMO } from "./memo.js";
import { singleLabellerRates, trendsOf } from "./rates.js";
import { sessionEnds } from "./visits.js";

export interface AuditInput {
  readonly corpus: Corpus;
  readonly journal: readonly JournalEntry[];
  readonly taxonomy: Taxonomy;
  readonly card: LabellerCard;
  readonly filter?: Filter;
  /** A local day. The rates before it are compared with those from it on. */
  readonly compareAt?: string;
  readonly demo?: boolean;
  /** Spares the work on projects that have not changed. */
  readonly memo?: Memo;
}

/** An audit with its labels in place. Its slower parts wait to be asked for. */
export interface PreparedAudit {
  readonly details: Details;
  figures(): Figures;
  readonly advise: Adviser;
}

/** Labels, draws and episodes are worked out on every message, and only then filtered. */
export function prepareAudit({
  corpus,
  journal,
  taxonomy,
  card,
  filter = {},
  compareAt,
  demo = false,
  memo = NO_MEMO,
}: AuditInput): PreparedAudit {
  const { sessions } = corpus;
  const inScope = within(filter);
  const all = applyLabels(withFollowUps(corpus.messages, taxonomy), journal, taxonomy);
  const counted = all.filter((message) => message.resendOf === null);
  const messages = counted.filter(inScope);
  const allEpisodes = once(() =>
    episodesByProject({ messages: counted, sessions, links: activeLinks(journal), taxonomy }, memo),
  );
  const adviser = once(() =>
    createAdviser({ corpus, messages: counted, episodes: allEpisodes(), filter, memo }),
  );

  function figures(): Figures {
    const withResends = all.filter(inScope);
    const episodes = allEpisodes().filter(inScope);
    const evidence = summariseEvidence({
      evidence: corpus.evidence,
      messages: counted,
      sessions,
      inScope,
      taxonomy,
    });
    const rates = singleLabellerRates(messages, taxonomy);
    return {
      demo,
      filter,
      reading: corpus.reading,
      messages: countMessages(messages, withResends.length),
      labeller: card,
      moments: estimateMoments({ messages: counted, inScope, journal, taxonomy }),
      effort: effortOf(withResends),
      agreement: measureAgreement(messages, journal),
      episodes,
      episodeSummary: summariseEpisodes(episodes),
      habits: habitsOf(messages, taxonomy),
      evidence,
      trends: { ...trendsOf(messages, rates), ...byAgent(messages, rates, sessions) },
      comparison:
        compareAt === undefined
          ? null
          : compare(compareAt, { messages, evidence, sessions, taxonomy, rates }),
    };
  }

  return {
    details: { messages, all, sessions, sessionEnds: sessionEnds(counted), taxonomy },
    figures,
    advise: (entries, projectFiles) => adviser()(entries, projectFiles),
  };
}
