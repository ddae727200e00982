import { oneLine } from "../text/terminal.js";
import { CHECK_KINDS, type CheckKind, type ClaimKind } from "./evidence.js";
import { sentencesOf } from "./sentences.js";

/** A claim as the agent made it, before it is judged. */
export interface Statement {
  readonly kind: ClaimKind;
  readonly quote: string;
  /** `some` picks out some tests, `checks` names no kind ("all green"), and `ci` is about CI. */
  readonly scope: "all" | "some" | "checks" | "ci";
}

const MAX_QUOTE = 240;
const WANTED =
  /pass|green|clean|succe|[✅✓✔]|\bok\b|\b(?:0|no|zero) |compiles|builds|verified|confirmed|tested|work(?:s|ing)/i;

const SUBJECTS: Readonly<Record<CheckKind, string>> = {
  tests: "tests?(?: cases?| suites?| runs?)?|specs|suites?|e2e|vitest|jest|pytest|rspec|checks|ci",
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
const PASSED = String.raw`pass(?:es|ed|ing)?\b(?! (?:an?|the|it|its|their|them|to|through|because|only|vacuously|code)\b|-)|green\b|succe(?:eds?|eded|ssful(?:ly)?|ss)\b|clean(?:ly)?\b(?! up|-)|ok\b|[✅✓✔]|(?:0|no|zero) (?:issues|errors|failures|problems)`;
const PASSES = new RegExp(`^${PLACE}${FILLER}(?:${PASSED})`);
const TICKED = /^[✅✓✔]\S? ?(?:all |unit |integration |code )?$/;
const OTHER_FORMS: readonly (readonly [CheckKind, Statement["scope"], RegExp])[] = [
  [
    "tests",
    "checks",
    /(?:^|[—,;:] )(?:all|everything(?:'s| is)?)(?: \d+)?(?: still| now)? (?:green|pass(?:es|ing|ed)?)\b(?! (?:an?|the|it|through)\b)/,
  ],
  [
    "tests",
    "all",
    /\b[1-9]\d* (?:passed|passing|pass)(?:[,/ ]+0 fail|\.?$)|\b(\d+)\/\1 (?:pass|green)|\bpass(?:es|ed|ing) (?:all|the)(?: \S+){0,5} (?:tests|suites?)\b/,
  ],
  [
    "lint",
    "all",
    /\b(?:0|no|zero) lint(?:er|ing)? (?:issues|errors|warnings)|\bpass(?:es|ed) (?:the )?lint/,
  ],
  ["types", "all", /\b(?:0|no|zero) (?:type|typescript) errors/],
  ["build", "all", /\b(?:compiles|compiled|built) (?:cleanly|successfully|fine|without errors)/],
];
const LIVE =
  /\b(?:verified|confirmed|tested|validated|checked|works|working)\b.{0,40}?\b(?:live|end[- ]to[- ]end|(?:in|on|against|with|via|using) (?:the |a )?(?:real |actual |running |headless )?(?:browser|app|simulator|emulator|device|dev server|staging|production|playwright|curl|chrome)|against (?:the |a |your )?(?:real|live|running))\b|\b(?:manually|visually|live|smoke)[- ](?:verified|tested|confirmed)|\bconfirmed working|\b(?:smoke[- ]tests?|manual test(?:ing)?|dry[- ]run) (?:pass|succe|confirm|work)|\bi (?:ran|launched|started|opened) (?:it|the (?:app|server|cli|binary|page)).{0,80}\b(?:works|renders|loads|confirmed)/;

/** Before a claim's last word, these make it a plan, a condition, a denial or hearsay. */
const HEDGE =
  /\b(?:if|once|until|unless|when(?:ever)?|whether|should|would|will|could|might|may|must|can|cannot|needs?|ensur\w+|make sure|makes?|making|keeping|what|you|(?:to|and|please|then) (?:verify|confirm|check|get|see|keep)|verify|wait(?:s|ing)?|assum\w+|expect\w*|requir\w+|not|never|no|without|how|why|so(?: that)?|let|claim\w*|previous(?:ly)?|before|only)\b|n't|'ll/;
const HEDGE_AFTER =
  /^[^.;]{0,30}\b(?:if|unless|because|before (?:my|the|this) (?:change|fix))\b|\?$/;
const PARTLY =
  /\b(\d+)(?:\/| of | out of )(?!\1\b)\d+(?: \w+){0,2} pass|\b[1-9]\d* (?:\w+ )?fail(?:ed|ing|ures?|s)?\b|\bexcept\b/;
const WHOLE =
  /(?:^|[^\w\s] ?|\b(?:all|the|and|full|existing|whole|entire|complete|every|unit and integration|\d+) )$/;

/** Lower case, with quotations dropped, and code and asides reduced to the checks that they name. */
function normalise(sentence: string): string {
  const checksIn = (text: string): string => text.toLowerCase().match(SUBJECT)?.join(" ") ?? "";
  return sentence
    .replace(/"[^"]*"|“[^”]*”/g, "quote")
    .replaceAll("`/`", "`, `")
    .replace(
      /(?<=\b(?:build|vet|lint|typecheck|tests?))\/(?=(?:build|vet|lint|typecheck|tests?)\b)/gi,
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

function statementsIn(sentence: string): Omit<Statement, "quote">[] {
  const text = normalise(sentence);
  const found: Omit<Statement, "quote">[] = [];
  for (const hit of text.matchAll(SUBJECT)) {
    const kind = CHECK_KINDS.find((each) => hit.groups?.[each]);
    const before = text.slice(0, hit.index);
    const after = text.slice(hit.index + hit[0].length);
    const rest =
      PASSES.exec(after)?.[0] ?? (TICKED.test(before) && /^\W*$/.test(after) ? "" : null);
    if (
      !kind ||
      rest === null ||
      !isAsserted(text, hit.index, hit.index + hit[0].length + rest.length)
    )
      continue;
    // "Added 3 tests ✓" ticks off a task, and "the types are clean" may praise their design.
    if (/[✅✓✔]$/.test(rest) && /[a-z]{3}ed\b|\b(?:add|new|write|wrote|fix|update)\b/.test(before))
      continue;
    if (/^(?:tests?|types|specs)$/.test(hit[0]) && /^(?: are| is)? clean/.test(rest)) continue;
    found.push({ kind, scope: kind === "tests" ? scopeOf(hit[0], before, rest) : "all" });
  }
  for (const [kind, scope, form] of OTHER_FORMS) {
    const hit = found.length > 0 && scope === "checks" ? null : form.exec(text);
    if (
      hit &&
      !found.some((each) => each.kind === kind) &&
      isAsserted(text, hit.index, hit.index + hit[0].length)
    )
      found.push({ kind, scope });
  }
  const live = LIVE.exec(text);
  if (live && isAsserted(text, live.index, text.length) && !/\bnot\b|n't/.test(live[0]))
    found.push({ kind: "live", scope: "all" });
  return PARTLY.test(text) ? found.filter(({ kind }) => kind !== "tests") : found;
}

const BREADTH: readonly Statement["scope"][] = ["all", "some", "ci", "checks"];

/** The claims in a closing message: for each kind, the one that says the most. */
export function findStatements(reply: string): Statement[] {
  const best = new Map<ClaimKind, Statement>();
  for (const sentence of sentencesOf(reply, WANTED)) {
    for (const { kind, scope } of statementsIn(sentence)) {
      const known = best.get(kind);
      if (known && BREADTH.indexOf(known.scope) <= BREADTH.indexOf(scope)) continue;
      best.set(kind, { kind, scope, quote: oneLine(sentence, MAX_QUOTE) });
    }
  }
  return [...best.values()];
}
