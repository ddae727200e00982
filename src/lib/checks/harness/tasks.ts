// The files in which projects name their commands: package.json, Makefiles and justfiles.
import { parse } from "jsonc-parser";
import { objectAt } from "./tree.js";

export const MANIFEST: RegExp = /(?:^|\/)package\.json$/i;
export const MAKEFILE: RegExp = /(?:^|\/)(?:(?:GNU)?makefile|\.?justfile)$|\.mk$/i;

const RULE = /^@?([^\s:=#][^:=#]*?)\s*::?(?!=)([^;]*)(?:;(.*))?$/;
const VARIABLE = /^(?:(?:export|override) +)*([\w.-]+) *(?:[:+?!]|::)?=(.*)$/;
/** These change how every recipe runs. */
const GLOBAL =
  /^(?:(?:export|override) +)*(?:SHELL|\.SHELLFLAGS|(?:GNU)?MAKEFLAGS|\.DEFAULT_GOAL|PATH|\.RECIPEPREFIX)\b|^\.(?:IGNORE|ONESHELL)\b|^[-s]?include |^(?:set|import) |^export +(?:PYTEST|NODE_OPTIONS|GOFLAGS|npm_config)/i;

export function scriptsIn(manifest: string): Map<string, string> {
  const scripts = Object.entries(objectAt(parse(manifest), "scripts"));
  return new Map(scripts.map(([name, script]) => [name, String(script)]));
}

export interface Target {
  /** The rule's lines, and those that set the variables which it uses. */
  readonly lines: readonly string[];
  /** Its recipe, with variables filled in. */
  readonly commands: readonly string[];
  /** The targets that it needs and that are no files. */
  readonly needs: readonly string[];
}

interface Rule {
  readonly head: string;
  readonly names: readonly string[];
  readonly needs: readonly string[];
  readonly recipe: string[];
}

function linesIn(makefile: string): string[] {
  return makefile
    .replace(/\\\r?\n\s*/g, " ")
    .split(/\r?\n/)
    .filter((line) => !/^\s*(?:#|$)/.test(line));
}

function rulesIn(lines: readonly string[]): Rule[] {
  const rules: Rule[] = [];
  const words = (text: string = ""): string[] => text.replace(/#.*/, "").match(/\S+/g) ?? [];
  for (const head of lines) {
    const [, names, needs, inline] = RULE.exec(head) ?? [];
    if (names !== undefined)
      rules.push({
        head,
        names: words(names),
        needs: words(needs),
        recipe: inline ? [inline] : [],
      });
    else if (/^\s/.test(head)) rules.at(-1)?.recipe.push(head.trim());
  }
  return rules;
}

export function globalsIn(makefile: string): string[] {
  return linesIn(makefile).filter((line) => GLOBAL.test(line));
}

/** An empty `name` stands for the first target, which runs when none is named. */
export function targetIn(makefile: string, name: string): Target {
  const lines = linesIn(makefile);
  const rules = rulesIn(lines);
  const wanted = name || rules.find(({ head }) => !head.startsWith("."))?.names[0];
  const own = rules.filter(({ names }) => names.includes(wanted ?? ""));
  const used = new Set<string>();
  const filled = (text: string): string =>
    text.replace(/\$[({](\w+)[)}]|\{\{ ?(\w+) ?\}\}/g, (_, inMake, inJust) => {
      const variable: string = inMake ?? inJust;
      if (variable === "MAKE") return "make";
      const settings = lines.filter((line) => VARIABLE.exec(line.trim())?.[1] === variable);
      const fresh = settings.filter((line) => !used.has(line));
      for (const line of fresh) used.add(line);
      const value = (line: string): string => VARIABLE.exec(line.trim())?.[2]?.trim() ?? "";
      return settings
        .map((line) => (fresh.includes(line) ? filled(value(line)) : value(line)))
        .join(" ");
    });
  const commands = own.flatMap(({ recipe }) =>
    recipe.map((line) => filled(line.replace(/^[@+-]+/, ""))),
  );
  // What a build makes from which sources is the product's matter.
  const isTask = (need: string): boolean =>
    !/[./$]/.test(need) &&
    rules.some(
      ({ names, needs }) => names.includes(need) && !needs.some((each) => /[./$]/.test(each)),
    );
  const needs = own.flatMap((rule) => rule.needs).filter(isTask);
  // A variable can be set for one target alone.
  const heads = own.map(({ head }) =>
    head.includes("=") ? head : `${wanted}: ${needs.join(" ")}`,
  );
  return { lines: [...heads, ...own.flatMap(({ recipe }) => recipe), ...used], commands, needs };
}
