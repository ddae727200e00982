import type { Audit } from "../../audit/audit.js";
import { createFixedFiles } from "../../audit/episodes/fixed-files.js";
import { checkoutOf, type Repository } from "../../lib/git/repository.js";
import { createProjectsIn } from "../../workspace/project-folder.js";

const MAX_DEFECTS = 10;

/** A defect that the person once reported, and whose fixes edited some of the changed files. */
export interface PastDefect {
  readonly title: string;
  readonly failedFixes: number;
  readonly files: readonly string[];
}

export type Episodes = Pick<Audit, "episodes" | "details">;

/** The worst first. Only the person's own words are taken, and none of the agent's. */
export function pastDefectsIn(
  { episodes, details }: Episodes,
  { root, gitFolder }: Repository,
  paths: readonly string[],
): PastDefect[] {
  const projects = [root, checkoutOf(gitFolder)].flatMap(createProjectsIn(details.sessions));
  const fixedFiles = createFixedFiles(details.all, details.sessions);
  return episodes
    .filter(({ project }) => projects.includes(project))
    .map((episode) => {
      const { title, failedFixes } = episode;
      return { title, failedFixes, files: fixedFiles(episode, root, paths) };
    })
    .filter(({ files }) => files.length > 0)
    .slice(0, MAX_DEFECTS);
}
