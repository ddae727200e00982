import { Box, Transform } from "ink";
import { type ReactElement, useSyncExternalStore } from "react";
import type { Controller } from "./controller.js";
import { toAnsi } from "./text/ansi.js";
import { clip, type Line, line } from "./text/line.js";
import type { Pane } from "./view.js";

interface Palette {
  readonly coloured: boolean;
}

interface LinesProps extends Palette {
  readonly lines: readonly Line[];
  readonly width: number;
}

/** The lines are already laid out. `<Text>` would measure each again, which triples a frame's time. */
function Lines({ lines, width, coloured }: LinesProps): ReactElement | null {
  if (lines.length === 0) return null;
  const draw = (_: string, row: number): string => toAnsi(clip(lines[row] ?? [], width), coloured);
  return <Transform transform={draw}>{lines.map(() => " ").join("\n")}</Transform>;
}

function Bordered({ pane, coloured }: Palette & { readonly pane: Pane }): ReactElement {
  const { width, height, title, foot = [], lines } = pane;
  const inset = (text: Line, row: number): ReactElement | false =>
    text.length > 0 && (
      <Box position="absolute" marginLeft={1} marginTop={row}>
        <Lines lines={[line(" ", clip(text, width - 6), " ")]} width={width} coloured={coloured} />
      </Box>
    );
  return (
    <Box width={width} height={height} flexShrink={0}>
      <Box width={width} height={height} borderStyle="round" borderDimColor>
        <Lines lines={lines.slice(0, height - 2)} width={width - 2} coloured={coloured} />
      </Box>
      {inset(title, 0)}
      {inset(foot, height - 1)}
    </Box>
  );
}

export function App({
  controller,
  coloured,
}: Palette & { readonly controller: Controller }): ReactElement {
  const frame = useSyncExternalStore(controller.subscribe, controller.frame);
  const { width, height, header, panes, stacked, footer } = frame;
  return (
    <Box width={width} height={height} flexDirection="column">
      <Lines lines={header} width={width} coloured={coloured} />
      <Box flexDirection={stacked ? "column" : "row"} flexGrow={1}>
        {panes.map((pane, at) => (
          <Bordered key={at} pane={pane} coloured={coloured} />
        ))}
      </Box>
      <Lines lines={footer} width={width} coloured={coloured} />
    </Box>
  );
}
