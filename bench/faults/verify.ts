import { join } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { createService } from '../../main/service/service.ts';
import { serviceOver, type Output, type Service } from '../../shared/commands.ts';
import type { UrlRow } from '../../shared/urls.ts';
import { markOf, pathOf } from '../support/generated-web.ts';
import { range } from '../traps/random.ts';
import type { Trial } from './trial.ts';

function inspectDatabase(trial: Trial) {
  const db = new DatabaseSync(join(trial.data, 'crawl.db'));
  try {
    return db
      .prepare('PRAGMA integrity_check')
      .all()
      .map((row) => String(row.integrity_check));
  } finally {
    db.close();
  }
}

async function allUrls(service: Service, crawl: string) {
  const rows: UrlRow[] = [];
  for (let after: number | null = 0; after !== null;) {
    const page: Output<'listUrls'> = await service.listUrls({ crawl, after, limit: 5000 });
    rows.push(...page.rows);
    after = page.next;
  }
  return rows;
}

/** Every difference between a finished crawl and the web that it crawled. A correct crawl has none. */
export async function differences(trial: Trial): Promise<string[]> {
  const { web, shape, data: crawl } = trial;
  const found = inspectDatabase(trial).filter((line) => line !== 'ok');
  const { dispatch, close } = createService({ library: trial.library });
  const service = serviceOver(dispatch);
  const expect = (what: string, actual: unknown, expected: unknown) => {
    if (`${actual}` !== `${expected}`) found.push(`${what}: ${actual} instead of ${expected}`);
  };
  try {
    const rows = await allUrls(service, crawl);
    const unmatched = new Map(rows.map((row) => [row.url, row]));
    for (const host of range(shape.hosts)) {
      for (const page of range(shape.pagesPerHost)) {
        const url = web.urlOf(host, page);
        const copy = page % (shape.copyEvery ?? Infinity) === 1 ? [`${web.origins[host]}/print${pathOf(page)}`] : [];
        const members = [url, ...copy].map((member) => unmatched.get(member));
        const states = members.map((member) => member?.state);
        const original = members.find((member) => member?.state === 'indexed')?.url;
        for (const member of members.filter((member) => member?.state === 'duplicate'))
          expect(`the original of ${member?.url}`, member?.evidence?.of, original);
        for (const member of [url, ...copy]) unmatched.delete(member);
        expect(`${url} and its copies`, states.sort(), [...copy.map(() => 'duplicate'), 'indexed']);
        const { results } = await service.search({ crawl, query: markOf(host, page, web.editionOf(page)) });
        expect(
          `search for ${url}`,
          results.map((result) => result.url.replace('/print/', '/')),
          url,
        );
      }
    }
    expect('other URLs', [...unmatched.keys()], []);
    for (const [state, count] of Object.entries((await service.status({ crawl })).counts))
      expect(`count of ${state}`, count, rows.filter((row) => row.state === state).length);
    return found;
  } finally {
    await close();
  }
}
