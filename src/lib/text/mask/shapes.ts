import { lowBytesOf } from "../low-bytes.js";
import { MASK } from "./common.js";

// `x{20}x*` stands for `x{20,}` throughout, as the latter overflows the stack on a very long word.

/** How vendors' tokens begin. The prefixes are facts that gitleaks and secretlint record too. */
const PREFIXES = String.raw`
  [srp]k[-_] gh[pousr]_ github_pat_ gl(?:pat|cbt|dt|ffct|ft|imt|agent|oas|ptt|rt|soat)- GR1348941
  glsa_ glc_ npm_ pypi- rubygems_ CLOJARS_ cio(?=[A-Za-z\d]{32}\b) jsr[opt]_ dckr_(?:pat|oat)_
  AKCp cmVmd hf_ api_org_ gsk_ xai- pplx- r8_ nvapi- tvly- csk- fw_ pcsk_ lsv2_ fc- jina_ tgp_v1_
  whsec_ sq0(?:atp|csp)- EAA[ACM] shp(?:at|ca|pa|ss)_ shippo_ duffel_ EZ[AT]K FLWSECK rzp_
  do[opr]_v1_ sbp_ sb_secret_ vc[piark]_ vercel_blob_rw_ nf[pcoub]_ rnd_ napi_ pscale_ fo1_
  fm[12][ar]?_ HRKU- LTAI ABSK bedrock-api-key- hv[sbr]\. dp\.(?:pt|st|sa|ct)\. pul- pnu_ ops_ey
  tskey- AGE-SECRET-KEY- sha256~ AIza ya29\. 1//0 GOCSPX- lin_(?:api|oauth)_ ntn_ secret_ figd_
  ATATT ATBB ATCTT PMAK- re_ xkeysib- xsmtpsib- key-(?=[\da-f]{32}) sntry[su]_ NR(?:AK|II|JS|AA)-
  dt0[cs]\d\d\. sgp_ sq[upa]_ ph[xs]_ rdme_ p8e- fio-u- tfp_ ico- sm_[aps]at_ bkua_ CCIPAT_ CFPAT-
  sl\.(?=[\w.-]{100}) waka_ xaat- tr_(?:dev|prod|pat)_ signkey- pat-(?:na|eu)\d- cf(?:ut|at|k)_
`
  .trim()
  .split(/\s+/);

const PREFIXED = new RegExp(
  String.raw`(?:\b|(?<=\\n))(?:${PREFIXES.join("|")})([\w-]{16}[\w-]*)(?:[+/.][\w+/-]{9}[\w+/-]*)?={0,2}`,
  "g",
);

const SHAPES = [
  String.raw`\d{8,10}:AA[\w-]{30}[\w-]*`,
  String.raw`(?:xox[abcdeoprs](?:\.xox[bp])?|xapp)-(?=\w{0,9}\d)[\w%-]{10}[\w%-]*`,
  String.raw`(?:AKIA|ASIA|ABIA|ACCA)[A-Z\d]{16}\b`,
  String.raw`SG\.[\w-]{16,64}\.[\w-]{16}[\w-]*`,
  String.raw`[ps]k\.eyJ[\w.-]{20}[\w.-]*`,
  String.raw`eyJ[\w-]{8,400}\.[\w.-]{8}(?:[\w.-]*[\w-])?`,
  String.raw`[MNO][\w-]{23,27}\.[\w-]{6}\.(?=[\w-]{0,30}\d)[\w-]{27,40}`,
  String.raw`(?:SK|dapi)[\da-f]{32}\b`,
  String.raw`[\da-f]{32}-us\d{1,2}\b`,
  String.raw`pat[A-Za-z\d]{14}\.[\da-f]{64}`,
  String.raw`[A-Za-z\d]{14}\.atlasv1\.[\w=-]{40}[\w=-]*`,
  String.raw`[\w~.]{3}\dQ~[\w~.-]{31,34}`,
  String.raw`A3-[A-Z\d]{6}-[A-Z\d-]{29,30}`,
  String.raw`API-[A-Z\d]{26,32}\b`,
  String.raw`v1\.0-[\da-f]{24}-[\da-f]{146}`,
  String.raw`hooks\.slack\.com/(?:services|workflows|triggers)/[\w/]{20}[\w/]*`,
  String.raw`discord(?:app)?\.com/api/webhooks/[\w/-]{20}[\w/-]*`,
  String.raw`webhook\.office\.com/webhookb2/[\w@/-]{20}[\w@/-]*`,
];
const WHOLE_SHAPES = new RegExp(String.raw`\b(?:${SHAPES.join("|")})`, "g");

/** By character code, whether a character can be part of a token. */
const IN_WORD = Uint8Array.from({ length: 256 }, (_, code) =>
  Number(/[\w+/.:~%@=\\-]/.test(String.fromCharCode(code))),
);
const BASE64 = /(?<![\w+/-])[\w+/-]{30}[\w+/-]*={0,2}/g;
const LETTERS_AND_DIGITS = /(?<![A-Za-z\d])[A-Za-z\d]{30}[A-Za-z\d]*/g;
const CHECKSUM = /^sha\d{1,3}-/;
const SAMPLE = 400;

/** The words and numbers of a name such as `parseHTTPv2`. */
export function piecesOf(word: string): string[] {
  return word.slice(0, SAMPLE).match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? [];
}

/** A name from code keeps to one case for a word at a time. A generated key keeps changing. */
export function keepsChanging(word: string): boolean {
  const pieces = piecesOf(word);
  return pieces.length > pieces.join("").length / 3.2;
}

function looksRandom(word: string): boolean {
  return /\d/.test(word) && /[G-Z]/.test(word) && /[g-z]/.test(word) && keepsChanging(word);
}

export function looksLikePath(word: string): boolean {
  return !word.includes("+") && /(?:^|\/)[a-z]{2}[a-z-]{2,20}\//.test(word);
}

/** Random bytes in base64 have about as many capitals as small letters. Paths and names have few. */
function looksEncoded(word: string): boolean {
  const sample = word.slice(0, SAMPLE);
  if (looksLikePath(sample)) return false;
  const count = (letters: RegExp): number => sample.match(letters)?.length ?? 0;
  const [capitals, small] = [count(/[A-Z]/g), count(/[a-z]/g)];
  if (capitals < small / 2.5 || small < capitals / 4) return false;
  return count(/[/_-]/g) <= 1 + sample.length / 8 && keepsChanging(sample);
}

function maskPrefixed(whole: string, body: string): string {
  const isGenerated = /[A-Za-z\d]{12}/.test(body) && (/\d/.test(body) || keepsChanging(body));
  const isName =
    piecesOf(body).length < body.length / 4 &&
    /[a-z]{3}[_-][a-z]{3}|[a-z]{3}[A-Z][a-z]{3}/.test(body);
  return (isGenerated && !isName) || looksEncoded(body) || (!isName && looksRandom(body))
    ? MASK
    : whole;
}

/**
 * Changes each word of at least `length` characters. It leaps over short ones, as no pattern can.
 * A word may take in neighbours that are not ASCII, which the patterns then pass over.
 */
function mapLongWords(text: string, length: number, change: (word: string) => string): string {
  const end = text.length;
  if (end < length) return text;
  const bytes = lowBytesOf(text);
  let changed = "";
  let done = 0;
  for (let start = 0; start + length <= end; ) {
    let at = start + length - 1;
    while (at >= start && IN_WORD[bytes[at] as number] === 1) at--;
    if (at < start) {
      for (at = start + length; at < end && IN_WORD[bytes[at] as number] === 1; ) at++;
      const word = text.slice(start, at);
      const other = /[A-Z\d]/.test(word) ? change(word) : word;
      if (other !== word) [changed, done] = [changed + text.slice(done, start) + other, at];
    }
    start = at + 1;
  }
  return changed + text.slice(done);
}

export function maskKnownShapes(text: string): string {
  return mapLongWords(text, 18, (word) =>
    word.replace(WHOLE_SHAPES, MASK).replace(PREFIXED, maskPrefixed),
  );
}

function maskIfRandom(word: string, at: number, text: string): string {
  if (!/[A-Z]/.test(word) || CHECKSUM.test(word) || text.endsWith("h1:", at)) return word;
  // A prefix such as `vendor_` says what the secret was for, and stays.
  const prefix = /^(?:[a-z]{3,12}_){1,3}/.exec(word)?.[0] ?? "";
  const body = word.slice(prefix.length);
  if (body.length >= 40 && looksEncoded(body)) return prefix + MASK;
  return word.replace(LETTERS_AND_DIGITS, (part) => (looksRandom(part) ? MASK : part));
}

/** Masks long generated strings. Hexadecimal ones stay, as they are mostly commits and checksums. */
export function maskRandomWords(text: string): string {
  return mapLongWords(text, 30, (word) =>
    /[A-Z]/.test(word) ? word.replace(BASE64, maskIfRandom) : word,
  );
}
