import type { ChildProcess } from 'node:child_process';
import { CrawldeckError, messageOf } from '../../../shared/problem.ts';
import type { CrawlSettings } from '../../../shared/settings.ts';
import type {
  FromHost,
  PageRequest,
  PageToRender,
  RenderResponse,
  Step,
  StepEnd,
  ToHost,
} from '../../launch/render-messages.ts';
import { Semaphore } from '../politeness/semaphore.ts';

export const WINDOWS = 3;
const IDLE_MS = 30_000;

export type Rendered = { html: string | null } | { detail: string };

export interface Job {
  page: PageToRender;
  /** A window has it now. */
  onStart(): void;
  /** Null refuses the request. Must not reject. */
  answer(request: PageRequest): Promise<RenderResponse | null>;
  /** Null ends the job. */
  nextStep(end: StepEnd): Step | null;
  /** Abandons the page. */
  signal: AbortSignal;
}

/** Hidden windows in an Electron process that runs only while needed. It has no network: the crawl makes its requests. */
class Browser {
  private readonly windows = new Semaphore();
  private readonly freeSlots = Array.from({ length: WINDOWS }, (_, slot) => slot);
  private readonly jobs = new Map<number, Job & { host: ChildProcess; end(result: Rendered): void }>();
  private starting: Promise<ChildProcess> | null = null;
  private idleTimer: NodeJS.Timeout | undefined;
  private lastJob = 0;

  /** Rejects where there is no Electron, or it does not start. */
  async check(): Promise<void> {
    this.closeWhenIdle(await this.host());
  }

  /** Rejects as `check` does. What a page does wrong is in the result. */
  async render(job: Job): Promise<Rendered> {
    await this.windows.take(() => this.windows.taken < WINDOWS);
    const slot = this.freeSlots.pop() ?? 0;
    let host: ChildProcess | undefined;
    try {
      host = await this.host();
      return job.signal.aborted ? { detail: 'abandoned' } : await this.load(host, slot, job);
    } finally {
      this.freeSlots.push(slot);
      this.windows.release();
      if (host) this.closeWhenIdle(host);
    }
  }

  private load(host: ChildProcess, slot: number, job: Job): Promise<Rendered> {
    const id = ++this.lastJob;
    const abandon = (): void => {
      send(host, { type: 'abandon', job: id });
      this.jobs.get(id)?.end({ detail: 'abandoned' });
    };
    return new Promise<Rendered>((end) => {
      this.jobs.set(id, { ...job, host, end });
      job.signal.addEventListener('abort', abandon);
      host.channel?.ref();
      job.onStart();
      send(host, { type: 'render', job: id, slot, page: job.page });
    }).finally(() => {
      this.jobs.delete(id);
      job.signal.removeEventListener('abort', abandon);
    });
  }

  private host(): Promise<ChildProcess> {
    clearTimeout(this.idleTimer);
    return (this.starting ??= this.start().catch((error: unknown) => {
      this.starting = null;
      throw new CrawldeckError('cannot-render', { detail: messageOf(error) });
    }));
  }

  private async start(): Promise<ChildProcess> {
    const { startRenderProcess } = await import('../../launch/render-process.ts');
    const host = await startRenderProcess();
    const own = this.starting;
    host.unref();
    host.on('message', (message: FromHost) => void this.onMessage(host, message));
    host.on('disconnect', () => {
      if (this.starting === own) this.starting = null;
      for (const job of this.jobs.values()) if (job.host === host) job.end({ detail: 'the browser ended' });
    });
    return host;
  }

  private async onMessage(host: ChildProcess, message: FromHost): Promise<void> {
    if (message.type === 'ready') return;
    const job = this.jobs.get(message.job);
    if (message.type === 'step-end')
      return send(host, { type: 'step', job: message.job, step: job?.nextStep(message) ?? null });
    if (message.type !== 'request') return job?.end(message);
    send(host, { type: 'answer', request: message.request, answer: (await job?.answer(message)) ?? null });
  }

  /** An idle browser must not keep a command's process alive. */
  private closeWhenIdle(host: ChildProcess): void {
    if (this.windows.taken > 0) return;
    host.channel?.unref();
    clearTimeout(this.idleTimer);
    this.idleTimer = setTimeout(() => {
      this.starting = null;
      if (host.connected) host.disconnect();
    }, IDLE_MS).unref();
  }
}

function send(host: ChildProcess, message: ToHost): void {
  // A closed channel is handled by the `disconnect` listener.
  host.send(message, () => undefined);
}

/** One for all crawls of a process. */
export const browser = new Browser();

/** So that a crawl which could render nothing is refused before it begins. */
export async function checkRendering({ render }: Pick<CrawlSettings, 'render'>): Promise<void> {
  if (render !== 'off') await browser.check();
}
