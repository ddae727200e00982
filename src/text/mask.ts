export const MASK = "[secret]";

// Every repeat is bounded or cannot restart inside itself, so masking takes linear time.
const KNOWN_SHAPES = new RegExp(
  [
    String.raw`\b(?:sk|rk|pk)[-_](?=[\w-]{0,60}\d)[\w-]{20,}`,
    String.raw`\b(?:gh[pousr]_|github_pat_|glpat-|npm_|hf_|whsec_|dop_v1_|shpat_|lin_api_|sbp_|gsk_|xai-|pypi-)(?=[\w-]{0,60}[A-Z\d])(?=[\w-]{0,40}[a-zA-Z\d]{16})[\w-]{20,}`,
    String.raw`\bxox[abeprs]-[\w-]{10,}`,
    String.raw`\b(?:AKIA|ASIA)[A-Z\d]{16}\b`,
    String.raw`\b(?:AIza|ya29\.|GOCSPX-)[\w-]{24,}`,
    String.raw`\bSG\.[\w-]{16,64}\.[\w-]{16,}`,
    String.raw`\beyJ[\w-]{8,400}\.[\w-]{8,}(?:\.[\w-]*)?`,
    String.raw`\bhooks\.slack\.com/services/[\w/]{20,}`,
    String.raw`\bdiscord\.com/api/webhooks/[\w/-]{20,}`,
  ].join("|"),
  "g",
);

const PRIVATE_KEY =
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,10}-----(?:[\s\S]{0,8000}?-----END [A-Z ]{0,40}-----|(?:(?:\s|\\n){1,20}[\w+/=]{20,}){0,200})/g;
// Output is often cut before a key's first line.
const KEY_LINES =
  /^(?=.{0,63}[A-Z])(?=.{0,63}[a-z])(?:[A-Za-z\d+/]{64,76}\r?\n){1,200}(?:[\w+/=]{1,76}\r?\n)?(?:-----END [A-Z ]{0,40}-----)?/gm;
const URL_PASSWORD = /(:\/\/[^\s:/@]{0,100}:)[^\s/]{1,200}(?=@[\w[])/g;
const AUTHORIZATION = /\b((?:Bearer|Basic|[Tt]oken) )(?=[\w.~+/-]{0,60}[\d=])[\w.~+/=-]{16,}/g;
const CURL_USER = /(\bcurl [^\n]{0,200}?(?:-u|--user) ["']?[^\s:]{1,100}:)[^\s"']+/g;

const NAME =
  "(?:secret|token|passw(?:or)?d|passphrase|(?:api|access|private|secret|account)[- ]?key|_key)";
const NAMED_VALUE = new RegExp(
  String.raw`(${NAME}\\?["']?(?: {0,3}[:=] {0,3}| is | (?=["'])))(\\?"[^"\n]{4,400}"|'[^'\n]{4,400}'|[^\s"'\`,;&]{4,})`,
  "gi",
);
const FLAG_VALUE = new RegExp(String.raw`(--${NAME} )([^\s"'-]\S{3,})`, "gi");

// One pass over the text decides whether the slower rules can match at all.
const HINT = /secret|token|passw|passphrase|key|Bearer |Basic |:\/\/|curl /i;

/** Tells a literal from code and prose that only name a secret: `token: string`, `$TOKEN`. */
function isLiteral(name: string, value: string): boolean {
  const bare = value.replace(/^\\?["']|\\?["']$/g, "");
  if (bare.startsWith(MASK) || /^[$<{%(]|^[\w.]+[(<[]|^\d{1,5}\W?$/.test(bare)) return false;
  const isPassword = /^(?:--)?pass/i.test(name);
  if (bare !== value) return isPassword || (bare.length >= 8 && !bare.includes(" "));
  if (/^[A-Z_]+=$|^--/.test(name)) return true;
  if (/^[a-z_]+(?:\.[a-z_]\w*)+\W?$/i.test(bare)) return false;
  return /\d|[!@#$%^*]./.test(bare) ? isPassword || bare.length >= 8 : bare.length >= 24;
}

function maskValue(whole: string, name: string, value: string): string {
  return isLiteral(name, value) ? name + MASK : whole;
}

/** Replaces keys, tokens and passwords of known shapes. It cannot know every secret. */
export function mask(text: string): string {
  const keyless = text.includes("PRIVATE KEY")
    ? text.replace(PRIVATE_KEY, MASK).replace(KEY_LINES, MASK)
    : text;
  const masked = keyless.replace(KNOWN_SHAPES, MASK);
  if (!HINT.test(masked)) return masked;
  return masked
    .replace(URL_PASSWORD, `$1${MASK}`)
    .replace(AUTHORIZATION, `$1${MASK}`)
    .replace(CURL_USER, `$1${MASK}`)
    .replace(NAMED_VALUE, maskValue)
    .replace(FLAG_VALUE, maskValue);
}
