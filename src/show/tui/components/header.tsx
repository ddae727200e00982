import { Box, Text } from "ink";
import type { ReactElement } from "react";
import { TABS, type Tab } from "../page.js";
import { useStyles } from "./theme.js";

const NAMES: Readonly<Record<Tab, string>> = {
  overview: "Overview",
  moments: "Moments",
  episodes: "Defects",
  claims: "Claims",
  sessions: "Sessions",
  review: "Review",
  change: "Change",
  tasks: "Tasks",
};

const BRAND = " steerlog  ";
/** Each tab has its number and three more cells. */
const TABS_WIDTH = TABS.reduce((sum, tab) => sum + NAMES[tab].length + 4, 0);
/** With one space between the tabs, all of their names fit in 80 columns. */
const TIGHT_WIDTH = TABS_WIDTH - TABS.length + 2;

export interface HeaderProps {
  /** The tab that is open. */
  readonly current: Tab;
  /** As the window narrows, the brand goes first, then some spaces, and then the names of the other tabs. */
  readonly width: number;
}

interface TabLabelProps {
  readonly tab: Tab;
  readonly isCurrent: boolean;
  readonly isNamed: boolean;
  readonly isTight: boolean;
}

function TabLabel({ tab, isCurrent, isNamed, isTight }: TabLabelProps): ReactElement {
  const styleOf = useStyles();
  const key = TABS.indexOf(tab) + 1;
  const name = NAMES[tab];
  if (isCurrent)
    return (
      <Text>
        {isTight && " "}
        <Text {...styleOf("chosen")}>{`[${key} ${name}]`}</Text>
      </Text>
    );
  return (
    <Text>
      <Text {...styleOf("key")}>{` ${key} `}</Text>
      {isNamed && (isTight ? name : `${name} `)}
    </Text>
  );
}

/** The top line, with a tab for each view. */
export function Header({ current, width }: HeaderProps): ReactElement {
  const isNamed = TIGHT_WIDTH <= width;
  const isTight = isNamed && width <= TABS_WIDTH;
  return (
    <Box>
      {BRAND.length + TABS_WIDTH <= width ? (
        <Text bold>{BRAND}</Text>
      ) : (
        <Text>{!isTight && " "}</Text>
      )}
      {TABS.map((tab) => (
        <TabLabel
          key={tab}
          tab={tab}
          isCurrent={tab === current}
          isNamed={isNamed}
          isTight={isTight}
        />
      ))}
    </Box>
  );
}
