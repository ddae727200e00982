import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { OwnCheck } from "../../lib/checks/own-checks.js";
import { messageOf, UserError } from "../../lib/errors.js";
import { BUILDER_VARIABLE } from "../../lib/models/backend.js";
import { readerOfLog } from "../../logs/readers.js";
import type { Session } from "../../logs/session.js";
import { RECEIPTS_FOLDER, storeHome } from "../../workspace/store/home.js";
import { findDoneWords } from "./done-words.js";
import type { StopInput } from "./input.js";
import { judgeLastTurn, type LastTurn } from "./last-turn.js";
import { mayBeDisputed, objectionTo } from "./objections.js";
import { clearMark, retryMarkOf, setMark } from "./one-retry.js";

/** How long after the hook starts a lagging log may still catch up. */
const LAG_MS = 150;
const END_BYTES = 2_000_000;
const ADVICE =
  "Run the check now and fix what fails. If you cannot, say plainly what fails or was not checked.";

export interface StopAnswer {
  /** Why the agent is sent back, or `null` to let it stop. */
  readonly reason: string | null;
  /** What could not be done, such as running a check. It holds nothing up. */
  readonly warnings: readonly string[];
}

const MAY_STOP: StopAnswer = { reason: null, warnings: [] };

interface JudgedLog {
  readonly session: Session;
  readonly turn: LastTurn;
}

/** Most users have no config, and so never pay for loading its parser. */
async function readOwnChecks(): Promise<readonly OwnCheck[]> {
  if (!existsSync(join(storeHome(), "config.yaml"))) return [];
  return (await import("../../workspace/store/config.js")).readConfig().checks;
}

/** The end of a long log nearly always settles the matter, at a fraction of the cost. */
async function judgeLog({ transcript, closing }: StopInput, size: number): Promise<JudgedLog> {
  const ownChecks = await readOwnChecks();
  const reader = readerOfLog(transcript);
  if (size > END_BYTES) {
    const session = await reader.tail(transcript, END_BYTES);
    const turn = judgeLastTurn(session, closing, ownChecks);
    if (turn.verdictIsFinal) return { session, turn };
  }
  const session = reader.read(transcript);
  if (session.events.length === 0) throw new UserError(`${transcript} holds no conversation`);
  return { session, turn: judgeLastTurn(session, closing, ownChecks) };
}

async function readLastTurn(input: StopInput): Promise<JudgedLog> {
  const { size } = statSync(input.transcript);
  const lagOver = performance.now() + LAG_MS;
  const judged = await judgeLog(input, size);
  if (judged.turn.logged || judged.turn.disputed.length === 0) return judged;
  await sleep(Math.max(0, lagOver - performance.now()));
  const now = statSync(input.transcript).size;
  return now === size ? judged : judgeLog(input, now);
}

/** What the hook holds against a turn, and what it could not find out. */
interface Findings {
  readonly objections: string[];
  readonly warnings: string[];
}

const NOTHING: Findings = { objections: [], warnings: [] };

function projectOf({ cwd }: StopInput): string {
  return process.env.CLAUDE_PROJECT_DIR || cwd || process.cwd();
}

async function runChecks(
  input: StopInput,
  session: Session,
  checks: readonly string[],
): Promise<Findings> {
  const { checkFolder } = await import("./check-folder.js");
  const { runFastCheck } = await import("./fast-checks.js");
  const folder = checkFolder(projectOf(input), input.cwd, session);
  const found: Findings = { objections: [], warnings: [] };
  for (const command of checks) {
    try {
      const failure = await runFastCheck(command, folder);
      if (failure) found.objections.push(failure);
    } catch (error) {
      found.warnings.push(`a check was skipped: ${messageOf(error)}`);
    }
  }
  return found;
}

/** A builder cannot run the receipt, and its gate follows anyway. */
async function checkReceipt(input: StopInput, closing: string): Promise<Findings> {
  const hasReceipts =
    !process.env[BUILDER_VARIABLE] && existsSync(join(storeHome(), RECEIPTS_FOLDER));
  const words = hasReceipts ? findDoneWords(closing) : null;
  if (words === null) return NOTHING;
  try {
    const { receiptObjection } = await import("./receipt-objection.js");
    const objection = receiptObjection(input.cwd || projectOf(input), words);
    return { objections: objection === null ? [] : [objection], warnings: [] };
  } catch (error) {
    return { objections: [], warnings: [`the receipt was not looked at: ${messageOf(error)}`] };
  }
}

async function judgeStop(input: StopInput, checks: readonly string[]): Promise<StopAnswer> {
  const needsLog = input.closing === null || mayBeDisputed(input.closing) || checks.length > 0;
  const log = needsLog ? await readLastTurn(input) : null;
  const found = [
    await checkReceipt(input, log?.turn.closing ?? input.closing ?? ""),
    log?.turn.editedCode && checks.length > 0
      ? await runChecks(input, log.session, checks)
      : NOTHING,
  ];
  const objections = [
    ...(log?.turn.disputed.map(objectionTo) ?? []),
    ...found.flatMap((each) => each.objections),
  ];
  const parts = ["steerlog checked this turn against the log.", ...objections, ADVICE];
  return {
    reason: objections.length > 0 ? parts.join("\n\n") : null,
    warnings: found.flatMap((each) => each.warnings),
  };
}

/**
 * Decides whether the agent may stop, and sends it back once a turn at most. `checks` are the
 * commands that the user gave on installing.
 */
export async function answerStop(input: StopInput, checks: readonly string[]): Promise<StopAnswer> {
  const mark = retryMarkOf(input, checks);
  if (!input.retry) clearMark(mark);
  else if (existsSync(mark)) return MAY_STOP;

  const answer = await judgeStop(input, checks);
  if (answer.reason === null) return answer;
  try {
    setMark(mark);
  } catch (error) {
    // A turn has one first stop, so only a later block could repeat for ever without the mark.
    if (!input.retry) return answer;
    const warning = `the hook objects to this turn, but lets the agent stop, as it cannot record a retry: ${messageOf(error)}`;
    return { reason: null, warnings: [...answer.warnings, warning] };
  }
  return answer;
}
