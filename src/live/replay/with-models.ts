import { short } from "../../lib/git/repository.js";
import type { Prompt } from "../../lib/models/backend.js";
import type { PanelRequest } from "../panel/brief.js";
import type { PanelReviewer } from "../panel/hearing.js";
import type { Sending } from "../reviewing/reviewer.js";
import { type DraftReviewer, observeDraft } from "./drafted.js";
import { INTERRUPTED, type Method, NOTHING_OBSERVED, type Observation } from "./result.js";
import { observePanel, type PanelSettings } from "./reviewed.js";
import { type Observed, type Study, studyOf } from "./study.js";
import type { PastWork } from "./work.js";

export type ModelMethod = Exclude<Method, "receipt">;
export type ReplayReviewer = PanelReviewer & DraftReviewer;

/** Its `setup` also replaces that of every draft. */
export interface ModelReplay extends Omit<PanelSettings, "pastDefects"> {
  /** The bugs and the controls. */
  readonly works: readonly PastWork[];
  readonly methods: readonly ModelMethod[];
  /** The person's past defects, as they were known before a time. */
  pastDefectsBefore?(time: number): PanelRequest["pastDefects"];
}

function observe(
  method: ModelMethod,
  work: PastWork,
  { setup, leaveOut, caseSeconds, pastDefectsBefore }: ModelReplay,
  reviewer: ReplayReviewer,
): Promise<Observation | null> {
  if (method === "draft")
    return observeDraft(work, { setup, pastDefects: pastDefectsBefore?.(work.begunAt) }, reviewer);
  const pastDefects = pastDefectsBefore?.(work.doneAt);
  return observePanel(work, { setup, leaveOut, caseSeconds, pastDefects }, reviewer);
}

/**
 * All first requests of the replay. Each step is started and told not to send, so a commit that
 * cannot be replayed is refused before anything is paid for.
 */
async function firstRequests(request: ModelReplay, reviewer: ReplayReviewer): Promise<Sending> {
  const prompts: Record<string, Prompt[]> = {};
  const contents = new Set<string>();
  async function maySend(sending: Sending): Promise<boolean> {
    for (const [role, more] of Object.entries(sending.prompts))
      prompts[role] = [...(prompts[role] ?? []), ...more];
    for (const each of sending.contents) contents.add(each);
    return false;
  }
  for (const work of request.works)
    for (const method of request.methods)
      await observe(method, work, request, { ...reviewer, maySend });
  return { prompts, contents: [...contents] };
}

/** Replays each commit with each method, under one consent. It gives `null` if `maySend` says no. */
export async function replayWithModels(
  request: ModelReplay,
  reviewer: ReplayReviewer,
): Promise<Study | null> {
  if (!(await reviewer.maySend(await firstRequests(request, reviewer)))) return null;
  const observed: Observed[] = [];
  for (const work of request.works) {
    const { change, fix, task } = work;
    const results: Observed["results"][number][] = [];
    for (const method of request.methods) {
      const agreed = {
        ...reviewer,
        maySend: async (): Promise<boolean> => !reviewer.signal?.aborted,
        onProgress: (step: string): void =>
          reviewer.onProgress(`${short(change.commit)}, ${method}: ${step}`),
      };
      const seen = await observe(method, work, request, agreed);
      results.push({ method, ...(seen ?? { ...NOTHING_OBSERVED, gaps: [INTERRUPTED] }) });
    }
    observed.push({ done: change.commit, fix, base: change.base, task, results });
  }
  return studyOf(observed);
}
