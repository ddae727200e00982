import { spawnSync } from "node:child_process";
import { median } from "simple-statistics";

export interface Run {
  readonly seconds: number;
  /** The peak resident size, threads included. Only steerlog reports it. */
  readonly megabytes: number;
  readonly stdout: Buffer;
}

export const REPORT_MEMORY = `--import=data:text/javascript,${encodeURIComponent(
  'process.on("exit", () => process.stderr.write("\\npeak " + process.resourceUsage().maxRSS))',
)}`;

/** Times one whole process. */
export function run(
  command: string,
  args: readonly string[],
  env: NodeJS.ProcessEnv,
  input?: string,
): Run {
  const start = performance.now();
  const result = spawnSync(command, args, {
    env: { PATH: process.env.PATH, ...env },
    input,
    maxBuffer: 2 ** 30,
  });
  const seconds = (performance.now() - start) / 1000;
  if (result.status !== 0)
    throw new Error(`${command} ${args.join(" ")} failed: ${result.error ?? result.stderr}`);
  const kilobytes = Number(/peak (\d+)$/.exec(String(result.stderr))?.[1]);
  return { seconds, megabytes: (kilobytes * 1024) / 1e6, stdout: result.stdout };
}

export type Measured = Pick<Run, "seconds" | "megabytes">;

/** Runs the tasks in turn, round after round, so that a slow spell hits all alike: the median time and the highest peak. */
export function inTurn<Name extends string>(
  rounds: number,
  tasks: Readonly<Record<Name, () => Run>>,
): (name: Name) => Measured {
  const runs = new Map<string, Measured[]>();
  for (let round = 0; round < rounds; round++) {
    for (const [name, task] of Object.entries<() => Run>(tasks)) {
      const { seconds, megabytes } = task();
      runs.set(name, [...(runs.get(name) ?? []), { seconds, megabytes }]);
    }
  }
  return (name) => {
    const all = runs.get(name) ?? [];
    return {
      seconds: median(all.map((each) => each.seconds)),
      megabytes: Math.max(...all.map((each) => each.megabytes)),
    };
  };
}
