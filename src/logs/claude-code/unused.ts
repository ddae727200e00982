/** Types of record from which the digest takes nothing. */
export const UNUSED_TYPES: ReadonlySet<string> = new Set(
  `progress file-history-snapshot file-history-delta last-prompt agent-name agent-color mode tag
  bridge-session agent-setting atis-latch cost-state continued-in api-request api-request-shape
  api-request-blob api-request-route call-started declined-call tools-used`.split(/\s+/),
);

// With no brace before it, this `type` is the record's own and not an inner object's.
const EARLY_TYPE = /^\{(?:[^{]*?,)??"type":"([\w-]+)",/;

// Signs that another record is glued on, whole or after a cut: parts of `parentUuid"`,
// `queue-operation` and `pr-link`. A search is quickest for a short text that starts with a rare letter.
const MAY_HOLD_MORE = ['Uuid"', "queue-", "-link", "}{", "\0"];

/**
 * The type of a line that is one unused record, told without parsing it. It is `null` whenever
 * that is not plain to see, so another key order or spacing costs time and nothing else.
 */
export function unusedType(line: string): string | null {
  const [head = "", type = ""] = EARLY_TYPE.exec(line) ?? [];
  if (!UNUSED_TYPES.has(type) || !line.endsWith("}")) return null;
  return MAY_HOLD_MORE.some((sign) => line.includes(sign, head.length)) ? null : type;
}
