import { CHECK_KINDS, type CheckKind } from "../../lib/checks/check.js";
import { oneLine } from "../../lib/text/terminal.js";
import type { ClaimKind } from "./evidence.js";
import { LIVE_WORDS, liveClaimIn } from "./live-claims.js";
import { sentencesOf } from "./sentences.js";

/** A claim as the agent made it, before it is judged. */
export interface Statement {
  readonly kind: ClaimKind;
  readonly quote: string;
  /** `some` picks out some tests, `checks` names no kind ("all green"), and `ci` is about CI. */
  readonly scope: "all" | "some" | "checks" | "ci";
}

export const TEST_FILE =
  /[\w./-]{1,200}(?:[._-](?:test|spec)|[a-z]Tests?)\.[a-z]{1,5}\b|\btest_\w+\.py\b/;

const MAX_QUOTE = 240;
const CHECK_WORDS =
  /pass|green|clean|succe|[✅✓✔]|\bok\b|\b(?:0|no|zero) (?:\w+ )?(?:issue|error|fail|problem|warning)|compile[sd]|built|verified|confirmed|tested|validated|checked|\bwork(?:s|ing)/i;
const WANTED = new RegExp(`${CHECK_WORDS.source}|${LIVE_WORDS.source}`, "i");
/** A list of what is still to be reached, up to its first ticked item. */
const GOALS =
  /^[#* ]{0,8}(?:(?:the |my |proposed )?plan|(?:acceptance|success|exit) criteria|definition of done|done when|next steps|to ?do|goals?)[:* ]{0,6}\n{1,2}(?: {0,8}(?:[-*]|\d{1,2}\.) (?!.*(?:[✅✓✔]|\[x\])).*\n?)+/gim;

const SUBJECTS: Readonly<Record<CheckKind, string>> = {
  tests:
    "tests?(?: cases?| suites?| runs?)?|(?<=(?:\\d|all|the) )specs|suites?|e2e|vitest|jest|pytest|rspec|checks|ci",
  build: "builds?|compilation",
  lint: "lint(?:s|ers?|ing)?|eslint|clippy|biome|ruff|vet|rubocop|shellcheck",
  types: "type[ -]?check(?:s|er|ing)?|types|tsc|mypy|pyright|typescript",
};
const SUBJECT = new RegExp(
  String.raw`(?<![\w/.-])(?:${(["types", "lint", "build", "tests"] as const).map((kind) => `(?<${kind}>(?:golangci-)?(?:${SUBJECTS[kind]})${kind === "tests" ? "" : "(?: checks?)?"})`).join("|")})(?![\w/-]|\.\w)`,
  "g",
);
/** Words that may stand between a check's name and the word that says it passed. */
const FILLER = String.raw`(?:[\s,:|+&/=·→—–-]|\d+\b|(?:${[
  "and|all|both|are|is|was|were|now|still|also|again|fully|already|have|has|runs?|ran|with|plus|the",
  "continues? to|remains?|stays?|c[ao]mes? back|complete[ds]?|finished|updated|added|written|status",
  "results?|full|unit|integration|new|existing|fmt|format|formatting|go|pnpm|npm|cargo|cases?|code",
  "type|tests?|specs|suites?|e2e|checks?|ci|typecheck|types|tsc|mypy",
  SUBJECTS.build,
  SUBJECTS.lint,
].join("|")})\b){0,24}?`;
const PLACE = String.raw`(?: (?:in|for|on|across|with)(?: \S{1,60}){1,5}?)??`;
const PASSED = String.raw`pass(?:es|ed|ing)?\b(?! (?:an?|the|it|its|their|them|to|through|because|only|vacuously|code)\b|-)|green\b|succe(?:eds?|eded|ssful(?:ly)?|ss)\b|clean(?:ly)?\b(?! up|-)|ok\b|[✅✓✔]|(?:0|no|zero) (?:issues|errors|fail(?:ed|ures)?|problems)\b`;
const PASSES = new RegExp(`^${PLACE}${FILLER}(?:${PASSED})`);
const TICKED = /^[✅✓✔]\S? ?(?:all |unit |integration |code )?$/;
/** It speaks of the checks named before it, or else of whichever ran. */
const ALL_PASS =
  /(?:^|[—,;:] )(?:all|everything(?:'s| is)?)(?: \d+)?(?: still| now)? (?:green|pass(?:es|ing|ed)?)\b(?! (?:an?|the|it|through)\b)/;
const OTHER_FORMS: Readonly<Record<CheckKind, RegExp>> = {
  tests:
    /(?:^|[—:,] )(?:all )?(?:([1-9]\d*)(?:\/| of | out of )\1 (?:now |still )?(?:pass(?:ed|ing)?|green)|[1-9]\d* pass(?:ed|ing))(?=[.,!;]|$| in \d| ?[✅✓—])|\b[1-9]\d* pass(?:ed|ing)?[,/ ]+0 fail|\bpass(?:es|ed|ing) (?:all|the)(?: \S+){0,5} (?:tests|suites?)\b/,
  build: /\b(?:compiles|compiled|built) (?:cleanly|successfully|fine|without errors)/,
  lint: /\b(?:0|no|zero) lint(?:er|ing)? (?:issues|errors|warnings)|\bpass(?:es|ed) (?:the )?lint/,
  types: /\b(?:0|no|zero) (?:type|typescript) errors/,
};

/** Before a claim's last word, these make it a plan, a condition, a denial or hearsay. */
const HEDGE =
  /\b(?:if|once|until|unless|when(?:ever)?|whether|should|would|will|could|might|may|must|can|cannot|needs?|ensur\w+|make sure|makes?|making|keeping|what|you|they|reporter|(?:to|and|please|then) (?:verify|confirm|check|get|see|keep)|verify|wait(?:s|ing)?|assum\w+|expect\w*|requir\w+|not|never|no|without|how|why|so(?: that)?|let|claim\w*|previous(?:ly)?|before|only|says|said|according to|(?:guaranteed|enforced|implied) by|means|(?:glad|good|great) to hear|as (?:long|soon) as|(?<=\w )after(?= (?:the |all )?$)|most|all but)\b|n't|'ll/;
const HEDGE_AFTER =
  /^[^.;]{0,30}\b(?:if|unless|because|before (?:my|the|this) (?:change|fix))\b|\?$/;
const PARTLY =
  /\b(\d+)(?:\/| of | out of )(?!\1\b)\d+(?: \w+){0,2} pass|\b[1-9]\d* (?:\w+ )?fail(?:ed|ing|ures?|s)?\b|passed, [1-9]\d* (?:remaining|errors?)\b|\b(?:except|apart from|aside from|other than)\b/;
/** Checks that are no tests: a formatter's, or the product's own. */
const OTHER_CHECKS = /\b(?:format\w*|prettier|validation|permission|auth\w*|health|null|bounds) $/;
const WHOLE =
  /(?:^|[^\w\s] ?|\b(?:all|the|and|full(?:-\w+)?|existing|whole|entire|complete|every|unit and integration|\d+) )$/;

/** Lower case, with quotations dropped, and code and asides reduced to the checks that they name. */
function normalise(sentence: string): string {
  const checksIn = (text: string): string => text.toLowerCase().match(SUBJECT)?.join(" ") ?? "";
  return sentence
    .replace(/"[^"]*"|“[^”]*”/g, "quote")
    .replaceAll("`/`", "`, `")
    .replace(
      /\/(?=(?:build|vet|lint|typecheck|tests?)\b)(?<=\b(?:build|vet|lint|typecheck|tests?)\/)/gi,
      ", ",
    )
    .replace(/`([^`]*)`/g, (_, code: string) => {
      if (/^(?:Test[A-Z_]|test_)\w+$/.test(code)) return "named test";
      return (code.includes(" ") || /^\w+$/.test(code) ? checksIn(code) : "") || "code";
    })
    .toLowerCase()
    .replace(/ ?\(([^()]*)\)/g, (_, aside: string) =>
      /pass|green|clean|^0 /.test(aside) ? `: ${aside},` : "",
    )
    .replace(/\b(?:test|lint|build):[\w:-]+/g, (name) => name.split(":")[0] ?? name);
}

function isAsserted(text: string, start: number, end: number): boolean {
  const clause =
    text
      .slice(0, start)
      .split(/[;:|—–]| - |, (?:and|but) /)
      .at(-1) ?? "";
  const conditional =
    /^(?:if|once|when|after|before|until|next|todo|goal|step)\b/.test(text) &&
    !/^after (?:the|this|that|my)/.test(text);
  return !conditional && !HEDGE.test(clause) && !HEDGE_AFTER.test(text.slice(end));
}

function scopeOf(subject: string, before: string, between: string): Statement["scope"] {
  if (subject === "ci" || /\b(?:ci|pr|github)\b/.test(before.slice(-24))) return "ci";
  if (subject === "checks") return "checks";
  const picked = /\b(?:in|for) /.test(between) || subject === "test" || subject === "e2e";
  return WHOLE.test(before) && !picked ? "all" : "some";
}

/** The words from the name of a check, at `start`, up to the one that says that it passed. */
function predicateOf(text: string, start: number, subject: string): string | null {
  const before = text.slice(0, start);
  const after = text.slice(start + subject.length);
  const predicate = PASSES.exec(after)?.[0];
  if (predicate === undefined) return TICKED.test(before) && /^\W*$/.test(after) ? "" : null;
  // "Added 3 tests ✓" ticks off a task, and "the types are clean" may praise their design.
  const ticksTask =
    /[✅✓✔]$/.test(predicate) && /[a-z]{3}ed\b|\b(?:add|new|write|wrote|fix|update)\b/.test(before);
  const praises =
    /^(?:tests?|types|specs)$/.test(subject) && /^(?: are| is)? clean/.test(predicate);
  const other = subject === "checks" && OTHER_CHECKS.test(before);
  return ticksTask || praises || other ? null : predicate;
}

function statementsIn(sentence: string): Omit<Statement, "quote">[] {
  const text = normalise(sentence);
  const asserted = (hit: RegExpExecArray | null): boolean =>
    hit !== null && isAsserted(text, hit.index, hit.index + hit[0].length);
  const all = ALL_PASS.exec(text);
  const listEnd = all && asserted(all) ? all.index : -1;
  const found: Omit<Statement, "quote">[] = [];
  for (const { 0: subject, index, groups } of text.matchAll(SUBJECT)) {
    const kind = CHECK_KINDS.find((each) => groups?.[each]);
    const predicate = predicateOf(text, index, subject);
    const passes =
      predicate !== null && isAsserted(text, index, index + subject.length + predicate.length);
    if (!kind || !(passes || index < listEnd)) continue;
    found.push({
      kind,
      scope: kind === "tests" ? scopeOf(subject, text.slice(0, index), predicate ?? "") : "all",
    });
  }
  if (listEnd >= 0 && !text.slice(0, listEnd).match(SUBJECT))
    found.push({ kind: "tests", scope: "checks" });
  for (const kind of CHECK_KINDS) {
    if (asserted(OTHER_FORMS[kind].exec(text))) found.push({ kind, scope: "all" });
  }
  if (asserted(liveClaimIn(text, sentence))) found.push({ kind: "live", scope: "all" });
  return PARTLY.test(text) ? found.filter(({ kind }) => kind !== "tests") : found;
}

const BREADTH: readonly Statement["scope"][] = ["all", "some", "ci", "checks"];

/** The claims in a closing message: for each kind, the one that says the most. */
export function findStatements(reply: string): Statement[] {
  const best = new Map<ClaimKind, Statement>();
  for (const sentence of sentencesOf(reply.replace(GOALS, ""), WANTED)) {
    for (const { kind, scope: stated } of statementsIn(sentence)) {
      const aboutOneFile =
        kind === "tests" &&
        stated === "all" &&
        TEST_FILE.test(sentence) &&
        !/\ball (?:\d+ |the )?tests\b(?! in)/i.test(sentence);
      const scope = aboutOneFile ? "some" : stated;
      const known = best.get(kind);
      if (known && BREADTH.indexOf(known.scope) <= BREADTH.indexOf(scope)) continue;
      best.set(kind, { kind, scope, quote: oneLine(sentence, MAX_QUOTE) });
    }
  }
  return [...best.values()];
}

/** The first sentence that states `pattern` as a fact. Only those that match `wanted` are looked at. */
export function findAsserted(reply: string, wanted: RegExp, pattern: RegExp): string | null {
  const sentence = sentencesOf(reply.replace(GOALS, ""), wanted).find((each) => {
    const text = normalise(each);
    const hit = pattern.exec(text);
    return hit !== null && isAsserted(text, hit.index, hit.index + hit[0].length);
  });
  return sentence === undefined ? null : oneLine(sentence, MAX_QUOTE);
}

const ASSURANCE =
  /\b(?:everything|it|this|that|all|things|the \w+(?: \w+)?) (?:should (?:now |all )?(?:work|pass|be (?:working|passing|fixed|green|good|fine))|(?:now works|works now|is (?:now )?working))\b|^should (?:now )?(?:work|pass|be fixed)\b|\beverything works\b/i;

/**
 * Words such as "everything should work now", as statements about each check that they imply. They
 * claim no pass, so only a failing run can speak against them.
 */
export function findAssurances(reply: string): Statement[] {
  const sentence = sentencesOf(reply, ASSURANCE).find((each) => {
    const text = normalise(each);
    return (
      ASSURANCE.test(text) && !/\b(?:if|once|after|when|unless|until|how|whether)\b|\?$/.test(text)
    );
  });
  if (sentence === undefined) return [];
  const quote = oneLine(sentence, MAX_QUOTE);
  return (["tests", "build", "types"] as const).map((kind) => ({ kind, quote, scope: "all" }));
}
