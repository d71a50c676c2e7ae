import type { HostRow, PatternRow } from '../../../shared/progress.ts';
import type { TrapRow } from '../../../shared/rules.ts';
import type { Counts } from '../../../shared/urls.ts';
import { findTrap } from '../../features/traps/trap-rows.ts';
import { addCounts, subtractCounts, sumCounts } from '../../util/counts.ts';
import { groupBy } from '../../util/group-by.ts';

/** A part of the site with less than this share of its URLs is counted with the folder above it. */
const MIN_SECTION_SHARE = 1 / 32;
/** This many query patterns on one path are taken for filters (/shop?colour, /shop?size), and share a tile. */
const MIN_FACET_PATTERNS = 8;
/** Folders deeper than this are counted with their ancestor at this depth. */
const MAX_FOLDER_DEPTH = 6;

export interface SiteSection {
  /** A pattern, or a folder followed by an ellipsis. */
  name: string;
  host: string;
  counts: Counts;
  /** Set if the section is a single pattern. */
  pattern?: string;
  /** The id of the trap that it is. */
  trap?: string;
}

/** A pattern up to its first `depth` slashes or question marks; undefined where it has fewer. */
function ancestor(pattern: string, depth: number): string | undefined {
  const steps = pattern.match(/[^/?]*[/?]/g) ?? [];
  return steps.length < depth ? undefined : `${steps.slice(0, depth).join('')}…`;
}

type HostCounts = Pick<HostRow, 'host' | 'counts'>;

/** Only the largest patterns are loaded. This gives one row per host for its other URLs. */
function unlisted(listed: PatternRow[], hosts: HostCounts[]): PatternRow[] {
  const byHost = groupBy(listed, ({ host }) => host);
  return hosts.map(({ host, counts }) => ({
    host,
    pattern: '',
    counts: subtractCounts(counts, addCounts(byHost.get(host) ?? [])),
    revisits: 0,
    growth: 0,
    yield: null,
  }));
}

/**
 * Divides the site into sections, largest first: each trap, each large pattern, and small patterns grouped by folder.
 * Facets and folder cycles make hundreds of small patterns, which are too small to see one by one.
 */
export function findSections(listed: PatternRow[], traps: TrapRow[], hosts: HostCounts[] = []): SiteSection[] {
  const patterns = [...listed, ...unlisted(listed, hosts)];
  const minUrls = sumCounts(addCounts(patterns)) * MIN_SECTION_SHARE;
  const remaining = new Set(patterns.filter(({ counts }) => sumCounts(counts) > 0));
  const sections: SiteSection[] = [];
  const addSection = (rows: PatternRow[], naming: Omit<SiteSection, 'host' | 'counts'>): void => {
    sections.push({ ...naming, host: rows[0]?.host ?? '', counts: addCounts(rows) });
    for (const row of rows) remaining.delete(row);
  };
  const addGroups = (keyOf: (row: PatternRow) => string | undefined, minSize: number): void => {
    for (const [name, rows] of groupBy(remaining, keyOf)) {
      const pattern = rows.length === 1 ? rows[0]?.pattern || undefined : undefined;
      if (sumCounts(addCounts(rows)) >= minSize) addSection(rows, { name: pattern ?? name, pattern });
    }
  };

  for (const [trap, rows] of groupBy(remaining, (row) => (row.pattern ? findTrap(row, traps)?.id : undefined))) {
    addSection(rows, { trap, name: traps.find(({ id }) => id === trap)?.pattern ?? '' });
  }
  for (const [name, rows] of groupBy(remaining, ({ pattern }) => /^[^?]*\?/.exec(pattern)?.[0])) {
    if (rows.length >= MIN_FACET_PATTERNS) addSection(rows, { name: `${name}…` });
  }
  addGroups(({ pattern }) => pattern || undefined, minUrls);
  for (let depth = MAX_FOLDER_DEPTH; depth > 1; depth--) addGroups(({ pattern }) => ancestor(pattern, depth), minUrls);
  addGroups(({ host }) => `${host}/…`, 0);
  return sections.sort((a, b) => sumCounts(b.counts) - sumCounts(a.counts));
}
