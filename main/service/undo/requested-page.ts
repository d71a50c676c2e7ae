// A page that the operator asks for by name goes first, and is fetched whatever the scope, the limits and the detectors say.
import { firstRuling } from '../../crawl/admission/rules.ts';
import { requestedUrl } from '../../crawl/admission/seeds.ts';
import { REQUESTED_RANK, type UrlUpdate } from '../../model/batch.ts';
import { FETCHED_STATES, listsPages, type Verdict } from '../../model/records.ts';
import type { UrlSnapshot } from '../../model/snapshots.ts';
import type { Address } from '../../url/address.ts';
import { parseTypedUrl } from '../../url/typed-url.ts';
import type { CrawlWriter } from '../writing/crawl-writer.ts';
import { restoreUrls } from './earlier-values.ts';
import type { ActionRecord } from './history.ts';
import type { ActionRecorder } from './recorder.ts';
import { dropUnlinked } from './roots.ts';

const UNDONE: Verdict = { state: 'skipped', reason: 'fetch-undone', keepsResult: false };

/** With `overrule` false it is only asked for again, under the rules that admitted it. To be called within a row job. */
export async function requestPage(recorder: ActionRecorder, address: Address, overrule: boolean): Promise<void> {
  const { writer } = recorder;
  const known = (await writer.store.lookups.known([address.key])).get(address.key);
  const [url] = known ? await writer.store.frontier.snapshots([known.id]) : [];
  if (!url) {
    recorder.countUrls(1);
    return writer.write({ discoveries: [requestedUrl(writer.policy, address)] });
  }
  if ((url.revisit ?? url.state) === 'fetching') return;
  const isExcluded = ['near-copy', 'view', 'soft-404', 'empty-page', 'checked'].includes(url.reason ?? '');
  const update: UrlUpdate = {
    id: url.id,
    // An excluded page is decided anew, which a "not modified" would prevent.
    verdict: isExcluded ? { state: 'queued', keepsResult: false } : { state: 'queued' },
    ...{ rank: REQUESTED_RANK, attempts: 0, notBefore: 0 },
    ...(overrule && url.role !== 'root' && !listsPages(url.role) && { role: 'requested' }),
  };
  await writer.write({ updates: await recorder.beforeWrite([update]) });
}

/** For a URL that the request brought into the crawl: the page itself, or where it redirected to. */
function withdrawal({ policy }: CrawlWriter, url: UrlSnapshot, address: Address): UrlUpdate {
  const ruling = firstRuling({ ...address, role: 'page' }, { policy });
  const verdict = ruling ? { ...ruling, keepsResult: false } : url.isLinked ? undefined : UNDONE;
  return { id: url.id, role: 'page', rank: url.depth, ...(url.state !== 'fetching' && verdict && { verdict }) };
}

/**
 * Unlike other actions, this one is undone also after the fetch, which is all that it did: the page leaves the search
 * and gets its verdict back. Its capture is kept. Returns how many URLs changed. To be called within a row job.
 */
export async function withdrawPage(writer: CrawlWriter, record: ActionRecord): Promise<number> {
  const { subject, earlier, at } = record;
  if (record.urls === 0) return 0;
  const { lookups, frontier } = writer.store;
  const [page, ...targets] = await lookups.redirectsFrom(parseTypedUrl(subject).key);
  if (!page) return 0;
  const before = earlier.find(({ values }) => values.state)?.values.state;
  const hadResult = earlier.length > 0 && (before === undefined || FETCHED_STATES.includes(before));
  const brought = hadResult ? [] : earlier.length === 0 ? [page, ...targets] : targets;
  const updates: UrlUpdate[] = [];
  for (const step of brought) {
    const [url] = await frontier.snapshots([step.id]);
    if (url?.role === 'requested') updates.push(withdrawal(writer, url, step));
  }
  if (before && !hadResult && FETCHED_STATES.includes(page.state)) updates.push({ id: page.id, verdict: UNDONE });
  await writer.write({ updates });
  if (earlier.length === 0) await dropUnlinked(writer, [page.id]);
  await restoreUrls(writer, earlier, hadResult ? at : Date.now());
  return Math.max(1, updates.length);
}
