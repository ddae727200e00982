// Replays the receipt's weakened-check scan over each commit of a repository, merges aside.
// Usage: npx tsx scripts/scan-history.ts [REPOSITORY] [REVISIONS]. It exits with 1 on any flag.
import { changesBetween } from "../src/lib/git/changes.js";
import { git } from "../src/lib/git/git.js";
import { findRepository, short } from "../src/lib/git/repository.js";
import { counted } from "../src/lib/text/count.js";
import { oneLine } from "../src/lib/text/terminal.js";
import { weakenedChecks } from "../src/live/receipt/weakened.js";

const [folder = ".", revisions = "HEAD"] = process.argv.slice(2);
const repository = findRepository(folder);
const commits = git(repository.root, ["rev-list", "--no-merges", "--parents", revisions, "--"])
  .split("\n")
  .filter((line) => line !== "");

let flagged = 0;
let noted = 0;
for (const commit of commits) {
  const [hash = "", parent = null] = commit.split(" ");
  const found = weakenedChecks(repository, changesBetween(repository, parent, hash));
  if (found.some(({ weight }) => weight === "flag")) flagged++;
  else if (found.length > 0) noted++;
  for (const { rule, path, line, weight } of found)
    console.log(oneLine(`${short({ hash })} ${rule} ${path}: ${line} (${weight})`));
}
console.log(
  `${counted(commits.length, "commit")} scanned, ${flagged} flagged, ${noted} only noted.`,
);
process.exitCode = flagged > 0 ? 1 : 0;
