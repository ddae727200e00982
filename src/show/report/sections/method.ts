import type { LabellerAccuracy } from "../../../analyse/labeller/card.js";
import { nameOf, type Taxonomy } from "../../../analyse/taxonomy/taxonomy.js";
import type { Audit } from "../../../audit/audit.js";
import type {
  LabellerName,
  Measure,
  PairAgreement,
  RunSummary,
} from "../../../audit/labels/agreement.js";
import { MIN_MESSAGES_FOR_RATE } from "../../../audit/rates.js";
import { counted, whole } from "../../../lib/text/count.js";
import { notMeasuredOn } from "../agent-text.js";
import { type Block, blocks, bullets, heading } from "../blocks.js";
import { percent, withBounds } from "../figures.js";
import {
  code,
  emphasis,
  type Inline,
  listed,
  type Maybe,
  name,
  sentences,
  strong,
  text,
} from "../inline.js";
import type { Privacy } from "../privacy.js";

const RUN_STATUS: Readonly<Record<RunSummary["status"], string>> = {
  passed: "passed",
  failed: "failed, so its labels are left out",
  unproven: "stopped early, so its labels are left out",
};

function whatCounts({ reading, messages }: Audit): Inline {
  const elsewhere = messages.total - messages.channels.prompt;
  const deleted =
    reading.deletedLogs > 0 ? `, ${whole(reading.deletedLogs)} of them since deleted` : "";
  const copies = messages.resends + reading.copies;
  return sentences(
    strong("Messages."),
    `steerlog read ${counted(reading.records, "record")} in ${counted(reading.logs, "log")}${deleted}, and this report covers ${counted(messages.total, "message")} that you typed.`,
    elsewhere > 0 &&
      `${whole(elsewhere)} of them came mid-turn, at a permission prompt, as an answer or after a command.`,
    copies > 0 &&
      `${counted(copies, "copy", "copies")} from resending, resuming or forking ${copies === 1 ? "is" : "are"} not counted.`,
  );
}

const TIME = text`${strong("Time.")} Active time runs from each of your messages to the next, less gaps over 30 minutes. Where sessions ran side by side, rows can share time. A turn is one message of yours and the agent's answer.`;

function sampling({ moments: { sample, low } }: Audit): Maybe<Inline> {
  return (
    low !== null &&
    sentences(
      strong("Intervals."),
      "Messages with a keyword and without one are sampled apart. Each part gets Wilson's interval, with the finite-population correction, and the two are combined by MOVER.",
      sample &&
        text`The sample is ${code(sample.draw)}, with seed ${sample.seed}${sample.skipped > 0 ? ` and ${counted(sample.skipped, "card")} skipped` : ""}.`,
      sample &&
        sample.correction !== null &&
        `A person's labels changed the model's total by ${sample.correction}.`,
    )
  );
}

export function keywordMisses({ moments, labeller }: Audit): Maybe<Inline> {
  const { strata, missRate, basis, estimate } = moments;
  // Where keywords are the labeller, they miss nothing by definition.
  if (!missRate || (basis === "unreviewed" && labeller.method === "families")) return null;
  const describe = (stratum: keyof typeof strata, which: string): string => {
    const { sampledMoments, sampled, messages, moments } = strata[stratum];
    const from =
      sampled > 0 && sampled < messages
        ? ` (from ${whole(sampledMoments)} of ${whole(sampled)} sampled)`
        : "";
    return `${whole(moments)} of the ${counted(messages, "message")} ${which}${from}`;
  };
  return sentences(
    strong("Keywords."),
    `You stepped in with ${describe("matched", "that match a keyword")}, and ${describe("unmatched", "that match none")}.`,
    estimate >= MIN_MESSAGES_FOR_RATE &&
      `So keywords alone would have missed ${withBounds(missRate, percent)}${basis === "unreviewed" ? ", or more, as the built-in labeller leans on them too" : ""}.`,
  );
}

function labels({ moments: { labelled } }: Audit): Inline {
  const counts = [
    [labelled.person, "a person"],
    [labelled.model, "a model"],
    [labelled.builtIn, "the built-in labeller"],
  ] as const;
  return text`${strong("Labels.")} A message in which you stepped in is called a moment. Each message goes by its most trusted label: ${listed(counts.filter(([count]) => count > 0).map(([count, who]) => `${whole(count)} from ${who}`))}.`;
}

/** With an interval, the error is measured on the person's own messages, so other people's is left out. */
function builtInLabeller(audit: Audit): Maybe<Inline> {
  const {
    labeller: { accuracy },
    details,
    trends,
    moments,
  } = audit;
  const isUsed = moments.labelled.builtIn > 0 || trends.labelledBy === "built-in";
  if (!isUsed || moments.low !== null) return null;
  const title = strong("The built-in labeller");
  if (!accuracy) return text`${title} falls back on its keyword families under this taxonomy.`;
  const { reference, unread, otherLanguages } = accuracy;
  const f1 = ({ moment }: Pick<LabellerAccuracy, "moment">): string => moment.f1.toFixed(2);
  return sentences(
    text`${title} was tested against ${whole(reference.messages)} model-labelled public messages of ${reference.owners} people, each left out of its training.`,
    `For the ${unread.reference.owners} whose messages played no part in its design, ${percent(unread.moment.precision)} of the moments that it found were real, and it found ${percent(unread.moment.recall)} of the real ones.`,
    `Its F1 is ${f1(unread)} for them, ${f1(accuracy)} for everyone, and ${f1(otherLanguages)} for the ${otherLanguages.reference.owners} who write in other languages.`,
    notMeasuredOn(audit),
    details.taxonomy.file !== null &&
      "A match of the keywords that your taxonomy adds is a moment too. Those figures do not cover them.",
  );
}

function agreementOf(
  { first, second, moment, category, phase, picked }: PairAgreement,
  { categories }: Taxonomy,
): Inline {
  const labeller = ({ role, by }: LabellerName): Inline =>
    role === "built-in" ? "the built-in labeller" : text`${name(by)} (${role})`;
  const kappa = (what: string, measure: Measure): string =>
    measure.kappa
      ? `${withBounds(measure.kappa, (value) => value.toFixed(2))} on ${what}`
      : `not stated on ${what} (${whole(measure.agreed)} of ${whole(measure.compared)} agree)`;
  const said = (id: string): Inline => emphasis(name(nameOf(categories, id)));
  const confusions = [moment, category]
    .flatMap((measure) => measure.confusions.slice(0, 1))
    .map(
      (each) =>
        text`${said(each.first)} against ${said(each.second)} (${counted(each.count, "time")})`,
    );
  return sentences(
    text`${strong("Agreement")} of ${labeller(first)} with ${labeller(second)}, on ${counted(moment.compared, "message")}${picked ? ", not all drawn at random" : ""}.`,
    text`Kappa, where 1 is full agreement and 0 is chance, is ${listed([kappa("whether you stepped in", moment), kappa("why", category), kappa("when", phase)])}.`,
    confusions.length > 0 && text`Their commonest differences are ${listed(confusions)}.`,
  );
}

function models({ agreement }: Audit): Inline[] {
  const checks = agreement.modelChecks.map(
    (check) =>
      text`${strong(name(check.model))} agreed with ${name(check.person)} on ${whole(check.agreed)} of ${counted(check.compared, "card")}: it saw ${counted(check.falseMoments, "moment")} too many, and missed ${whole(check.missedMoments)}.`,
  );
  const runs = agreement.runs.map(
    (run) =>
      text`${strong("Model run")} of ${name(run.model)}, prompt ${name(run.promptVersion)}: ${counted(run.labels, "label")}, ${run.costUsd === null ? "cost unknown" : `$${run.costUsd.toFixed(2)}`}. It got ${run.canary.right} of ${run.canary.asked} hidden check messages right, and ${RUN_STATUS[run.status]}.`,
  );
  return [...checks, ...runs];
}

/** The command that makes this report again. Paths are private, and so are left to the reader. */
function commandOf(
  { demo, filter, comparison, details, reading }: Audit,
  privacy: Privacy,
  headless: boolean,
): string {
  const shellWord = (text: string): string =>
    /^[\w.-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
  const agent = filter.agent ?? (reading.agents.length > 1 && "all");
  return [
    `steerlog report ${demo ? "--demo" : "[paths]"}`,
    agent && `--agent ${agent}`,
    filter.project !== undefined &&
      `--project ${privacy.allowsQuotes ? shellWord(filter.project) : "NAME"}`,
    filter.since && `--since ${filter.since}`,
    filter.until && `--until ${filter.until}`,
    comparison && `--compare ${comparison.day}`,
    details.taxonomy.file !== null && "--taxonomy FILE",
    headless && "--headless",
    !privacy.allowsQuotes && "--no-quotes",
  ]
    .filter(Boolean)
    .join(" ");
}

export function method(audit: Audit, privacy: Privacy): Block[] {
  const headless = audit.details.all.some((message) => message.headless);
  return blocks(
    heading("Method"),
    bullets([
      whatCounts(audit),
      TIME,
      labels(audit),
      builtInLabeller(audit),
      sampling(audit),
      keywordMisses(audit),
      ...audit.agreement.pairs.map((pair) => agreementOf(pair, audit.details.taxonomy)),
      ...models(audit),
      text`${strong("Command:")} ${code(commandOf(audit, privacy, headless))}. Days are local, and weeks start on Monday.`,
    ]),
  );
}
