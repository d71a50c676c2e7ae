import { load } from 'cheerio';
import { expect, test } from 'vitest';
import { searchRoutes } from '../../main/http/search-routes.ts';
import type { SearchAnswer } from '../../shared/search.ts';
import { crawl, openService } from '../support/crawl.ts';
import { page, prose, serveSite } from '../support/site.ts';

async function library() {
  const on = openService();
  async function add(name: string) {
    const site = await serveSite({ '/': page(name, `moon ${prose(name)}`) });
    return (await crawl(site.url(), {}, { on, name })).id;
  }
  function serve(crawl?: string, followsLatest?: boolean) {
    const routes = searchRoutes(on.service, crawl, followsLatest);
    return async (fields: Record<string, string> = {}) => {
      const query = new URLSearchParams({ q: 'moon', ...fields });
      const [html, json] = [await routes.request(`/search?${query}`), await routes.request(`/api/search?${query}`)];
      const $ = load(await html.text());
      const titles = ((await json.json()) as Partial<SearchAnswer>).results?.map(({ title }) => title).sort();
      return { statuses: [html.status, json.status], heading: $('h1').text(), choices: $('option').length, titles };
    };
  }
  return { add, serve, service: on.service };
}

test('with no crawl named, search follows the latest and says which that is', async () => {
  const { add, serve, service } = await library();
  const first = await add('First');
  const ask = serve(first, true);
  expect(await ask()).toMatchObject({ heading: 'Crawldeck search: First', titles: ['First'] });

  const second = await add('Second');
  await service.deleteCrawl({ crawl: first });
  expect(await ask()).toMatchObject({ heading: 'Crawldeck search: Second', titles: ['Second'], choices: 0 });

  await service.deleteCrawl({ crawl: second });
  expect(await ask()).toMatchObject({ statuses: [200, 200], titles: [] });
});

test('only a served library offers a choice, and a deleted crawl answers 404', async () => {
  const { add, serve, service } = await library();
  const [first, second] = [await add('First'), await add('Second')];
  const [askOne, askAll] = [serve(first), serve()];

  expect(await askOne({ crawl: second })).toMatchObject({ titles: ['First'], choices: 0 });
  expect(await askAll()).toMatchObject({
    heading: 'Crawldeck search: All crawls',
    titles: ['First', 'Second'],
    choices: 3,
  });
  expect(await askAll({ crawl: second })).toMatchObject({ heading: 'Crawldeck search: Second', titles: ['Second'] });

  await service.deleteCrawl({ crawl: first });
  await service.forgetCrawl({ crawl: second });
  expect((await askOne()).statuses).toEqual([404, 404]);
  expect((await askAll({ crawl: second })).statuses).toEqual([404, 404]);
});
