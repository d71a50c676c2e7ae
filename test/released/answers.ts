// What is asked of a released crawl: once of the release that made it, and in every test run of today's code.
import { createHash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Service } from '../../shared/commands.ts';
import { chunksOf, type ExportName } from '../../shared/exports.ts';
import { readWarc } from '../support/warc.ts';
import { EN, KO } from './site.ts';

/** Later kinds of finding come after these. */
const RELEASED_SECTIONS = 12;
const QUERIES = [
  ...['tide', 'polishing lens', '"quarter moon"', 'beacon', 'bowline', 'porpoises', 'trawlers', 'mooring', 'regatta'],
  ...['등대', '어선들이', '고등어 경매', 'lighthuose', 'site:hanggu.test 항구'],
  // In an earlier version, gone, noindex, blocked and erased.
  ...['causeway', 'steamer', 'barnacles', 'chandlery', 'deckhands'],
];
const INSPECTED = ['/tides', '/ferry', '/knots/b', '/old-tides', '/no-archive', '/app', '/chart.bin', '/shop/anchors'];
const NEVER_SEEN = ['/unknown', '/ads/unknown', '/later/unknown'];

/** The fields of a WARC record that are the same in every export. */
const WARC_FIELDS = /^warc-(date|profile|payload-digest|refers-to-.*)$/;

async function exportOf(service: Service, crawl: string, what: ExportName) {
  const parts: Buffer[] = [];
  for await (const { text, encoding } of chunksOf((cursor) => service.exportChunk({ crawl, what, cursor })))
    parts.push(Buffer.from(text, encoding));
  return Buffer.concat(parts);
}

async function warcRecords(bytes: Buffer, scratch: string) {
  const file = join(scratch, 'crawl.warc.gz');
  writeFileSync(file, bytes);
  const records = (await readWarc(file)).filter(
    ({ type, fields }) => type !== 'warcinfo' && type !== 'metadata' && !fields['crawldeck-alias-of'],
  );
  return records.map(({ type, url, status, headers, fields, payload }) => ({
    record: `${type} ${url} ${status || ''}`.trim(),
    ...Object.fromEntries(Object.entries(fields).filter(([name]) => WARC_FIELDS.test(name))),
    headers,
    payload: `${payload.length} bytes, ${createHash('sha1').update(payload).digest('hex').slice(0, 12)}`,
  }));
}

/** Without scores, which a better ranking may change, and without the crawl's path. */
async function search(service: Service, crawl: string, query: string) {
  const { results, ...answer } = await service.search({ crawl, query });
  const stable = results.map(({ explanation, ...result }) => ({
    ...result,
    score: undefined,
    crawl: undefined,
    factors: explanation.map(({ factor }) => factor),
  }));
  return { query, ...answer, results: stable };
}

async function inOrder<Item, Result>(items: Item[], ask: (item: Item) => Promise<Result>) {
  const results: Result[] = [];
  for (const item of items) results.push(await ask(item));
  return results;
}

/** Plain JSON, with nothing in it that depends on the time or on where the crawl lies. */
export async function answersOf(service: Service, crawl: string, scratch: string): Promise<Record<string, unknown>> {
  async function rows(what: ExportName) {
    const lines = String(await exportOf(service, crawl, what)).split('\n');
    return lines.filter(Boolean).map((line) => JSON.parse(line));
  }
  const inspected = [...INSPECTED.map((path) => EN + path), `${KO}/등대`];
  const report = await service.report({ crawl });
  const answers = {
    status: await service.status({ crawl }),
    setup: await service.getSetup({ crawl }),
    rules: await service.listRules({ crawl }),
    urls: await rows('urls'),
    links: await rows('links'),
    pages: await rows('pages'),
    traps: await rows('traps'),
    log: await rows('log'),
    warc: await warcRecords(await exportOf(service, crawl, 'warc'), scratch),
    sitemap: String(await exportOf(service, crawl, 'sitemap')),
    report: { ...report, sections: report.sections.slice(0, RELEASED_SECTIONS) },
    history: await service.history({ crawl }),
    hosts: await service.listHosts({ crawl }),
    patterns: (await service.listPatterns({ crawl })).rows.map((row) => ({ ...row, growth: undefined })),
    robots: await service.hostRobots({ crawl, host: new URL(EN).host }),
    inspected: await inOrder(inspected, (url) => service.inspect({ crawl, url })),
    why: await inOrder(NEVER_SEEN, (path) => service.why({ crawl, url: EN + path })),
    searches: await inOrder(QUERIES, (query) => search(service, crawl, query)),
  };
  return JSON.parse(JSON.stringify(answers));
}
