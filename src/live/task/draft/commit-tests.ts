import { createBranch } from "../../../lib/git/branches.js";
import { git } from "../../../lib/git/git.js";
import { identityFlags } from "../../../lib/git/identity.js";
import type { Commit, Repository } from "../../../lib/git/repository.js";
import { masked } from "../../receipt/runner/printed.js";
import { branchNameFor } from "../branch.js";
import type { Draft } from "./compose.js";

function data(text: string): string {
  return `data ${Buffer.byteLength(text)}\n${text}\n`;
}

/** Makes the task's branch, with the drafted tests on it. No checkout or index is touched. */
export function commitTests(repository: Repository, from: Commit, { task, tests }: Draft): string {
  const { root } = repository;
  const branch = createBranch(repository, branchNameFor(masked(task)), from.hash);
  if (tests.length === 0) return branch;
  const input = [
    `commit refs/heads/${branch}\n`,
    `committer ${git(root, [...identityFlags(root), "var", "GIT_COMMITTER_IDENT"])}\n`,
    data("Add the acceptance tests\n"),
    `from ${from.hash}\n`,
    ...tests.map(({ path, content }) => {
      const mode = content.startsWith("#!") ? "100755" : "100644";
      return `M ${mode} inline ${path}\n${data(content)}`;
    }),
  ];
  git(root, ["fast-import", "--quiet"], { input: input.join("") });
  return branch;
}
