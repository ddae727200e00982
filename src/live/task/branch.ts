const BRANCH_PREFIX = "steerlog/";
const MAX_WORDS = 6;
const MAX_LENGTH = 48;

/** A branch's name from the first words of a task. Give it masked text, as branches get pushed. */
export function branchNameFor(task: string): string {
  const plain = task.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const words = plain.match(/[a-z\d]+/g)?.slice(0, MAX_WORDS) ?? ["task"];
  return BRANCH_PREFIX + words.join("-").slice(0, MAX_LENGTH).replace(/-$/, "");
}
