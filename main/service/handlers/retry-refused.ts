import { isDeepStrictEqual } from 'node:util';
import type { Access } from '../../../shared/settings.ts';
import { RETRY_STATES, retryUpdate } from '../../crawl/revisits.ts';
import { originOf } from '../../url/canonical.ts';
import type { CrawlWriter } from '../writing/crawl-writer.ts';

/** Queues again what sites with new credentials had turned away, as a wrong password does with 401. */
export async function retryRefused(writer: CrawlWriter, before: Access): Promise<void> {
  const changed = writer.access.sites.filter((site) => !before.sites.some((old) => isDeepStrictEqual(old, site)));
  const origins = new Set(changed.map(({ origin }) => origin));
  if (origins.size === 0) return;
  await writer.runRowJob(() =>
    writer.updateUrls(RETRY_STATES, (url) => {
      const reason = url.revisitReason ?? url.reason;
      const wasRefused = reason === 'robots-forbidden' || reason === 'http-error';
      return wasRefused && origins.has(originOf(url.key)) ? retryUpdate(url) : undefined;
    }),
  );
}
