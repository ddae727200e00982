import { posix } from "node:path";
import { unescape as decode } from "node:querystring";
import { shownLine } from "../runner/printed.js";
import type { Artifact, Component, Rule, RuleReference, ScanResult, ScanRun } from "./schema.js";

/** What a scanner reported about one place. */
export interface Alert {
  readonly tool: string;
  readonly rule: string | null;
  /** `fail` for a problem. The others, such as `review` and `informational`, have no level. */
  readonly kind: string;
  readonly level: string;
  readonly message: string;
  /** Empty where it names no file. */
  readonly path: string;
  readonly line: number | null;
}

interface KnownRule {
  readonly component: Component;
  readonly rule: Rule | undefined;
}

/** A base may lie in another base, to any depth. One that is not given stands for the root. */
function pathOf(given: Artifact | undefined, { artifacts, originalUriBaseIds }: ScanRun): string {
  const location = given?.uri === undefined ? artifacts?.[given?.index ?? -1]?.location : given;
  let { uri = "", uriBaseId } = location ?? {};
  if (uri === "") return "";
  const seen = new Set<string>();
  while (uriBaseId !== undefined && !seen.has(uriBaseId) && !/^(?:[a-z]+:|\/)/i.test(uri)) {
    seen.add(uriBaseId);
    const base = originalUriBaseIds?.[uriBaseId];
    uri = posix.join(base?.uri ?? "", uri);
    uriBaseId = base?.uriBaseId;
  }
  return posix.normalize(decode(uri.replace(/^file:\/*/, "/")).replaceAll("\\", "/"));
}

/** A rule is the driver's, unless the reference names an extension or only an extension has its id. */
function findRule({ id, index = -1, guid, toolComponent }: RuleReference, run: ScanRun): KnownRule {
  const { driver } = run.tool;
  const extensions = run.tool.extensions ?? [];
  const named =
    extensions[toolComponent?.index ?? -1] ??
    extensions.find((each) =>
      toolComponent?.guid ? each.guid === toolComponent.guid : each.name === toolComponent?.name,
    );
  const home = named ?? driver;
  const indexed = home.rules?.[index];
  if (indexed) return { component: home, rule: indexed };
  for (const component of [home, ...extensions]) {
    const rule = component.rules?.find((each) => (guid ? each.guid === guid : each.id === id));
    if (rule) return { component, rule };
  }
  return { component: home, rule: undefined };
}

function wordsOf({ message = {} }: ScanResult, { component, rule }: KnownRule): string {
  const { id = "", arguments: given } = message;
  const stored = rule?.messageStrings?.[id] ?? component.globalMessageStrings?.[id];
  const text = message.text ?? stored?.text ?? message.markdown ?? rule?.shortDescription?.text;
  // Many scanners quote code with its braces as they are, so those count only beside arguments.
  if (!given || text === undefined) return text ?? "";
  return text.replace(/\{\{|\}\}|\{(\d+)\}/g, (mark, at?: string) =>
    at === undefined ? mark.slice(1) : (given[Number(at)] ?? mark),
  );
}

function levelOf(rule: Rule | undefined, run: ScanRun): string {
  const override = (run.invocations ?? [])
    .flatMap(({ ruleConfigurationOverrides = [] }) => ruleConfigurationOverrides)
    .find(({ descriptor }) => rule && findRule(descriptor, run).rule === rule);
  return override?.configuration.level ?? rule?.defaultConfiguration?.level ?? "warning";
}

export function alertOf(result: ScanResult, run: ScanRun): Alert {
  const { ruleId, ruleIndex, kind = "fail", level, locations } = result;
  const reference = { id: ruleId, index: ruleIndex, ...result.rule };
  const known = findRule(reference, run);
  const { artifactLocation, region } = locations?.[0]?.physicalLocation ?? {};
  return {
    tool: run.tool.driver.name,
    rule: reference.id ?? known.rule?.id ?? null,
    kind,
    level: level ?? (kind === "fail" ? levelOf(known.rule, run) : "none"),
    message: shownLine(wordsOf(result, known)),
    path: pathOf(artifactLocation, run),
    line: region?.startLine ?? null,
  };
}
