import { z } from "zod";

// The parts of SARIF 2.1 that are read. Scanners leave out most of them.

const text = z.object({ text: z.string(), markdown: z.string() }).partial();
const texts = z.record(z.string(), text);
const message = text.extend({ id: z.string(), arguments: z.array(z.string()) }).partial();
const configuration = z.object({ level: z.string() }).partial();
const artifact = z.object({ uri: z.string(), uriBaseId: z.string(), index: z.number() }).partial();
const place = z
  .object({ artifactLocation: artifact, region: z.object({ startLine: z.number() }).partial() })
  .partial();

const rule = z.object({
  id: z.string(),
  guid: z.string().optional(),
  defaultConfiguration: configuration.optional(),
  shortDescription: text.optional(),
  messageStrings: texts.optional(),
});
const component = z.object({
  name: z.string(),
  guid: z.string().optional(),
  rules: z.array(rule).nullish(),
  globalMessageStrings: texts.optional(),
});
const ruleReference = z
  .object({
    id: z.string(),
    index: z.number(),
    guid: z.string(),
    toolComponent: z.object({ name: z.string(), index: z.number(), guid: z.string() }).partial(),
  })
  .partial();

const result = z
  .object({
    ruleId: z.string(),
    ruleIndex: z.number(),
    rule: ruleReference,
    kind: z.string(),
    level: z.string(),
    baselineState: z.string(),
    suppressions: z.array(z.object({ status: z.string().optional() })).nullable(),
    message,
    locations: z.array(z.object({ physicalLocation: place.optional() })),
  })
  .partial();
const notifications = z.array(z.object({ level: z.string(), message }).partial());
const invocation = z
  .object({
    executionSuccessful: z.boolean(),
    toolExecutionNotifications: notifications,
    toolConfigurationNotifications: notifications,
    ruleConfigurationOverrides: z.array(z.object({ descriptor: ruleReference, configuration })),
  })
  .partial();
const run = z.object({
  tool: z.object({ driver: component, extensions: z.array(component).nullish() }),
  invocations: z.array(invocation).nullish(),
  originalUriBaseIds: z.record(z.string(), artifact).optional(),
  artifacts: z.array(z.object({ location: artifact.optional() })).optional(),
  results: z.array(result).nullish(),
});

export const sarifSchema = z.object({ runs: z.array(run).nullable() });

export type Artifact = z.infer<typeof artifact>;
export type Component = z.infer<typeof component>;
export type Rule = z.infer<typeof rule>;
export type RuleReference = z.infer<typeof ruleReference>;
export type ScanResult = z.infer<typeof result>;
export type ScanRun = z.infer<typeof run>;
