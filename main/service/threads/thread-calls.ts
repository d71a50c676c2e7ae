import type { MessagePort, Worker } from 'node:worker_threads';
import type { Dispatch } from '../../../shared/commands.ts';
import type { ServiceEvent } from '../../../shared/events.ts';
import { CrawldeckError, fromReply, messageOf, toReply, type Reply } from '../../../shared/problem.ts';

type Request = { id: number; name: string; input: unknown } | 'close';
type Response = { id: number; reply: Reply } | { event: ServiceEvent };

export interface Served {
  dispatch: Dispatch;
  close(): Promise<void>;
}

/** The thread's side: answers a ThreadClient with whatever `start` returns. */
export function listenToThread(port: MessagePort, start: (onEvent: (event: ServiceEvent) => void) => Served): void {
  const send = (response: Response): void => port.postMessage(response);
  const served = start((event) => send({ event }));
  port.on('message', (request: Request) => {
    if (request === 'close') void served.close().finally(() => process.exit(0));
    else
      void toReply(() => served.dispatch(request.name, request.input)).then((reply) => send({ id: request.id, reply }));
  });
}

export interface ThreadListeners {
  onEvent?(event: ServiceEvent): void;
  /** The thread ended without being asked to. Calls under way have been rejected. */
  onDeath?(detail: string): void;
}

/** The parent's side of `listenToThread`. */
export class ThreadClient implements Served {
  private readonly waiting = new Map<number, (reply: Reply) => void>();
  private readonly exited: Promise<void>;
  private nextId = 0;
  private closing = false;
  private death: CrawldeckError | null = null;

  constructor(
    readonly worker: Worker,
    listeners: ThreadListeners = {},
  ) {
    let detail = 'its thread ended';
    worker.on('error', (error) => (detail = messageOf(error)));
    worker.on('message', (response: Response) => {
      if ('event' in response) return listeners.onEvent?.(response.event);
      this.waiting.get(response.id)?.(response.reply);
      this.waiting.delete(response.id);
    });
    this.exited = new Promise((resolve) => {
      worker.once('exit', () => {
        const { code, facts, message } = (this.death = new CrawldeckError('engine-restarted', { detail }));
        for (const answer of this.waiting.values()) answer({ ok: false, problem: { code, facts, message } });
        this.waiting.clear();
        if (!this.closing) listeners.onDeath?.(detail);
        resolve();
      });
    });
  }

  readonly dispatch: Dispatch = async (name, input) => {
    if (this.death) throw this.death;
    const id = this.nextId++;
    this.worker.postMessage({ id, name, input } satisfies Request);
    return fromReply(await new Promise<Reply>((resolve) => this.waiting.set(id, resolve)));
  };

  async close(): Promise<void> {
    this.closing = true;
    this.worker.postMessage('close' satisfies Request);
    await this.exited;
  }
}
