import type { HeaderList } from '../../../shared/urls.ts';
import type { Address } from '../../url/address.ts';
import { hostnameOf } from '../../url/canonical.ts';
import type { ReadPage, ReadResult } from '../read-result.ts';
import { WINDOWS } from './browser.ts';
import type { Explorer } from './explorer.ts';
import { PageLoad } from './page-load.ts';
import { Resources } from './resources.ts';
import type { RenderSetup } from './setup.ts';

/** The DOM is kept under the response's headers, and this overrules the charset that they name. */
const BYTE_ORDER_MARK = '\uFEFF';

export interface FetchedPage {
  address: Address;
  headers: HeaderList;
  body: Buffer;
  /** What its HTML gave. */
  plain: ReadPage;
  read(body: Buffer): Promise<ReadResult>;
}

export interface RenderedPage {
  /** Its `rendering` says whether this was read from the DOM. */
  page: ReadPage;
  /** Its scripts asked for data. */
  asked: boolean;
  /** Its scripts added frames, or images or other files that the browser did not fetch. */
  embedsMore?: boolean;
  wantsPost?: string;
}

/** Loads pages in the browser, and reads their DOM in place of their HTML. */
export class PageRenderer {
  /** With the host of each. */
  private readonly loads = new Map<PageLoad, string>();
  private resources: Resources | undefined;

  constructor(private readonly setup: RenderSetup) {}

  /** More of its pages would only wait for a window, and use permits that the pages in the windows need. */
  isBehindWith(host: string): boolean {
    return this.loads.size >= WINDOWS && [...this.loads.values()].filter((own) => own === host).length >= WINDOWS;
  }

  abort(): void {
    for (const load of this.loads.keys()) load.abort();
    this.resources?.abort();
  }

  async render(fetched: FetchedPage, explorer: Explorer): Promise<RenderedPage> {
    const { run, outsideBacklog } = this.setup;
    if (run.phase === 'stopping') return { page: { ...fetched.plain, rendering: { kind: 'aborted' } }, asked: false };
    const { address, headers, body, plain } = fetched;
    const load = new PageLoad(this.setup, (this.resources ??= new Resources(this.setup)), address, explorer);
    const host = hostnameOf(address.key);
    this.loads.set(load, host);
    const { html, ...rendering } = await outsideBacklog(host, () => load.render(headers, body)).finally(() =>
      this.loads.delete(load),
    );
    const page = html === undefined ? { ...plain, rendering } : { rendering, ...(await readDom(fetched, html)) };
    const inHtml = new Set(plain.assets?.map(({ key }) => key));
    const embedsMore =
      page.assets?.some(({ key }) => !inHtml.has(key) && !load.loaded.has(key)) ||
      load.frames.some((frame) => !plain.links.some(({ key }) => key === frame));
    return {
      page: withRequestedFiles(page, load),
      embedsMore,
      asked: load.dataRequests > 0,
      wantsPost: load.wantsPost,
    };
  }
}

async function readDom({ plain, read }: FetchedPage, html: string): Promise<ReadPage> {
  const dom = await read(Buffer.from(BYTE_ORDER_MARK + html));
  if (dom.kind !== 'page') {
    const detail = dom.kind === 'unreadable' ? dom.detail : 'its DOM is no page';
    return { ...plain, rendering: { kind: 'failed', reason: 'render-failed', evidence: { detail } } };
  }
  // A script that removes a robots meta tag does not lift it: crawlers without scripts are still bound by it.
  for (const name of ['noindex', 'nofollow', 'noarchive'] as const) dom.directives[name] ||= plain.directives[name];
  return { ...dom, assets: dom.assets && [...(plain.assets ?? []), ...dom.assets] };
}

function withRequestedFiles(page: ReadPage, { loaded, embedded }: PageLoad): ReadPage {
  if (!page.assets || page.rendering?.kind !== 'rendered') return page;
  const requested = [...loaded.values(), ...embedded.values()];
  const assets = [...requested.map((file) => ({ ...file, text: '', nofollow: false, chrome: true })), ...page.assets];
  return { ...page, assets: [...new Map(assets.map((asset) => [asset.key, asset])).values()] };
}
