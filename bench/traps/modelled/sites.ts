import { escapeHtml, link, list } from '../kit.ts';
import { randomFrom } from '../random.ts';
import { BUDGET, count, EVIDENT_BUDGET, exportsOf, tallyOf, type Site } from '../sites.ts';
import * as applications from './applications.ts';
import * as collections from './collections.ts';
import { themeOf, toolsOf, type Model } from './kit.ts';
import * as servers from './servers.ts';
import * as structures from './structures.ts';

const traps: Record<string, Model> = exportsOf(applications, servers);
const models: Record<string, Model> = { ...traps, ...exportsOf(collections, structures) };
const EVIDENT = ['symbolicLinks', 'rewriteRule', 'swellingAddress'];
const ORIGIN = 'http://site.invalid';

/** The address that a request to `/index.php?route=PATH&QUERY` stands for. */
function unrouted(url: URL) {
  const query = new URLSearchParams(url.search);
  const path = query.get('route') ?? '/';
  query.delete('route');
  return new URL(`${path}?${query}`, ORIGIN);
}

function routed(href: string, from: URL) {
  const { pathname, search } = new URL(href, from);
  return pathname === '/' ? '/' : `/index.php?route=${pathname}${search.replace('?', '&')}`;
}

const routeLinks = (html: string, from: URL) =>
  html
    .replace(/(?<=href="|; url=)[^"]*/g, (href) => escapeHtml(routed(href.replaceAll('&#38;', '&'), from)))
    .replace(/(?<=src=")\w[^"]*/g, (source) => routed(source, from));

function siteOf(name: string, seed: string, kinds: string[], oneScript: boolean, kept = kinds): Site {
  const theme = themeOf(seed);
  const random = randomFrom(`bases ${seed}`);
  const sections = kinds.flatMap((kind) => {
    const base = `/${random.word()}${random.word()}`;
    if (!kept.includes(kind)) return [];
    const model = models[kind]!(toolsOf(seed, base, theme));
    const budget = EVIDENT.includes(kind) ? EVIDENT_BUDGET : BUDGET;
    return { ...model, base, tally: tallyOf(kind, model.real, kind in traps ? budget : null) };
  });
  const inner = (url: URL) => (oneScript && url.pathname === '/index.php' ? unrouted(url) : url);
  const sectionAt = ({ pathname }: URL) => sections.find(({ base }) => pathname.startsWith(`${base}/`));
  const home = () => ({
    body: theme.page(theme.words('welcome', 2), list(sections.map(({ entry, base }) => link(entry, base.slice(1))))),
  });
  return {
    name: `${name} (${theme.frame}, ${theme.language}${oneScript ? ', one script' : ''})`,
    tallies: sections.map(({ tally }) => tally),
    tallyAt: (url) => sectionAt(inner(url))?.tally,
    answer(url) {
      const asked = inner(url);
      const section = sectionAt(asked);
      if (!section && asked.pathname !== '/') return undefined;
      const reply = section
        ? count(
            section.tally,
            url,
            section.answer(decodeURIComponent(asked.pathname.slice(section.base.length)), asked.searchParams),
          )
        : { ...home(), location: undefined };
      if (!reply || !oneScript) return reply;
      return {
        ...reply,
        body: reply.body && routeLinks(reply.body, asked),
        location: reply.location && routed(reply.location, asked),
      };
    },
  };
}

/** Some sections of a seed's portal, in the shapes that they have there. */
export const portalPart = (seed: number, kinds: string[]) =>
  siteOf(kinds.join('+'), `portal ${seed}`, Object.keys(models), seed % 2 === 0, kinds);

/** Sites modelled on real applications and servers: each alone, all on one host, and all behind one script. */
export function modelledSitesFor(seed: number): Site[] {
  const kinds = Object.keys(models);
  return [
    ...kinds.map((kind, index) => siteOf(kind, `${kind} ${seed}`, [kind], (seed + index) % 4 === 0)),
    siteOf('portal', `portal ${seed}`, kinds, seed % 2 === 0),
  ];
}
