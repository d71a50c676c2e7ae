import { setTimeout as sleep } from 'node:timers/promises';
import type { Worker } from 'node:worker_threads';
import type { Dispatch } from '../../shared/commands.ts';
import type { ServiceEvent } from '../../shared/events.ts';
import { CrawldeckError, toProblem } from '../../shared/problem.ts';
import { ThreadClient, type Served } from '../service/threads/thread-calls.ts';
import { Backoff } from './backoff.ts';

/** Past this many deaths in a row, a crawl is the likely cause, and is left for the operator to resume. */
const MAX_AUTOMATIC_RESUMES = 3;
/** A dead thread's lock on a crawl's folder takes a while to go stale. */
const LOCK_WAIT_MS = 45_000;
const LOCK_RETRY_MS = 500;
const CLOSE_TIMEOUT_MS = 20_000;

/** Restarts the service's thread if it dies, and resumes the crawls that were running. */
export class ServiceHost implements Served {
  private thread: Promise<ThreadClient>;
  private readonly running = new Set<string>();
  private readonly deaths = new Backoff();
  private closing = false;

  constructor(
    private readonly startWorker: () => Worker,
    private readonly onEvent: (event: ServiceEvent) => void,
  ) {
    this.thread = Promise.resolve(this.startThread());
  }

  readonly dispatch: Dispatch = async (name, input) => (await this.thread).dispatch(name, input);

  get crawling(): boolean {
    return this.running.size > 0;
  }

  /** Stops every crawl and saves it. Should the thread hang, what it had committed is safe all the same. */
  async close(): Promise<void> {
    this.closing = true;
    await Promise.race([
      this.thread.then((thread) => thread.close()),
      sleep(CLOSE_TIMEOUT_MS, undefined, { ref: false }),
    ]);
  }

  private startThread(): ThreadClient {
    return new ThreadClient(this.startWorker(), {
      onEvent: (event) => this.relay(event),
      onDeath: (detail) => void this.restart(detail),
    });
  }

  private relay(event: ServiceEvent): void {
    if (event.type === 'progress' || event.type === 'ended') {
      if (event.status.phase === 'running') this.running.add(event.crawl);
      else this.running.delete(event.crawl);
    }
    this.onEvent(event);
  }

  private async restart(detail: string): Promise<void> {
    const { count, pauseMs } = this.deaths.add();
    if (count > MAX_AUTOMATIC_RESUMES) this.running.clear();
    this.thread = sleep(pauseMs).then(() => this.startThread());
    this.report(new CrawldeckError('engine-restarted', { detail }));
    await Promise.all([...this.running].map((crawl) => this.resume(crawl)));
    this.onEvent({ type: 'library' });
  }

  private async resume(crawl: string): Promise<void> {
    const deadline = Date.now() + LOCK_WAIT_MS;
    const thread = await this.thread;
    while (!this.closing) {
      try {
        await thread.dispatch('resume', { crawl });
        return;
      } catch (error) {
        const { code } = toProblem(error);
        // The next restart tries again.
        if (code === 'engine-restarted') return;
        const locked = code === 'second-writer' || code === 'writer-silent';
        if (!locked || Date.now() > deadline) {
          this.running.delete(crawl);
          return this.report(error);
        }
      }
      await sleep(LOCK_RETRY_MS);
    }
  }

  private report(error: unknown): void {
    this.onEvent({ type: 'problem', problem: toProblem(error) });
  }
}
