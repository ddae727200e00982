import { resolve } from "node:path";
import envPaths from "env-paths";

/** The store's folder. */
export function storeHome(): string {
  return resolve(process.env.STEERLOG_HOME || envPaths("steerlog", { suffix: "" }).data);
}

/** Most stores have neither, which is cheaper to see than to load the code that reads them. */
export const RECEIPTS_FOLDER = "receipts";
export const TASKS_FOLDER = "tasks";
