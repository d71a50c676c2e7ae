import type { HostRow, PatternRow } from '../../../shared/progress.ts';
import type { TrapRow } from '../../../shared/rules.ts';
import type { Counts } from '../../../shared/urls.ts';
import { addCounts, subtractCounts, sumCounts } from '../../util/counts.ts';
import { trapOver } from '../../features/traps/trap-rows.ts';
import { groupBy } from '../../util/group-by.ts';

/** A part of the site with less than this share of its URLs is counted with the folder above it. */
const LEAST_SHARE = 1 / 32;
/** So many query patterns on one path are its filters, which look alike on a tile. */
const MANY_QUERIES = 8;
/** Deeper folders are not told apart. */
const DEEPEST = 6;

export interface Region {
  /** A pattern, or a folder followed by an ellipsis. */
  name: string;
  host: string;
  counts: Counts;
  /** Where it is one pattern. */
  pattern?: string;
  trap?: string;
}

/** A pattern up to its first `depth` slashes or question marks; undefined where it has fewer. */
function ancestor(pattern: string, depth: number): string | undefined {
  const steps = pattern.match(/[^/?]*[/?]/g) ?? [];
  return steps.length < depth ? undefined : `${steps.slice(0, depth).join('')}…`;
}

type HostCounts = Pick<HostRow, 'host' | 'counts'>;

/** Only the largest patterns are listed. What a host has beyond those still belongs in the picture. */
function unlisted(listed: PatternRow[], hosts: HostCounts[]): PatternRow[] {
  const byHost = groupBy(listed, ({ host }) => host);
  return hosts.map(({ host, counts }) => ({
    host,
    pattern: '',
    counts: subtractCounts(counts, addCounts(byHost.get(host) ?? [])),
    growth: 0,
    yield: null,
  }));
}

/**
 * The site in a few parts, largest first: each trap, each large pattern, and the small ones gathered by folder.
 * Facets and folder cycles make hundreds of small patterns, which show only when taken together.
 */
export function findRegions(listed: PatternRow[], traps: TrapRow[], hosts: HostCounts[] = []): Region[] {
  const patterns = [...listed, ...unlisted(listed, hosts)];
  const least = sumCounts(addCounts(patterns)) * LEAST_SHARE;
  const left = new Set(patterns.filter(({ counts }) => sumCounts(counts) > 0));
  const regions: Region[] = [];
  const take = (rows: PatternRow[], naming: Omit<Region, 'host' | 'counts'>): void => {
    regions.push({ ...naming, host: rows[0]?.host ?? '', counts: addCounts(rows) });
    for (const row of rows) left.delete(row);
  };
  const gather = (keyOf: (row: PatternRow) => string | undefined, atLeast: number): void => {
    for (const [name, rows] of groupBy(left, keyOf)) {
      const pattern = rows.length === 1 ? rows[0]?.pattern || undefined : undefined;
      if (sumCounts(addCounts(rows)) >= atLeast) take(rows, { name: pattern ?? name, pattern });
    }
  };

  for (const [trap, rows] of groupBy(left, (row) => (row.pattern ? trapOver(row, traps)?.id : undefined))) {
    take(rows, { trap, name: traps.find(({ id }) => id === trap)?.pattern ?? '' });
  }
  for (const [name, rows] of groupBy(left, ({ pattern }) => /^[^?]*\?/.exec(pattern)?.[0])) {
    if (rows.length >= MANY_QUERIES) take(rows, { name: `${name}…` });
  }
  gather(({ pattern }) => pattern || undefined, least);
  for (let depth = DEEPEST; depth > 1; depth--) gather(({ pattern }) => ancestor(pattern, depth), least);
  gather(({ host }) => `${host}/…`, 0);
  return regions.sort((a, b) => sumCounts(b.counts) - sumCounts(a.counts));
}
