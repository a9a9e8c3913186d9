import { proxy, wrap } from 'comlink';
import type { Jobs } from './jobs.ts';

export type JobName = keyof Jobs;
export type JobRequest<Name extends JobName> = Parameters<Jobs[Name]>[0];
export type JobResult<Name extends JobName> = Awaited<ReturnType<Jobs[Name]>>;

/** A long job's second argument, which it calls as it goes. */
export type JobListener<Name extends JobName> = Parameters<Jobs[Name]>[1];

type RemoteJobs = {
  [Name in JobName]: (request: JobRequest<Name>, listener?: unknown) => Promise<JobResult<Name>>;
};

/** A cancelled job may finish within this long, which is quicker than starting a new worker. */
const GRACE_MS = 500;

/** One worker, running one job at a time, so that a job cancelled while it waits costs nothing. */
export class Simulator {
  private running?: { worker: Worker; jobs: RemoteJobs };
  private queue: Promise<unknown> = Promise.resolve();

  run<Name extends JobName>(
    name: Name,
    request: JobRequest<Name>,
    signal: AbortSignal,
    listener?: JobListener<Name>,
  ): Promise<JobResult<Name>> {
    const result = this.queue.then(() => this.start(name, request, signal, listener));
    this.queue = result.catch(() => {});
    return result;
  }

  private start<Name extends JobName>(
    name: Name,
    request: JobRequest<Name>,
    signal: AbortSignal,
    listener?: JobListener<Name>,
  ): Promise<JobResult<Name>> {
    signal.throwIfAborted();
    if (!this.running) {
      const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
      this.running = { worker, jobs: wrap(worker) as unknown as RemoteJobs };
    }
    const { worker, jobs } = this.running;

    let grace: number | undefined;
    const listeners = new AbortController();
    return new Promise<JobResult<Name>>((resolve, reject) => {
      const abandon = (reason: unknown): void => {
        worker.terminate();
        this.running = undefined;
        reject(reason);
      };
      const crashed = (event: ErrorEvent) =>
        abandon(new Error(`The simulator stopped: ${event.message ?? 'its script did not load'}.`));
      const cancelled = (): void => {
        grace = window.setTimeout(abandon, GRACE_MS, signal.reason);
      };
      worker.addEventListener('error', crashed, { signal: listeners.signal });
      signal.addEventListener('abort', cancelled, { signal: listeners.signal });
      // Progress has a channel of its own, so it can arrive after the result.
      const hear = (...news: unknown[]): void => {
        if (listener && !signal.aborted && !listeners.signal.aborted) Reflect.apply(listener, null, news);
      };
      jobs[name](request, listener && proxy(hear)).then(resolve, reject);
    }).finally(() => {
      clearTimeout(grace);
      listeners.abort();
    });
  }
}

/** For what the user is waiting to see. */
export const foreground = new Simulator();
