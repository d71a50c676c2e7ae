import { hostSitesFor } from '../../../bench/traps/hosts.ts';
import { modelledSitesFor } from '../../../bench/traps/modelled/sites.ts';
import { sitesFor } from '../../../bench/traps/sites.ts';

export function siteNamed(wanted: string, seed: number) {
  const sites = [...sitesFor(seed), ...hostSitesFor(seed), ...modelledSitesFor(seed)];
  return sites.find(({ name }) => name.split(' ')[0] === wanted)!;
}
