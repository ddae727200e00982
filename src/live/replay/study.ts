import { short } from "../../lib/git/repository.js";
import type { Failure } from "../../lib/models/backend.js";
import { type Spending, totalOf } from "../../lib/models/spending.js";
import { type Interval, wilson } from "../../lib/stats/interval.js";
import { masked, maskedCommit } from "../receipt/runner/printed.js";
import {
  type BugVerdict,
  bugVerdict,
  type ControlVerdict,
  controlVerdict,
  everyRow,
  isObjection,
  type Method,
  type Observation,
  type Seen,
} from "./result.js";
import type { TaskWords } from "./work.js";
import type { Commits } from "./written.js";

/** One bug or control, with what each method did there. */
export interface Observed<Each = Observation> extends Commits {
  readonly task: TaskWords;
  readonly results: readonly (Each & { readonly method: Method })[];
}

export type Judged<Verdict> = Observed<Observation & { readonly verdict: Verdict }> & {
  /** Of the methods together. */
  readonly verdict: Verdict;
};

/** How often something happened. */
export interface Share {
  readonly count: number;
  /** The commits that gave an answer, either way. */
  readonly of: number;
  readonly inconclusive: number;
  /** `count / of`, with Wilson's 95% interval. `null` where no commit gave an answer. */
  readonly rate: Interval | null;
}

export interface Totals {
  /** `together`: any of the methods. */
  readonly method: Method | "together";
  readonly catches: Share;
  /** Bugs that were not caught, though something objected to their commit. */
  readonly otherObjections: number;
  /** `null` with no control: they were not measured. */
  readonly falseAlarms: Share | null;
  readonly spent: Spending;
}

/** A replay with counts, as `--format json` prints it. */
export interface Study {
  /** What a reader could take from the counts, and should not. */
  readonly notChecked: readonly string[];
  /** Every bug was caught, and every control ran whole and raised no alarm. */
  readonly passed: boolean;
  readonly totals: readonly Totals[];
  readonly bugs: readonly Judged<BugVerdict>[];
  readonly controls: readonly Judged<ControlVerdict>[];
  readonly failures: readonly Failure[];
  readonly spent: Spending;
}

/** Several methods, as if they were one. */
function joined(results: readonly Seen[]): Seen {
  return { rows: results.flatMap(everyRow), checks: [], gaps: results.flatMap(({ gaps }) => gaps) };
}

function judged<Verdict extends BugVerdict | ControlVerdict>(
  { done, fix, base, task, results }: Observed,
  verdictOf: (seen: Seen) => Verdict,
): Judged<Verdict> {
  return {
    verdict: verdictOf(joined(results)),
    ...{
      done: maskedCommit(done),
      fix: fix && maskedCommit(fix),
      base: base && maskedCommit(base),
    },
    task: { ...task, text: masked(task.text) },
    results: results.map((each) => ({ verdict: verdictOf(each), ...each })),
  };
}

function shareOf<Verdict>(verdicts: readonly Verdict[], wanted: Verdict): Share {
  const count = verdicts.filter((verdict) => verdict === wanted).length;
  const of = verdicts.filter((verdict) => verdict !== "inconclusive").length;
  const rate = of === 0 ? null : wilson(count / of, of);
  return { count, of, inconclusive: verdicts.length - of, rate };
}

function totalsOf(
  method: Totals["method"],
  bugs: readonly Observed[],
  controls: readonly Observed[],
): Totals {
  const own = ({ results }: Observed): Observed["results"] =>
    results.filter((each) => method === "together" || each.method === method);
  const [onBugs, onControls] = [bugs.map(own).map(joined), controls.map(own).map(joined)];
  return {
    method,
    catches: shareOf(onBugs.map(bugVerdict), "caught"),
    otherObjections: onBugs.filter(
      (seen) => bugVerdict(seen) === "not-caught" && everyRow(seen).some(isObjection),
    ).length,
    falseAlarms:
      controls.length === 0 ? null : shareOf(onControls.map(controlVerdict), "false-alarm"),
    spent: totalOf([...bugs, ...controls].flatMap(own).map(({ spent }) => spent)),
  };
}

function caveats(bugs: readonly Observed[], controls: readonly Observed[]): string[] {
  const all = [...bugs, ...controls];
  const results = all.flatMap((each) => each.results);
  const isWritten = results.some(({ method }) => method === "receipt");
  const aboutTasks = (from: TaskWords["from"], rest: string): string | false => {
    const commits = all.filter(({ task }) => task.from === from).map(({ done }) => short(done));
    return commits.length > 0 && `The task for ${commits.join(", ")} ${rest}`;
  };
  return [
    controls.length === 0 && "False alarms: there was no control.",
    isWritten && "Whether these rows would have been written in time: they may hold hindsight.",
    aboutTasks("person", "is in your words, which may hold hindsight."),
    aboutTasks(
      "messages",
      "is from commit messages, which tell what was done, not what was asked.",
    ),
    results.some(({ sandboxed }) => sandboxed === false) &&
      "The models' commands were not sandboxed.",
    !isWritten && "Whether another run would agree: the models were asked once.",
    "Whether a catch is of this very bug: all that changed up to the fix counts as the fix.",
    "Bugs unlike these. An interval holds only for commits that were picked without regard to the result.",
  ].filter((sentence) => sentence !== false);
}

/** Gives each bug and control its verdicts, and adds them up. */
export function studyOf(observed: readonly Observed[]): Study {
  const bugs = observed.filter(({ fix }) => fix).map((each) => judged(each, bugVerdict));
  const controls = observed.filter(({ fix }) => !fix).map((each) => judged(each, controlVerdict));
  const results = observed.flatMap((each) => each.results);
  const methods = [...new Set(results.map(({ method }) => method))];
  const counted = methods.length > 1 ? [...methods, "together" as const] : methods;
  return {
    notChecked: caveats(bugs, controls),
    passed:
      bugs.every(({ verdict }) => verdict === "caught") &&
      controls.every(({ verdict }) => verdict === "no-alarm"),
    totals: counted.map((method) => totalsOf(method, bugs, controls)),
    bugs,
    controls,
    failures: results.flatMap(({ failures }) => failures),
    spent: totalOf(results.map(({ spent }) => spent)),
  };
}
