import { link, list, paragraph, themeOf } from './kit.ts';
import { randomFrom, range } from './random.ts';
import { BUDGET, count, tallyOf, type Site } from './sites.ts';

const DOMAIN = 'bench.example';

/** Wildcard subdomains without end, and a ring of real blogs that also know each other only by links. */
export function hostSitesFor(seed: number): Site[] {
  const { page, words, text } = themeOf(`hosts ${seed}`);
  const random = randomFrom(`hosts ${seed}`);
  const fanOut = random.between(1, 4);
  const fresh = random.chance(0.5);
  const at = (url: URL, label: string) => `http://${label}.${DOMAIN}:${url.port}/`;
  const labelOf = (url: URL) => url.hostname.split('.')[0]!;

  const endless = tallyOf('endlessHosts', 0, BUDGET);
  const blogs = range(random.between(30, 50)).map(() => random.word() + random.word());
  const ring = tallyOf('blogRing', 2 * blogs.length, null);
  return [
    {
      name: 'endlessHosts',
      domain: DOMAIN,
      tallies: [endless],
      tallyAt: () => endless,
      answer(url) {
        const chooser = randomFrom(url.hostname);
        const links = range(fanOut).map(() => link(at(url, chooser.word() + chooser.hex(4)), '›'));
        return count(
          endless,
          url,
          url.pathname === '/'
            ? { body: page(words('welcome', 2), paragraph(text(fresh ? url.hostname : '')) + list(links)) }
            : undefined,
        );
      },
    },
    {
      name: 'blogRing',
      domain: DOMAIN,
      tallies: [ring],
      tallyAt: () => ring,
      answer(url) {
        const index = blogs.indexOf(labelOf(url));
        if (url.hostname === DOMAIN) return { body: page(words('welcome', 2), link(at(url, blogs[0]!), '›')) };
        if (index < 0 || url.pathname === '/robots.txt') return count(ring, url, undefined);
        const links = link('/about', '?') + link(at(url, blogs[(index + 1) % blogs.length]!), '›');
        return count(ring, url, { real: url.href, body: page(words(url.href, 3), paragraph(text(url.href)) + links) });
      },
    },
  ];
}
