import { describe, expect, test } from 'vitest';
import { html, indexed } from './indexed.ts';

const dated = (date: string) => `<meta property="article:published_time" content="${date}">`;

describe('words', async () => {
  const { find } = await indexed({
    '/run': html('One', '<p>She was running to the CAFÉ on Hauptstraße, and ﬁnished at ＮＯＯＮ.</p>'),
    '/decomposed': html('Two', `<p>${'Résumé 한글'.normalize('NFD')} hy\u00adphen</p>`),
    '/particle': html('셋', '<p>로봇은 물을 마시지 않는다. Python은 언어다.</p>'),
    '/compound': html('넷', '<p>웹로봇이 문서를 모은다.</p>'),
    '/japanese': html('五', '<p>東京都でロボットを作ります。</p>'),
    '/chinese': html('六', '<p>网络爬虫是一种机器人。</p>'),
    '/names': html('Seven', '<p>Call os.path.join, pg_dump, std::vector or __init__ from C++ or C#.</p>'),
    '/apart': html('Eight', '<p>The os has a path to join. Dump the pg, init a std vector in C, run pg_dumpall.</p>'),
    '/notes.txt': 'Plain text about glaciers.',
    '/files/harbour-map.html': html('Nine', '<p>See <a href="/run">the zebra page</a> for more of this.</p>'),
  });

  test.for([
    ['runs to cafe', '/run'],
    ['hauptstrasse finish noon', '/run'],
    ['resume 한글 hyphen', '/decomposed'],
    ['로봇', '/compound /particle'],
    ['로봇을', '/compound /particle'],
    ['물', '/particle'],
    ['python', '/particle'],
    ['東京', '/japanese'],
    ['ﾛﾎﾞｯﾄ', '/japanese'],
    ['爬虫', '/chinese'],
    ['os.path.join', '/names'],
    ['path.join', '/names'],
    ['pg_dump', '/names'],
    ['std::vector', '/names'],
    ['__init__', '/names'],
    ['c++', '/names'],
    ['C#', '/names'],
    ['dump', '/apart /names'],
    ['glacier', '/notes.txt'],
    ['harbour', '/files/harbour-map.html'],
    ['zebra', '/files/harbour-map.html /run'],
  ])('%s finds %s', async ([query, pages]) => {
    expect((await find(query!)).sort().join(' ')).toBe(pages);
  });
});

describe('operators', async () => {
  const { find, ask, writer, idOf } = await indexed({
    '/a': html('Red fox', '<p>The quick brown fox jumps. To be or not to be.</p>', dated('2020-05-01'), 'en-GB'),
    '/b': html('Bears', '<p>A brown bear is quick, a fox configuration is not.</p>', dated('2023-01-15'), 'en'),
    '/docs/c': html('Vixen', '<p>Un fox est un renard.</p>', '', 'fr'),
    'http://sub.other.test/d': html('Owls', '<p>The owl sees the fox.</p>'),
    '/old': html('Dodo', '<p>No fox ever met one.</p>'),
  });
  writer.markGone(idOf('/old'));

  test.for([
    ['quick brown', 'ab'],
    ['"quick brown"', 'a'],
    ['"brown quick"', ''],
    ['"quick brown', 'a'],
    ['"to be or not to be"', 'a'],
    ['fox -brown', 'cd'],
    ['fox -"brown bear"', 'acd'],
    ['bear OR owl', 'bd'],
    ['quick bear OR owl', 'b'],
    ['configurat*', 'b'],
    ['ren*', 'c'],
    ['fox site:other.test', 'd'],
    ['fox site:her.test', ''],
    ['fox -site:site.test', 'd'],
    ['site:site.test/docs', 'c'],
    ['title:fox', 'a'],
    ['title:"red fox"', 'a'],
    ['fox inurl:docs', 'c'],
    ['fox lang:fr', 'c'],
    ['fox after:2021', 'b'],
    ['fox before:2023-01-15', 'a'],
    ['fox after:2020-05-01 before:2020-06', 'a'],
    ['dodo', ''],
    ['-fox', ''],
  ])('%s finds "%s"', async ([query, pages]) => {
    const letters = (await find(query!)).map((url) => url.at(-1));
    expect(letters.sort().join('')).toBe(pages);
  });

  test('lang: finds pages that declare no language', async () => {
    const { find } = await indexed({
      '/fr': html('A', '<p>Linux est un noyau libre qui sert dans les serveurs et les téléphones.</p>'),
      '/de': html('B', '<p>Linux ist ein freier Kern, der auf Servern und auch mit Telefonen läuft.</p>'),
      '/names': html('C', '<p>Linux: Los Angeles, Las Vegas, Berlin, Paris, Seoul.</p>'),
    });
    const found = await Promise.all(['fr', 'de', 'es'].map((language) => find(`linux lang:${language}`)));
    expect(found).toEqual([['/fr'], ['/de'], []]);
  });

  test('is:gone finds only what has gone', async () => {
    expect((await ask('fox is:gone')).results).toMatchObject([{ title: 'Dodo', gone: true }]);
  });

  test('a question gets its best partial matches, after the pages with all its words', async () => {
    const { results } = await ask('why does the quick brown fox jump?');
    expect(results.slice(0, 2)).toMatchObject([
      { title: 'Red fox', matchesAll: true },
      { title: 'Bears', matchesAll: false },
    ]);
  });

  test('a facet narrows the results and keeps its other choices on offer', async () => {
    const { total, hosts, languages } = await ask('fox', { host: 'site.test', language: 'fr' });
    expect(total).toBe(1);
    expect(hosts).toEqual([{ value: 'site.test', count: 1 }]);
    expect(languages.map(({ value }) => value)).toEqual(['en', 'fr']);
  });
});

describe('spelling', async () => {
  const { ask, crawl } = await indexed({
    '/': html('Replication', '<p>Streaming replication copies the database. 데이터베이스 복제</p>'),
    '/secret': html('Secret', '<p>Xylophone</p>'),
  });
  crawl.isBlocked = ({ key }) => key.endsWith('/secret');

  test.for([
    ['replicaton', 'replication'],
    ['sterammig', null],
    ['tsreaming', 'streaming'],
    ['title:replicatoin site:site.test', 'title:replication site:site.test'],
    ['데이타베이스', '데이터베이스'],
    ['xylophome', null],
  ])('%s is not replaced, and suggests %s', async ([query, suggestion]) => {
    const answer = await ask(query!);
    expect(answer.results.filter(({ matchesAll }) => matchesAll)).toEqual([]);
    expect(answer.suggestion).toBe(suggestion);
  });

  test('a known word gets no suggestion', async () => {
    expect(await ask('copied databases')).toMatchObject({ total: 1, suggestion: null });
  });
});
