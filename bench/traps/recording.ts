import { createHash } from 'node:crypto';
import { singleHostSitesFor, siteNamed } from './all-sites.ts';
import type { Site } from './sites.ts';

/** A line for each site, from `summaryOf`. `record.ts` writes it, and a test compares with it. */
export const RECORDING = new URL('../../test/fixtures/traps/decisions.txt', import.meta.url);

/** Seeds at which a kind of site takes a shape that is hard to tell from a trap, or from real pages. */
const HARD_SEEDS: Record<string, number[]> = {
  sessions: [14, 24, 32, 35, 38],
  catalogue: [22],
  agenda: [28, 34],
  folderCycle: [5, 7],
  generatedSpace: [12, 60],
  fortunes: [14],
  sameListings: [7],
  facets: [2, 5, 7],
  mirror: [3, 4, 6],
  // At 13, the hash of a post meets another entry of the host's hash table.
  oneScript: [2, 13],
  blogArchive: [7],
  portal: [8],
};

/** Every site of these seeds, then the hard ones. */
export function recordedSites(seeds: number[]): { seed: number; site: Site }[] {
  const hard = Object.entries(HARD_SEEDS).flatMap(([kind, ownSeeds]) =>
    ownSeeds.filter((seed) => !seeds.includes(seed)).map((seed) => ({ seed, site: siteNamed(kind, seed) })),
  );
  return [...seeds.flatMap((seed) => singleHostSitesFor(seed).map((site) => ({ seed, site }))), ...hard];
}

export const titleOf = (seed: number, site: Site) => `${seed} ${site.name}`;

/** A few counts that show what kind of change there was, and a digest that shows any change. */
export function summaryOf(title: string, decisions: string[]) {
  const count = (kind: string) => decisions.filter((line) => line.startsWith(`${kind} `)).length;
  const counts = ['request', 'hold', 'exclude', 'detection'].map((kind) => `${kind}=${count(kind)}`);
  const digest = createHash('sha1').update(decisions.join('\n')).digest('hex').slice(0, 12);
  return `${title}: ${counts.join(' ')} ${digest}`;
}
