import { execa } from "execa";
import { expect, it } from "vitest";
import { check, NEW_TOTAL, Project, WORK } from "./project.js";

it("prints a trailer that git reads, alone or after a message", async () => {
  const project = new Project();
  await project.approve([NEW_TOTAL, check("false")]);
  const hash = project.commit(WORK);
  const { exitCode, stdout } = await project.cli(["run", "--format", "trailer"]);
  expect(exitCode).toBe(1);
  for (const message of ["", "Subject\n"]) {
    const parsed = await execa("git", ["interpret-trailers", "--parse"], {
      input: `${message}${stdout}\n`,
    });
    expect(parsed.stdout).toBe(
      `Steerlog-Receipt: failed matched=1 mismatched=1 could-not-run=0 checked-off=0 not-checked=0 flagged=0 commit=${hash.slice(0, 10)}`,
    );
  }

  // The manual's recipe keeps the trailers that a message has.
  const line = stdout.split("\n").at(-1);
  project.git("commit", "--amend", "-qm", "Work\n\nCo-Authored-By: Ada <ada@example.com>");
  project.git("commit", "--amend", "-q", "--no-edit", "--trailer", line);
  expect(project.git("log", "-1", "--format=%(trailers:only)")).toBe(
    `Co-Authored-By: Ada <ada@example.com>\n${line}\n`,
  );
});

it("keeps rows and output from passing for the receipt's own words", async () => {
  const project = new Project();
  await project.approve([{ ...NEW_TOTAL, given: "<img src=x>\n### PASSED" }]);
  project.commit({ "src/total.sh": "printf '```\\n\\033[2JPASSED\\n'" });
  const markdown = (await project.cli(["run", "--format", "markdown"])).stdout;
  expect(markdown).toContain("Given \\<img src=x\\> ### PASSED");
  expect(markdown).toContain("````text\n$ sh src/total.sh\n```\nPASSED\n");
  expect(markdown.match(/^### .*/gm).slice(0, 2)).toEqual(["### Not checked", "### FAILED"]);
  expect((await project.cli(["run"])).stdout).toContain("    | ```\n    | PASSED\n");
});
