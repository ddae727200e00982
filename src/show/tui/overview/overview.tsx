import { Box } from "ink";
import type { ReactElement } from "react";
import { LinePainter } from "../components/line-painter.js";
import { Pane } from "../components/pane.js";
import { inner, type Size } from "../layout.js";
import { marked, scrollNote, topFor } from "../parts/moving.js";
import { bold, type Line, line } from "../text/line.js";
import type { LaidOutRow as Row } from "./rows.js";

interface CursorProps {
  /** The figure under the cursor. */
  readonly chosen: Row | undefined;
  /** How many lines its column is scrolled past it, to show the text after the last figure. */
  readonly past: number;
}

export interface OverviewProps extends CursorProps {
  /** The room for all the columns. */
  readonly size: Size;
  /** What the audit covers. It is the first column's title. */
  readonly scope: string;
  /** The rows of one column, or of two. */
  readonly columns: readonly (readonly Row[])[];
}

interface ColumnProps extends CursorProps {
  readonly size: Size;
  readonly title: string;
  readonly rows: readonly Row[];
}

/** The lines of a column that show, and how many are hidden on either side. */
interface Scrolled {
  readonly shown: readonly { readonly text: Line; readonly hasCursor: boolean }[];
  readonly above: number;
  readonly below: number;
}

/** Scrolls a column to its cursor. A column without the cursor stays at its top. */
export function scrolled(
  rows: readonly Row[],
  chosen: Row | undefined,
  past: number,
  height: number,
): Scrolled {
  const all = rows.flatMap((row) =>
    row.lines.map((text, at) => ({ text, hasCursor: row === chosen && at === 0 })),
  );
  // A heading needs no blank line above it at the top of a column.
  const lines = all[0]?.text.length === 0 ? all.slice(1) : all;
  const cursor = lines.findIndex(({ hasCursor }) => hasCursor);
  const above = cursor < 0 ? 0 : topFor(cursor + past, lines.length, height);
  const shown = lines.slice(above, above + height);
  return { shown, above, below: lines.length - above - shown.length };
}

function Column({ size, title, rows, chosen, past }: ColumnProps): ReactElement {
  const { width, height } = inner(size);
  const { shown, above, below } = scrolled(rows, chosen, past, height);
  return (
    <Pane size={size} title={line(bold(title))} foot={scrollNote(above, below, "j/k")}>
      <LinePainter lines={shown.map(({ text, hasCursor }) => marked(text, hasCursor, width))} />
    </Pane>
  );
}

/** The audit's findings and charts. */
export function Overview({
  size,
  scope,
  columns: [main = [], side],
  ...cursor
}: OverviewProps): ReactElement {
  const sideWidth = side ? Math.floor(size.width / 2) : 0;
  return (
    <Box>
      <Column
        size={{ ...size, width: size.width - sideWidth }}
        title={scope}
        rows={main}
        {...cursor}
      />
      {side && (
        <Column
          size={{ ...size, width: sideWidth }}
          title="Trends and checks"
          rows={side}
          {...cursor}
        />
      )}
    </Box>
  );
}
