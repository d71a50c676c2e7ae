import { page, plainText, prose, redirectTo, serveSite } from '../support/site.ts';

export const NOTICE = `/${encodeURIComponent('공지')}`;

const article = (title: string, head: string, body: string, language = 'en') =>
  `<!doctype html><html lang="${language}"><head><title>${title}</title>${head}</head><body>${body}</body></html>`;
const described = (text: string) => `<meta name="description" content="${text}">`;

export const OTTER = article(
  'Otters',
  `${described('All about otters')}<meta property="article:published_time" content="2024-03-05">`,
  `<header><h1>Zoo</h1></header><main><h1>The <b>river</b> otter<a href="#top">¶</a></h1><p>${prose('otter', 300)}</p>
   <a href="/">home</a> <a href="/otter">self</a> <a href="/stoat">one</a> <a href="/stoat#two">two</a></main>`,
);

/** A small site with a URL of every kind that the table tells apart. */
export async function serveZoo() {
  const site = await serveSite({
    '/': page(
      'Home',
      prose('home'),
      '/otter',
      '/stoat',
      '/old',
      '/missing',
      '/secret',
      '/notes.txt',
      '/map.png',
      NOTICE,
      '/private',
      '/hidden',
    ),
    '/otter': OTTER,
    '/stoat': article(
      '=Stoats',
      described('All about otters'),
      `<h2>Stoat</h2><p>${prose('stoat')}</p><a href="/missing">x</a>`,
    ),
    [NOTICE]: article(
      '도서관 휴관 안내',
      '',
      '<p>도서관은 매주 월요일에 문을 닫습니다. 이용에 참고하시기 바랍니다.</p>',
      'ko',
    ),
    '/private': article(
      'Private',
      `${described('Not to be kept')}<meta name="robots" content="noarchive">`,
      `<h1>Keep out</h1>${prose('p')}`,
    ),
    '/hidden': article(
      'Hidden',
      `${described('Not for search')}<meta name="robots" content="noindex"><link rel="canonical" href="/otter">`,
      prose('h'),
    ),
    '/orphan': page('Orphan', prose('orphan')),
    '/old': redirectTo('/otter', 301),
    '/notes.txt': plainText(prose('notes')),
    '/map.png': { headers: { 'content-type': 'IMAGE/PNG', 'content-length': '5000' }, body: Buffer.alloc(5000) },
  });
  site.routes['/robots.txt'] = plainText(`User-agent: *\nDisallow: /secret\nSitemap: ${site.url('/sitemap.xml')}`);
  site.routes['/sitemap.xml'] = {
    headers: { 'content-type': 'application/xml' },
    body: `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${['/otter', '/orphan'].map((path) => `<url><loc>${site.url(path)}</loc></url>`).join('')}</urlset>`,
  };
  return site;
}
