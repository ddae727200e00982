import { checkRows } from "../../live/receipt/checks.js";
import { type Receipt, runnableRows } from "../../live/receipt/receipt.js";
import type { DraftedTest } from "../../live/task/draft/compose.js";
import { field, previewRow, previewSetup } from "./preview.js";

/** All that a replayed draft would run, unmasked. */
export function previewDraft(receipt: Receipt, tests: readonly DraftedTest[]): string {
  const files = tests.map(({ path, content }) => {
    const text = content.replaceAll("\r\n", "\n").replaceAll("\t", "    ").trimEnd();
    return ["Drafted test", field("file", path), field("text", text)].join("\n");
  });
  return [
    ...files,
    ...(receipt.setup ? [`Setup\n${previewSetup(receipt.setup)}`] : []),
    ...checkRows(receipt).map((check) => previewRow(check, "Check")),
    ...runnableRows(receipt).map((row) => previewRow(row)),
  ].join("\n\n");
}
