import type { HostRow, PatternRow } from '../../shared/progress.ts';
import { countFetched } from '../../shared/urls.ts';
import { addCounts } from '../state/counts.ts';
import { groupBy } from '../ui/groupBy.ts';

/** Among several hosts, one with facets must not push the others out of sight. */
const PATTERNS_A_HOST = 8;

/** A host, one of its patterns, or the rest of them together. For the first two, `pattern` is a rule. */
export type Line = PatternRow & { kind: 'host' | 'pattern' | 'rest' };

function sumOf(kind: Line['kind'], host: string, rows: PatternRow[]): Line {
  const growth = rows.reduce((sum, row) => sum + row.growth, 0);
  return { kind, host, pattern: host, counts: addCounts(rows), growth, yield: null };
}

/** Puts patterns under their hosts, which come in the order of their first pattern. */
export function groupByHost(patterns: PatternRow[], hosts: Pick<HostRow, 'host' | 'counts'>[]): Line[] {
  const groups = groupBy(patterns, ({ host }) => host);
  return [...groups].flatMap(([host, rows]) => {
    const shown = groups.size > 1 && rows.length > PATTERNS_A_HOST + 1 ? PATTERNS_A_HOST : rows.length;
    const heading = sumOf('host', host, rows);
    return [
      // A host's own counts take in the patterns on other pages too.
      { ...heading, counts: hosts.find((each) => each.host === host)?.counts ?? heading.counts },
      ...rows.slice(0, shown).map((row): Line => ({ ...row, kind: 'pattern' })),
      ...(shown < rows.length ? [sumOf('rest', host, rows.slice(shown))] : []),
    ];
  });
}

const ENOUGH_FETCHES = 10;
const POOR_YIELD = 0.25;

/** Still growing, though what was fetched of it brought little. */
export function isSwelling({ counts, growth, yield: paid }: PatternRow): boolean {
  return (
    growth > 0 && counts.queued > 0 && countFetched(counts) >= ENOUGH_FETCHES && paid !== null && paid < POOR_YIELD
  );
}
