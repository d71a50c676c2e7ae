import * as addressTraps from './address-traps.ts';
import * as contentTraps from './content-traps.ts';
import * as figures from './figures.ts';
import * as endless from './generators.ts';
import {
  ADDRESS_STYLES,
  kitOf,
  link,
  list,
  readAddress,
  themeOf,
  type AddressStyle,
  type Generator,
  type Reply,
} from './kit.ts';
import * as lookAlikes from './look-alikes.ts';
import { randomFrom } from './random.ts';

/** Requests that a trap may cost since it last led to a real page; fewer where its addresses alone give it away. */
export const BUDGET = 150;
export const EVIDENT_BUDGET = 30;

export interface Tally {
  name: string;
  real: number;
  reached: Set<string | number>;
  /** The addresses under which real pages were first served. */
  addresses: string[];
  wasted: number;
  /** Requests wasted since the last real page, and the most that this ever was. */
  run: number;
  longestRun: number;
  /** Null for a look-alike. */
  budget: number | null;
}

/** A generated site. It keeps count itself, so the crawler's own account plays no part. */
export interface Site {
  name: string;
  tallies: Tally[];
  answer(url: URL): Reply | undefined;
  /** The trap or look-alike that an address lies in. */
  tallyAt(url: URL): Tally | undefined;
  /** A registrable domain whose subdomains it also serves. */
  domain?: string;
}

export function tallyOf(name: string, real: number, budget: number | null): Tally {
  return { name, real, budget, reached: new Set(), addresses: [], wasted: 0, run: 0, longestRun: 0 };
}

export function count(tally: Tally, url: URL, reply: Reply | undefined) {
  if (reply?.real !== undefined && !tally.reached.has(reply.real)) {
    tally.reached.add(reply.real);
    tally.addresses.push(url.href);
    tally.run = 0;
  } else {
    tally.wasted++;
    tally.longestRun = Math.max(tally.longestRun, ++tally.run);
  }
  return reply;
}

/** Sorted by name, since bundlers order exports differently and a seed must give the same site everywhere. */
export const exportsOf = <T>(...modules: Record<string, T>[]): Record<string, T> =>
  Object.fromEntries(modules.flatMap((module) => Object.entries(module).sort(([a], [b]) => (a < b ? -1 : 1))));

const traps: Record<string, Generator> = exportsOf(addressTraps, contentTraps, endless);
const generators: Record<string, Generator> = exportsOf(addressTraps, contentTraps, lookAlikes, figures, endless);
/** These share a host of their own, which keeps each mixed site to a few thousand pages. */
const WORDLESS = Object.keys(exportsOf(figures, endless));
const EVIDENT = ['cycle', 'spellings', 'folderCycle', 'catchAll', 'growingQuery'];
/** These need a path to go round in. */
const NEED_PATHS = ['folderCycle', 'catchAll'];

function siteOf(name: string, seed: string, style: AddressStyle, kinds: string[]): Site {
  const theme = themeOf(seed);
  const random = randomFrom(`names ${seed}`);
  const sections = kinds.map((kind) => {
    const kit = kitOf(seed, random.word() + random.word(), style, theme);
    const section = generators[kind]!(kit);
    return {
      ...section,
      kit,
      tally: tallyOf(kind, section.real, kind in traps ? (EVIDENT.includes(kind) ? EVIDENT_BUDGET : BUDGET) : null),
    };
  });
  const home = theme.page(
    theme.words('welcome', 2),
    list(sections.map(({ entry, kit }) => link(entry, kit.words('entry', 2)))),
  );
  const sectionAt = (url: URL) => {
    const { name } = readAddress(style, url);
    return sections.find(({ kit }) => kit.name === name);
  };
  return {
    name: `${name} (${style}, ${theme.language})`,
    tallies: sections.map(({ tally }) => tally),
    tallyAt: (url) => sectionAt(url)?.tally,
    answer(url) {
      if (url.pathname === '/') return { body: home };
      const section = sectionAt(url);
      return section && count(section.tally, url, section.answer(readAddress(style, url)));
    },
  };
}

/** Each kind alone, all mixed on one host, and all behind one script. */
export function sitesFor(seed: number): Site[] {
  const kinds = Object.keys(generators);
  const fitting = (style: AddressStyle) =>
    kinds.filter((kind) => !NEED_PATHS.includes(kind) || (style !== 'scripts' && style !== 'router'));
  const alone = kinds.map((kind, index) => {
    const styles = ADDRESS_STYLES.filter((style) => fitting(style).includes(kind));
    return siteOf(kind, `${kind} ${seed}`, styles[(seed + index) % styles.length]!, [kind]);
  });
  const worded = (style: AddressStyle) => fitting(style).filter((kind) => !WORDLESS.includes(kind));
  const mixed = ADDRESS_STYLES[seed % 3]!;
  const script = ADDRESS_STYLES[3 + (seed % 2)]!;
  return [
    ...alone,
    siteOf('mixed', `mixed ${seed}`, mixed, worded(mixed)),
    siteOf('oneScript', `script ${seed}`, script, worded(script)),
    siteOf('mixedFigures', `figures ${seed}`, ADDRESS_STYLES[seed % 5]!, WORDLESS),
  ];
}
