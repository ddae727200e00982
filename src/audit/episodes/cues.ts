import type { Message } from "../../analyse/messages/message.js";
import type { LabelledMessage } from "../labels/label.js";

const READ_LENGTH = 400;
// Texts whose lengths differ by more than this need no comparing.
const RETYPING_SLACK = 20;

const STILL =
  /\bstill\b|\bsame (?:error|issue|problem|bug|thing|result|failure|behaviou?r)|\bno (?:change|difference|luck)\b|\b(?:did ?n[o']?t|does ?n[o']?t|has ?n[o']?t|not) (?:fix|help|solve|resolve)|\b(?:that|this|it) did ?n[o']?t work|\bnot (?:\w+ )?fixed\b/;
// The same in Spanish, Portuguese, French, German, Italian, Russian, Chinese, Japanese and Korean.
const STILL_ABROAD =
  /(?<!\p{L})(?:sigue|todavía|mismo (?:error|problema)|ainda|continua (?:a|com|sem|dando|igual)|mesmo (?:erro|problema)|toujours (?:pas|le|la|rien|pareil)|même (?:erreur|problème)|immer noch|noch immer|(?:gleiche|selbe)[rns]? (?:fehler|problem)|ancora|stesso (?:errore|problema)|вс[её] ещ[её]|по-прежнему|та же ошибка)(?!\p{L})|仍然|依然|依旧|[还還]是(?:不|没|沒|有|一|报|報|会|會)|まだ|同じエラー|여전히|아직|똑같/u;
const AGAIN = /\b(?:again|same|nope|nothing)\b|^no\b/;
// A message that opens in one of these ways turns to something else.
const OTHER_SUBJECT =
  /^.{0,80}\b(?:also|another|one more|next|other|separate|unrelated|second|different|new) (?:\w+ )?(?:thing|issue|problem|bug|error)|^\W*(?:\w+\W+){0,3}(?:also|additionally|btw|by the way)\b|^\W*(?:\w+\W+){0,2}now\b/;
// The whole message says no more than that nothing has changed.
const BARE_DENIAL =
  /^(?:(?:no+pe|no (?:luck|change|difference|dice|joy)|nothing(?: changed)?|(?:the )?same(?: thing| error| issue| problem| result| as before)?|still(?: the same| nothing| no| there)?|nada|igual|rien|pareil|nichts|niente|不行|没用|沒用|一样|一樣|[だダ][めメ]|안 ?돼요?)[\s\p{P}\p{S}]*){1,3}$/u;
const IMAGE_MARK = /\[image[^\]]{0,20}\]/g;
const CAME_BACK =
  /\b(?:fail|br[eo]|crash|happen|show|appear|see|saw|get|got|hang|stuck|wrong|missing|error|issue|bug|problem)[^.\n]{0,40}(?<!try |run |check |it )\bagain\b|\bhappened again\b|\b(?:is|are|it's|come|comes|came|coming) back\b(?! (?:to|with|as|from|empty))|\breappear|\b(?:regressed|is a regression)\b|\b(?:saw|seen|had|fixed|reported) (?:\w+ ){0,2}(?:earlier|before|previously|yesterday|last (?:time|week))/;

/** The start of the person's own words, in lower case. */
export function openingWords({ ownWords }: Pick<Message, "ownWords">): string {
  return ownWords.slice(0, READ_LENGTH).toLowerCase().replaceAll("’", "'");
}

/** The person says that a fix did not help. */
export function saysStillBroken(message: Pick<Message, "ownWords">): boolean {
  const words = openingWords(message);
  return STILL.test(words) || STILL_ABROAD.test(words) || BARE_DENIAL.test(words);
}

/** A weaker hint of the same. */
export function saysAgain(message: Message): boolean {
  return AGAIN.test(openingWords(message));
}

/** The person turns to another problem: "one more thing", "also", "now it…". */
export function saysOtherSubject(message: Message): boolean {
  return OTHER_SUBJECT.test(openingWords(message));
}

/** The message is only a denial, such as "nope", or only an image. */
export function isBareFollowUp(message: Message): boolean {
  const words = openingWords(message).replace(IMAGE_MARK, "").trim();
  return words === "" ? message.images > 0 && message.pastedLines === 0 : BARE_DENIAL.test(words);
}

/** The same text, whatever its case, spacing and punctuation. An image may show anything, so it never is. */
export function repeats(earlier: Message, later: Message): boolean {
  const letters = ({ text }: Message): string => text.toLowerCase().replace(/[\s\p{P}]+/gu, "");
  return (
    later.images === 0 &&
    earlier.pastedError === later.pastedError &&
    earlier.pastedLines === later.pastedLines &&
    Math.abs(earlier.text.length - later.text.length) < RETYPING_SLACK &&
    letters(later) !== "" &&
    letters(earlier) === letters(later)
  );
}

/** The label says so. The built-in labeller's needs the words to say so too. */
export function isStillBroken(
  message: Pick<LabelledMessage, "ownWords" | "kinds" | "labelledBy">,
): boolean {
  if (!message.kinds.includes("still-broken")) return false;
  return message.labelledBy !== "built-in" || saysStillBroken(message);
}

/** The person says that they have met this defect before. */
export function saysCameBack(message: Message): boolean {
  return CAME_BACK.test(openingWords(message));
}

const GO_AHEAD =
  /^(?:(?:yes|yeah|yep|yup|sure|y|go ahead|go on|go for it|do it|do that|please do|proceed|continue|option \w|(?:please |let'?s )?(?:fix|implement|apply) (?:it|that|this|them|both))\b|(?:ok|okay|\d)\W*$)/;

/** The person lets the agent go on with what it proposed. */
export function saysGoAhead(message: Message): boolean {
  return GO_AHEAD.test(openingWords(message));
}

const FIXED =
  /\b(?:fixed|resolved|patched|reverted|pushed|restarted|should (?:now )?(?:work|pass|be fixed)|now (?:works|passes)|try (?:it )?(?:again|now))\b/i;

/** The agent says that it has mended something. */
export function saysFixed(reply: string): boolean {
  return FIXED.test(reply);
}

const OTHER_DEFECT =
  /\b(?:different|new|another|separate|next) (?:\w+ )?(?:error|issue|problem|bug|failure)|progress|\bnow (?:work|pass)|(?:is|'s) (?:now )?working|\btwo (?:issues|things|problems|bugs)/i;

/** The agent takes a report for a step forward, or for another defect. */
export function saysOtherDefect(reply: string): boolean {
  return OTHER_DEFECT.test(reply);
}
