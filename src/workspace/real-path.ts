import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";

/** The real path, also of one that is gone: its sessions may be in the store. */
export function realPath(path: string): string {
  if (existsSync(path)) return realpathSync(path);
  return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path));
}
