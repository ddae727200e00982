import { dollars } from "../../lib/models/spending.js";
import type { Terms } from "../../live/task/proposal.js";
import { field } from "../receipt/preview.js";

/** The drafted tests and the terms of a build, unmasked, for the person who has to agree to them. */
export function previewTerms({ drafted, commands, maxCost, notSandboxed }: Terms): string {
  const files = drafted.map(({ path, text }) =>
    [
      "Drafted, on the task's branch",
      field("file", path),
      field(
        "text",
        text?.replaceAll("\r\n", "\n").replaceAll("\t", "    ").trimEnd() ?? "(removed)",
      ),
    ].join("\n"),
  );
  const where =
    notSandboxed === null
      ? "in a sandbox with no network"
      : `as you and with no sandbox, because ${notSandboxed}`;
  const build = [
    "If you start `steerlog receipt build` or `done`",
    field(
      "builder",
      `edits files in a worktree of its own, and may run, with any arguments:\n${commands.join("\n")}`,
    ),
    field("panel", `its commands run with no further question, ${where}`),
    field("cap", `${dollars(maxCost)} for the builder and the reviews together`),
  ];
  return [...files, build.join("\n")].join("\n\n");
}
