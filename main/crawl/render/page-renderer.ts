import type { HeaderList } from '../../../shared/urls.ts';
import type { Address } from '../../url/address.ts';
import { hostnameOf } from '../../url/canonical.ts';
import { headerValue } from '../../util/headers.ts';
import type { ReadPage, ReadResult } from '../read-result.ts';
import { WINDOWS } from './browser.ts';
import { PageLoad } from './page-load.ts';
import { Resources } from './resources.ts';
import type { RenderSetup } from './setup.ts';

/** The DOM is kept under the response's headers, and this overrules the charset that they name. */
const BYTE_ORDER_MARK = '\uFEFF';

/** Decides which pages go to the browser, and reads their DOM in place of their HTML. */
export class PageRenderer {
  /** With the host of each. */
  private readonly loads = new Map<PageLoad, string>();
  private resources: Resources | undefined;

  constructor(private readonly setup: RenderSetup) {}

  wants(parsed: ReadResult, headers: HeaderList): parsed is ReadPage {
    const { render } = this.setup.run.policy.settings;
    if (
      render === 'off' ||
      parsed.kind !== 'page' ||
      !/^\s*text\/html/i.test(headerValue(headers, 'content-type') ?? '')
    )
      return false;
    // A page with a meta refresh only leads to another.
    return !parsed.refresh && (render === 'always' || parsed.needsScript === true);
  }

  /** More of its pages would only wait for a window, and use permits that the pages in the windows need. */
  isBehindWith(host: string): boolean {
    return this.loads.size >= WINDOWS && [...this.loads.values()].filter((own) => own === host).length >= WINDOWS;
  }

  abort(): void {
    for (const load of this.loads.keys()) load.abort();
    this.resources?.abort();
  }

  async render(
    address: Address,
    headers: HeaderList,
    body: Buffer,
    plain: ReadPage,
    read: (body: Buffer) => Promise<ReadResult>,
  ): Promise<ReadResult> {
    const { run, outsideBacklog } = this.setup;
    if (run.phase === 'stopping') return { ...plain, rendering: { kind: 'aborted' } };
    const load = new PageLoad(run, (this.resources ??= new Resources(this.setup)), address);
    const host = hostnameOf(address.key);
    this.loads.set(load, host);
    const { html, ...rendering } = await outsideBacklog(host, () => load.render(headers, body)).finally(() =>
      this.loads.delete(load),
    );
    if (html === undefined) return { ...plain, rendering };
    const dom = await read(Buffer.from(BYTE_ORDER_MARK + html));
    if (dom.kind !== 'page') {
      const detail = dom.kind === 'unreadable' ? dom.detail : 'its DOM is no page';
      return { ...plain, rendering: { kind: 'failed', reason: 'render-failed', evidence: { detail } } };
    }
    // A script that removes a robots meta tag does not lift it: crawlers without scripts are still bound by it.
    for (const name of ['noindex', 'nofollow', 'noarchive'] as const) dom.directives[name] ||= plain.directives[name];
    const loaded = [...load.loaded.values()].map((asset) => ({ ...asset, text: '', nofollow: false, chrome: true }));
    const assets = dom.assets && [...loaded, ...(plain.assets ?? []), ...dom.assets];
    return { ...dom, rendering, assets: assets && [...new Map(assets.map((asset) => [asset.key, asset])).values()] };
  }
}
