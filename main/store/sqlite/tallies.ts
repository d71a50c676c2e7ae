import { noCounts, type Counts } from '../../../shared/urls.ts';
import type { Connection } from './connection.ts';

export function countsOf(db: Connection, kind: number, owner: number): Counts {
  const counts = noCounts();
  for (const { state, n } of db.all<{ state: keyof Counts; n: number }>(
    'SELECT state, n FROM tallies WHERE kind = ? AND owner = ?',
    kind,
    owner,
  )) {
    counts[state] = n;
  }
  return counts;
}

/** SQL for the owners of a kind that have anything but skipped URLs, with their `waiting` and `size`. */
export function activeOwners(kind: number): string {
  return `SELECT owner, sum(n * (state IN ('queued', 'fetching', 'held'))) AS waiting, sum(n) AS size
          FROM tallies WHERE kind = ${kind} GROUP BY owner HAVING sum(n * (state <> 'skipped')) > 0`;
}
