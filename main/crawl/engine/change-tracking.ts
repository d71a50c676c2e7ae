// What main/changes needs of the engine: its reading threads, and a second request for a page.
import { ChangeTracker, type TrackerSetup } from '../../changes/history/tracker.ts';
import type { TextReader } from '../../changes/versions.ts';
import type { Batch } from '../../model/batch.ts';
import { Signal } from '../../util/clock.ts';
import { checksumOf } from '../../util/compression.ts';
import { allowsExtraRequest } from '../admission/admit.ts';
import type { BodyReader } from '../read-result.ts';
import type { CrawlStore } from '../storage.ts';
import type { Downloader } from './downloader.ts';
import type { ResponseReader } from './response-reader.ts';
import type { RobotsCache } from './robots-cache.ts';
import type { RunStatus } from './run.ts';

const MAX_CLOCK_WAIT_MS = 2000;

interface TrackingSetup {
  run: RunStatus;
  store: Pick<CrawlStore, 'views'>;
  reader: BodyReader;
  write(batch: Batch): Promise<void>;
  robots: RobotsCache;
  downloader: Downloader;
  responses: ResponseReader;
}

export function textReader(reader: BodyReader, agent: string): TextReader {
  const task = { agent, ignoreDirectives: false, contentSelector: null, sitemap: false, linesOnly: true };
  return async (body) => (await reader.read({ ...task, ...body })).text ?? null;
}

function secondFetch({ run, robots, downloader, responses, write }: TrackingSetup): TrackerSetup['fetchAgain'] {
  return async ({ key, href }, purpose, firstHeaders, notBefore) => {
    const address = { key, href };
    const waitMs = Math.min(notBefore - Date.now(), MAX_CLOCK_WAIT_MS);
    if (waitMs > 0) await new Signal(run.clock).wait(run.clock.now() + waitMs);
    const isAllowed = allowsExtraRequest(run.policy, { ...address, role: 'requested' });
    if (!isAllowed || (await robots.loadObjection(address))) return null;
    const validator = (name: string): string | null => firstHeaders.find(([found]) => found === name)?.[1] ?? null;
    // A page that is made anew each time may well give its post's date as Last-Modified, so only the ETag is sent.
    const result = await downloader.request(address, { purpose, etag: validator('etag'), choiceCookies: 'none' });
    if (result?.kind !== 'response') return null;
    await write({ log: [{ kind: 'crawl', code: 'same-page-again', facts: { url: href, status: result.status } }] });
    const { startedAt: at, status, headers, body } = result;
    const packed = purpose === 'page' ? (await responses.read(address, result))?.packed : undefined;
    return { url: href, at, status, headers, packed, bytes: body?.length ?? 0, checksum: body && checksumOf(body) };
  };
}

export function createTracker(setup: TrackingSetup, recrawl: number): ChangeTracker {
  const { run, store, reader, write } = setup;
  const read = textReader(reader, run.policy.agent);
  return new ChangeTracker({ views: store.views, read, write, recrawl, run, fetchAgain: secondFetch(setup) });
}
