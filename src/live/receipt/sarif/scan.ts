import { z } from "zod";
import { messageOf, UserError } from "../../../lib/errors.js";
import { readText } from "../../../lib/text/read-text.js";
import { shownLine } from "../runner/printed.js";
import { type Alert, alertOf } from "./alert.js";
import { type ScanResult, type ScanRun, sarifSchema } from "./schema.js";

/** What some SARIF files say. */
export interface Scan {
  readonly alerts: readonly Alert[];
  /** Those that someone has accepted, in the code or in the scanner. */
  readonly suppressed: readonly Alert[];
  /** A sentence for each scan that did not finish, so that alerts may be missing. */
  readonly failures: readonly string[];
}

function runsIn(file: string): ScanRun[] {
  const text = readText(file);
  try {
    return sarifSchema.parse(JSON.parse(text)).runs ?? [];
  } catch (error) {
    const issue = error instanceof z.ZodError ? error.issues[0] : undefined;
    const cause = issue ? `${issue.path.join(".")}: ${issue.message}` : messageOf(error);
    throw new UserError(`${file} is not a SARIF 2.1 file (${cause}).`);
  }
}

/** A scan that found nothing has an empty list of results. With no list, it did not look. */
function failureOf({ tool, invocations, results }: ScanRun): string[] {
  const error = (invocations ?? [])
    .flatMap((each) => [each.toolExecutionNotifications, each.toolConfigurationNotifications])
    .flat()
    .find((notice) => notice?.level === "error");
  const gaveUp = invocations?.some(({ executionSuccessful }) => executionSuccessful === false);
  if (results && !gaveUp && !error) return [];
  const said = error?.message?.text ? ` It said: ${shownLine(error.message.text)}` : "";
  return [`The scan by ${shownLine(tool.driver.name)} failed, so alerts may be missing.${said}`];
}

function isOpen({ kind, baselineState }: ScanResult): boolean {
  return kind !== "pass" && kind !== "notApplicable" && baselineState !== "absent";
}

/** A suppression that is under review, or was rejected, hides nothing. */
function isSuppressed({ suppressions }: ScanResult): boolean {
  return (
    !!suppressions?.length && suppressions.every(({ status = "accepted" }) => status === "accepted")
  );
}

export function readScan(files: readonly string[]): Scan {
  const read = files.map((file) => ({ file, runs: runsIn(file) }));
  const runs = read.flatMap(({ runs }) => runs);
  const alertsWhere = (wanted: (result: ScanResult) => boolean): Alert[] =>
    runs.flatMap((run) =>
      (run.results ?? [])
        .filter((each) => isOpen(each) && wanted(each))
        .map((each) => alertOf(each, run)),
    );
  return {
    alerts: alertsWhere((result) => !isSuppressed(result)),
    suppressed: alertsWhere(isSuppressed),
    failures: read.flatMap(({ file, runs }) =>
      runs.length > 0 ? runs.flatMap(failureOf) : `${shownLine(file)} holds no scan.`,
    ),
  };
}

/** A scanner may have run in another folder, so an absolute path is matched by its longest ending. */
export function alertsOn(
  alerts: readonly Alert[],
  changed: readonly string[],
  files: readonly string[],
): Alert[] {
  const [known, wanted] = [new Set(files), new Set(changed)];
  return alerts.flatMap((alert) => {
    const parts = alert.path.split("/");
    const endings = /^(?:\/|[a-z]+:\/)/i.test(alert.path)
      ? parts.map((_, index) => parts.slice(index).join("/"))
      : [alert.path];
    const path = endings.find((ending) => known.has(ending));
    return path !== undefined && wanted.has(path) ? [{ ...alert, path }] : [];
  });
}
