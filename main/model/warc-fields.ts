// What our WARC files say beyond the standard, so that importing one gives the crawl back. Other tools ignore it.
import { z } from 'zod';
import { Facts } from '../../shared/codes/phrases.ts';
import { CrawlSettings } from '../../shared/settings.ts';
import { UrlState } from '../../shared/urls.ts';

/** On a capture that is repeated under another address by which it was linked. Nothing was asked for there. */
export const ALIAS_FIELD = 'Crawldeck-Alias-Of';
export const RESPONSE_MS_FIELD = 'Crawldeck-Response-Ms';
/** In the `warcinfo` record: an `ArchivedCrawl` as JSON. */
export const CRAWL_FIELD = 'crawldeck-crawl';
/** The target of the `metadata` records whose lines are `ArchivedVerdict`s. */
export const VERDICTS_URI = 'urn:crawldeck:verdicts';
/** These describe the bytes on the wire. A stored body is decoded, so their values move to `ORIGINAL_PREFIX`. */
export const FRAMING_HEADERS = ['content-encoding', 'transfer-encoding', 'content-length'];
export const ORIGINAL_PREFIX = 'x-archive-orig-';

/** The settings that say what a crawl takes. A file from elsewhere must not permit what the operator has to. */
export const ArchivedSettings = z.object(CrawlSettings.shape).pick({
  ...{ scope: true, include: true, ignoreParam: true, maxDepth: true, maxPages: true, maxBytes: true },
  ...{ sitemaps: true, assets: true, checkLinks: true, render: true, contentSelector: true, traps: true },
  ...{ ignorePart: true, watchPart: true },
});

export const ArchivedCrawl = z.object({
  name: z.string(),
  roots: z.array(z.string()),
  settings: ArchivedSettings,
  /** When each recrawl began. */
  recrawls: z.array(z.number()),
});
export type ArchivedCrawl = z.infer<typeof ArchivedCrawl>;

/** What was decided about a URL, where its captures do not show that. */
export const ArchivedVerdict = z.object({
  url: z.string(),
  state: UrlState.extract(['skipped', 'held', 'failed', 'fetched']),
  reason: z.string(),
  evidence: Facts.nullable(),
});
export type ArchivedVerdict = z.infer<typeof ArchivedVerdict>;
