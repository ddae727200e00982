import { Box, type Instance, type RenderOptions, render, Text } from "ink";
import type { ReactElement } from "react";
import { Header } from "./components/header.js";
import { Hints } from "./components/hints.js";
import { OutOfDateContext } from "./components/pane.js";
import { StatusLine } from "./components/status-line.js";
import { ColourContext } from "./components/theme.js";
import { UPDATING } from "./frame.js";
import { type FrameOptions, useFrame } from "./hooks/use-frame.js";
import { type Size, SMALLEST } from "./layout.js";

export interface AppProps extends FrameOptions {
  /** False under `NO_COLOR`. */
  readonly coloured: boolean;
}

/**
 * Each frame is written over the last one, as erasing first would flicker. Ink drops the plain
 * spaces at the end of a row, so a styled space in the last column makes it write every row whole.
 */
function RightEdge({ width, height }: Size): ReactElement {
  return (
    <Box position="absolute" marginLeft={width - 1}>
      <Text dimColor>{Array(height).fill(" ").join("\n")}</Text>
    </Box>
  );
}

/** It is set into the top border, where what shows is current and something else is being rebuilt. */
function Updating({ width }: Size): ReactElement {
  return (
    <Box position="absolute" marginTop={1} marginLeft={width - UPDATING.length - 4}>
      <Text dimColor>{` ${UPDATING} `}</Text>
    </Box>
  );
}

function TooSmall(): ReactElement {
  return (
    <Box overflow="hidden">
      <Text
        bold
      >{`steerlog needs ${SMALLEST.width}×${SMALLEST.height}. Enlarge the window, or press q.`}</Text>
    </Box>
  );
}

function App({ coloured, ...options }: AppProps): ReactElement {
  const { size, tab, view, outOfDate, updating, status } = useFrame(options);
  const { width, height } = size;
  return (
    <Box width={width} height={height} flexDirection="column">
      <RightEdge width={width} height={height} />
      {view ? (
        <ColourContext value={coloured}>
          <Header current={tab} width={width} />
          <OutOfDateContext value={outOfDate}>{view.body}</OutOfDateContext>
          {updating && !outOfDate && <Updating width={width} height={height} />}
          <StatusLine lines={status} input={view.input} width={width} />
          <Hints bindings={view.bindings} width={width} />
        </ColourContext>
      ) : (
        <TooSmall />
      )}
    </Box>
  );
}

export function renderApp(props: AppProps, options: RenderOptions): Instance {
  return render(<App {...props} />, options);
}
