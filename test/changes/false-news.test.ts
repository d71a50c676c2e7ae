import { hash } from 'node:crypto';
import { expect, test } from 'vitest';
import type { ChangeEntry } from '../../shared/changes.ts';
import { crawl } from '../support/crawl.ts';
import { page, prose, serveSite } from '../support/site.ts';
import { FACTS, koreanBoard, type BoardDesign } from './korean-board.ts';

const told = ({ changes }: { changes: ChangeEntry[] }) =>
  changes.map(({ change, url }) => `${change} ${url.replace(/^.*?\/\/[^/]*/, '')}`).sort();

test.for<BoardDesign & { quick?: boolean }>([
  { skin: 'egov', postCounts: true },
  { skin: 'gnu', postCounts: true, quick: true },
  { skin: 'plain', postCounts: false },
])('a Korean board (%o) tells of its new notices and its edits, and of nothing else', async (design) => {
  const board = koreanBoard(design, 19);
  const site = await serveSite((url) => board.answer(url));
  const { run, ended } = await crawl(site.url());
  async function visit(quick = false) {
    board.passNight();
    await run.recrawl({ quick }).then(ended);
    return (await run.listChanges()).changes;
  }

  const titles = board.addPosts(3);
  expect((await visit(design.quick)).map(({ change, title }) => `${change} ${title}`).sort()).toEqual(
    titles.map((title) => `new ${title}`).sort(),
  );

  board.editPosts();
  const added = (await visit()).map((entry) => entry.added.join('\n'));
  expect(added).toHaveLength(5);
  for (const [, now] of Object.values(FACTS)) expect(added).toContainEqual(expect.stringContaining(now));
});

test('numbers in a list are told if they have a heading, stand in rows without a date, or do not all rise', async () => {
  let step = 0;
  const table = (heading: string, cells: (n: number) => string) => () => {
    const rows = [1, 2, 3, 4].map(
      (n) => `<tr><td><a href="http://shop.invalid/${n}">Course ${'ABCDE'[n]}</a>${cells(n)}`,
    );
    return page(`List ${heading}`, `${prose(String(cells))}</p><table>${heading}${rows.join('')}</table><p>`);
  };
  const site = await serveSite({
    '/': page('Home', prose('home'), '/fees', '/prices', '/seats', '/views'),
    '/fees': table('<tr><th>Course<th>Starts<th>Fee', (n) => `<td>2024-03-05<td>${10 * n + step}`),
    '/prices': table('', (n) => `<td>${100 * n + step}`),
    '/seats': table('', (n) => `<td>2024-03-06<td>${20 + (n === 4 ? -step : step)}`),
    '/views': table('', (n) => `<td>2024-03-07<td>${30 + n * step}`),
  });
  const { run, recrawl } = await crawl(site.url());
  step = 2;

  await recrawl();

  expect(told(await run.listChanges())).toEqual(['changed /fees', 'changed /prices', 'changed /seats']);
});

test('lists that a quick recrawl left unread are no news when a later visit finds them shifted', async () => {
  let count = 14;
  const titleOf = (n: number) => prose(`title ${n}`, 3);
  const list = (ids: number[]) =>
    ids
      .map((n) => `<article><h2><a href="/post-${n}/">${titleOf(n)}</a></h2><p>${prose(`post ${n}`, 12)}</p></article>`)
      .join('');
  const site = await serveSite(({ pathname }) => {
    const ids = Array.from({ length: count }, (_, at) => count - at);
    const n = Number(/\d+/.exec(pathname)?.[0] ?? 1);
    if (pathname.startsWith('/post-'))
      return `<title>${titleOf(n)}</title><p>${prose(`post ${n}`, 12)}</p><p>${prose(`more ${n}`)}</p><a href="/archive/">Archive</a>`;
    if (pathname === '/archive/') return `<title>Archive</title>${list(ids.filter((id) => id % 2))}`;
    const older = 5 * n < count ? `<a href="/page/${n + 1}/">Older posts</a>` : '';
    return /^\/(page\/\d+\/)?$/.test(pathname)
      ? `<title>Blog, page ${n}</title>${list(ids.slice(5 * n - 5, 5 * n))}<nav>${older}</nav>`
      : undefined;
  });
  const { run, recrawl, ended } = await crawl(site.url());

  for (const added of [
    [15, 16],
    [17, 18, 19, 20, 21, 22],
  ]) {
    count += added.length;
    await run.recrawl({ quick: true }).then(ended);
    expect(told(await run.listChanges())).toEqual(added.map((n) => `new /post-${n}/`));
  }
  await recrawl();

  expect(told(await run.listChanges())).toEqual([]);
});

test('pages that the first crawl did not get to are not new, unlike one that is linked only now', async () => {
  const about = (name: string, ...links: string[]) => page(name, prose(name), ...links);
  const site = await serveSite({
    ...{ '/': about('home', '/a'), '/a': about('a', '/b'), '/b': about('b', '/c') },
    ...{ '/c': about('c', '/d'), '/d': about('d'), '/fresh': about('fresh') },
  });
  const { run, recrawl } = await crawl(site.url(), { maxPages: 1 });
  site.routes['/'] = about('home', '/a', '/fresh');

  await recrawl({ maxPages: 100 });

  expect(told(await run.listChanges())).toEqual(['new /fresh']);
  expect((await run.listChanges({ folded: true })).changes.filter(({ fold }) => fold === 'late')).toHaveLength(4);
});

test('a download that is stamped with the time of each request has changed only if its size has', async () => {
  let days = 0;
  const file = (modified: () => number, size: () => number) => () => ({
    headers: {
      'content-type': 'application/x-gzip',
      'content-length': String(size()),
      date: new Date(Date.UTC(2025, 0, 10 + days)).toUTCString(),
      'last-modified': new Date(Date.UTC(2025, 0, modified())).toUTCString(),
    },
    body: Buffer.alloc(size(), 0x1f),
  });
  const [today, same] = [() => 10 + days, () => 100];
  const site = await serveSite({
    '/': page('Home', prose('home'), '/made.tar.gz', '/grown.tar.gz', '/replaced.tar.gz'),
    '/made.tar.gz': file(today, same),
    '/grown.tar.gz': file(today, () => 100 + days),
    '/replaced.tar.gz': file(() => 1 + days, same),
  });
  const { run, recrawl } = await crawl(site.url());
  days = 1;

  await recrawl();

  expect(told(await run.listChanges())).toEqual(['changed /grown.tar.gz', 'changed /replaced.tar.gz']);
});

test('a file that differs at every request is noise, until one that kept its size grows', async () => {
  let [requests, edition] = [0, 1];
  const image = (text: () => string) => () => ({ headers: { 'content-type': 'image/png' }, body: text() });
  const site = await serveSite({
    '/': `${page('Home', prose('home'))}<img src="/captcha.png"><img src="/stamped.png"><img src="/map.png">`,
    '/captcha.png': image(() => 'x'.repeat(++requests)),
    '/stamped.png': image(() => String(1000 + ++requests).repeat(edition)),
    '/map.png': image(() => `map ${edition}`),
  });
  const { run, recrawl } = await crawl(site.url(), { assets: 'save' });

  await recrawl();
  expect(told(await run.listChanges())).toEqual([]);
  expect(told(await run.listChanges({ folded: true }))).toEqual(['changed /captcha.png', 'changed /stamped.png']);

  edition = 2;
  await recrawl();
  expect(told(await run.listChanges())).toEqual(['changed /map.png', 'changed /stamped.png']);
});

test('links that choose a skin leave no cookie behind, so a recrawl sees the pages as before', async () => {
  const site = await serveSite(({ pathname, searchParams }, { headers }) => {
    const chosen = searchParams.get('skin');
    const skin = chosen ?? /skin%3D(\w+)/.exec(headers.cookie ?? '')?.[1] ?? 'plain';
    const links = { '/': ['/about'], '/about': ['/skins?skin=dark', '/skins?skin=wide'], '/skins': ['/last'] }[
      pathname
    ];
    const body = page(
      pathname,
      `${prose(pathname + (chosen ?? ''))}</p><p>Drawn in the ${skin} skin`,
      ...(links ?? []),
    );
    return { body, headers: chosen ? { 'set-cookie': `display=n%3D50%2Cskin%3D${chosen}; Path=/` } : {} };
  });
  const { run, recrawl, find } = await crawl(site.url());

  await recrawl();

  expect(told(await run.listChanges())).toEqual([]);
  expect(await find('"plain skin"')).toContain(site.url('/last'));
});

test('a site that shows nothing until a language is chosen on its front page is crawled in that language', async () => {
  const site = await serveSite(({ pathname, searchParams }, { headers }) => {
    const chosen = searchParams.get('lang');
    if (chosen) return { body: page('Home', prose('home'), '/news'), headers: { 'set-cookie': `locale=${chosen}` } };
    const isOpen = pathname === '/news' && headers.cookie === 'locale=ko';
    return isOpen ? page('News', `walrus ${prose('news')}`) : page('Choose', 'Choose a language', '/?lang=ko');
  });

  expect(await (await crawl(site.url())).find('walrus')).toEqual([site.url('/news')]);
});

test('a list of languages in the footer does not change the language of the crawl', async () => {
  const footer = '<footer><a href="/?lang=id">Bahasa Indonesia</a> <a href="/?lang=de">Deutsch</a></footer>';
  const site = await serveSite(({ pathname, searchParams }, { headers }) => {
    const chosen = searchParams.get('lang');
    const language = chosen ?? /lang=(\w+)/.exec(headers.cookie ?? '')?.[1] ?? 'default';
    const links = { '/': ['/news'], '/news': ['/last'] }[pathname] ?? [];
    const body = page(pathname, `${prose(pathname)}</p><p>In the ${language} language`, ...links) + footer;
    return { body, headers: chosen ? { 'set-cookie': `lang=${chosen}; Path=/` } : {} };
  });

  expect(await (await crawl(site.url())).find('"default language"')).toContain(site.url('/last'));
});

test('a captcha that is drawn in text, and a column of ages, are noise', async () => {
  let [requests, age] = [0, '59.99 seconds'];
  const drawing = () => hash('sha1', `${++requests}`).replace(/./g, (digit) => '_|/\\'[parseInt(digit, 16) % 4]!);
  const site = await serveSite({
    '/': page('Home', prose('home'), '/check', '/history'),
    '/check': () => `${page('Check', prose('check'))}<pre class="captcha">${drawing()}</pre>`,
    '/history': () => `${page('History', prose('history'))}<table><tr><th>Age<th>User<tr><td>${age}<td>Ann</table>`,
  });
  const { run, recrawl } = await crawl(site.url());
  age = '1.0 minutes';

  await recrawl();

  expect(told(await run.listChanges())).toEqual([]);
});

test('a recrawl under the limit that ended the first crawl still finds a new page', async () => {
  const posts = Array.from({ length: 12 }, (_, at) => `/post/${at}`);
  const site = await serveSite(({ pathname }) => {
    if (pathname === '/') return page('Home', prose('home'), ...posts);
    return posts.includes(pathname) ? page(pathname, prose(pathname)) : undefined;
  });
  const { run, recrawl } = await crawl(site.url(), { maxPages: 8, perHost: 1 });
  posts.unshift('/post/fresh');

  await recrawl();

  expect(told(await run.listChanges())).toEqual(['new /post/fresh']);
});
