import type { CrawlSettings } from '../../../shared/settings.ts';
import type { HeaderList } from '../../../shared/urls.ts';
import type { Batch } from '../../model/batch.ts';
import { listsPages, type ClaimedUrl } from '../../model/records.ts';
import { isReadableType } from '../../page/formats/parse-body.ts';
import { contentTypeOf, mediaTypeOf } from '../../page/sniff.ts';
import { isPost } from '../../url/post.ts';
import { headerValue } from '../../util/headers.ts';
import type { Policy } from '../admission/policy.ts';
import { StoredFile } from '../assets/stored-file.ts';
import { awaitsNewFormats } from '../assets/unread-files.ts';
import type { RequestDetails } from '../fetch/results.ts';

/** Any of these says that the page leaves something to its scripts. */
const SCRIPT_EVIDENCE = [
  'scriptLinks',
  'followedScriptLinks',
  'loadsContent',
  'triedInBrowser',
  'wantsPost',
  'clicksWithheld',
];

/** Only HTML has assets and scripts. It comes under any vague type, but not under one that another format claims. */
function mayBeHtml(headers: HeaderList): boolean {
  const type = mediaTypeOf(contentTypeOf({ headers }));
  return /html|xml$/.test(type) || !isReadableType(type);
}

/** "Not modified" would hide what the settings now ask for: a page's assets, or what its scripts make of it today. */
function needsBody({ earlier, role, version, href }: ClaimedUrl, settings: CrawlSettings): boolean {
  const { assets, render, linkRule, maxBytes } = settings;
  if (!earlier) return false;
  const { state, reason, evidence } = earlier;
  // A redirect's validators say nothing of the page that may have taken its place.
  // A conditional POST means something else.
  if (state === 'redirected' || isPost(href)) return true;
  // A sign-in or another try may mend these, though the server has nothing newer.
  if (evidence?.login || reason === 'unreadable') return true;
  if (reason === 'too-large') return assets === 'save' || maxBytes > Number(evidence?.maxBytes);
  if (reason === 'not-text') return assets === 'save' && !version?.checksum;
  if (!mayBeHtml(version?.headers ?? [])) return false;
  if (state === 'fetched' && reason !== 'noindex' && reason !== 'soft-404' && reason !== 'empty-page') return false;
  if (assets !== 'off' && evidence?.assets === undefined) return true;
  if ((render !== 'off' || linkRule.length > 0) && SCRIPT_EVIDENCE.some((name) => evidence?.[name])) return true;
  if (render === 'off' || role === 'asset') return false;
  return render === 'always' || state !== 'indexed' || evidence?.rendered === true || evidence?.needsScript === true;
}

/** The headers to send for a queued URL, and how much of the answer to download. */
export function planRequest(policy: Policy, url: ClaimedUrl, write: (batch: Batch) => Promise<void>): RequestDetails {
  const assets = policy.assetsFor(url);
  const settings = assets === policy.settings.assets ? policy.settings : { ...policy.settings, assets };
  const headers = url.earlier && !needsBody(url, settings) && !awaitsNewFormats(url) ? url.version?.headers : undefined;
  const validator = (name: string): string | null => headerValue(headers ?? [], name) ?? null;
  const plain = { referrer: url.referrer?.href, etag: validator('etag'), lastModified: validator('last-modified') };
  if (listsPages(url.role)) return { purpose: 'sitemap', ...plain };
  const purpose = policy.onlyChecks(url) ? 'check' : 'page';
  if (settings.assets === 'off' || (purpose === 'check' && url.role !== 'asset')) return { purpose, ...plain };
  return {
    purpose,
    ...plain,
    stylesheets: true,
    fileSink:
      settings.assets === 'save'
        ? new StoredFile(policy.ignoresRobots(url.key) ? null : policy.agent, write)
        : undefined,
    // Image hosts send a client that prefers HTML to a page about the image.
    accept: url.role === 'asset' ? '*/*' : undefined,
  };
}
