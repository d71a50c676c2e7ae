import { app, session, type Session } from 'electron';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '../../../shared/problem.ts';
import type { FromHost, PageRequest, RenderResponse, Step, StepEnd, ToHost } from '../../launch/render-messages.ts';
import { disableChromiumNetwork, restrictSession } from '../chromium/restrictions.ts';
import { HiddenWindow } from './hidden-window.ts';
import { PRELOAD } from './page-scripts.ts';

const MAX_DETAIL_CHARS = 200;

const send = (message: FromHost): void => void (process.connected && process.send?.(message));

/** In memory, for one window at a time. A webRequest filter beside the debugger's interception would crash pages. */
function sessionFor(slot: number): Session {
  const made = session.fromPartition(`render-${slot}`, { cache: false });
  restrictSession(made);
  return made;
}

class HiddenWindows {
  private readonly sessions = new Map<number, Session>();
  /** Null until its session is clean. */
  private readonly jobs = new Map<number, HiddenWindow | null>();
  private readonly asked = new Map<number, (answer: RenderResponse | null) => void>();
  private readonly awaitedSteps = new Map<number, (step: Step | null) => void>();
  private lastRequest = 0;

  constructor(private readonly preload: string) {}

  onMessage(message: ToHost): void {
    if (message.type === 'abandon') return this.close(message.job, true);
    if (message.type === 'render') return void this.render(message);
    if (message.type === 'step') return this.awaitedSteps.get(message.job)?.(message.step);
    this.asked.get(message.request)?.(message.answer);
    this.asked.delete(message.request);
  }

  closeAll(): void {
    for (const job of this.jobs.keys()) this.close(job, true);
  }

  private async render({ job, slot, page }: Extract<ToHost, { type: 'render' }>): Promise<void> {
    try {
      const session = this.sessions.get(slot) ?? sessionFor(slot);
      this.sessions.set(slot, session);
      this.jobs.set(job, null);
      // No page finds what an earlier one has stored.
      await session.clearStorageData();
      if (!this.jobs.has(job)) return;
      const window = new HiddenWindow(session, this.preload, page, {
        ask: (request) => this.ask(job, request),
        nextStep: (end) => this.nextStep(job, end),
      });
      this.jobs.set(job, window);
      send({ type: 'rendered', job, html: await window.render() });
    } catch (error) {
      send({ type: 'failed', job, detail: messageOf(error).slice(0, MAX_DETAIL_CHARS) });
    }
    this.close(job, false);
  }

  private ask(job: number, details: PageRequest): Promise<RenderResponse | null> {
    const request = ++this.lastRequest;
    send({ type: 'request', job, request, ...details });
    return new Promise((resolve) => this.asked.set(request, resolve));
  }

  private nextStep(job: number, end: StepEnd): Promise<Step | null> {
    send({ type: 'step-end', job, ...end });
    return new Promise((resolve) => this.awaitedSteps.set(job, resolve));
  }

  private close(job: number, hung: boolean): void {
    this.jobs.get(job)?.close({ hung });
    this.jobs.delete(job);
    this.awaitedSteps.delete(job);
  }
}

/** Renders pages for the crawler that started this process, until it disconnects. Call it before the app is ready. */
export async function runRenderHost(scratch: string): Promise<void> {
  app.setPath('userData', scratch);
  // What is not intercepted, such as a socket, finds no network.
  disableChromiumNetwork();
  app.commandLine.appendSwitch('no-proxy-server');
  app.dock?.hide();
  app.on('window-all-closed', () => undefined);

  const preload = join(scratch, 'preload.cjs');
  writeFileSync(preload, PRELOAD);
  const windows = new HiddenWindows(preload);
  const end = (): void => {
    windows.closeAll();
    app.exit(0);
  };
  process.on('disconnect', end);
  // Electron would show a dialog, and wait for a click that nobody can give.
  process.on('uncaughtException', (error) => console.error(error));
  process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
  process.on('message', (message: ToHost) => windows.onMessage(message));
  await app.whenReady();
  if (!process.connected) return end();
  send({ type: 'ready' });
}
