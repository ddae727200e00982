import { Worker } from "node:worker_threads";
import { codeOf, UsageError, UserError } from "../../../lib/errors.js";
import type { OpenOptions, Progress } from "../../../workspace/workspace.js";
import type { Auditor, AuditorOptions } from "./auditor.js";

export type Job = keyof Auditor;
export type Result<Name extends Job> = Awaited<ReturnType<Auditor[Name]>>;

/** The screen's line to the auditor. */
export interface Link {
  ask<Name extends Job>(job: Name, ...args: Parameters<Auditor[Name]>): Promise<Result<Name>>;
  /** It is called while logs are being read. */
  onProgress?: (progress: Progress) => void;
}

export interface Thread extends Link {
  /** What the person should be told, once the ordinary screen is back. */
  readonly warnings: readonly string[];
  /** Ends it at once, whatever it is doing. */
  stop(): void;
}

export interface ThreadOptions extends AuditorOptions {
  readonly logs: Omit<OpenOptions, "onProgress">;
}

export interface Request {
  readonly id: number;
  readonly job: Job;
  readonly args: readonly unknown[];
}

export interface Failure {
  readonly kind: "usage" | "user" | "bug";
  readonly message: string;
  readonly stack?: string;
}

export type Reply =
  | { readonly id: number; readonly result: unknown }
  | { readonly id: number; readonly failure: Failure }
  | { readonly progress: Progress }
  | { readonly warning: string };

const ERRORS = { usage: UsageError, user: UserError, bug: Error };

function errorOf({ kind, message, stack }: Failure): Error {
  return Object.assign(new ERRORS[kind](message), stack && { stack });
}

/** Starts the auditor's thread from its built file. Once it has died, every job fails with the cause. */
export function startThread(file: URL, options: ThreadOptions): Thread {
  const worker = new Worker(file, {
    workerData: options,
    // The files of its tables are handed over, and must outlive it.
    trackUnmanagedFds: false,
    resourceLimits: { maxYoungGenerationSizeMb: 16 },
  });
  const waiting = new Map<number, { resolve(result: unknown): void; reject(error: Error): void }>();
  const warnings: string[] = [];
  let asked = 0;
  let death: Error | null = null;

  const thread: Thread = {
    warnings,
    ask: (job, ...args) =>
      new Promise((resolve, reject) => {
        if (death) return reject(death);
        waiting.set(++asked, { resolve, reject });
        worker.postMessage({ id: asked, job, args } satisfies Request);
      }),
    stop: () => void worker.terminate(),
  };
  const die = (cause: Error): void => {
    death ??= cause;
    for (const { reject } of waiting.values()) reject(death);
    waiting.clear();
  };
  worker.on("message", (reply: Reply) => {
    if ("progress" in reply) thread.onProgress?.(reply.progress);
    else if ("warning" in reply) warnings.push(reply.warning);
    else {
      if ("failure" in reply) waiting.get(reply.id)?.reject(errorOf(reply.failure));
      else waiting.get(reply.id)?.resolve(reply.result);
      waiting.delete(reply.id);
    }
  });
  worker.on("error", (error) =>
    die(
      codeOf(error) === "ERR_WORKER_OUT_OF_MEMORY"
        ? new UserError("The audit ran out of memory. Open fewer logs at a time.")
        : error,
    ),
  );
  worker.on("exit", (code) => die(new UserError(`The audit's thread ended with code ${code}.`)));
  return thread;
}
