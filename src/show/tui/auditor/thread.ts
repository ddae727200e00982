// The entry point of the auditor's thread. It does one job at a time, in the order of asking.
import { parentPort, workerData } from "node:worker_threads";
import { isExpected, messageOf, UsageError } from "../../../lib/errors.js";
import { openWorkspace } from "../../../workspace/open.js";
import { Auditor } from "./auditor.js";
import type { Failure, Reply, Request, ThreadOptions } from "./link.js";

const PROGRESS_MS = 100;

function send(reply: Reply): void {
  parentPort?.postMessage(reply);
}

async function start({ logs, ...options }: ThreadOptions): Promise<Auditor> {
  let sentAt = 0;
  const workspace = await openWorkspace({
    ...logs,
    onProgress(progress) {
      if (progress.totalFiles === 0 || Date.now() - sentAt < PROGRESS_MS) return;
      sentAt = Date.now();
      send({ progress });
    },
  });
  return new Auditor(workspace, options, logs.demo ?? false, (warning) => send({ warning }));
}

/** An error loses its class on the way to another thread. */
function failureOf(error: unknown): Failure {
  const message = messageOf(error);
  if (error instanceof UsageError) return { kind: "usage", message };
  if (isExpected(error)) return { kind: "user", message };
  return { kind: "bug", message, stack: error instanceof Error ? error.stack : undefined };
}

const started = start(workerData);
// The first job reports it.
started.catch(() => {});

parentPort?.on("message", async ({ id, job, args }: Request) => {
  try {
    const auditor = await started;
    send({ id, result: await Reflect.apply(auditor[job], auditor, args) });
  } catch (error) {
    send({ id, failure: failureOf(error) });
  }
});
