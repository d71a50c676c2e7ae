// A sound site, full of things that only look like faults, in which any set of faults can be planted.
import type { FindingKind } from '../../shared/report.ts';
import { plainText, prose, redirectTo, type Answer, type Routes } from '../support/site.ts';

const SOUND_PAGES = 12;
const picture: Answer = { headers: { 'content-type': 'image/png' }, body: 'picture' };

interface Parts {
  head?: string;
  body?: string;
  title?: string;
  heading?: string;
  description?: string;
  text?: string;
}

export function article(name: string, parts: Parts = {}) {
  const { head = '', body = '', title = prose(`title ${name}`, 3), heading = prose(`heading ${name}`, 3) } = parts;
  const { description = prose(`description ${name}`, 8), text = prose(name, 90) } = parts;
  return `<!doctype html><html lang="en"><head><title>${title}</title>
    ${description && `<meta name="description" content="${description}">`}${head}</head>
    <body><nav><a href="/">Home</a></nav>${heading && `<h1>${heading}</h1>`}<p>${text}</p>${body}
    <div>${prose('a footer that is not marked as one', 20)}</div></body></html>`;
}

const link = (...hrefs: string[]) => hrefs.map((href) => `<a href="${href}">link</a>`).join(' ');
const canonical = (href: string) => `<link rel="canonical" href="${href}">`;
const versions = (hrefs: Record<string, string>) =>
  Object.entries(hrefs)
    .map(([language, href]) => `<link rel="alternate" hreflang="${language}" href="${href}">`)
    .join('');
const refreshTo = (href: string, seconds = 0) => `<meta http-equiv="refresh" content="${seconds}; url=${href}">`;
const NOINDEX = '<meta name="robots" content="noindex">';

export interface Plant {
  /** Goes into one of the sound pages. */
  html?: string;
  routes?: Routes;
  sitemap?: string[];
  finds?: [FindingKind, string][];
}

/** A linked page of its own. */
const onePage = (path: string, parts: Parts, ...kinds: FindingKind[]): Plant => ({
  html: link(path),
  routes: { [path]: article(path, parts) },
  finds: kinds.map((kind) => [kind, path]),
});

/** The second is reached through the first, so the two always come in this order. */
const twoPages = (path: string, shared: Parts, kind: FindingKind, second: Parts = {}): Plant => ({
  html: link(path),
  routes: {
    [path]: article(path, { ...shared, body: link(`${path}-b`) }),
    [`${path}-b`]: article(`${path}-b`, { ...shared, ...second }),
  },
  finds: [[kind, path]],
});

const withRoutes = (plant: Plant, routes: Routes, ...finds: [FindingKind, string][]): Plant => ({
  ...plant,
  routes: { ...plant.routes, ...routes },
  finds: [...(plant.finds ?? []), ...finds],
});

const STAIRS = ['cellar', 'crypt', 'vault', 'pit'];

export const FAULTS: Record<string, Plant> = {
  deadLinks: {
    html: link(...['otter', 'stoat', 'marten', 'mink', 'sable'].map((name) => `/${name}`)),
    finds: ['otter', 'stoat', 'marten', 'mink', 'sable'].map((name) => ['broken-links', `/${name}`]),
  },
  missingImage: { html: '<img src="/lost.png" alt="Boat">', finds: [['broken-assets', '/lost.png']] },
  loneErrorPage: onePage(
    '/withdrawn',
    { title: 'Page not found', heading: 'Oops', text: 'Try the menu.' },
    'broken-links',
  ),
  koreanErrorPage: onePage(
    '/board/7',
    { heading: '페이지를 찾을 수 없습니다', text: '주소를 확인해 주세요.', head: NOINDEX },
    'broken-links',
  ),
  errorPageAtAnErrorsAddress: onePage(
    '/docs/error-handling',
    { title: 'Harbour Office: Error 404 (Not Found)', text: 'Ask at the desk.' },
    'broken-links',
  ),
  errorPageInALongTemplate: onePage(
    '/expired',
    { title: 'Page not found', text: 'Sorry.', body: `<div class="sidebar">${prose('sidebar', 200)}</div>` },
    'broken-links',
  ),
  noticeInAnUnmarkedTemplate: onePage(
    '/board/8',
    { text: '존재하지 않는 게시물입니다.', body: `<div>${prose('a footer that is not marked as one', 20)}</div>` },
    'broken-links',
  ),
  redirectsToTheErrorPage: {
    html: `${link('/ferry', '/barge')}<img src="/barge.png" alt="Barge">`,
    routes: {
      ...Object.fromEntries(['/ferry', '/barge', '/barge.png'].map((path) => [path, redirectTo('/404.html')])),
      '/404.html': article('404', { title: 'Not found', text: 'Start again.' }),
    },
    finds: [
      ['broken-links', '/ferry'],
      ['broken-links', '/barge'],
      ['broken-assets', '/barge.png'],
    ],
  },
  imagesWithoutExtension: {
    html: ['empty', 'html', 'warning', 'text', 'json'].map((name) => `<img src="/thumb/${name}" alt="t">`).join(''),
    routes: {
      '/thumb/empty': { headers: { 'content-type': 'image/jpeg', 'transfer-encoding': 'chunked' } },
      '/thumb/html': '<html><p>No picture.</p>',
      '/thumb/warning': { ...picture, body: '<br />\n<b>Warning</b>: no such file' },
      '/thumb/text': plainText('Image generation failed'),
      '/thumb/json': { headers: { 'content-type': 'application/json' }, body: '{"error":1}' },
    },
    finds: ['empty', 'html', 'warning', 'text', 'json'].map((name) => ['broken-assets', `/thumb/${name}`]),
  },
  emptyImages: {
    html: '<img src="/empty.png" alt="a"><img src="/empty-chunked.png" alt="b">',
    routes: {
      '/empty.png': { headers: { 'content-type': 'image/png', 'content-length': '0' } },
      '/empty-chunked.png': { headers: { 'content-type': 'image/png', 'transfer-encoding': 'chunked' } },
    },
    finds: [
      ['broken-assets', '/empty.png'],
      ['broken-assets', '/empty-chunked.png'],
    ],
  },
  imageIsPage: {
    html: '<img src="/page.jpg" alt="c">',
    routes: { '/page.jpg': article('jpg', { text: prose('jpg', 300) }) },
    finds: [['broken-assets', '/page.jpg']],
  },
  savedErrorPage: {
    html: '<img src="/saved.png" alt="s">',
    routes: { '/saved.png': { ...picture, body: '<!DOCTYPE html>\n<html><title>403 Forbidden</title>' } },
    finds: [['broken-assets', '/saved.png']],
  },
  imageLeadsHome: {
    html: '<img src="/moved.png" alt="d">',
    routes: { '/moved.png': redirectTo('/') },
    finds: [['broken-assets', '/moved.png']],
  },
  mistyped: {
    html: link('http://', 'htp://example.org/', 'htps://example.org/a', 'malto:me@example.org'),
    finds: ['http://', 'htp://example.org/', 'htps://example.org/a', 'malto:me@example.org'].map((href) => [
      'mistyped-links',
      href,
    ]),
  },
  chains: {
    html: link('/hop-a', '/hop-b', '/hop-c'),
    routes: {
      '/hop-a': redirectTo('/hop-b', 301),
      '/hop-b': redirectTo('/hop-c'),
      '/hop-c': redirectTo('/guide', 301),
    },
    finds: [
      ['redirect-chains', '/hop-a'],
      ['redirect-chains', '/hop-b'],
      ['redirected-links', '/hop-c'],
    ],
  },
  chainWithRefresh: {
    html: link('/old'),
    routes: { '/old': redirectTo('/stub', 301), '/stub': `<html>${refreshTo('/guide')}<p>Moved.</p>` },
    finds: [['redirect-chains', '/old']],
  },
  printVersion: twoPages('/essay', { text: prose('essay', 200), heading: 'Essay' }, 'copies', {
    body: '<p>Printed from our site. All rights reserved.</p>',
  }),
  printVersionWithoutComments: twoPages('/column', { text: prose('column', 150) }, 'copies', {
    body: `<div id="comments">${prose('comments', 200)}</div>`,
  }),
  fragmentBesideACounter: withRoutes(
    onePage('/fares', {
      body: `<h2>Prices</h2><a href="/fares#prices" data-action="count">Prices</a><script>count('prices')</script>`,
    }),
    {},
    ['dead-fragments', '/fares#prices'],
  ),
  deadFragments: {
    html: link('/guide#nowhere', '/guide#Setup', '/guide#%EC%97%86%EC%9D%8C'),
    finds: ['/guide#nowhere', '/guide#Setup', '/guide#%EC%97%86%EC%9D%8C'].map((url) => ['dead-fragments', url]),
  },
  ownFragment: withRoutes(onePage('/notes', { body: link('#note-2') }), {}, ['dead-fragments', '/notes#note-2']),
  fragmentBehindRedirect: {
    html: link('/manual#setup', '/manual#absent'),
    routes: { '/manual': redirectTo('/guide', 301) },
    finds: [
      ['dead-fragments', '/manual#absent'],
      ['redirected-links', '/manual'],
    ],
  },
  deadCanonical: withRoutes(onePage('/lamp', { head: canonical('/no-lamp') }, 'bad-canonicals'), {
    '/no-lamp': { status: 404 },
  }),
  redirectedCanonical: withRoutes(onePage('/wick', { head: canonical('/wick/') }, 'bad-canonicals'), {
    '/wick/': redirectTo('/wick'),
  }),
  noReturn: withRoutes(onePage('/tea', { head: versions({ en: '/tea', ko: '/cha' }) }, 'bad-hreflang'), {
    '/cha': article('cha'),
  }),
  deadTranslation: withRoutes(onePage('/rice', { head: versions({ ko: '/bap' }) }, 'bad-hreflang'), {}, [
    'broken-links',
    '/bap',
  ]),
  badLanguage: onePage('/salt', { head: versions({ en_US: '/salt' }) }, 'bad-hreflang'),
  countryAsLanguage: onePage('/soy', { head: versions({ jp: '/soy' }) }, 'bad-hreflang'),
  noTitle: onePage('/untitled', { title: '' }, 'missing-titles'),
  noDescription: onePage('/undescribed', { description: '' }, 'missing-descriptions'),
  previewWithNoDescription: onePage(
    '/preview',
    { description: '', head: canonical('https://elsewhere.test/preview') },
    'missing-descriptions',
  ),
  noHeading: onePage('/headless', { heading: '' }, 'missing-headings'),
  sameTitle: twoPages('/harbour', { title: 'Harbour' }, 'repeated-titles'),
  sameDescription: twoPages('/quay', { description: 'All about boats.' }, 'repeated-descriptions'),
  sameHeading: twoPages('/pier', { heading: 'Welcome' }, 'repeated-headings'),
  noAlt: { html: '<img src="/plain.png">', routes: { '/plain.png': picture }, finds: [['missing-alt', '/plain.png']] },
  sitemapEntries: {
    sitemap: ['/hidden', '/former', '/private/plan', '/variant'],
    html: link('/hidden', '/variant'),
    routes: {
      '/hidden': article('hidden', { head: NOINDEX }),
      '/former': redirectTo('/guide', 301),
      '/variant': article('variant', { head: canonical('/guide') }),
    },
    finds: [
      ...['/hidden', '/former', '/private/plan', '/variant'].map((path): [FindingKind, string] => [
        'sitemap-faults',
        path,
      ]),
      ['robots-excluded', '/hidden'],
      ['robots-excluded', '/private/plan'],
    ],
  },
  orphan: { sitemap: ['/alone'], routes: { '/alone': article('alone') }, finds: [['orphans', '/alone']] },
  // The sitemap makes the crawl take it for a neighbour of the root.
  buried: {
    html: link('/cellar'),
    sitemap: ['/pit'],
    routes: Object.fromEntries(
      STAIRS.map((name, n) => [`/${name}`, article(name, { body: link(`/${STAIRS[n + 1] ?? ''}`) })]),
    ),
    finds: [['deep-pages', '/pit']],
  },
};

const PLACES = [
  '',
  'top',
  'TOP',
  '!/route',
  '/route',
  'page=2',
  ':~:text=otter',
  'setup:~:text=otter',
  'setup',
  'named',
  '%EC%84%A4%EC%B9%98',
  '설치',
  'a%20b',
  '100%',
  'from-script',
  'readme',
  'made-by-a-script',
];
const translations = versions({
  en: '/en',
  'zh-Hant-TW': '/tw',
  ko: '/ko',
  de: 'https://elsewhere.test/de',
  'x-default': '/guide',
});

const DECOYS: Plant[] = [
  {
    html: link(...PLACES.map((place) => `/guide#${place}`), '#', '#top', '/paper.txt#line-4', '/app#cart'),
    routes: {
      '/guide': article('guide', {
        body: `<p id="setup">Set up</p><a name="named"></a><p id="설치"></p><p id="a b"></p><p id="100%"></p><p id="user-content-readme">x</p>
          <h2>Made by a script</h2><script>document.body.id = 'from-script'</script>`,
      }),
      '/paper.txt': plainText(prose('paper')),
      '/app': '<!doctype html><title>App</title><div id="root"></div><script>start()</script>',
    },
  },
  { html: '<a href="#menu" onclick="openMenu()">Menu</a><a href="#tab-2" data-bs-toggle="tab">Tab</a>' },
  { html: '<template><a href="#{{id}}"><img src="{{src}}"></a></template>' },
  {
    html: link('mailto:me@example.org', 'tel:+8221234567', 'sftp://example.org/', 'slack://open', 'javascript:void(0)'),
  },
  {
    html: link('/cdn-cgi/l/email-protection#a1b2c3', '/cdn-cgi/l/email-protection'),
    routes: { '/cdn-cgi/l/email-protection': { status: 404 } },
  },
  {
    html: `<img src="/ok.png" alt=""><img src="/ok.png" alt><img src="/ok.png" role="presentation"><img src="/ok.png" aria-hidden="true">
      <img src="/count" width="1" height="1"><img src="/mislabelled.gif" alt="e"><script src="/made.php"></script><object data="/guide"></object>`,
    routes: {
      '/ok.png': picture,
      '/count': { status: 204 },
      '/mislabelled.gif': { body: Buffer.from('GIF89a\x01\0\x01\0\0\0\0\0\0\0\0\0\0\x02\x02\0;', 'latin1') },
      '/made.php': 'var visits = 7;',
    },
  },
  onePage('/blog/mending-links', { title: 'Page not found', heading: 'Page not found', text: prose('mending', 200) }),
  {
    html: '<a href="/glossary/missing">404 Not Found</a>',
    routes: {
      '/glossary/missing': article('glossary', { title: '404 Not Found', text: 'The server has no such resource.' }),
    },
  },
  {
    html: '<link rel="alternate" type="application/rss+xml" href="/news.rss">',
    routes: { '/only-in-the-feed': article('feed') },
  },
  onePage('/e102', { title: 'E102: File not found', text: 'Check the name of the file.' }),
  onePage('/wrapped', {
    title: 'Not found',
    text: `</p><div class="sidebar-left"><main>${prose('wrapped', 200)}</main></div><p>`,
  }),
  onePage('/results', { heading: 'Nothing found', text: 'Try other words.' }),
  onePage('/live', { head: refreshTo('/guide', 600) }),
  onePage('/logo-heading', { heading: '<img src="/ok.png" alt="Harbour Office">' }),
  onePage('/self', { head: canonical('/self') }),
  {
    html: link('/en'),
    routes: {
      '/en': article('en', { head: translations, heading: 'Linux' }),
      '/tw': article('tw', { head: translations, heading: 'Linux' }).replace('lang="en"', 'lang="zh"'),
      '/ko': {
        body: article('ko'),
        headers: { link: '</en>; rel="alternate"; hreflang="en", </tw>; rel=alternate; hreflang=zh-Hant-TW' },
      },
    },
  },
];

/** `answersAll`: the site's error page has status 200. `expected` is all that a report should list. */
export function plantedSite(origin: string, faults: string[], seed: number, answersAll: boolean) {
  const plants = [...DECOYS, ...faults.map((name) => FAULTS[name]!)];
  const paths = Array.from({ length: SOUND_PAGES }, (_, n) => `/${prose(`${seed} ${n}`, 1)}`);
  const holderOf = ({ html = '' }: Plant) =>
    paths[[...prose(`${seed} ${html}`, 2)].reduce((sum, c) => sum + c.charCodeAt(0), 0) % SOUND_PAGES];
  const listed = ['/', ...paths, ...plants.flatMap(({ sitemap = [] }) => sitemap)];
  const routes: Routes = {
    '/': article('home', { body: link(...paths) }),
    '/robots.txt': plainText(`User-agent: *\nDisallow: /private/\nSitemap: ${origin}/sitemap.xml`),
    '/sitemap.xml': {
      headers: { 'content-type': 'application/xml' },
      body: `<urlset>${listed.map((path) => `<url><loc>${origin}${path}</loc></url>`).join('')}</urlset>`,
    },
    '/news.rss': {
      headers: { 'content-type': 'application/rss+xml' },
      body: `<rss><channel><item><link>${origin}/only-in-the-feed</link></item></channel></rss>`,
    },
    // It says nothing in words that Crawldeck knows, so only the missing image gives it away.
    '*': answersAll
      ? '<!doctype html><title>Hoppla</title><h1>Hoppla</h1><p>Hier gibt es leider nichts zu sehen.</p>'
      : { status: 404 },
  };
  for (const path of paths)
    routes[path] = article(path, {
      body: plants.map((plant) => (holderOf(plant) === path && plant.html) || '').join('\n'),
    });
  for (const plant of plants) Object.assign(routes, plant.routes);
  const expected = plants.flatMap(({ finds = [] }) => finds.map(([kind, url]) => `${kind} ${url}`)).sort();
  return { routes, expected, holderOf: (fault: string) => origin + holderOf(FAULTS[fault]!) };
}
