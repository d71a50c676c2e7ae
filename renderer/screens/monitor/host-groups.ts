import type { HostRow, PatternRow } from '../../../shared/progress.ts';
import type { TrapRow } from '../../../shared/rules.ts';
import type { Counts } from '../../../shared/urls.ts';
import { addCounts, sumCounts } from '../../util/counts.ts';
import { groupBy } from '../../util/group-by.ts';
import { findSections, type SiteSection } from './sections.ts';

export interface HostGroup {
  host: string;
  counts: Counts;
  sections: SiteSection[];
}

/** Each host with its own sections, largest first. `hosts` gives the totals, where not all patterns were loaded. */
export function groupSections(
  patterns: PatternRow[],
  traps: TrapRow[],
  hosts: Pick<HostRow, 'host' | 'counts'>[] = [],
): HostGroup[] {
  const [patternsOf, totalsOf] = [groupBy(patterns, ({ host }) => host), groupBy(hosts, ({ host }) => host)];
  return [...new Set([...patternsOf.keys(), ...totalsOf.keys()])]
    .map((host) => {
      const sections = findSections(patternsOf.get(host) ?? [], traps, totalsOf.get(host));
      return { host, sections, counts: addCounts(sections) };
    })
    .filter(({ sections }) => sections.length > 0)
    .sort((a, b) => sumCounts(b.counts) - sumCounts(a.counts));
}

/** At most `limit` sections that still add up to the host: its traps, its largest others, and one for the rest. */
export function fitSections({ host, sections }: HostGroup, limit: number): SiteSection[] {
  if (sections.length <= limit) return sections;
  const name = `${host}/…`;
  const named = sections.filter((section) => section.name !== name);
  const kept = new Set([...named.filter(({ trap }) => trap), ...named.filter(({ trap }) => !trap)].slice(0, limit - 1));
  const rest = { name, host, counts: addCounts(sections.filter((section) => !kept.has(section))) };
  return [...kept, rest].sort((a, b) => sumCounts(b.counts) - sumCounts(a.counts));
}
