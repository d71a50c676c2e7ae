import type { HostRow, PatternRow } from '../../../shared/progress.ts';
import type { TrapRow } from '../../../shared/rules.ts';
import { countFetched } from '../../../shared/urls.ts';
import { addCounts } from '../../util/counts.ts';
import { trapOver } from '../../features/traps/trap-rows.ts';
import { groupBy } from '../../util/group-by.ts';

/** Among several hosts, one with facets must not push the others out of sight. */
const PATTERNS_A_HOST = 8;

/** A host, one of its patterns, those of one trap, or the rest together. For all but the last, `pattern` is a rule. */
export type Line = PatternRow & { kind: 'host' | 'pattern' | 'trap' | 'rest'; trap?: TrapRow };

function sumOf(kind: Line['kind'], host: string, rows: PatternRow[]): Line {
  const growth = rows.reduce((sum, row) => sum + row.growth, 0);
  return { kind, host, pattern: host, counts: addCounts(rows), growth, yield: yieldOf(rows) };
}

/** Each pattern weighs as much as was fetched of it. */
function yieldOf(rows: PatternRow[]): number | null {
  const judged = rows.filter((row) => row.yield !== null);
  const fetched = judged.reduce((sum, { counts }) => sum + countFetched(counts), 0);
  const paid = judged.reduce((sum, row) => sum + (row.yield ?? 0) * countFetched(row.counts), 0);
  return fetched > 0 ? paid / fetched : null;
}

/** A folder cycle makes a pattern at every turn; they stand as one line, in the place of the first. */
function foldTraps(rows: PatternRow[], traps: TrapRow[]): Line[] {
  const trapOf = new Map(rows.map((row) => [row, trapOver(row, traps)]));
  const parts = groupBy(rows, (row) => trapOf.get(row)?.id ?? row.pattern);
  return [...parts.values()].flatMap((part): Line[] => {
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
): Line[] {
  const groups = groupBy(patterns, ({ host }) => host);
  return [...groups].flatMap(([host, own]) => {
    const rows = foldTraps(own, traps);
    const shown = groups.size > 1 && rows.length > PATTERNS_A_HOST + 1 ? PATTERNS_A_HOST : rows.length;
    const heading = sumOf('host', host, rows);
    return [
      // A host's own counts take in the patterns on other pages too.
      { ...heading, counts: hosts.find((each) => each.host === host)?.counts ?? heading.counts },
      ...rows.slice(0, shown),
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
