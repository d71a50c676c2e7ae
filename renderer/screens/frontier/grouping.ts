import type { HostRow, PatternRow } from '../../../shared/progress.ts';
import type { TrapRow } from '../../../shared/rules.ts';
import { countFetched } from '../../../shared/urls.ts';
import { findTrap } from '../../features/traps/trap-rows.ts';
import { addCounts } from '../../util/counts.ts';
import { groupBy } from '../../util/group-by.ts';

/** Otherwise a shop with hundreds of filter patterns would push the other hosts off the screen. */
const MAX_PATTERNS_PER_HOST = 8;

/**
 * A table row: a host's total, one pattern, all the patterns of one trap, or the rest of a host's patterns.
 * Except for `rest`, its `pattern` is also the rule that blocks or holds it.
 */
export type PatternLine = PatternRow & { kind: 'host' | 'pattern' | 'trap' | 'rest'; trap?: TrapRow };

function sumOf(kind: PatternLine['kind'], host: string, rows: PatternRow[]): PatternLine {
  const growth = rows.reduce((sum, row) => sum + row.growth, 0);
  const revisits = rows.reduce((sum, row) => sum + row.revisits, 0);
  return { kind, host, pattern: host, counts: addCounts(rows), revisits, growth, yield: yieldOf(rows) };
}

/** The mean of the patterns' yields, weighted by their numbers of fetches. */
function yieldOf(rows: PatternRow[]): number | null {
  const judged = rows.filter((row) => row.yield !== null);
  const fetched = judged.reduce((sum, { counts }) => sum + countFetched(counts), 0);
  const novel = judged.reduce((sum, row) => sum + (row.yield ?? 0) * countFetched(row.counts), 0);
  return fetched > 0 ? novel / fetched : null;
}

/** Merges a trap's patterns into one line: a folder cycle makes /a/, /a/a/, /a/a/a/ and so on. */
function mergeTraps(rows: PatternRow[], traps: TrapRow[]): PatternLine[] {
  const trapOf = new Map(rows.map((row) => [row, findTrap(row, traps)]));
  const parts = groupBy(rows, (row) => trapOf.get(row)?.id ?? row.pattern);
  return [...parts.values()].flatMap((part): PatternLine[] => {
    const trap = part[0] && trapOf.get(part[0]);
    if (trap && part.length > 1) return [{ ...sumOf('trap', trap.host, part), pattern: trap.pattern, trap }];
    return part.map((row) => ({ ...row, kind: 'pattern', trap }));
  });
}

/** Puts patterns under their hosts, which come in the order of their first pattern. */
export function groupByHost(
  patterns: PatternRow[],
  hosts: Pick<HostRow, 'host' | 'counts'>[],
  traps: TrapRow[] = [],
): PatternLine[] {
  const groups = groupBy(patterns, ({ host }) => host);
  return [...groups].flatMap(([host, own]) => {
    const rows = mergeTraps(own, traps);
    const shown = groups.size > 1 && rows.length > MAX_PATTERNS_PER_HOST + 1 ? MAX_PATTERNS_PER_HOST : rows.length;
    const heading = sumOf('host', host, rows);
    return [
      // Prefer the host's own counts, which include its patterns on other pages of this table.
      { ...heading, counts: hosts.find((each) => each.host === host)?.counts ?? heading.counts },
      ...rows.slice(0, shown),
      ...(shown < rows.length ? [sumOf('rest', host, rows.slice(shown))] : []),
    ];
  });
}

const MIN_JUDGED_FETCHES = 10;
const MIN_HEALTHY_YIELD = 0.25;

/** For the "Swelling" tag: the pattern still gains URLs, though few of its fetches brought new content. */
export function isSwelling({ counts, growth, yield: novelShare }: PatternRow): boolean {
  return (
    growth > 0 &&
    counts.queued > 0 &&
    countFetched(counts) >= MIN_JUDGED_FETCHES &&
    novelShare !== null &&
    novelShare < MIN_HEALTHY_YIELD
  );
}
