import { VERSION } from '../../shared/version.ts';
import { rowsOf } from '../model/paging.ts';
import type { Scratch } from '../model/scratch.ts';
import {
  ArchivedSettings,
  ArchivedVerdict,
  CRAWL_FIELD,
  VERDICTS_URI,
  type ArchivedCrawl,
} from '../model/warc-fields.ts';
import { toAddress } from '../url/canonical.ts';
import type { ArchiveSource } from './storage.ts';
import { Aliases } from './warc-aliases.ts';
import { FetchWriter, payloadOf, type WrittenCapture } from './warc-fetches.ts';
import { newRecordId, record } from './warc-record.ts';

const FETCHES_PER_READ = 200;
const VERDICTS_PER_RECORD = 2000;
/** A page's own records do not show these: the detectors found them by asking for other addresses. */
const LEARNT_REASONS = ['soft-404', 'empty-page'];

async function infoOf({ views, policy: { config, settings } }: ArchiveSource): Promise<Buffer> {
  const crawl: ArchivedCrawl = {
    name: config.name,
    roots: config.roots,
    settings: ArchivedSettings.parse(settings),
    recrawls: (await views.visitStarts()).filter(({ visit }) => visit > 0).map(({ startedAt }) => startedAt),
  };
  const fields = {
    software: `Crawldeck/${VERSION}`,
    format: 'WARC File Format 1.1',
    isPartOf: config.name.replace(/\p{Cc}+/gu, ' '),
    robots: settings.ignoreRobots.length > 0 ? `obey, except on ${settings.ignoreRobots.join(', ')}` : 'obey',
    [CRAWL_FIELD]: JSON.stringify(crawl),
  };
  return Buffer.from(Object.entries(fields).reduce((text, [name, value]) => `${text}${name}: ${value}\r\n`, ''));
}

/** Says why each linked URL that has no record was not fetched or not kept. */
async function* verdictRecords({ views }: ArchiveSource, aliases: Aliases, infoId: string): AsyncGenerator<Buffer> {
  for (let after: number | null = 0; after !== null;) {
    const { rows, next } = await views.urls({}, after, VERDICTS_PER_RECORD);
    after = next;
    const lines = rows.flatMap((row) => {
      const verdict = row.reason === 'out-of-scope' ? undefined : ArchivedVerdict.safeParse(row).data;
      const key = verdict && toAddress(verdict.url)?.key;
      if (!key) return [];
      const isNews = aliases.isWritten(key) ? LEARNT_REASONS.includes(verdict.reason) : aliases.isLinked(key);
      return isNews ? `${JSON.stringify(verdict)}\n` : [];
    });
    if (lines.length === 0) continue;
    const fields = {
      'WARC-Date': new Date().toISOString(),
      'WARC-Target-URI': VERDICTS_URI,
      'WARC-Warcinfo-ID': infoId,
    };
    yield* record(
      { 'WARC-Type': 'metadata', ...fields, 'Content-Type': 'application/jsonl' },
      Buffer.from(lines.join('')),
    );
  }
}

/** Every stored fetch, oldest first, and then the aliases. `onCapture` is called once a capture's bytes have been taken. */
export async function* warcRecords(
  source: ArchiveSource,
  scratch: Scratch,
  onCapture: (capture: WrittenCapture) => void = () => undefined,
): AsyncGenerator<Buffer> {
  const { views, policy } = source;
  const infoId = newRecordId();
  const info = { 'WARC-Type': 'warcinfo', 'WARC-Record-ID': infoId, 'WARC-Date': new Date().toISOString() };
  yield* record({ ...info, 'Content-Type': 'application/warc-fields' }, await infoOf(source));
  const writer = new FetchWriter(views, scratch, infoId, onCapture);
  const aliases = new Aliases(source, scratch);
  for await (const fetch of rowsOf((after) => views.fetches(after, FETCHES_PER_READ))) {
    if (fetch.withheld || policy.blockedBy({ key: fetch.key, href: fetch.url }) !== null) continue;
    const payload = payloadOf(views, fetch.body, fetch.url);
    if (yield* writer.recordsOf(fetch, payload)) await aliases.add(fetch, payload);
  }
  for await (const { alias, fetch } of aliases.missing()) yield* writer.aliasOf(fetch, alias);
  yield* verdictRecords(source, aliases, infoId);
}

/** The crawl as one WARC 1.1 file. */
export async function* warcFile(source: ArchiveSource): AsyncGenerator<Buffer> {
  const scratch = source.views.openScratch();
  try {
    yield* warcRecords(source, scratch);
  } finally {
    scratch.close();
  }
}
