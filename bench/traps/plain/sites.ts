import { BUDGET, count, EVIDENT_BUDGET, exportsOf, tallyOf, type Site, type Tally } from '../sites.ts';
import { a, each, kitOf, WORDED_STYLES, type Section, type Style } from './kit.ts';
import * as lookAlikes from './look-alikes.ts';
import { authoredBoard, carriedPager, sharedGateway, translatedListings } from './neighbours.ts';
import * as standalone from './standalone.ts';
import * as basicTraps from './traps.ts';
import * as variations from './variations.ts';

const traps: Record<string, Section> = exportsOf(basicTraps, variations, { carriedPager, sharedGateway });
const sections: Record<string, Section> = { ...traps, ...exportsOf(lookAlikes, { authoredBoard, translatedListings }) };
const standaloneSections: Record<string, Section> = exportsOf(standalone);
const STANDALONE_TRAPS = ['unmarkedDays', 'rewrittenWiki'];
const EVIDENT = ['symlink', 'twoSymlinks', 'anyPath', 'anyPathEchoed', 'appended', 'nested'];

export function plainSite(name: string, kinds: string[], style: Style, seed: number): Site {
  const parts = kinds.map((kind) => {
    const section = (sections[kind] ?? standaloneSections[kind]!)(kitOf(style, `${seed}`, kind));
    const budget = EVIDENT.includes(kind) ? EVIDENT_BUDGET : BUDGET;
    return {
      ...section,
      tally: tallyOf(kind, section.real, kind in traps || STANDALONE_TRAPS.includes(kind) ? budget : null),
    };
  });
  const home = kitOf(style, `${seed}`, 'home').page(
    'Home',
    each(parts, ({ entry }) => a(entry, 'Enter')),
  );
  const find = ({ pathname, search, searchParams }: URL) => {
    const asked = { path: decodeURIComponent(pathname), query: searchParams, target: pathname + search };
    for (const { answer, tally } of parts) {
      const reply = answer(asked);
      if (reply) return { reply, tally };
    }
    return undefined;
  };
  return {
    name: `${name} (plain, ${style})`,
    tallies: parts.map(({ tally }) => tally),
    tallyAt: (url): Tally | undefined => find(url)?.tally,
    answer(url) {
      if (url.pathname === '/') return home;
      const found = find(url);
      return found && count(found.tally, url, found.reply);
    },
  };
}

export const PLAIN_KINDS = Object.keys(sections);

/** Small plain sites: each alone, and all on one host. */
export function plainSitesFor(seed: number): Site[] {
  const styleAt = (index: number) => WORDED_STYLES[(seed + index) % WORDED_STYLES.length]!;
  return [
    ...[...PLAIN_KINDS, ...Object.keys(standaloneSections)].map((kind, index) =>
      plainSite(kind, [kind], styleAt(index), seed),
    ),
    plainSite('allPlain', PLAIN_KINDS, styleAt(0), seed),
  ];
}
