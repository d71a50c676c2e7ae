import type { Sql } from '../database.ts';
import { asTable } from '../dialect.ts';

type Count = Record<'found' | 'observed' | 'novel', number>;

/** What one transaction adds to its patterns. Workers share these rows, so they are locked last and in order of id. */
export class PatternCounts {
  private readonly counts = new Map<number, Count>();

  of(patternId: number): Count {
    let count = this.counts.get(patternId);
    if (!count) this.counts.set(patternId, (count = { found: 0, observed: 0, novel: 0 }));
    return count;
  }

  async write(sql: Sql): Promise<void> {
    if (this.counts.size === 0) return;
    const minute = Math.floor(Date.now() / 60_000);
    const rows = asTable(
      [...this.counts].sort(([a], [b]) => a - b),
      {
        id: ['integer', ([id]) => id],
        minute: ['integer', () => minute],
        found: ['integer', ([, { found }]) => found],
        observed: ['integer', ([, { observed }]) => observed],
        novel: ['integer', ([, { novel }]) => novel],
      },
    );
    await sql.run(
      `UPDATE patterns p SET observed = p.observed + given.observed, paid = p.paid + given.novel, minute = given.minute,
         found_before = CASE p.minute WHEN given.minute THEN found_before WHEN given.minute - 1 THEN found_now ELSE 0 END,
         found_now = iif(p.minute = given.minute, found_now, 0) + found
       FROM ${rows.sql} WHERE p.id = given.id`,
      ...rows.values,
    );
  }
}
