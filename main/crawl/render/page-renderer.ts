import type { HeaderList } from '../../../shared/urls.ts';
import type { Address } from '../../url/address.ts';
import { hostnameOf } from '../../url/canonical.ts';
import type { Run } from '../engine/run.ts';
import type { ReadPage, ReadResult } from '../read-result.ts';
import { WINDOWS } from './browser.ts';
import { PageLoad } from './page-load.ts';
import { Resources, valueOf } from './resources.ts';

/** The DOM is kept under the response's headers, and this overrules the charset that they name. */
const BYTE_ORDER_MARK = '\uFEFF';

/** Decides which pages go to the browser, and puts the reading of their DOM in the place of their own. */
export class PageRenderer {
  private readonly loads = new Set<PageLoad>();
  private readonly byHost = new Map<string, number>();
  private resources: Resources | undefined;

  constructor(private readonly run: Run) {}

  wants(reading: ReadResult, headers: HeaderList): reading is ReadPage {
    const { render } = this.run.settings;
    if (render === 'off' || reading.kind !== 'page' || !/^\s*text\/html/i.test(valueOf(headers, 'content-type')))
      return false;
    // A page that has moved on by itself has no more to show.
    return !reading.refresh && (render === 'always' || reading.needsScript === true);
  }

  /** More of its pages would only wait for a window, and take turns from those that have one. */
  isBehindWith(host: string): boolean {
    return (this.byHost.get(host) ?? 0) >= WINDOWS;
  }

  abort(): void {
    for (const load of this.loads) load.abort();
    this.resources?.abort();
  }

  async render(
    address: Address,
    headers: HeaderList,
    body: Buffer,
    plain: ReadPage,
    read: (body: Buffer) => Promise<ReadResult>,
  ): Promise<ReadResult> {
    if (this.run.phase === 'stopping') return { ...plain, rendering: { kind: 'aborted' } };
    const load = new PageLoad(this.run, (this.resources ??= new Resources(this.run)), address);
    this.count(load, address, 1);
    const { html, ...rendering } = await load.render(headers, body).finally(() => this.count(load, address, -1));
    if (html === undefined) return { ...plain, rendering };
    const dom = await read(Buffer.from(BYTE_ORDER_MARK + html));
    if (dom.kind !== 'page') {
      const detail = dom.kind === 'unreadable' ? dom.detail : 'its DOM is no page';
      return { ...plain, rendering: { kind: 'failed', reason: 'render-failed', evidence: { detail } } };
    }
    // A script cannot lift what the site said to robots that run none.
    for (const name of ['noindex', 'nofollow', 'noarchive'] as const) dom.directives[name] ||= plain.directives[name];
    const loaded = [...load.loaded.values()].map((asset) => ({ ...asset, text: '', nofollow: false, chrome: true }));
    const assets = dom.assets && [...loaded, ...(plain.assets ?? []), ...dom.assets];
    return { ...dom, rendering, assets: assets && [...new Map(assets.map((asset) => [asset.key, asset])).values()] };
  }

  /** A page in the browser needs turns for its own requests, so it must not count towards the backlog that stops turns. */
  private count(load: PageLoad, { key }: Address, step: 1 | -1): void {
    const host = hostnameOf(key);
    const gate = this.run.gate(host);
    const pages = (this.byHost.get(host) ?? 0) + step;
    if (pages === 0) this.byHost.delete(host);
    else this.byHost.set(host, pages);
    if (step === 1) this.loads.add(load);
    else this.loads.delete(load);
    gate.unsettled -= step;
    this.run.throttle.pagesToSettle -= step;
    gate.pace.changed.ring();
    this.run.throttle.ease();
  }
}
