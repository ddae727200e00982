import { type Commit, entriesOf, isFile, type Repository } from "../../../lib/git/repository.js";
import { type AgentReply, promptOf } from "../../../lib/models/agent.js";
import type { Failure } from "../../../lib/models/backend.js";
import { type Spending, totalOf } from "../../../lib/models/spending.js";
import { matcherOf } from "../../../lib/paths.js";
import type { PanelRequest } from "../../panel/brief.js";
import { copyForReading, withReadingFolder } from "../../reviewing/copy.js";
import { isProse } from "../../reviewing/docs.js";
import { askReader, failuresOf, type Reviewer } from "../../reviewing/reviewer.js";
import type { Task } from "../task.js";
import { checkedDraft, type Draft } from "./compose.js";
import { neighbourhoodOf } from "./neighbours.js";
import { PLANNER, type Plan, ROW_WRITER } from "./roles.js";

/** With more files in scope than this, only those that the plan will change are followed. */
const MAX_FOLLOWED = 30;

export interface DraftRequest extends Pick<PanelRequest, "pastDefects"> {
  readonly repository: Repository;
  /** The code before the work. It is all that the agents can read. */
  readonly commit: Commit;
  readonly task: string;
  /** The rows of those that are done are old promises. */
  readonly earlierTasks: readonly Task[];
}

export interface Drafting {
  /** `null` if an agent gave no answer. */
  readonly draft: Draft | null;
  readonly failures: readonly Failure[];
  readonly spent: Spending;
  readonly seconds: number;
}

function filesToFollow({ files, scope }: Plan, existing: readonly string[]): string[] {
  const inScope = existing.filter(matcherOf(scope));
  const followed = inScope.length <= MAX_FOLLOWED ? inScope : [];
  return existing.filter(
    (path) => !isProse(path) && (files.includes(path) || followed.includes(path)),
  );
}

/**
 * One agent plans, a script finds what lies next door to that plan, and another agent writes rows
 * and tests. Nothing is saved. It gives `null`, and has done nothing, if `maySend` says no.
 */
export async function draftTask(
  request: DraftRequest,
  reviewer: Reviewer,
): Promise<Drafting | null> {
  const { repository, commit, task, earlierTasks, pastDefects } = request;
  const contents = [
    "the task",
    "then the lines that call the files in scope",
    ...(earlierTasks.length > 0 ? ["the rows of earlier tasks there"] : []),
    ...(pastDefects ? ["your words on past defects there"] : []),
  ];
  const prompts = { Plan: [promptOf(PLANNER, { task })] };
  if (!(await reviewer.maySend({ prompts, contents }))) return null;

  const start = performance.now();
  const entries = entriesOf(repository, commit);
  return withReadingFolder(repository, async (cwd) => {
    copyForReading(repository, commit, cwd);
    const planned = await askReader(reviewer, "plan", { role: PLANNER, data: { task } }, { cwd });
    const drafting = (draft: Draft | null, ...more: AgentReply<unknown>[]): Drafting => ({
      draft,
      failures: failuresOf([planned, ...more]),
      spent: totalOf([planned, ...more].map(({ spent }) => spent)),
      seconds: Math.round(performance.now() - start) / 1000,
    });
    const plan = planned.answer;
    if (plan === null) return drafting(null);

    const existing = entries.filter(isFile).map(({ path }) => path);
    const files = filesToFollow(plan, existing);
    const near = neighbourhoodOf(request, files, (await pastDefects?.(files)) ?? [], earlierTasks);
    const { neighbours, existingTests } = near;
    const data = { task, plan: plan.plan, scope: plan.scope, existingTests, neighbours };
    const written = await askReader(reviewer, "rows", { role: ROW_WRITER, data }, { cwd });
    return drafting(
      written.answer && checkedDraft({ task, plan, entries }, written.answer, near),
      written,
    );
  });
}
