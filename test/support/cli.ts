import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { inject } from "vitest";

/** The built program. */
export const program = join(inject("dist"), "cli/main.js");

/** Runs the built program. Each test has a home and a store of its own. */
export function steerlog(args, options = {}) {
  return execa(process.execPath, [program, ...args], { reject: false, ...options });
}

/** A new folder, removed after the test file. */
export function scratch() {
  return mkdtempSync(join(tmpdir(), "scratch-"));
}
