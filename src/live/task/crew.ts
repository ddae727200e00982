import { type Ask, createAsk, type Question } from "../../lib/models/ask.js";
import type { Backend, Failure } from "../../lib/models/backend.js";
import { addReply, NOTHING_SPENT, type Spending, totalOf } from "../../lib/models/spending.js";
import { onExit } from "../../lib/process/signals.js";
import { eventsOf } from "../../workspace/store/tasks.js";
import type { PanelRequest } from "../panel/brief.js";
import { type ApprovedTask, record, reread, type Task } from "./task.js";
import { capOf } from "./terms.js";

/** How a task reaches its models and the person. */
export interface Crew extends Pick<PanelRequest, "pastDefects"> {
  readonly backend: Backend;
  /** Seconds for one agent. */
  readonly timeout: number;
  /** Called before anything is sent. It throws if the person says no. */
  agreeToSend(): Promise<void>;
  onProgress(step: string): void;
}

/** What counts against the cap. The draft came before the cap was agreed. */
export function spentUnderCap({ events }: Task): Spending {
  return totalOf(eventsOf(events, "cost").map(({ spent }) => spent));
}

/** An `ask` that keeps to the task's cap, and records each cost as soon as it is known. */
export function askFor(task: ApprovedTask, crew: Crew, retries: number): Ask {
  const { backend, timeout, onProgress } = crew;
  // Ctrl-C ends the whole program, and the next build goes on from the history.
  const { signal } = new AbortController();
  const limits = { retries, timeout, maxCost: capOf(task.approval.receipt) };
  const onRetry = ({ reason }: Failure, waitMs: number): void =>
    onProgress(`Trying again in ${Math.ceil(waitMs / 1000)} s: ${reason}`);
  const options = { backend, limits, pause: signal, abort: signal, onRetry };
  const ask = createAsk(options, spentUnderCap(reread(task)));

  return <Answer>(question: Question<Answer>) => {
    const cancel = onExit(() =>
      record(task, { type: "cost", spent: { ...NOTHING_SPENT, unmetered: 1 } }),
    );
    return ask<Answer>({
      ...question,
      onReply(reply): void {
        const spent = addReply(NOTHING_SPENT, { usage: reply.usage }, reply.answer !== null);
        record(task, { type: "cost", spent });
        question.onReply?.(reply);
      },
    }).finally(cancel);
  };
}
