import { expect, test } from 'vitest';
import { crawl } from '../support/crawl.ts';
import { page, prose, serveSite } from '../support/site.ts';

test('title: finds the heading that is shown for pages with one title, and no other heading', async () => {
  const post = (head: string, text: string) => `<title>Town</title><h2>Notices</h2>${head}<p>${text} ${prose(head)}`;
  const site = await serveSite({
    '/': page('Home', prose('home'), '/paving', '/lamps', '/water', '/guide'),
    '/paving': post('<h3>Paving tenders open</h3>', 'Roads'),
    '/lamps': post('<h3>Street lamps</h3>', 'A paving tender follows. 입찰공고'),
    '/water': post('<table><tr><th>제목<td>상수도 입찰공고</table>', 'Pipes'),
    '/guide': `<title>Guide</title><h2>Paving tender</h2><p>${prose('guide')}`,
  });
  const { run } = await crawl(site.url());
  const found = async (query: string) =>
    (await run.search({ query })).results.map(({ url }) => new URL(url).pathname).sort();

  for (const query of ['title:tender', 'title:"paving tender"', 'title:pav*'])
    expect(await found(query), query).toEqual(['/paving']);
  expect(await found('title:입찰공고')).toEqual(['/water']);
  expect(await found('title:notices')).toEqual([]);
  expect(await found('tender -title:paving')).toEqual(['/guide', '/lamps']);
});
