import { LRUCache } from 'lru-cache';
import type { HeaderList } from '../../../shared/urls.ts';
import type { ClaimedUrl } from '../../model/records.ts';
import type { ReadTask } from '../../page/page.ts';
import type { LoadingPage } from '../../page/script/imports.ts';
import type { Address } from '../../url/address.ts';
import type { Policy } from '../admission/policy.ts';
import { isSuccess } from '../fetch/results.ts';
import type { Fetcher, FetchResult } from '../fetch/types.ts';
import type { CrawlThrottle } from '../politeness/crawl-throttle.ts';
import type { BodyReader, ReadResult } from '../read-result.ts';
import type { ScriptedPages } from '../render/scripted-pages.ts';
import type { PostedForm } from '../script-links/posted-form.ts';
import type { RunStatus } from './run.ts';

const MAX_REMEMBERED_IMPORTS = 50_000;

type Fetched = Address & Partial<Pick<ClaimedUrl, 'role' | 'rank' | 'referrer'>>;

export function readTask(
  policy: Policy,
  address: Fetched,
  headers: HeaderList,
  body: Uint8Array,
  sitemap: boolean,
): ReadTask {
  return {
    url: address.href,
    headers,
    body,
    agent: policy.agent,
    ignoreDirectives: policy.ignoresRobots(address.key),
    contentSelector: policy.settings.contentSelector,
    sitemap,
    assets: policy.assetsFor(address) !== 'off',
    scripts: policy.settings.render !== 'off' ? 'browser' : policy.linkRules.length > 0 ? 'rules' : undefined,
  };
}

/** Parses responses in the reading threads, after rendering those that need a browser. */
export class ResponseReader {
  /** By the key of a page, or of a script that it loads. A module's bare names are resolved by its page's import map. */
  private readonly loadingPages = new LRUCache<string, LoadingPage>({
    maxSize: MAX_REMEMBERED_IMPORTS,
    sizeCalculation: ({ imports }) => 1 + imports.length,
  });

  constructor(
    private readonly run: RunStatus,
    private readonly reader: BodyReader,
    private readonly scripted: ScriptedPages,
    private readonly throttle: CrawlThrottle,
    private readonly cookies: Fetcher['cookies'],
  ) {}

  /** Null unless the response is a success with a body. */
  async read(address: Fetched, result: FetchResult, sitemap = false): Promise<ReadResult | null> {
    if (!isSuccess(result) || !result.body) return null;
    const { headers, body } = result;
    const read = (bytes: Buffer): Promise<ReadResult> => this.readBody(address, headers, bytes, sitemap);
    const parsed = await read(body);
    // A download script may call any file `text/html`.
    if (parsed.kind === 'page' && parsed.file) return parsed;
    if (parsed.kind === 'page' && parsed.cookies) this.cookies.acceptFromScript(parsed.cookies, new URL(address.href));
    if (parsed.kind !== 'page' || !parsed.scripts) return parsed;
    return this.scripted.complete({ address, headers, body, plain: parsed, read }, parsed.scripts);
  }

  postedFormOf(address: Address): Promise<PostedForm | undefined> {
    return this.scripted.postedFormOf(address);
  }

  /** Without running its scripts or keeping their cookies, which would touch the operator's session. */
  async readAsGuest(address: Address, result: FetchResult): Promise<ReadResult | null> {
    return isSuccess(result) && result.body ? this.readBody(address, result.headers, result.body, false) : null;
  }

  async readBody(address: Fetched, headers: HeaderList, body: Uint8Array, sitemap: boolean): Promise<ReadResult> {
    const { policy } = this.run;
    const assets = policy.assetsFor(address);
    const { key, href } = address.referrer ?? address;
    const loadedBy = assets === 'save' ? (this.loadingPages.get(key) ?? { base: href, imports: [] }) : undefined;
    const read = await this.throttle.withBacklog('bytes', body.length, () =>
      this.reader.read({ ...readTask(policy, address, headers, body, sitemap), loadedBy }),
    );
    if (loadedBy && read.assets) this.loadingPages.set(address.key, read.loadingPage ?? loadedBy);
    return read;
  }
}
