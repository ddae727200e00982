import type { Episode } from "../../../audit/episodes/episode.js";
import { isOwnTitle } from "../../../audit/episodes/title.js";
import { counted } from "../../../lib/text/count.js";
import { dayOf } from "../../../lib/text/days.js";
import { oneLine } from "../../../lib/text/terminal.js";

const MAX_QUOTE = 200;
const MAX_REPORTS = 8;

function quoted(text: string): string {
  return JSON.stringify(oneLine(text, MAX_QUOTE));
}

function history({ id, at, project, reports, failedFixes, timeline }: Episode): string {
  const size = `${counted(reports, "report")}, ${counted(failedFixes, "failed fix", "failed fixes")}`;
  const said = timeline.filter((step) => step.type === "report").slice(0, MAX_REPORTS);
  return [
    `From episode ${id} (${oneLine(project)}, ${dayOf(at)}): ${size}. You sent:`,
    ...said.map((step) => `  ${quoted(step.text)}`),
    "Write the row that would have shown this defect. `steerlog receipt replay` tells if it does.",
  ]
    .map((line) => `  # ${line}`)
    .join("\n");
}

/** A receipt to fill in. Its blanks keep it from being approved as it is. */
export function template(episode: Episode | null): string {
  const title = episode && isOwnTitle(episode.title) ? episode.title : null;
  return `# Examples that you agree to before the work. Fill them in, then: steerlog receipt approve
# Paths and commands start at the repository's root.

# The task, in a sentence.
task:${title ? ` ${quoted(`Fix, and keep fixed: ${title}`)}` : ""}

# What the task may change: files, folders or patterns, such as [src/cart, "test/**/*.js"].
scope: []

# Committed tests that must stay as they are.
locked: []

# What a fresh copy needs first, such as: npm ci
setup:

# What must pass before any row runs, such as [npm run lint, npm test].
checks: []

rows:
${episode ? history(episode) : "  # What you asked for."}
  - kind: check
    given:${title ? ` ${quoted(title)}` : ""}
    expect:
    run:
    # It must exit with 0. Add \`output:\` for all that it prints, or \`contains:\` for a part.

  # Bugs live next door to the change, so add a row for each of these. Any kind fits anywhere.

  # What does the change feed into? Think of totals, exports and other screens.
  # - kind: unchanged
  #   given: last month's orders
  #   expect: the same report as before
  #   run: node report.js test/orders.csv

  # Which side paths reach it? Think of empty input, a retry, an undo and old data.
  # - kind: check
  #   given: an empty basket
  #   expect: a total of 0.00
  #   run: node total.js
  #   output: 0.00

  # Where do two layers meet? Think of page and server, or code and database.
  # - kind: live
  #   given: a basket that is reloaded in the browser
  #   expect: the same total as before the reload

  # What must not happen?
  # - kind: failure
  #   given: a negative price
  #   expect: it is refused
  #   run: node total.js -5
  #   reason: price must be positive

  # What must not grow? The command prints one number.
  # - kind: check
  #   given: the built script
  #   expect: at most 50,000 bytes
  #   run: wc -c < dist/shop.js
  #   max: 50000
`;
}
