import { session, type Session } from 'electron';
import type { Answer, PageRequest } from '../../launch/render-messages.ts';
import type { HiddenWindow } from './hidden-window.ts';

/** Everything else is refused: images, media, fonts, frames, sockets, beacons and reports. */
const KINDS: Record<string, PageRequest['kind'] | 'page' | undefined> = {
  mainFrame: 'page',
  script: 'code',
  stylesheet: 'code',
  xhr: 'data',
};
const WITHOUT_BODY = [204, 205, 304];

function toResponse(answer: Answer | null): Response {
  if (!answer || answer.status < 200 || answer.status > 599) return Response.error();
  const { status, headers, body } = answer;
  // The crawler has already held the answer to its own Access-Control-Allow-Origin.
  const open = [...headers, ['access-control-allow-origin', '*']] satisfies Answer['headers'];
  return new Response(WITHOUT_BODY.includes(status) ? null : Buffer.from(body, 'base64'), { status, headers: open });
}

/** A session in memory that serves one window at a time, and hands that window every request. */
export class Slot {
  readonly session: Session;
  private window: HiddenWindow | null = null;
  private readonly kinds = new Map<string, PageRequest['kind'] | 'page'>();

  constructor(number: number) {
    const own = (this.session = session.fromPartition(`render-${number}`, { cache: false }));
    own.setSpellCheckerEnabled(false);
    own.setSpellCheckerLanguages([]);
    own.setPermissionCheckHandler(() => false);
    own.setPermissionRequestHandler((_contents, _permission, answer) => answer(false));
    own.on('will-download', (event) => event.preventDefault());
    own.webRequest.onBeforeRequest(({ url, method, resourceType }, answer) => {
      const kind = method === 'GET' && /^https?:/.test(url) ? KINDS[resourceType] : undefined;
      const address = url.split('#', 1)[0] ?? url;
      // What a script may read stays so, however else the page asks for it.
      if (kind && this.kinds.get(address) !== 'data') this.kinds.set(address, kind);
      answer({ cancel: !kind && !/^(blob|data):/.test(url) });
    });
    for (const scheme of ['http', 'https'])
      own.protocol.handle(scheme, async (request) => toResponse(await this.answer(request)));
  }

  /** No page finds what an earlier one has stored. */
  async vacate(): Promise<void> {
    this.window = null;
    this.kinds.clear();
    await this.session.clearStorageData();
  }

  lend(window: HiddenWindow): void {
    this.window = window;
  }

  private async answer({ url, method, headers }: Request): Promise<Answer | null> {
    const kind = this.kinds.get(url.split('#', 1)[0] ?? url);
    if (!this.window || !kind || method !== 'GET' || headers.has('service-worker')) return null;
    return this.window.answer(kind === 'page' ? kind : { url, kind, headers: Object.fromEntries(headers) });
  }
}
