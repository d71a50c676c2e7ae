import type { Facts } from '../../../shared/codes/phrases.ts';
import type { LogEntry } from '../../../shared/progress.ts';
import type { StoreViews } from '../interfaces/store.ts';
import { fromJson } from './fragments.ts';
import { findInIdRanges } from './id-ranges.ts';
import type { Queries, SqlValue } from './queries.ts';

export const LOG_ENTRIES_PER_RANGE = 5000;

type Stored = Omit<LogEntry, 'facts'> & { facts: string | null };
type StoredEvent = Pick<Stored, 'kind' | 'code' | 'reason' | 'facts'>;

const keyOf = ({ kind, code, reason, facts }: StoredEvent): string => `${kind} ${code} ${reason} ${facts}`;

export function logView(db: Queries): StoreViews['log'] {
  return async ({ kind, text, says, onlyShown }, from, limit, deadline = Infinity) => {
    const forwards = 'after' in from;
    const end = ((await db.get<{ id: number | null }>('SELECT max(id) AS id FROM log'))?.id ?? 0) + 1;
    const step = text === '' ? Infinity : LOG_ENTRIES_PER_RANGE;
    const scan = forwards
      ? { from: from.after, to: end, step }
      : { from: Math.min(from.before ?? end, end), to: 0, step: -step };
    const inRange = `${forwards ? 'l.id > ?1 AND l.id <= ?2' : 'l.id < ?1 AND l.id >= ?2'}
      AND (kind = ?3 OR ?3 IS NULL) ${kind && kind !== 'decision' ? "AND kind <> 'decision'" : ''}`;
    // URLs are stored percent-encoded, so the text is looked for in that spelling too.
    const spellings = [text, encodeURI(Buffer.from(text).toString())].map((spelling) => spelling.toLowerCase());
    const searched = onlyShown ? 'coalesce(u.href, u.key)' : "concat_ws(' ', code, u.key, l.reason, facts)";
    const hasText = `(?4 = '' OR instr(lower(${searched}), ?4) > 0 OR instr(lower(coalesce(u.href, u.key)), ?5) > 0)`;

    /** Sentences are not stored. Thousands of entries share a few, so each is made once. */
    async function eventsThatSayIt(range: SqlValue[]): Promise<Set<string>> {
      if (!says || text === '') return new Set();
      const events = await db.all<StoredEvent>(
        `SELECT DISTINCT kind, code, reason, facts FROM log l WHERE ${inRange}`,
        ...range,
      );
      return new Set(events.filter((event) => says({ ...event, facts: fromJson<Facts>(event.facts) })).map(keyOf));
    }

    return findInIdRanges({ ...scan, limit, deadline }, async (after, last, wanted) => {
      const range = [after, last, kind ?? null];
      const said = await eventsThatSayIt(range);
      const rows = await db.all<Stored & { hasText: number }>(
        `SELECT l.id, at, kind, code, coalesce(u.href, u.key) AS url, l.reason, facts,
           CASE WHEN ${hasText} THEN 1 ELSE 0 END AS "hasText"
         FROM log l LEFT JOIN urls u ON u.id = url_id WHERE ${inRange} ${said.size > 0 ? '' : `AND ${hasText}`}
         ORDER BY l.id ${forwards ? '' : 'DESC'} LIMIT ?6`,
        ...[...range, ...spellings, said.size > 0 ? LOG_ENTRIES_PER_RANGE : wanted],
      );
      return rows
        .flatMap(({ hasText: found, ...row }) => (found || said.has(keyOf(row)) ? row : []))
        .slice(0, wanted)
        .map((row) => ({ ...row, facts: fromJson<Facts>(row.facts) }));
    });
  };
}
