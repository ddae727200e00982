import { labellerCard } from "../../analyse/labeller/card.js";
import { prepareAudit } from "../../audit/build.js";
import type { CorpusMessage } from "../../audit/labels/label.js";
import type { Workspace } from "../../workspace/workspace.js";
import type { Episodes } from "../panel/past-defects.js";

/**
 * The audit of the turns that had ended before `time`. A filter would not do: it comes after the
 * episodes are built, and later messages shape their titles, files and order.
 */
export function auditBefore(workspace: Workspace, time: number): Episodes {
  const { corpus, taxonomy } = workspace;
  const hadEnded = ({ at, after }: CorpusMessage): boolean => Math.max(at, after.endedAt) < time;
  const [messages, counted] = [corpus.messages.filter(hadEnded), corpus.counted.filter(hadEnded)];
  const { details, figures } = prepareAudit({
    corpus: { ...corpus, messages, counted },
    ...{ journal: workspace.journal(), taxonomy, card: labellerCard(taxonomy) },
  });
  return { details, episodes: figures().episodes };
}
