import { lstatSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Commit } from "../../../lib/git/repository.js";
import { type Screenshot, savePicture } from "../approval.js";
import { asRow, type Numbered, type Receipt, type ScreenshotRow } from "../receipt.js";
import type { Subject } from "../subject.js";
import { fileInCopy, type PreparedCommit, withCopies } from "./copies.js";
import { judgedOutcome } from "./outcomes.js";
import { masked } from "./printed.js";

const MAX_MEGABYTES = 10;
/** How each kind of picture starts. SVG is left out, as it can hold a script. */
const FORMATS: Readonly<Record<string, RegExp>> = {
  png: /^89504e470d0a1a0a.{8}49484452/,
  jpg: /^ffd8ff/,
  gif: /^474946383[79]61/,
  webp: /^52494646.{8}57454250/,
};

export function screenshotRows({ rows }: Receipt): Numbered<ScreenshotRow>[] {
  return rows.flatMap((row, index) =>
    row.kind === "live" && row.screenshot
      ? [{ ...row, screenshot: row.screenshot, number: index + 1 }]
      : [],
  );
}

/** The picture, or why there is none. */
function pictureIn(copy: string, name: string): { bytes: Buffer; ending: string } | string {
  const file = fileInCopy(copy, name);
  if (file === null) return `The command did not write the file ${name} in its copy.`;
  if (lstatSync(file).size > MAX_MEGABYTES * 1e6) return `${name} is over ${MAX_MEGABYTES} MB.`;
  const bytes = readFileSync(file);
  const start = bytes.toString("hex", 0, 16);
  const ending = Object.keys(FORMATS).find((each) => FORMATS[each]?.test(start));
  return ending ? { bytes, ending } : `${name} is not a PNG, JPEG, GIF or WebP picture.`;
}

export function notTaken({ number, screenshot }: Numbered<ScreenshotRow>, why: string): Screenshot {
  const never = { path: null, exitCode: null, seconds: null, output: null };
  return { row: number, command: masked(screenshot.run), why, ...never };
}

/** Runs the row's command in a fresh copy, and keeps its picture in the store. */
export async function takeScreenshot(
  subject: Subject,
  live: Numbered<ScreenshotRow>,
  prepared: PreparedCommit,
): Promise<Screenshot> {
  const { file } = live.screenshot;
  const row = asRow(live.screenshot, live.number);
  const pictures: ReturnType<typeof pictureIn>[] = [];
  const attempt = await prepared.attempt(row, {
    name: `the screenshot of row ${row.number}`,
    // A picture that was committed, or that the setup left, shows nothing about this commit.
    before: (copy) => {
      if (fileInCopy(copy, file) !== null) rmSync(join(copy, file));
    },
    after: (copy) => pictures.push(pictureIn(copy, file)),
  });
  const { why, exitCode, seconds, output } = judgedOutcome(row, attempt);
  const picture = why ?? pictures[0] ?? "";
  const made =
    typeof picture === "string"
      ? { path: null, why: picture }
      : { path: savePicture(subject, picture.bytes, picture.ending), why: null };
  return { row: row.number, command: masked(row.run), ...made, exitCode, seconds, output };
}

/** Makes all of a receipt's screenshots, and runs nothing else but the setup. */
export function takeScreenshots(
  subject: Subject,
  commit: Commit,
  onProgress: (step: string) => void,
): Promise<Screenshot[]> {
  const { repository, receipt } = subject;
  return withCopies({ repository, setup: receipt.setup, locked: [], onProgress }, (_, prepare) =>
    prepare(commit, [], async (prepared) => {
      const taken: Screenshot[] = [];
      for (const row of screenshotRows(receipt))
        taken.push(await takeScreenshot(subject, row, prepared));
      return taken;
    }),
  );
}
