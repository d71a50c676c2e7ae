import { hostSitesFor } from './hosts.ts';
import { modelledSitesFor } from './modelled/sites.ts';
import { plainSitesFor } from './plain/sites.ts';
import { sitesFor } from './sites.ts';

/** The sites of one seed that lie on a single host, as the simulator needs. */
export const singleHostSitesFor = (seed: number) => [
  ...sitesFor(seed),
  ...modelledSitesFor(seed),
  ...plainSitesFor(seed),
];

export const allSitesFor = (seed: number) => [...singleHostSitesFor(seed), ...hostSitesFor(seed)];

/** A site's name without its style, such as `calendar`. */
export const kindOf = ({ name }: { name: string }) => name.split(' ')[0]!;

export const siteNamed = (kind: string, seed: number) => allSitesFor(seed).find((site) => kindOf(site) === kind)!;
