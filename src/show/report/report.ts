import type { Audit } from "../../audit/audit.js";
import { type Block, blocks, heading, note, paragraph } from "./blocks.js";
import { scope } from "./findings.js";
import { emphasis, sentences } from "./inline.js";
import { WITH_QUOTES, withoutQuotes } from "./privacy.js";
import { toHtml } from "./render/html/page.js";
import { toMarkdown } from "./render/markdown.js";
import { blindSpots } from "./sections/blind-spots.js";
import { changes } from "./sections/changes.js";
import { checks } from "./sections/checks.js";
import { defects } from "./sections/defects.js";
import { method } from "./sections/method.js";
import { whenAndWhy } from "./sections/moments.js";
import { summary } from "./sections/summary.js";
import { tasks } from "./sections/tasks.js";
import { trends } from "./sections/trends.js";

const RENDERERS = { markdown: toMarkdown, html: toHtml };

export type ReportFormat = keyof typeof RENDERERS;

export interface ReportOptions {
  /** Markdown by default. */
  readonly format?: ReportFormat;
  /** With `false`, the report holds no message text, paths or project names. */
  readonly quotes?: boolean;
}

const SECTIONS = [summary, whenAndWhy, defects, changes, trends, checks, tasks, method, blindSpots];

function reportBlocks(audit: Audit, { quotes = true }: ReportOptions): Block[] {
  const privacy = quotes ? WITH_QUOTES : withoutQuotes(audit);
  const sections = audit.messages.total > 0 ? SECTIONS : [tasks, blindSpots];
  return blocks(
    heading("Where you step in", 1),
    paragraph(scope(audit, privacy)),
    note(
      sentences(
        "A steerlog audit of your work with a coding agent.",
        audit.demo && emphasis("This is a demo. Its sessions and their labels are invented."),
      ),
    ),
    ...sections.map((section) => section(audit, privacy)),
  );
}

/** The report, as Markdown or as one web page. The same audit always gives the same bytes. */
export function renderReport(audit: Audit, options: ReportOptions = {}): string {
  return RENDERERS[options.format ?? "markdown"](reportBlocks(audit, options));
}
