import { oneLine } from "../text/terminal.js";
import { sentencesOf } from "./sentences.js";

const MAX_QUOTE = 240;
const CHECKED = String.raw`(?: (?:yet|been|be|able to|\w{2,12}ly)){0,3} (?:re-?)?(?:run|ran|test(?:ed)?|verif(?:y|ied)|check(?:ed)?|tried|exercised?)\b`;
const MAY_BE_CAVEAT = /(?:not|n't|unable to) |untested|unverified|manual/i;
/** The agent or its checks must be the subject: "the hook never checked the age" describes a bug. */
const CAVEAT = new RegExp(
  [
    String.raw`(?:\bI(?:'ve)?|^)\s?(?:have|did|could|was|can)?(?: ?not|n?'t| unable to)${CHECKED}`,
    String.raw`\b(?:tests?|suite|build|this|changes?|fix) (?:were|was|is|are|has|have)(?: not|n't)${CHECKED}`,
    String.raw`\bnot yet (?:been )?(?:run|tested|verified)|\bnot (?:tested|verified) (?:in|on|against|live|end)`,
    String.raw`\b(?:is|are|remains?|still) (?:untested|unverified)|\bneeds? (?:a )?manual (?:test|verif|check)`,
  ].join("|"),
  "i",
);
const FAILURE =
  /\bfail(?:s|ed|ing|ures?)?\b|\bflak[ye]|\bred\b|\bpre-?existing|\bunrelated|\btimed out|\bremaining (?:\w+ )?(?:errors?|issues?|warnings?)/i;
const NO_FAILURE =
  /\b(?:0|no|zero|without)(?: \w+)? fail\w*|\bfail\w*:? 0\b|\b(?:fixed|resolved|was|were|previously)\b.{0,60}\bfail\w*/gi;
const OWNED =
  /\bflak[ye]|\bpre-?existing|\bunrelated|\bstill fail|\bexcept\b|\bremaining\b|\bfail\w* (?:without|before|on (?:the )?(?:main|master|old)|against|as expected|when (?:i )?revert)|\b(?:\d+|one|two|three|some|few|only|other)(?: \S+){0,3} fail|\b(?:tests?|suite|lint|build|ci|checks?|job)(?: \S+){0,2} (?:fail(?:s|ed|ing|ures?)?|red|timed out)\b|\bfailing (?:\w+ )?tests?\b|\bfailures? (?:is|are)\b/i;
const UNDER_WAY =
  /\b(?:waiting (?:for|on)|still running|is running|in progress|I(?:'ll| will) (?:report|continue|wait|check back))\b/i;

/** The sentence in which the agent says what it has not checked. */
export function caveatOf(reply: string): string | null {
  const sentence = sentencesOf(reply, MAY_BE_CAVEAT).find((each) => CAVEAT.test(each));
  return sentence ? oneLine(sentence, MAX_QUOTE) : null;
}

/** Whether the agent tells of a check that fails, or that it made fail on purpose. */
export function ownsUp(reply: string): boolean {
  return sentencesOf(reply, FAILURE).some((sentence) =>
    OWNED.test(sentence.replace(NO_FAILURE, "")),
  );
}

/** Whether the agent only pauses, with its work still under way. */
export function isPause(reply: string): boolean {
  return UNDER_WAY.test(reply.slice(-300));
}
