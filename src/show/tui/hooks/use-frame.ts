import { useApp, useStdout } from "ink";
import { useEffect, useState, useSyncExternalStore } from "react";
import type { Filter } from "../../../audit/filter.js";
import { exitCodeOf, onSignal } from "../../../lib/process/signals.js";
import { editRemedy } from "../../../live/apply/change.js";
import type { Link } from "../auditor/link.js";
import { Controller } from "../controller.js";
import type { Frame } from "../frame.js";
import type { Size } from "../layout.js";
import type { Terminal } from "../terminal.js";
import { useKeys } from "./use-keys.js";

export interface FrameOptions {
  /** The line to the auditor's thread. */
  readonly link: Link;
  /** As the person typed it. */
  readonly filter: Filter;
  /** The full screen that the app is drawn on. */
  readonly terminal: Terminal;
}

function sizeOf({ columns, rows }: NodeJS.WriteStream): Size {
  return { width: columns || 80, height: rows || 24 };
}

/** What the screen shows now. It follows the keys and the window, and ends the app on a signal. */
export function useFrame({ link, filter, terminal }: FrameOptions): Frame {
  const { exit } = useApp();
  const { stdout } = useStdout();
  const [controller] = useState(
    () =>
      new Controller(link, filter, {
        copy: (text) => terminal.copy(text),
        edit: (remedy) => terminal.lend(() => editRemedy(remedy)),
        suspend: () => terminal.suspend(),
        size: () => sizeOf(stdout),
        tell: (text) => terminal.parting.add(text),
        quit: exit,
      }),
  );

  useKeys(controller.press);
  useEffect(() => onSignal((signal) => exit(exitCodeOf(signal))), [exit]);
  useEffect(() => {
    stdout.on("resize", controller.redraw);
    return () => {
      stdout.off("resize", controller.redraw);
      controller.stop();
    };
  }, [stdout, controller]);
  return useSyncExternalStore(controller.subscribe, controller.frame);
}
