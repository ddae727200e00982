import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { codeOf, messageOf, UserError } from "../../../lib/errors.js";
import type { ReportFormat } from "../../report/report.js";

/** Writes to the first free name in a folder, so that no file is ever replaced. */
export function writeNewReport(folder: string, text: string, format: ReportFormat): string {
  for (let copy = 1; ; copy++) {
    const file = resolve(
      folder,
      `steerlog-report${copy === 1 ? "" : `-${copy}`}.${format === "html" ? "html" : "md"}`,
    );
    try {
      writeFileSync(file, text, { flag: "wx" });
      return file;
    } catch (error) {
      if (codeOf(error) !== "EEXIST")
        throw new UserError(`Cannot write the report to ${file}: ${messageOf(error)}`);
    }
  }
}
