// The site that the released fixtures were crawled from. Its pages must not change, or a recrawl would find changes.
import iconv from 'iconv-lite';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

export const EN = 'http://harbour.test';
export const KO = 'http://hanggu.test';
export const LOGIN = 'skipper:made-up';

/** 1 at the first crawl, 2 at the first recrawl, 3 from the second recrawl on. */
export type Edition = 1 | 2 | 3;

interface Answer {
  status?: number;
  headers?: Record<string, string>;
  body?: string | Buffer;
}

/** A link is an address, then a space and its anchor text. */
function page(title: string, text: string, links: string[] = [], head = ''): Answer {
  const anchors = links.map((link) => link.replace(/^(\S+) ?(.*)$/, '<li><a href="$1">$2</a></li>')).join('');
  const heading = title && `<title>${title}</title>`;
  return { body: `<!doctype html>${heading}${head}<main><h1>${title}</h1><p>${text}</p><ul>${anchors}</ul></main>` };
}

const file = (type: string, body: string | Buffer): Answer => ({ headers: { 'content-type': type }, body });
const redirect = (location: string, status = 301): Answer => ({ status, headers: { location } });
const robotsMeta = (content: string) => `<meta name="robots" content="${content}">`;

/** Stored in several parts, yet small once it is compressed. */
const CHART = Buffer.concat([0, 1, 2].map((part) => Buffer.alloc(900_000, part)));

function englishPages(edition: Edition): Record<string, Answer | false> {
  const knots = page('Knots', 'A bowline makes a fixed loop, and a cleat hitch holds a boat to the quay.');
  const homeLinks = [
    ...['/tides Tide tables', '/lighthouse The beacon', '/ferry Crossings', '/knots Knots', '/members Members'],
    ...['/old-tides Former tables', '/missing Lost page', '/broken Weather', '/loop Loop', '/private/plans Plans'],
    ...['/unlisted Drafts', '/no-archive Prices', '/untitled Notes', '/notes.txt Log', '/chart.bin Sea chart'],
    ...['/shop/ Shop', '/ads/banner Offer', '/crew Crew', '/later/dredging Dredging', '/app Radar'],
    ...['/calendar/2020/1 Calendar', 'http://elsewhere.test/ Elsewhere', `${KO}/ 한국어`],
  ];
  const assets = '<link rel="stylesheet" href="/site.css"><img src="/boat.png" alt="A boat"><img src="/lost.png">';
  return {
    '/robots.txt': file('text/plain', `User-agent: *\nDisallow: /private/\nSitemap: ${EN}/sitemap.xml\n`),
    '/sitemap.xml': file('application/xml', `<urlset><url><loc>${EN}/orphan</loc></url></urlset>`),
    '/': page('The harbour', 'Boats come and go with the tide, and gulls follow them home.', homeLinks, assets),
    '/tides': page(
      'Tides',
      edition === 1
        ? 'Spring tides follow the full moon and flood the lower causeway.'
        : 'Neap tides follow the quarter moon and leave the sandbank dry.',
      edition === 1 ? ['/lighthouse Night signal'] : ['/lighthouse Night signal', '/currents Currents'],
    ),
    '/currents': page('Currents', 'An eddy forms behind the breakwater whenever the ebb runs strongly.'),
    '/lighthouse': page(
      'Lighthouse',
      'Its lamp turns all night, and the keeper polishes the lenses each morning.',
      ['/ Home', '/tides Tides'],
      '<meta property="article:published_time" content="2019-05-04">',
    ),
    '/ferry': edition === 1 ? page('Ferry', 'The paddle steamer leaves hourly for the islands.') : { status: 410 },
    '/knots': page('Ropework', 'Sailors splice, whip and coil their lines.', ['/knots/a One', '/knots/print Print']),
    '/knots/a': page('Hitches', 'A rolling hitch grips a spar lengthwise.', ['/knots/b Loops', '/knots/c Loops']),
    '/knots/b': knots,
    '/knots/c': knots,
    '/knots/print': page('Ropework', 'Sailors splice, whip and coil.', [], '<link rel="canonical" href="/knots">'),
    '/old-tides': redirect('/older-tides'),
    '/older-tides': redirect('/tides', 302),
    '/loop': redirect('/loop'),
    '/broken': { status: 500, body: 'The barometer is broken.' },
    '/unlisted': page('Drafts', 'Unfinished thoughts about barnacles.', [], robotsMeta('noindex')),
    '/no-archive': page('Prices', 'Mooring costs nine shillings weekly.', [], robotsMeta('noarchive')),
    '/untitled': page('', 'Somebody forgot to name this note about cormorants.'),
    '/notes.txt': file('text/plain', 'Logbook: fog at dawn, a pod of porpoises at noon.'),
    '/members': page('Members', 'The regatta committee meets behind closed shutters.'),
    '/shop/': page('Shop', 'The chandlery sells oilskins and tar.', ['/shop/anchors Anchors']),
    '/shop/anchors': page('Anchors', 'Grapnels and kedges of galvanised steel are in stock.'),
    '/crew': page('Crew', 'Private particulars of the deckhands, to be erased.'),
    '/app': {
      body: `<title>Radar</title><div id="root"></div><script>root.append('Two traw' + 'lers show on the radar, both heading north.')</script>`,
    },
    '/orphan': page(
      'Wrecks',
      edition < 3 ? 'A schooner lies under the northern reef.' : 'Divers have raised the bell of a brigantine.',
      edition < 3 ? [] : ['/salvage Salvage', '/calendar/2031/5 Auction day'],
    ),
    '/salvage': edition === 3 && page('Salvage', 'Recovered cargo is auctioned at the customs warehouse.'),
    '/site.css': file('text/css', 'body { background: url(waves.png) }'),
    '/boat.png': file('image/png', 'a picture of a boat'),
    '/waves.png': file('image/png', 'a picture of waves'),
    '/chart.bin': file('application/zip', CHART),
  };
}

function koreanPages(edition: Edition): Record<string, Answer | false> {
  const market = page('어시장', '새벽마다 고등어와 갈치를 경매합니다. 상인들이 일찍 모입니다.').body as string;
  const links = ['/등대 등대 안내', '/market 어시장', '/festival 축제', `${EN}/ English`];
  return {
    '/': page('항구', '배들은 밀물을 따라 들어오고 썰물을 따라 나갑니다.', links),
    '/등대': page('등대', '등대는 밤새 불을 밝혀 어선들에게 길을 알려 줍니다.', ['/ 처음']),
    '/market': file('text/html; charset=euc-kr', iconv.encode(market, 'euc-kr')),
    '/festival': edition === 1 && page('축제', '가을에는 부두에서 불꽃놀이가 열립니다.'),
  };
}

/** A trap: every month is empty, and links to the next month and to some of its days. */
function calendarPage(path: string): Answer | undefined {
  const [, year, month, day] = /^\/calendar\/(\d+)\/(\d+)(\/\d+)?$/.exec(path) ?? [];
  if (!year) return undefined;
  const next = month === '12' ? `${Number(year) + 1}/1` : `${year}/${Number(month) + 1}`;
  const days = [7, 14, 21].map((number) => `/calendar/${year}/${month}/${number} ${number}`);
  const links = day ? [] : [`/calendar/${next} Next`, ...days];
  return page(`Calendar ${year}/${month}${day ?? ''}`, 'Nothing is planned.', links);
}

function answerFor(url: URL, edition: Edition, authorization?: string): Answer {
  const path = decodeURIComponent(url.pathname);
  if (path === '/members' && authorization !== `Basic ${btoa(LOGIN)}`) return { status: 401 };
  const found = url.origin === KO ? koreanPages(edition)[path] : (englishPages(edition)[path] ?? calendarPage(path));
  return found || { status: 404, body: 'Not found' };
}

/**
 * Serves both hosts as an HTTP proxy, on any free port, so the stored URLs hold no port. It forwards nothing.
 * The caller closes it.
 */
export async function serveReleasedSite(edition: Edition) {
  const server = createServer((request, response) => {
    // Left unanswered, so that a crawl can be stopped at a known point.
    if (site.answersLeft-- <= 0) return;
    const url = new URL(request.url!);
    const { status = 200, headers, body = '' } = answerFor(url, site.edition, request.headers.authorization);
    const etag = `"${createHash('sha1').update(body).digest('hex').slice(0, 8)}"`;
    const unchanged = status === 200 && request.headers['if-none-match'] === etag;
    response.writeHead(unchanged ? 304 : status, { 'content-type': 'text/html; charset=utf-8', etag, ...headers });
    response.end(unchanged ? undefined : body);
    site.log.push({ url: url.href, status: response.statusCode });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const site = {
    edition,
    answersLeft: Infinity,
    log: [] as { url: string; status: number }[],
    proxy: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
  return site;
}
