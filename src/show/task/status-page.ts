import { dollars } from "../../lib/models/spending.js";
import { counted } from "../../lib/text/count.js";
import type { TaskStatus } from "../../live/task/status.js";
import { type PagePart, part } from "../receipt/page.js";
import { inSeconds } from "../receipt/rows.js";
import { STATES } from "./states.js";

const SECONDS_SHOWN = 120;

export function duration(seconds: number): string {
  return seconds < SECONDS_SHOWN ? inSeconds(seconds) : `${Math.round(seconds / 60)} min`;
}

/** Rounds, time and cost in a line. */
export function effortOf({ rounds, falseDone, seconds, spent }: TaskStatus): string {
  const { costUsd, unmetered = 0 } = spent;
  const floor = unmetered > 0 ? "at least " : "";
  return [
    counted(rounds, "round"),
    ...(falseDone > 0 ? [`${counted(falseDone, "time")} "done" where the gate said no`] : []),
    duration(seconds),
    costUsd === null ? "cost not known" : `${floor}${dollars(costUsd)}`,
  ].join(", ");
}

function taskParts(status: TaskStatus, showsRepository: boolean): PagePart[] {
  const { id, task, state, why, next, repository, seconds } = status;
  const { glyph, label, tone } = STATES[state];
  const facts = [`Task ${id}`, ...(showsRepository ? [` in ${repository}`] : [])].join("");
  return [
    { type: "row", label: `${glyph} ${label}`, tone, text: task },
    part("text", seconds > 0 ? `${facts}: ${effortOf(status)}.` : `${facts}.`),
    part("text", why),
    ...(next ? [part("text", `Next: ${next}`)] : []),
  ];
}

export function statusPage(tasks: readonly TaskStatus[], ofAll: boolean): PagePart[] {
  const where = ofAll ? "in all repositories" : "in this repository";
  if (tasks.length === 0)
    return [
      part("title", `No tasks ${where}`),
      part("text", 'Start one with: steerlog receipt new "TASK" --draft'),
    ];
  return [
    part("title", `${counted(tasks.length, "task")} ${where}`),
    ...tasks.flatMap((task) => taskParts(task, ofAll)),
  ];
}
