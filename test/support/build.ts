import { execSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { basename, resolve } from "node:path";

// Each test run builds its own copy, so it never meets a stale or half-written `dist`.
export default function build(project) {
  const folder = resolve(mkdtempSync(".dist-"));
  const remove = () => rmSync(folder, { recursive: true, force: true });
  process.once("exit", remove);
  execSync(`npm run --silent build -- --declaration false --outDir ${basename(folder)}`, {
    stdio: "inherit",
  });
  project.provide("dist", folder);
  return remove;
}
