import { expect, test } from 'vitest';
import { crawl } from '../../support/crawl.ts';
import { page, prose, serveSite, type Handler } from '../../support/site.ts';

const FIVE = [1, 2, 3, 4, 5];
const word = (seed: string) => prose(seed, 3).replaceAll(' ', '');

async function crawlHost(handler: Handler) {
  const site = await serveSite({ '/robots.txt': { status: 404 }, '*': handler });
  const { run } = await crawl(site.url(), { maxPages: 400 });
  return { requests: site.pageRequests, kinds: (await run.listTraps()).map(({ kind }) => kind) };
}

test('a catch-all at the root is one trap, whichever link leads into it', async () => {
  const { requests, kinds } = await crawlHost(() => page('Welcome', prose('welcome'), 'a/', 'b/', 'c/d/'));

  expect(requests.length).toBeLessThanOrEqual(30);
  expect(kinds).toEqual(['catch-all']);
});

test('a book is read to its end on a host that makes up every other address', async () => {
  const { requests, kinds } = await crawlHost(({ pathname }) => {
    const chapter = Number(/^\/book\/(\d+)$/.exec(pathname)?.[1]);
    if (chapter <= 60) return page('Chapter', prose(pathname), `/book/${Math.min(60, chapter + 1)}`);
    const onward = FIVE.map((way) => `/${word(way + pathname)}/${word(pathname + way)}.html`);
    return page('Story', prose(pathname), ...(pathname === '/' ? ['/book/1'] : []), ...onward);
  });

  expect(requests).toContain('/book/60');
  expect(requests.length).toBeLessThan(60 + 150);
  expect(kinds).toEqual(['generated-space']);
});

test('made-up addresses keep the prefix by which a generator knows its own', async () => {
  const { requests, kinds } = await crawlHost(({ pathname }) =>
    /^\/(doc-[a-z]+\.html)?$/.test(pathname)
      ? page('Story', prose(pathname), ...FIVE.map((way) => `/doc-${word(way + pathname)}.html`))
      : undefined,
  );

  expect(requests.length).toBeLessThan(150);
  expect(kinds).toEqual(['generated-space']);
});

test("a pager that looks like its folder's own page is no folder cycle", async () => {
  const { requests } = await crawlHost(({ pathname, searchParams }) => {
    const number = Number(searchParams.get('page'));
    if (pathname === '/found') return page('Found', prose('found'));
    return page('List', 'Nothing here.', number === 30 ? '/found' : `/?page=${number + 1}`);
  });

  expect(requests).toContain('/found');
});

test('files that most languages leave untranslated are fetched in every language', async () => {
  const languages = Array.from({ length: 16 }, (_, index) => `/${word(`language ${index}`)}/`);
  const files = Array.from({ length: 40 }, (_, index) => `${word(`file ${index}`)}.html`);
  const site = await serveSite({
    '/robots.txt': { status: 404 },
    '*': ({ pathname }) => {
      const [, language = '', file = ''] = pathname.split('/');
      if (!language) return page('Languages', prose('languages'), ...languages);
      if (!file) return page(word(language), prose(language), ...files);
      const translated = files.indexOf(file) % 4 > 0;
      return page(`${word(file)} ${language}`, prose(translated ? pathname : file));
    },
  });

  const { run } = await crawl(site.url());

  expect(await run.listTraps()).toEqual([]);
  expect(site.pageRequests).toHaveLength(1 + 16 + 16 * 40);
});
