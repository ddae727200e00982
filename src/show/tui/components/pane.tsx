import { Box } from "ink";
import { createContext, type ReactElement, type ReactNode, useContext } from "react";
import type { Size } from "../layout.js";
import { clip, type Line, line, retone, span } from "../text/line.js";
import { StyledLine } from "./styled-line.js";

/** What the panes say in place of their titles, while what they show is out of date. */
export const OutOfDateContext = createContext<string | null>(null);

/** The room inside the border of the nearest pane. */
const RoomContext = createContext<Size>({ width: 0, height: 0 });

export interface PaneProps {
  /** Its size, with the border. */
  readonly size: Size;
  /** It is set into the top border. */
  readonly title: Line;
  /** It is set into the bottom border. */
  readonly foot?: Line;
  /** What is inside the border. */
  readonly children: ReactNode;
}

/** A box with a border and a title. If it is out of date, it says so in place of its title. */
export function Pane({ size, title, foot = [], children }: PaneProps): ReactElement {
  const { width, height } = size;
  const outOfDate = useContext(OutOfDateContext);
  const inBorder = (text: Line, row: number): ReactElement => (
    <Box position="absolute" marginTop={row}>
      <StyledLine line={line(" ", clip(text, width - 5), " ")} />
    </Box>
  );
  return (
    <Box
      width={width}
      height={height}
      flexShrink={0}
      flexDirection="column"
      borderStyle="round"
      borderDimColor
    >
      {inBorder(outOfDate ? line(span(outOfDate, "warn")) : title, -1)}
      <RoomContext value={{ width: width - 2, height: height - 2 }}>{children}</RoomContext>
      {!outOfDate && foot.length > 0 && inBorder(foot, height - 2)}
    </Box>
  );
}

/** The lines as the nearest pane shows them: cut to fit, and dimmed if they are out of date. */
export function useFittedLines(lines: readonly Line[]): Line[] {
  const { width, height } = useContext(RoomContext);
  const outOfDate = useContext(OutOfDateContext);
  return lines.slice(0, height).map((each) => clip(outOfDate ? retone(each, "dim") : each, width));
}
