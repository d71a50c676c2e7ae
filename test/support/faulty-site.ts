import { FindingKind } from '../../shared/report.ts';
import { linksTo, page, plainText, prose, redirectTo, serveSite, type Answer } from './site.ts';

const picture: Answer = { headers: { 'content-type': 'image/png' }, body: 'picture' };
const sound = (title: string, html = '') => page(title, prose(title) + html);

/** A site with faults planted among things that only look like faults. `planted` is all that a report should list. */
export async function serveFaultySite() {
  const other = await serveSite({
    '/fine': linksTo('/never-asked'),
    '/moved': redirectTo('/fine', 301),
    '/no-robots': { status: 403 },
    '/logo.png': picture,
  });
  const own = `/about /once /chain /twin-a /slow /large /untitled /same-a /same-b /private/plans /unlisted
    /error /loop /to-missing /manual.zip /notes.txt mailto:me@example.org`.split(/\s+/);
  const outgoing = ['/fine', '/moved', '/no-robots', '/gone'].map((path) => other.url(path));
  // The copy is reached through the original, so the two always come in this order.
  const twin = sound('Twin', '<a href="/twin-b">print</a>');
  const site = await serveSite({
    '/': page('Home', `${prose('home')} <a href="/missing">Tide tables</a>`, ...own, ...outgoing),
    '/about': sound(
      'About',
      `<a href="/missing">물때표</a><a href="/#top">top</a><img src="/lost.png" alt="Our boat"><img src="/ok.png" srcset="/lost-2x.png 2x">
       <img src="${other.url('/logo.png')}"><link rel="stylesheet" href="/site.css"><script src="/lost.js"></script>`,
    ),
    '/site.css': {
      headers: { 'content-type': 'text/css' },
      body: 'a { background: url(ok.png), url(lost-tile.png) } /* url(old.png) */',
    },
    '/ok.png': picture,
    '/manual.zip': { headers: { 'content-type': 'application/zip' }, body: 'zip' },
    '/notes.txt': plainText(prose('notes')),
    '/once': redirectTo('/about', 301),
    '/chain': redirectTo('/chain-2', 301),
    '/chain-2': redirectTo('/landing'),
    '/landing': sound('Landing'),
    '/twin-a': twin,
    '/twin-b': twin,
    '/slow': { body: sound('Slow'), after: 1200 },
    '/large': sound('Large', `<!--${' '.repeat(2 ** 20)}-->`),
    '/untitled': `<p>${prose('untitled')}</p>`,
    '/same-a': page('Same', prose('a')),
    '/same-b': page('Same', prose('b')),
    '/unlisted': sound('Unlisted', '<meta name="robots" content="noindex">'),
    '/error': { status: 410 },
    '/loop': redirectTo('/loop'),
    '/to-missing': redirectTo('/missing-too'),
    '/orphan': sound('Orphan', '<a href="/orphan">itself</a>'),
    '/robots.txt': plainText('User-agent: *\nDisallow: /private/'),
    '/sitemap.xml': ({ origin }) => ({
      headers: { 'content-type': 'application/xml' },
      body: `<urlset>${['/', '/about', '/landing', '/orphan'].map((path) => `<url><loc>${origin}${path}</loc></url>`).join('')}</urlset>`,
    }),
  });
  const at = (...paths: string[]) => paths.map((path) => site.url(path));
  const none = Object.fromEntries(FindingKind.options.map((kind) => [kind, [] as string[]]));
  const planted = {
    ...none,
    'broken-links': [...at('/missing', '/error', '/loop', '/missing-too'), other.url('/gone')].sort(),
    'broken-assets': at('/lost.png', '/lost-2x.png', '/lost.js', '/lost-tile.png').sort(),
    'unchecked-links': [other.url('/no-robots')],
    'redirect-chains': at('/chain'),
    copies: at('/twin-a'),
    'slow-pages': at('/slow'),
    'large-pages': at('/large'),
    'missing-titles': at('/untitled'),
    'repeated-titles': at('/same-a'),
    'robots-excluded': at('/private/plans', '/unlisted'),
    orphans: at('/orphan'),
    'missing-alt': [...at('/ok.png'), other.url('/logo.png')].sort(),
    'missing-headings': at('/untitled'),
    'repeated-headings': at('/same-a'),
    'missing-descriptions': at(
      ...'/ /about /landing /twin-a /slow /large /untitled /same-a /same-b /orphan'.split(' '),
    ).sort(),
    'redirected-links': at('/once'),
  } as Record<FindingKind, string[]>;
  return { site, other, planted };
}
