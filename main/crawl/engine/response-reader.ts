import type { HeaderList } from '../../../shared/urls.ts';
import type { Address } from '../../url/address.ts';
import { isSuccess } from '../fetch/results.ts';
import type { Fetcher, FetchResult } from '../fetch/types.ts';
import type { CrawlThrottle } from '../politeness/crawl-throttle.ts';
import type { BodyReader, ReadResult } from '../read-result.ts';
import type { ScriptedPages } from '../render/scripted-pages.ts';
import type { PostedForm } from '../script-links/posted-form.ts';
import type { RunStatus } from './run.ts';

/** Parses responses in the reading threads, after rendering those that need a browser. */
export class ResponseReader {
  constructor(
    private readonly run: RunStatus,
    private readonly reader: BodyReader,
    private readonly scripted: ScriptedPages,
    private readonly throttle: CrawlThrottle,
    private readonly cookies: Fetcher['cookies'],
  ) {}

  /** Null unless the response is a success with a body. */
  async read(address: Address, result: FetchResult, sitemap = false): Promise<ReadResult | null> {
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

  readBody(address: Address, headers: HeaderList, body: Uint8Array, sitemap: boolean): Promise<ReadResult> {
    const { policy } = this.run;
    return this.throttle.withBacklog('bytes', body.length, () =>
      this.reader.read({
        url: address.href,
        headers,
        body,
        agent: policy.agent,
        ignoreDirectives: policy.ignoresRobots(address.key),
        contentSelector: policy.settings.contentSelector,
        sitemap,
        assets: policy.settings.assets !== 'off',
        scripts: policy.settings.render !== 'off' ? 'browser' : policy.linkRules.length > 0 ? 'rules' : undefined,
      }),
    );
  }
}
